package view

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/scene"
)

// picture shows an image as large as fits. It is enlarged by whole numbers only, in hard pixels.
func picture(path string) (*exhibit, error) {
	smooth, err := scene.LoadImage(files.Split(path))
	if err != nil {
		return nil, err
	}
	hard := smooth.WithFilter(scene.Nearest)
	s := scene.New()
	s.Background = scene.Black
	sprite := s.Screen.Add(hard).SetOrigin(mgl32.Vec2{})

	fit := func(t *engine.Tick) error {
		scale, corner := fitted(smooth.Size(), t.View)
		shown := smooth
		if scale >= 1 {
			shown = hard
		}
		sprite.SetImage(shown).SetScale(mgl32.Vec2{scale, scale}).SetPosition(corner)
		return nil
	}
	return &exhibit{Game: engine.Game{Scene: s, Frame: fit}, kind: imageKind}, nil
}

// fitted returns how to show something of that size in the middle of a view: its scale, which is whole unless
// it is below 1, and the pixel of its top left corner.
func fitted(size, view mgl32.Vec2) (scale float32, corner mgl32.Vec2) {
	scale = min(view[0]/size[0], view[1]/size[1])
	if scale >= 1 {
		scale = floor(scale)
	}
	margin := view.Sub(size.Mul(scale)).Mul(0.5)
	return scale, mgl32.Vec2{floor(margin[0]), floor(margin[1])}
}

func floor(x float32) float32 { return float32(math.Floor(float64(x))) }
