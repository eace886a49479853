package tiled

import (
	"image"
	"image/color"
	"image/draw"
	"slices"

	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/internal/headroom"
)

// An imageKey is a file, and the colour in it that stands for clear, if any does.
type imageKey struct {
	name  string
	clear scene.Color
}

// readImage returns nil for no element, for one that names no image, and after a failure.
func (l *loader) readImage(e *element) *scene.Image {
	if e == nil || l.err != nil {
		return nil
	}
	key := imageKey{clear: e.color("trans", scene.Color{})}
	if embedded := e.child("data"); embedded != nil {
		data, err := decodeBase64(embedded.content)
		if err != nil {
			e.fail("the embedded image is damaged: %w", err)
		}
		key.name = "the embedded image"
		return l.decodeImage(e, key, data)
	}
	if e.text("source") == "" {
		return nil
	}

	key.name = l.find(e, e.text("source"))
	if l.images[key] == nil && l.err == nil {
		l.names = append(l.names, key.name)
		data, err := files.Read(l.fsys, key.name, maxImageFile)
		if err != nil {
			e.fail("%w", err)
		}
		l.spend(e, &l.imageFiles, len(data)>>10, maxImageFiles, "KiB in the files of its images")
		l.images[key] = l.decodeImage(e, key, data)
	}
	return l.images[key]
}

func (l *loader) decodeImage(e *element, key imageKey, data []byte) *scene.Image {
	if l.err != nil {
		return nil
	}
	picture, err := scene.DecodeImage(data)
	if err != nil {
		e.fail("%s: %w", key.name, err)
		return nil
	}
	size := picture.Pixels().Rect.Size()
	if !l.spendPixels(e, size.X*size.Y) {
		return nil
	}
	if key.clear != (scene.Color{}) {
		picture.Set(without(picture.Pixels(), color.NRGBA(key.clear)))
	}
	return picture
}

// spendPixels also refuses images that together would not fit under a cap on memory, once they are textures.
func (l *loader) spendPixels(e *element, count int) bool {
	if !l.spend(e, &l.pixels, count, maxPixels, "pixels in its images") {
		return false
	}
	if err := l.job.Take(0, headroom.Texture(count)); err != nil {
		e.fail("the map's images are too large: %w", err)
	}
	return l.err == nil
}

// without returns a copy of a picture in which a colour is clear.
func without(picture *image.NRGBA, key color.NRGBA) *image.NRGBA {
	keyed := *picture
	keyed.Pix = slices.Clone(picture.Pix)
	for pixel := range slices.Chunk(keyed.Pix, 4) {
		if pixel[0] == key.R && pixel[1] == key.G && pixel[2] == key.B {
			clear(pixel)
		}
	}
	return &keyed
}

// A patternKey is the picture of an image layer, and the ways in which it repeats.
type patternKey struct {
	picture          *scene.Image
	repeatX, repeatY bool
}

// pattern repeats a small picture beforehand, since each repeat on the screen is a sprite.
func (l *loader) pattern(e *element, key patternKey) *scene.Image {
	const leastSide = 64
	size := key.picture.Pixels().Rect.Size()
	count := image.Pt(1, 1)
	if key.repeatX {
		count.X = max(leastSide/size.X, 1)
	}
	if key.repeatY {
		count.Y = max(leastSide/size.Y, 1)
	}
	if count == image.Pt(1, 1) {
		return key.picture
	}
	if l.patterns[key] == nil && l.spendPixels(e, size.X*count.X*size.Y*count.Y) {
		l.patterns[key] = repeated(key.picture, count)
	}
	return l.patterns[key]
}

// repeated returns a picture that many times across and down.
func repeated(picture *scene.Image, count image.Point) *scene.Image {
	one := picture.Pixels()
	size := one.Rect.Size()
	all := image.NewNRGBA(image.Rect(0, 0, size.X*count.X, size.Y*count.Y))
	for y := 0; y < all.Rect.Max.Y; y += size.Y {
		for x := 0; x < all.Rect.Max.X; x += size.X {
			draw.Draw(all, image.Rect(x, y, x+size.X, y+size.Y), one, one.Rect.Min, draw.Src)
		}
	}
	return scene.NewImage(all)
}
