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
		size := smooth.Size()
		scale := min(t.View[0]/size[0], t.View[1]/size[1])
		shown := smooth
		if scale >= 1 {
			scale = floor(scale)
			shown = hard
		}
		margin := t.View.Sub(size.Mul(scale)).Mul(0.5)
		sprite.SetImage(shown).SetScale(mgl32.Vec2{scale, scale})
		sprite.SetPosition(mgl32.Vec2{floor(margin[0]), floor(margin[1])})
		return nil
	}
	return &exhibit{Game: engine.Game{Scene: s, Frame: fit}, kind: imageKind}, nil
}

func floor(x float32) float32 { return float32(math.Floor(float64(x))) }
