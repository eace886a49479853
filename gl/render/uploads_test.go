package render_test

import (
	"image"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/gl/render"
	"github.com/takt-engine/takt/loop/simulate"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/window"
)

// A large table that changes a little is patched in a ring of copies, each of which has missed some frames.
func TestAFewChangesToManySpritesAllReachThePicture(t *testing.T) {
	const side = 100
	st := newStage(t)
	var sprites []scene.Sprite
	want := pixels{}
	for at := range side * side {
		sprites = append(sprites, st.World.AddRect(vec2{float32(at % side), float32(at / side)}, vec2{1, 1}, blue))
		want[image.Pt(at%side, at/side)] = blue
	}
	random := rand.New(rand.NewPCG(1, 2))
	for frame := range 12 {
		changes := 3
		if frame == 6 {
			changes = side * side
		}
		for range changes {
			at := random.IntN(len(sprites))
			color := scene.RGB(random.Uint32())
			sprites[at].SetColor(color)
			want[image.Pt(at%side, at/side)] = color
		}
		st.shows(want)
	}
}

// A tickingClock moves on by a step each time that it is read.
type tickingClock struct {
	simulate.Clock
	step time.Duration
}

func (c *tickingClock) Now() time.Duration {
	c.Time += c.step
	return c.Time
}

// framesToAppear counts those that a mesh of several megabytes takes, once it is preloaded during play.
func framesToAppear(clock *tickingClock) (frames int, err error) {
	corners := append(make([]vec3, 300_000), vec3{-9, -9, 0}, vec3{9, -9, 0}, vec3{0, 9, 0})
	mesh, err := scene.NewMesh(scene.Geometry{Positions: corners, Indices: []uint32{300_000, 300_001, 300_002}})
	if err != nil {
		return 0, err
	}
	w, err := window.Open(window.Config{Hidden: true})
	if err != nil {
		return 0, err
	}
	defer w.Close()
	renderer, err := render.New(render.Config{Clock: clock})
	if err != nil {
		return 0, err
	}
	defer renderer.Close()
	target, err := gl.NewTarget(image.Pt(8, 8), 0)
	if err != nil {
		return 0, err
	}
	defer target.Delete()

	s := scene.New()
	s.Resize(vec2{8, 8}, 1)
	if err := renderer.Draw(s, render.Frame{Target: target}); err != nil {
		return 0, err
	}
	s.Preload(mesh)
	s.Add(mesh).SetMaterial(&scene.Material{Unlit: true})
	for ; frames < 1000 && target.Read().NRGBAAt(4, 4).R != 255; frames++ {
		if err := renderer.Draw(s, render.Frame{Target: target}); err != nil {
			return 0, err
		}
	}
	return frames, nil
}

func TestUploadsAreSpreadByTheClockThatIsGiven(t *testing.T) {
	var timeless, slow int
	enginetest.OnMain(t, func() (err error) {
		timeless, err = framesToAppear(&tickingClock{})
		if err == nil {
			slow, err = framesToAppear(&tickingClock{step: 600 * time.Microsecond})
		}
		return err
	})
	if timeless != 1 || slow < 20 || slow > 200 {
		t.Errorf("it takes %d frames if no time passes, and %d if each step takes most of the budget", timeless, slow)
	}
}
