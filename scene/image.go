package scene

import (
	"fmt"
	"image"
	"io/fs"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/kovidgoyal/imaging"

	"github.com/takt-engine/takt/internal/digest"
	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/scene/internal/imagefile"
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

func newBitmap(pixels *image.NRGBA) *tables.Bitmap {
	b := &tables.Bitmap{ID: tables.NewID()}
	setPixels(b, pixels)
	return b
}

func setPixels(b *tables.Bitmap, pixels *image.NRGBA) {
	b.Pixels = pixels
	b.Content = digest.Of(pixels.Pix).Int(pixels.Rect.Dx())
	b.Version++
}

// NewImage returns an image that holds a copy of picture.
func NewImage(picture image.Image) *Image { return newImage(newBitmap(imaging.Clone(picture))) }

// LoadImage reads a PNG, a JPEG or a WebP that is not animated, and turns it upright as its EXIF data says.
func LoadImage(fsys fs.FS, name string) (*Image, error) {
	b := &tables.Bitmap{ID: tables.NewID(), Files: newFiles(fsys)}
	b.Files.Names = []string{name}
	b.Files.Load = func(fsys fs.FS) error {
		data, err := files.Read(fsys, name, maxImageFile)
		if err != nil {
			return err
		}
		pixels, err := decodeImage(data)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		setPixels(b, pixels)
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
	pixels, err := decodeImage(data)
	if err != nil {
		return nil, err
	}
	return newImage(newBitmap(pixels)), nil
}

func decodeImage(data []byte) (*image.NRGBA, error) {
	size, err := imagefile.Size(data)
	if err != nil {
		return nil, err
	}
	if max(size.X, size.Y) > MaxImageSide || size.X*size.Y > MaxImagePixels {
		return nil, fmt.Errorf("the image is %dx%d, and the limit is %d a side and %d pixels in all: scale it down",
			size.X, size.Y, MaxImageSide, MaxImagePixels)
	}
	picture, orientation, err := imagefile.Decode(data)
	if err != nil {
		return nil, err
	}
	picture = orientation.Upright(picture)
	if pixels, ok := picture.(*image.NRGBA); ok && pixels.Rect.Min == (image.Point{}) {
		return pixels, nil
	}
	return imaging.Clone(picture), nil
}

// Set replaces the picture with a copy of another, also for the images that are parts of it.
// It panics for a canvas.
func (i *Image) Set(picture image.Image) {
	i.needPixels()
	setPixels(i.data().Bitmap, imaging.Clone(picture))
}

// Pixels returns the picture, which must not be changed: use [Image.Set]. It panics for a canvas.
func (i *Image) Pixels() *image.NRGBA {
	i.needPixels()
	return i.data().Pixels()
}

func (i *Image) needPixels() {
	if i.source != nil {
		panic("scene: the pixels of a canvas are on the GPU, where only its views change them")
	}
}

// measured returns the image's data, with the size that a text or a canvas has now.
func (i *Image) measured() *tables.Image {
	switch {
	case i.label != nil:
		i.label.layOut()
	case i.source != nil:
		i.source.measure()
	}
	return i.data()
}

// Size returns the size in pixels.
func (i *Image) Size() mgl32.Vec2 { return i.measured().Size() }

// Filter returns how the image is scaled.
func (i *Image) Filter() Filter {
	if i.data().Nearest {
		return Nearest
	}
	return Linear
}

// WithFilter returns the same picture with another filter. Its parts inherit that.
func (i *Image) WithFilter(filter Filter) *Image {
	filtered := *i
	data := filtered.data()
	data.ID = tables.NewID()
	data.Nearest = filter == Nearest
	return &filtered
}

// Sub returns a part of the image, into which nothing around it bleeds. It panics unless the area
// lies within the image.
func (i *Image) Sub(area image.Rectangle) *Image {
	whole := i.measured().Bounds()
	inBitmap := area.Add(whole.Min)
	if area.Empty() || !inBitmap.In(whole) {
		panic(fmt.Sprintf("scene: a part must lie within its image, but %v is not within %v", area, whole.Size()))
	}
	part := i.WithFilter(i.Filter())
	part.data().Area = inBitmap
	return part
}

// Sheet cuts the image into cells of that size, row by row. What is left at the edges is dropped.
func (i *Image) Sheet(width, height int) []*Image {
	var cells []*Image
	whole := i.measured().Bounds()
	for y := 0; y+height <= whole.Dy(); y += height {
		for x := 0; x+width <= whole.Dx(); x += width {
			cells = append(cells, i.Sub(image.Rect(x, y, x+width, y+height)))
		}
	}
	return cells
}
