// Package aseprite loads the sprite sheets that Aseprite exports: a JSON file, as a hash or an array,
// and the image that it names.
//
//	sheet, err := aseprite.Load(os.DirFS("assets"), "hero.json")
//	if err != nil {
//		return err
//	}
//	hero := s.World.Add(sheet.Frames[0])
//	return sheet.Play(hero, "walk")
//
// It needs no window, and may run on any goroutine. docs/animation.md lists what is supported.
package aseprite

import (
	"fmt"
	"image"
	"io/fs"
	"runtime"
	"strings"

	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/scene"
)

// Limits, so that a small file cannot ask for unbounded memory.
const (
	maxFileSize = 16 << 20
	maxValues   = 500_000   // in the JSON, of which a frame has 15
	maxSteps    = 1_000_000 // frames of all tags together, with their repeats
	maxListed   = 20        // names in a message
)

// A Sheet is an exported sprite. Its images and animations stay the same values when -dev loads its
// files again, and so all that shows them follows.
type Sheet struct {
	// Frames are in the file's order. Each has the size of the whole sprite, even if it was trimmed.
	Frames []*scene.Image
	// All plays each frame in turn, whatever the tags say.
	All *scene.Animation
	// Warnings name what is left out.
	Warnings []string

	name   string
	files  *tables.Files
	filter scene.Filter
	export *export // as it was last read

	picture     *scene.Image
	images      []*scene.Image // Frames, and after those any that a reload has dropped
	frameOf     map[*scene.Image]int
	animations  map[string]*scene.Animation // those that the game has asked for
	sliceImages map[string]*scene.Image     // the same
}

// Load reads a sheet's JSON file, and its image.
func Load(fsys fs.FS, name string) (*Sheet, error) {
	s := &Sheet{
		All:         &scene.Animation{},
		name:        name,
		filter:      scene.Nearest,
		frameOf:     map[*scene.Image]int{},
		animations:  map[string]*scene.Animation{},
		sliceImages: map[string]*scene.Image{},
	}
	_, caller, _, _ := runtime.Caller(1)
	s.files = &tables.Files{System: fsys, Caller: caller, Load: s.load}
	if err := s.load(fsys); err != nil {
		return nil, err
	}
	return s, nil
}

// Tags returns the names of the tags, in the file's order.
func (s *Sheet) Tags() []string { return append([]string(nil), s.export.tagNames...) }

// Animation returns a tag's, and the same one each time. It loops, unless the tag has a repeat count.
func (s *Sheet) Animation(tag string) (*scene.Animation, error) {
	if known := s.animations[tag]; known != nil {
		return known, nil
	}
	played, found := s.export.tags[tag]
	if !found {
		return nil, fmt.Errorf("%s has no tag %q: it has %s", s.name, tag, list(s.export.tagNames))
	}
	animation := &scene.Animation{Once: played.once}
	s.fill(animation, played.frames)
	s.animations[tag] = animation
	return animation, nil
}

// Play has a sprite play a tag's animation. If that is the one playing, it just goes on.
func (s *Sheet) Play(sprite scene.Sprite, tag string) error {
	animation, err := s.Animation(tag)
	if err == nil {
		sprite.Play(animation)
	}
	return err
}

// Filter returns how the images are scaled, which starts as [scene.Nearest].
func (s *Sheet) Filter() scene.Filter { return s.filter }

// SetFilter sets how all of the sheet's images are scaled.
func (s *Sheet) SetFilter(filter scene.Filter) {
	s.filter = filter
	s.cutImages()
}

// A Slice is a named area of the sprite, such as a hit box. It counts from the top left of an untrimmed frame.
type Slice struct {
	Bounds image.Rectangle // empty in the frames that do not have it
	Pivot  image.Point     // the top left of Bounds, unless the slice has a pivot
}

// Slice returns a slice as it is in one of the Frames, such as the one that a sprite shows.
// It panics for any other image.
func (s *Sheet) Slice(name string, frame *scene.Image) (Slice, error) {
	index, isOwn := s.frameOf[frame]
	if !isOwn {
		panic("aseprite: a slice is asked for in an image that is not one of the sheet's frames")
	}
	keys, err := s.sliceKeys(name)
	if err != nil {
		return Slice{}, err
	}
	return keys.at(index), nil
}

// SliceImage returns what a slice shows in the first frame that has it, and the same image each time.
// That of a 9-slice keeps its borders under [scene.Sprite.SetSize], and lacks any edge that was trimmed.
func (s *Sheet) SliceImage(name string) (*scene.Image, error) {
	keys, err := s.sliceKeys(name)
	if err != nil {
		return nil, err
	}
	if s.sliceImages[name] == nil {
		s.sliceImages[name] = s.cutSlice(keys)
	}
	return s.sliceImages[name], nil
}

func (s *Sheet) sliceKeys(name string) (sliceKeys, error) {
	keys, found := s.export.slices[name]
	if !found {
		return nil, fmt.Errorf("%s has no slice %q: it has %s", s.name, name, list(s.export.sliceNames))
	}
	return keys, nil
}

// list writes names for a message.
func list(names []string) string {
	if len(names) == 0 {
		return "none"
	}
	var quoted []string
	for _, name := range names[:min(len(names), maxListed)] {
		quoted = append(quoted, fmt.Sprintf("%.100q", name))
	}
	if len(names) > maxListed {
		quoted = append(quoted, "and more")
	}
	return strings.Join(quoted, ", ")
}
