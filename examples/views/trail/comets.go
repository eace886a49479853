package main

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/scene"
)

var (
	night = scene.RGB(0x080a1c)
	home  = mgl32.Vec2{240, 150}
)

// A swarm is comets that circle one point.
type swarm struct {
	comets []scene.Sprite
	center mgl32.Vec2
}

func addStars(s *scene.Scene) {
	const stars = 120
	s.Background = night
	sky := s.AddLayer(-1)
	random := rand.New(rand.NewPCG(1, 2))
	for range stars {
		at := mgl32.Vec2{s.Size.X() * random.Float32(), s.Size.Y() * random.Float32()}
		sky.AddCircle(at, 0.8, scene.White.WithAlpha(0.7*random.Float32()))
	}
}

func addComets(layer *scene.Layer) *swarm {
	const radius = 5
	w := &swarm{center: home}
	for _, hex := range []uint32{0xff5070, 0xffa040, 0xffe860, 0x60f0a0, 0x50c0ff, 0xb080ff} {
		w.comets = append(w.comets, layer.AddCircle(home, radius, scene.RGB(hex)))
	}
	w.place(0)
	return w
}

func (w *swarm) fly(t *engine.Tick) error {
	const pull = 2 // how fast the centre closes in, for each second
	goal := home
	if t.Input.Down(input.MouseLeft) {
		goal = t.Cursor
	}
	w.center = w.center.Add(goal.Sub(w.center).Mul(min(pull*t.Dt, 1)))
	w.place(t.Time)
	return nil
}

// place puts each comet on an ellipse of its own.
func (w *swarm) place(seconds float64) {
	const (
		speed = 1.5 // radians a second
		long  = 135
		short = 52
	)
	for i, comet := range w.comets {
		turn := 2 * math.Pi * float64(i) / float64(len(w.comets))
		sin, cos := math.Sincos(speed * seconds)
		offset := mgl32.Rotate2D(float32(turn)).Mul2x1(mgl32.Vec2{long * float32(cos), short * float32(sin)})
		comet.SetPosition(w.center.Add(offset))
	}
}
