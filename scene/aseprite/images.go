package aseprite

import (
	"image"
	"slices"

	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/scene"
)

// cutImages makes those of the frames and the slices. One that is there already is changed in place,
// and a frame that is gone shows the last.
func (s *Sheet) cutImages() {
	frames := s.export.frames
	for i := range max(len(frames), len(s.images)) {
		f := &frames[min(i, len(frames)-1)]
		cut := s.cut(f, image.Rectangle{Max: f.size})
		if i < len(s.images) {
			*s.images[i] = *cut
		} else {
			s.images = append(s.images, cut)
			s.frameOf[cut] = i
		}
	}
	for name, picture := range s.sliceImages {
		*picture = *s.cutSlice(s.export.slices[name])
	}
}

// nothing stands for the pixels of an area that was all trimmed away.
var nothing = scene.NewImage(image.NewNRGBA(image.Rect(0, 0, 1, 1)))

// cut returns an area of the sprite, as it is in a frame.
func (s *Sheet) cut(f *frame, area image.Rectangle) *scene.Image {
	pixels := nothing
	kept := area.Intersect(f.kept)
	if kept.Empty() {
		kept = image.Rectangle{Min: area.Min, Max: area.Min.Add(image.Pt(1, 1))}
	} else {
		pixels = s.picture.Sub(kept.Add(f.offset))
	}
	before := kept.Min.Sub(area.Min)
	after := area.Max.Sub(kept.Max)
	cut := pixels.WithFilter(s.filter).Padded(before.X, before.Y, after.X, after.Y)
	private.Of(cut).Origin = s.files
	return cut
}

func (s *Sheet) cutSlice(keys sliceKeys) *scene.Image {
	frames := s.export.frames
	key := &keys[slices.IndexFunc(keys, func(key sliceKey) bool { return key.isShownIn(len(frames)) })]
	f := &frames[key.Frame]
	bounds := key.Bounds.area()

	kept := bounds.Intersect(f.kept) // a nine-slice has no clear space around it
	middle := key.Center.area().Add(bounds.Min).Intersect(kept)
	if middle.Empty() {
		return s.cut(f, bounds)
	}
	before := middle.Min.Sub(kept.Min)
	after := kept.Max.Sub(middle.Max)
	return s.cut(f, kept).NineSlice(before.X, before.Y, after.X, after.Y)
}
