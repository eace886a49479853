package scene

import (
	"fmt"
	"image"
	"io/fs"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/internal/raster"
	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/scene/internal/headroom"
	"github.com/takt-engine/takt/scene/internal/imagefile"
)

// The largest image that is decoded. OpenGL 4.1 promises textures of that side on every GPU.
const (
	MaxImageSide   = 16384
	MaxImagePixels = 8192 * 8192
	maxImageFile   = 256 << 20
)

// LoadImage reads a PNG, a JPEG, a WebP that is not animated, or the first frame of a GIF, and turns it upright
// as its EXIF data says. Damaged pixels are an error, and flaws in the rest of the file are not.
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
	file, err := imagefile.Open(data)
	if err != nil {
		return err
	}
	if err := checkSize(file); err != nil {
		return err
	}
	size := file.Size
	orientation := file.Orientation
	picture, err := file.Decode()
	if err != nil {
		return err
	}

	if pixels, isNRGBA := picture.(*image.NRGBA); isNRGBA {
		b.Replace(pixels, nil)
	} else {
		b.Set(picture)
	}
	freeGarbage(size)
	if orientation.IsTurned() {
		turnUpright(b, orientation)
		freeGarbage(size)
	}
	b.Opaque() // now, on the loader's goroutine, and not in the first frame that shows it
	return nil
}

func turnUpright(b *tables.Bitmap, orientation imagefile.Orientation) {
	deep := b.Deep
	if deep != nil {
		deep = new(imagefile.Upright(*deep, orientation))
	}
	b.Replace(raster.NRGBA(imagefile.Upright(raster.Of(b.Pixels), orientation)), deep)
}

func isHuge(size image.Point) bool { return size.X*size.Y > MaxImagePixels/4 }

// freeGarbage does not wait for the collector, which would add what is left over from a huge image to the
// memory of the copies and the texture that follow.
func freeGarbage(size image.Point) {
	if isHuge(size) {
		debug.FreeOSMemory()
	}
}

func checkSize(file *imagefile.File) error {
	size := file.Size
	if max(size.X, size.Y) > MaxImageSide || size.X*size.Y > MaxImagePixels {
		return fmt.Errorf("the image is %dx%d, and the limit is %d a side and %d pixels in all: scale it down",
			size.X, size.Y, MaxImageSide, MaxImagePixels)
	}
	if !isHuge(size) {
		return nil
	}
	freeGarbage(size)
	if err := headroom.Check(os.DirFS("/"), memoryToShow(file)); err != nil {
		return fmt.Errorf("the image is %dx%d: %w: scale it down", size.X, size.Y, err)
	}
	return nil
}

// memoryToShow counts the texture too, since some drivers keep that in the program's memory.
func memoryToShow(file *imagefile.File) headroom.Need {
	const ( // bytes for each pixel
		mipmaps = raster.RGBA / 3.0
		texture = raster.RGBA + mipmaps
	)
	pixels := file.Size.X * file.Size.Y
	kept := float64(raster.RGBA)
	if pixels*file.DeepChannels <= tables.MaxDeepValues {
		kept += 2 * float64(file.DeepChannels)
	}
	passing := max(file.Scratch, mipmaps)
	if file.Orientation.IsTurned() {
		passing = max(passing, kept)
	}

	var heap runtime.MemStats
	runtime.ReadMemStats(&heap)
	inAll := func(bytesEach float64) int64 { return int64(bytesEach * float64(pixels)) }
	return headroom.Need{
		Resident: inAll(kept + max(passing, mipmaps+texture)),
		Mapped:   max(inAll(kept+passing)-int64(heap.HeapIdle), 0) + inAll(texture),
	}
}
