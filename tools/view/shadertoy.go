package view

import (
	"flag"
	"fmt"
	"image"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/scene"
)

// channelPaths is the images for iChannel0 to iChannel3.
type channelPaths [4]string

func (c *channelPaths) addFlags(flags *flag.FlagSet) {
	for i := range c {
		usage := fmt.Sprintf("an image `file` for iChannel%d of a shader in Shadertoy's form", i)
		flags.StringVar(&c[i], fmt.Sprint("channel", i), "", usage)
	}
}

// A toy gives a shader what Shadertoy would, beyond the time and the size that any shader gets.
type toy struct {
	shader *scene.Shader
	sizes  []float32 // for iChannelResolution
	frame  int
	mouse  mgl32.Vec4
}

func shadertoy(loaded *scene.Shader, paths channelPaths) (*exhibit, error) {
	t := &toy{shader: loaded}
	for i, file := range paths {
		var size mgl32.Vec2
		if file != "" {
			picture, err := scene.LoadImage(files.Split(file))
			if err != nil {
				return nil, err
			}
			loaded.SetImage(fmt.Sprint("iChannel", i), upsideDown(picture)) // Shadertoy has v = 0 at the bottom
			size = picture.Size()
		}
		t.sizes = append(t.sizes, size[0], size[1], 1)
	}
	s := scene.New()
	s.Background = scene.Black
	s.Passes = []*scene.Shader{loaded}
	return &exhibit{Game: engine.Game{Scene: s, Frame: t.setUniforms}, kind: shadertoyKind}, nil
}

// upsideDown keeps all the bits of a picture that has 16.
func upsideDown(picture *scene.Image) *scene.Image {
	size := picture.Pixels().Rect.Size()
	flipped := image.NewNRGBA64(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			flipped.SetNRGBA64(x, size.Y-1-y, picture.At(x, y))
		}
	}
	return scene.NewImage(flipped)
}

// setUniforms sets them all, since any may come into use when the shader is reloaded.
func (t *toy) setUniforms(tick *engine.Tick) error {
	t.followMouse(tick)
	t.shader.SetVec4("iMouse", t.mouse)
	t.shader.SetVec4("iDate", date(time.Now()))
	t.shader.SetInt("iFrame", t.frame)
	t.shader.SetFloats("iChannelResolution", t.sizes...)
	t.frame++
	return nil
}

// followMouse keeps in x and y where the button was last held, and in z and w where it went down.
// z is negative unless it is held, and w unless it has just gone down. All are pixels from the bottom left.
func (t *toy) followMouse(tick *engine.Tick) {
	pixels := private.Of(tick.Scene).ScreenPixels()
	x := tick.Cursor[0] / tick.View[0] * float32(pixels.Dx())
	y := (1 - tick.Cursor[1]/tick.View[1]) * float32(pixels.Dy())
	start := mgl32.Vec2{mgl32.Abs(t.mouse[2]), mgl32.Abs(t.mouse[3])}
	switch {
	case tick.Input.Pressed(input.MouseLeft):
		t.mouse = mgl32.Vec4{x, y, x, y}
	case tick.Input.Down(input.MouseLeft):
		t.mouse = mgl32.Vec4{x, y, start[0], -start[1]}
	default:
		t.mouse = t.mouse.Vec2().Vec4(-start[0], -start[1])
	}
}

// date is the year, the month from 0, the day, and the seconds since midnight.
func date(now time.Time) mgl32.Vec4 {
	year, month, day := now.Date()
	midnight := time.Date(year, month, day, 0, 0, 0, 0, now.Location())
	return mgl32.Vec4{float32(year), float32(month - time.January), float32(day), float32(now.Sub(midnight).Seconds())}
}
