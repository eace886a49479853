package scene

import (
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"math"
	"runtime/debug"

	"github.com/kovidgoyal/imaging"

	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/internal/raster"
	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/scene/internal/imagefile"
)

// The largest image that is decoded. OpenGL 4.1 promises textures of that side on every GPU.
const (
	MaxImageSide   = 16384
	MaxImagePixels = 8192 * 8192
	maxImageFile   = 256 << 20
	maxDeepValues  = 2 * MaxImagePixels // of 16 bits: so all the pixels in grey, or half in colour
)

// A Filter says how an image is scaled.
type Filter uint8

// The filters.
const (
	Linear  Filter = iota // smoothly
	Nearest               // in hard pixels
)

// An Image is a picture for sprites, materials and shaders, or a part of one.
type Image struct {
	imagePart
	label  *label        // nil unless it shows text
	source *canvasSource // nil unless it shows a canvas
}

type imagePart = private.Part[tables.Image]

func (i *Image) data() *tables.Image { return private.Of(i) }

func newImage(bitmap *tables.Bitmap) *Image {
	i := &Image{}
	*i.data() = tables.Image{ID: tables.NewID(), Bitmap: bitmap}
	return i
}

// NewImage returns an image that holds a copy of picture. It keeps 16 bits as [LoadImage] does.
func NewImage(picture image.Image) *Image {
	i := newImage(&tables.Bitmap{ID: tables.NewID()})
	i.Set(picture)
	return i
}

// LoadImage reads a PNG, a JPEG or a WebP that is not animated, and turns it upright as its EXIF data says.
//
// The 16 bits of a PNG reach a shader's own samplers, and all of a material's maps but those of colour and
// emission. Only an image that has colour or alpha, and more than half of [MaxImagePixels], is cut to 8.
func LoadImage(fsys fs.FS, name string) (*Image, error) {
	b := &tables.Bitmap{ID: tables.NewID(), Files: newFiles(fsys)}
	b.Files.Names = []string{name}
	b.Files.Load = func(fsys fs.FS) error {
		data, err := files.Read(fsys, name, maxImageFile)
		if err != nil {
			return err
		}
		if err := decodeInto(b, data); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		return nil
	}
	if err := b.Files.Load(fsys); err != nil {
		return nil, err
	}
	return newImage(b), nil
}

// DecodeImage is [LoadImage] for a file's content. Gamma and colour profiles are ignored.
func DecodeImage(data []byte) (*Image, error) {
	files.NoteContent(data)
	b := &tables.Bitmap{ID: tables.NewID()}
	if err := decodeInto(b, data); err != nil {
		return nil, err
	}
	return newImage(b), nil
}

// decodeInto leaves the bitmap as it was, if it fails.
func decodeInto(b *tables.Bitmap, data []byte) error {
	size, err := imagefile.Size(data)
	if err != nil {
		return err
	}
	if max(size.X, size.Y) > MaxImageSide || size.X*size.Y > MaxImagePixels {
		return fmt.Errorf("the image is %dx%d, and the limit is %d a side and %d pixels in all: scale it down",
			size.X, size.Y, MaxImageSide, MaxImagePixels)
	}
	picture, orientation, err := imagefile.Decode(data)
	if err != nil {
		return err
	}
	if deep := raster.Deep(picture, maxDeepValues); deep != nil {
		freeDecoded(size)
		*deep = imagefile.Upright(*deep, orientation)
		b.Replace(raster.HighBytes(deep), deep)
		return nil
	}
	pixels, isNRGBA := picture.(*image.NRGBA)
	if !isNRGBA || pixels.Rect.Min != (image.Point{}) {
		pixels = imaging.Clone(picture)
		freeDecoded(size)
	}
	b.Replace(raster.NRGBA(imagefile.Upright(raster.Of(pixels), orientation)), nil)
	return nil
}

// freeDecoded is called once a decoder's picture has been copied. If that is huge, waiting for the
// collector would add it to the memory of the copies and the texture that follow.
func freeDecoded(size image.Point) {
	if size.X*size.Y > MaxImagePixels/4 {
		debug.FreeOSMemory()
	}
}

// Set replaces the picture with a copy of another, also for the images that are parts of it.
// It panics for a canvas.
func (i *Image) Set(picture image.Image) {
	i.needPixels()
	i.data().Bitmap.Replace(imaging.Clone(picture), raster.Deep(picture, maxDeepValues))
}

// Pixels returns the picture with 8 bits, which must not be changed: use [Image.Set]. It panics for a canvas.
func (i *Image) Pixels() *image.NRGBA {
	i.needPixels()
	return i.data().Pixels()
}

// At returns a pixel with all the bits that a shader gets, such as a height in R. It counts from the
// image's own top left, and beyond an edge gives the nearest pixel. It panics for a canvas.
func (i *Image) At(x, y int) color.NRGBA64 {
	i.needPixels()
	bounds := i.data().Bounds()
	if bounds.Empty() {
		return color.NRGBA64{}
	}
	x = min(max(x, 0), bounds.Dx()-1)
	y = min(max(y, 0), bounds.Dy()-1)
	deep, isDeep := i.data().Deep()
	if !isDeep {
		c := i.data().Bitmap.Pixels.NRGBAAt(bounds.Min.X+x, bounds.Min.Y+y)
		widen := func(value uint8) uint16 { return uint16(value) * raster.ByteToShort }
		return color.NRGBA64{R: widen(c.R), G: widen(c.G), B: widen(c.B), A: widen(c.A)}
	}
	c := deep.Pixel(x, y)
	if deep.Channels == raster.Grey {
		return color.NRGBA64{R: c[0], G: c[0], B: c[0], A: math.MaxUint16}
	}
	return color.NRGBA64{R: c[0], G: c[1], B: c[2], A: c[3]}
}

func (i *Image) needPixels() {
	if i.source != nil {
		panic("scene: the pixels of a canvas are on the GPU, where only its views change them")
	}
}
