// Package game is a meadow to walk about in, with orbs to collect.
package game

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/audio"
	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/window"
)

// Distances are in metres and times in seconds.
const (
	walkSpeed = 4
	eyeHeight = 1.7
	reach     = 1.4 // from the player's feet to an orb that is collected

	orbCount      = 6
	orbRingRadius = 7
)

// A World is the whole state of the game.
type World struct {
	Player mgl32.Vec3 // on the ground
	Orbs   []scene.Node

	obstacles []obstacle
	score     scene.Text
	chime     *audio.Sound
}

// New returns a world that is built when its game starts.
func New() *World { return &World{Player: mgl32.Vec3{0, 0, 12}} }

// Game returns the world as something for the engine to run. The mouse turns the camera in every
// frame, so that looking about does not wait for a tick.
func (w *World) Game() engine.Game {
	return engine.Game{
		Start:  w.build,
		Update: w.update,
		Frame:  engine.Look,
		Config: engine.Config{Window: window.Config{Title: "Meadow"}},
	}
}

func (w *World) build(t *engine.Tick) error {
	s := t.Scene
	s.Camera = scene.Camera{Pivot: w.eye(), Pitch: 0.08, FOV: mgl32.DegToRad(60)}

	const help = "WASD walks. Click to look about, and collect the orbs."
	w.score = s.Screen.AddText(help, scene.TextStyle{Size: 20, Shadow: true})
	w.score.At(mgl32.Vec2{16, 12})

	if err := w.addOrbs(s); err != nil {
		return err
	}
	w.addSounds(audio.Of(t))
	return w.addScenery(t)
}

func (w *World) addOrbs(s *scene.Scene) error {
	shader, err := scene.LoadShader(assets, "assets/orb.frag")
	if err != nil {
		return err
	}
	glow := &scene.Material{Color: scene.RGB(0xff9020), Roughness: 0.3, Shader: shader}

	for i := range orbCount {
		below := around(i, orbCount, orbRingRadius)
		orb := s.Add(scene.Sphere())
		orb.SetMaterial(glow)
		orb.SetPosition(below.Add(mgl32.Vec3{0, 1, 0}))
		orb.SetScale(mgl32.Vec3{0.7, 0.7, 0.7})
		w.Orbs = append(w.Orbs, orb)
	}
	return nil
}

func (w *World) eye() mgl32.Vec3 { return w.Player.Add(mgl32.Vec3{0, eyeHeight, 0}) }

func (w *World) update(t *engine.Tick) error {
	camera := &t.Scene.Camera

	// Forward is where the camera looks.
	steer := t.Input.Direction()
	direction := mgl32.Rotate3DY(camera.Yaw).Mul3x1(mgl32.Vec3{steer[0], 0, steer[1]})
	step := direction.Mul(walkSpeed * t.Dt)
	w.walkTo(w.Player.Add(step))
	camera.Pivot = w.eye()

	w.collectOrbs(t)
	return nil
}

func (w *World) collectOrbs(t *engine.Tick) {
	before := len(w.Orbs)
	for _, orb := range w.Orbs {
		if orb.Position().Sub(w.Player).Len() < reach {
			orb.Remove()
		}
	}
	w.Orbs = slices.DeleteFunc(w.Orbs, func(orb scene.Node) bool { return !orb.Alive() })

	if len(w.Orbs) < before {
		collected := orbCount - len(w.Orbs)
		w.score.SetText(fmt.Sprintf("%d of %d orbs", collected, orbCount))
		audio.Of(t).Effects.Play(w.chime).SetPitch(scale[(collected-1)%len(scale)])
	}
}

// walkTo slides the player around obstacles, and along the meadow's edge.
func (w *World) walkTo(at mgl32.Vec3) {
	for _, o := range w.obstacles {
		away := at.Sub(o.center)
		if distance := away.Len(); distance > 0 && distance < o.radius {
			at = o.center.Add(away.Normalize().Mul(o.radius))
		}
	}
	if distance := at.Len(); distance > meadowRadius {
		at = at.Mul(meadowRadius / distance)
	}
	w.Player = at
}
