package scene

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // for DecodeConfig
	_ "image/png"
	"io/fs"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/kovidgoyal/imaging"

	"github.com/takt-engine/takt/internal/digest"
	"github.com/takt-engine/takt/internal/files"
)

// The largest image that is decoded. OpenGL 4.1 promises textures of that side on every GPU.
const (
	MaxImageSide   = 16384
	MaxImagePixels = 8192 * 8192
	maxImageFile   = 256 << 20
)

// A Filter says how an image is scaled.
type Filter uint8

// The filters.
const (
	Linear  Filter = iota // smoothly
	Nearest               // in hard pixels
)

// An Image is a picture for sprites and materials, or a part of one.
type Image struct {
	identity
	*bitmap
	area   image.Rectangle // empty for all of the bitmap
	filter Filter
	round  bool
	label  *label
}

type bitmap struct {
	number  uint64
	pixels  *image.NRGBA
	content digest.Digest // of the pixels
	version int
	origin  *Files
}

func newBitmap(pixels *image.NRGBA) *bitmap {
	return &bitmap{number: lastID.Add(1), pixels: pixels, content: digestPixels(pixels)}
}

func digestPixels(pixels *image.NRGBA) digest.Digest {
	return digest.Of(pixels.Pix).Int(pixels.Rect.Dx())
}

// NewImage returns an image that holds a copy of picture.
func NewImage(picture image.Image) *Image {
	return &Image{identity: newIdentity(), bitmap: newBitmap(imaging.Clone(picture))}
}

// LoadImage reads a PNG or a JPEG, and turns it upright as its EXIF data says.
func LoadImage(fsys fs.FS, name string) (*Image, error) {
	b := newBitmap(&image.NRGBA{})
	b.origin = newFiles(fsys)
	b.origin.names = []string{name}
	b.origin.load = func(fsys fs.FS) error {
		data, err := files.Read(fsys, name, maxImageFile)
		if err != nil {
			return err
		}
		decoded, err := decodeImage(data)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		b.pixels, b.content = decoded.pixels, decoded.content
		b.version++
		return nil
	}
	if err := b.origin.load(fsys); err != nil {
		return nil, err
	}
	return &Image{identity: newIdentity(), bitmap: b}, nil
}

// DecodeImage is [LoadImage] for a file's content. Gamma and colour profiles are ignored.
func DecodeImage(data []byte) (*Image, error) {
	files.NoteContent(data)
	return decodeImage(data)
}

func decodeImage(data []byte) (*Image, error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case errors.Is(err, image.ErrFormat) || err == nil && format != "png" && format != "jpeg":
		return nil, errors.New("not a PNG or JPEG image")
	case err != nil:
		return nil, fmt.Errorf("the image is damaged: %w", err)
	case max(config.Width, config.Height) > MaxImageSide || config.Width*config.Height > MaxImagePixels:
		return nil, fmt.Errorf("the image is %dx%d, and the limit is %d a side and %d pixels in all: scale it down",
			config.Width, config.Height, MaxImageSide, MaxImagePixels)
	}
	picture, err := imaging.Decode(bytes.NewReader(data), imaging.AutoOrientation(true),
		imaging.ColorSpace(imaging.NO_CHANGE_OF_COLORSPACE), imaging.Backends(imaging.GO_IMAGE))
	if err != nil {
		return nil, fmt.Errorf("the image is damaged: %w", err)
	}
	if pixels, ok := picture.(*image.NRGBA); ok && pixels.Rect.Min == (image.Point{}) {
		return &Image{identity: newIdentity(), bitmap: newBitmap(pixels)}, nil
	}
	return NewImage(picture), nil
}

// Set replaces the picture with a copy of another, also for the images that are parts of it.
func (i *Image) Set(picture image.Image) {
	i.pixels = imaging.Clone(picture)
	i.content = digestPixels(i.pixels)
	i.version++
}

// Size returns the size in pixels.
func (i *Image) Size() mgl32.Vec2 {
	if i.label != nil {
		return i.label.size()
	}
	size := i.bounds().Size()
	return mgl32.Vec2{float32(size.X), float32(size.Y)}
}

func (i *Image) bounds() image.Rectangle {
	if i.area.Empty() {
		return i.pixels.Rect
	}
	return i.area.Intersect(i.pixels.Rect)
}

// WithFilter returns the same picture with another filter. Its parts inherit that.
func (i *Image) WithFilter(filter Filter) *Image {
	filtered := *i
	filtered.identity, filtered.filter = newIdentity(), filter
	return &filtered
}

// Sub returns a part of the image, into which nothing around it bleeds. It panics unless the area
// lies within the image.
func (i *Image) Sub(area image.Rectangle) *Image {
	part := i.WithFilter(i.filter)
	if part.area = area.Add(i.bounds().Min); area.Empty() || !part.area.In(i.bounds()) {
		panic(fmt.Sprintf("scene: a part must lie within its image, but %v is not within %v", area, i.bounds().Size()))
	}
	return part
}

// Sheet cuts the image into cells of that size, row by row. What is left at the edges is dropped.
func (i *Image) Sheet(width, height int) []*Image {
	var cells []*Image
	for y := 0; y+height <= i.bounds().Dy(); y += height {
		for x := 0; x+width <= i.bounds().Dx(); x += width {
			cells = append(cells, i.Sub(image.Rect(x, y, x+width, y+height)))
		}
	}
	return cells
}

// Pixels returns the picture, which must not be changed: use [Image.Set].
func (i *Image) Pixels() *image.NRGBA {
	if i.area.Empty() {
		return i.pixels
	}
	part, _ := i.pixels.SubImage(i.area).(*image.NRGBA)
	return part
}

// Picture returns a number that an image shares with its parts and its filtered copies.
func (i *Image) Picture() uint64 { return i.number }

// Filter returns how the image is scaled.
func (i *Image) Filter() Filter { return i.filter }

// Version changes whenever the picture does.
func (i *Image) Version() int { return i.version }

// Files returns the file that the image came from, or nil.
func (i *Image) Files() *Files { return i.origin }
