package scene

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/digest"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/internal/tables"
)

// An Environment is the light that comes from all round, for image-based lighting. Package sky loads one.
// It is filtered on another goroutine when a scene first has it, and the last one shines until then.
type Environment struct {
	Intensity float32 // it starts at 1
	Rotation  float32 // about the y axis, anticlockwise as seen from above

	environmentPart
	content digest.Digest // of the pixels
}

type environmentPart = private.Part[tables.Environment]

// An HDRImage is a picture in linear light, which may be above 1.
type HDRImage struct {
	Width, Height int
	Pixels        []mgl32.Vec3 // row by row, from the top left
}

// NewEnvironment makes one of a panorama or of six square faces, and keeps their pixels.
//
// As in three.js, a panorama has +x in its middle, +z to the right of that and +y at its top. The
// faces are +x, -x, +y, -y, +z and -z of an OpenGL cube map, whose x is the world's -x.
func NewEnvironment(pictures ...HDRImage) (*Environment, error) {
	if len(pictures) != 1 && len(pictures) != tables.CubeFaces {
		return nil, fmt.Errorf("an environment is one panorama or six faces, not %d pictures", len(pictures))
	}
	e := &Environment{Intensity: 1}
	data := private.Of(e)
	data.ID = tables.NewID()
	for _, picture := range pictures {
		if err := picture.check(); err != nil {
			return nil, err
		}
		side := pictures[0].Width
		if len(pictures) == tables.CubeFaces && (picture.Width != side || picture.Height != side) {
			return nil, fmt.Errorf("the faces must be squares of one size, but one is %d wide and one is %dx%d",
				side, picture.Width, picture.Height)
		}
		data.Pictures = append(data.Pictures, tables.HDRImage(picture))
		e.content = e.content.And(digest.Of(picture.Pixels)).Int(picture.Width)
	}
	return e, nil
}

func (i *HDRImage) check() error {
	if i.Width <= 0 || i.Height <= 0 || len(i.Pixels) != i.Width*i.Height {
		return fmt.Errorf("a picture of %dx%d cannot have %d pixels", i.Width, i.Height, len(i.Pixels))
	}
	for _, p := range i.Pixels {
		if sum := p[0] + p[1] + p[2]; sum*0 != 0 || p[0] < 0 || p[1] < 0 || p[2] < 0 {
			return errors.New("the light in a picture must be finite, and not below zero")
		}
	}
	return nil
}
