// Package imagefile decodes PNG, JPEG and WebP files, and turns their pictures upright.
package imagefile

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // for DecodeConfig
	_ "image/png"

	"github.com/kovidgoyal/imaging"
)

// Size returns the size that a file's header gives, without decoding it.
func Size(data []byte) (image.Point, error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	isKnown := format == "png" || format == "jpeg" || format == "webp"
	switch {
	case errors.Is(err, image.ErrFormat) || err == nil && !isKnown:
		return image.Point{}, errors.New("not a PNG or JPEG image, nor a WebP one")
	case err != nil:
		return image.Point{}, damaged(err)
	}
	return image.Pt(config.Width, config.Height), nil
}

// Decode returns the picture in a file that [Size] has accepted, and how to turn it upright.
func Decode(data []byte) (image.Image, Orientation, error) {
	if isWebP(data) {
		return decodeWebP(data)
	}
	file, _, err := imaging.DecodeAll(bytes.NewReader(data), imaging.AutoOrientation(false),
		imaging.ColorSpace(imaging.NO_CHANGE_OF_COLORSPACE), imaging.Backends(imaging.GO_IMAGE))
	if err != nil {
		return nil, 0, damaged(err)
	}
	return file.SingleFrame(), orientationIn(file.Metadata.ExifData()), nil
}

func damaged(err error) error { return fmt.Errorf("the image is damaged: %w", err) }
