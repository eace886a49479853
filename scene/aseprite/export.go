package aseprite

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"sort"
	"time"

	"github.com/takt-engine/takt/scene"
)

// An export is what a document says, once that is checked.
type export struct {
	frames []frame
	tags   map[string]tag
	slices map[string]sliceKeys

	tagNames, sliceNames []string
	warnings             []string
}

type frame struct {
	size     image.Point     // of the sprite
	kept     image.Rectangle // the part of the sprite that trimming has left
	offset   image.Point     // from a place in the sprite to that in the image
	duration time.Duration
}

// newExport checks a document against the size of its image.
func newExport(d *document, imageSize image.Point) (*export, error) {
	if stated := d.Meta.Size.point(); stated != (image.Point{}) && stated != imageSize {
		return nil, fmt.Errorf("it describes an image of %dx%d, but that is %dx%d: export the two together",
			stated.X, stated.Y, imageSize.X, imageSize.Y)
	}
	e := &export{tags: map[string]tag{}, slices: map[string]sliceKeys{}}
	names := make([]frameName, len(d.Frames))
	for i := range d.Frames {
		entry := &d.Frames[i]
		f, err := newFrame(entry, imageSize)
		if err != nil {
			return nil, fmt.Errorf("frame %d, %.100q: %w", i, entry.Filename, err)
		}
		e.frames = append(e.frames, f)
		names[i] = entry.name
	}
	if sources := sourcesOf(names); len(sources) > 1 {
		e.warn("its frames are of %s, one after the other, and tags and slices count from the first: "+
			"export one sprite, without Split Layers", list(sources))
	}
	e.addSlices(d.Meta.Slices)
	return e, e.addTags(d.Meta.FrameTags, names)
}

func (e *export) warn(format string, values ...any) {
	switch {
	case len(e.warnings) < maxListed:
		e.warnings = append(e.warnings, fmt.Sprintf(format, values...))
	case len(e.warnings) == maxListed:
		e.warnings = append(e.warnings, "more is left out than can be listed")
	}
}

func newFrame(entry *frameEntry, imageSize image.Point) (frame, error) {
	area := entry.Frame.area()
	switch {
	case entry.Rotated:
		return frame{}, errors.New("it is rotated, which is not supported: pack the sheet without rotation")
	case entry.Duration <= 0:
		return frame{}, errors.New("it needs a duration of at least 1 ms")
	case area.Dx() < 0 || area.Dy() < 0:
		return frame{}, errors.New("its size is negative")
	case !area.In(image.Rectangle{Max: imageSize}):
		return frame{}, fmt.Errorf("it lies at %v, outside the image of %dx%d: export the two together",
			area, imageSize.X, imageSize.Y)
	}

	kept := cmp.Or(entry.SpriteSourceSize.area(), image.Rectangle{Max: area.Size()})
	size := cmp.Or(entry.SourceSize.point(), kept.Max)
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > scene.MaxImageSide {
		return frame{}, fmt.Errorf("its size is %dx%d, and must be from 1 to %d a side",
			size.X, size.Y, scene.MaxImageSide)
	}

	// The export's Inner Padding is a part of the area, and is written nowhere else.
	padding := (area.Dx() - kept.Dx()) / 2
	if padding < 0 || area.Inset(padding).Size() != kept.Size() {
		return frame{}, fmt.Errorf("it is %dx%d in the image, but %dx%d in the sprite",
			area.Dx(), area.Dy(), kept.Dx(), kept.Dy())
	}
	return frame{
		size:     size,
		kept:     kept.Intersect(image.Rectangle{Max: size}), // trimming by the grid may reach beyond it
		offset:   area.Inset(padding).Min.Sub(kept.Min),
		duration: time.Duration(entry.Duration) * time.Millisecond,
	}, nil
}

// sliceKeys is a slice, by rising frame.
type sliceKeys []sliceKey

func (e *export) addSlices(entries []sliceEntry) {
	isShown := func(key sliceKey) bool { return key.isShownIn(len(e.frames)) }
	for _, entry := range entries {
		switch {
		case e.slices[entry.Name] != nil:
			e.warn("a second slice named %.100q is left out", entry.Name)
		case !slices.ContainsFunc(entry.Keys, isShown):
			e.warn("the slice %.100q is in none of the frames, and is left out", entry.Name)
		default:
			slices.SortStableFunc(entry.Keys, func(a, b sliceKey) int { return cmp.Compare(a.Frame, b.Frame) })
			e.slices[entry.Name] = entry.Keys
			e.sliceNames = append(e.sliceNames, entry.Name)
		}
	}
}

// changes reports whether a slice differs from frame to frame.
func (e *export) changes(slice string) bool {
	return len(e.slices[slice]) > 1 || e.slices[slice][0].Frame > 0
}

func (k *sliceKey) isShownIn(frames int) bool {
	return k.Frame >= 0 && int(k.Frame) < frames && !k.Bounds.area().Empty()
}

func (keys sliceKeys) at(frame int) Slice {
	next := sort.Search(len(keys), func(i int) bool { return int(keys[i].Frame) > frame })
	if next == 0 || keys[next-1].Bounds.area().Empty() {
		return Slice{}
	}
	key := &keys[next-1]
	bounds := key.Bounds.area()
	return Slice{Bounds: bounds, Pivot: bounds.Min.Add(image.Pt(int(key.Pivot.X), int(key.Pivot.Y)))}
}
