package aseprite

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/scene"
)

// load reads both files, at first and when one is saved. Unless they are sound and agree, nothing changes.
func (s *Sheet) load(fsys fs.FS) error {
	data, err := files.Read(fsys, s.name, maxFileSize)
	if err != nil {
		return err
	}
	if err := s.loadFrom(fsys, data); err != nil {
		return fmt.Errorf("%s: %w", s.name, err)
	}
	return nil
}

func (s *Sheet) loadFrom(fsys fs.FS, data []byte) error {
	d, err := parse(data)
	if err != nil {
		return err
	}
	imageName, err := s.findImage(fsys, d.Meta.Image)
	if err != nil {
		return err
	}
	s.files.Names = []string{s.name, imageName}
	picture, err := scene.LoadImage(fsys, imageName)
	if err != nil {
		return err
	}
	e, err := newExport(d, tables.Point(picture.Size()))
	if err != nil {
		return err
	}
	if err := s.checkUses(e); err != nil {
		return err
	}
	s.takePicture(picture)
	s.takeExport(e)
	return nil
}

// findImage looks beside the JSON file, since older versions write the whole path on the artist's machine.
// Data that is exported without its image names none.
func (s *Sheet) findImage(fsys fs.FS, written string) (string, error) {
	title := strings.TrimSuffix(path.Base(s.name), path.Ext(s.name))
	written = cmp.Or(written, title+".png")
	name, found := files.NewFinder(fsys).Find(written, path.Dir(s.name))
	if !found {
		return "", fmt.Errorf("cannot find its image, %.200q: keep that in the same folder", written)
	}
	return name, nil
}

// checkUses refuses an export that would take something away from the game.
func (s *Sheet) checkUses(e *export) error {
	for _, name := range slices.Sorted(maps.Keys(s.animations)) {
		if e.tags[name].frames == nil {
			return fmt.Errorf("the game uses the tag %q, which is gone: it has %s", name, list(e.tagNames))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.sliceImages)) {
		if e.slices[name] == nil {
			return fmt.Errorf("the game uses the slice %q, which is gone: it has %s", name, list(e.sliceNames))
		}
	}
	return nil
}

func (s *Sheet) takePicture(picture *scene.Image) {
	loaded := private.Of(picture).Bitmap
	if s.picture != nil {
		private.Of(s.picture).Bitmap.Replace(loaded.Pixels, loaded.Deep)
		return
	}
	loaded.Files = nil // or it would be loaded again by itself, whatever the JSON says
	s.picture = picture
}

func (s *Sheet) takeExport(e *export) {
	old := s.export
	s.export = e
	s.Warnings = e.warnings
	s.cutImages()
	s.Frames = slices.Clone(s.images[:len(e.frames)])

	all := make([]int, len(e.frames))
	for i := range all {
		all[i] = i
	}
	s.fill(s.All, all)
	for name, animation := range s.animations {
		played := e.tags[name]
		s.fill(animation, played.frames)
		if played.once != old.tags[name].once { // or else the game may have set it
			animation.Once = played.once
		}
	}
}

// fill has an animation show those frames.
func (s *Sheet) fill(animation *scene.Animation, frames []int) {
	animation.Frames = make([]*scene.Image, len(frames))
	animation.Durations = make([]time.Duration, len(frames))
	for step, index := range frames {
		animation.Frames[step] = s.images[index]
		animation.Durations[step] = s.export.frames[index].duration
	}
}
