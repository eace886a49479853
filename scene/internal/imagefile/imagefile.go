// Package imagefile decodes PNG, JPEG, WebP and GIF files, and turns their pictures upright.
//
// Go's decoders refuse a file for any flaw, where browsers only mind flaws in the pixels. So each format's
// parts are sorted here first, and its decoder sees only those that make the picture.
package imagefile

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/jpeg"

	"github.com/takt-engine/takt/internal/files/memory"
	"github.com/takt-engine/takt/internal/raster"
)

// A File is one whose header has been read.
type File struct {
	Size        image.Point // as it is stored
	Orientation Orientation

	// Scratch is about how many bytes decoding takes for each pixel, beyond the four of an [image.NRGBA].
	Scratch float64
	// DeepChannels is how many values of 16 bits a pixel may need.
	DeepChannels int

	decode func() (image.Image, error)
}

var (
	errAnimated = errors.New("the WebP image is animated: save one frame of it, or all of them as a sheet")
	errCutShort = errors.New("it ends before its last pixel")
)

// Open tells a file's format by its content, and takes no memory for its pixels yet.
func Open(data []byte) (file *File, err error) {
	switch {
	case bytes.HasPrefix(data, []byte(pngSignature)):
		file, err = openPNG(data)
	case bytes.HasPrefix(data, []byte(jpegSignature)):
		file, err = openJPEG(data)
	case isWebP(data):
		file, err = openWebP(data)
	case isGIF(data):
		file, err = openGIF(data)
	default:
		return nil, errors.New("not a PNG or JPEG image, nor a WebP or GIF one")
	}
	if err != nil {
		return nil, explained(err)
	}
	return file, nil
}

// Decode returns the picture as it is stored, with its top left at the origin.
func (f *File) Decode() (image.Image, error) {
	bytesEach := raster.RGBA + f.Scratch + 2*float64(f.DeepChannels)
	if err := memory.Take(int(bytesEach * float64(f.Size.X*f.Size.Y))); err != nil {
		return nil, fmt.Errorf("the image is %dx%d: %w", f.Size.X, f.Size.Y, err)
	}
	picture, err := f.decode()
	if err != nil {
		return nil, explained(err)
	}
	if opaque, isRGBA := picture.(*image.RGBA); isRGBA { // decoders give that only where there is no alpha
		return (*image.NRGBA)(opaque), nil
	}
	return picture, nil
}

// explained tells a file that is damaged from one of a kind that cannot be read.
func explained(err error) error {
	_, isShort := errors.AsType[memory.Shortage](err)
	if isShort || errors.Is(err, errAnimated) || errors.Is(err, errScans) {
		return err
	}
	if feature, isRare := errors.AsType[jpeg.UnsupportedError](err); isRare {
		return fmt.Errorf("the JPEG is damaged, or of a rare kind (%s): save it as a plain one", string(feature))
	}
	return fmt.Errorf("the image is damaged: %w", err)
}
