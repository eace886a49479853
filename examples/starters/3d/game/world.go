// Package game is a meadow to walk about in, with orbs to collect.
package game

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/window"
)

// Distances are in metres and times in seconds.
const (
	walkSpeed = 4
	eyeHeight = 1.7
	orbCount  = 6
)

// A World is the whole state of the game.
type World struct {
	Player mgl32.Vec3 // on the ground
	Orbs   []scene.Node

	obstacles []obstacle
	score     scene.Text
}

// New returns a world that is built when its game starts.
func New() *World { return &World{Player: mgl32.Vec3{0, 0, 12}} }

// Game returns the world as something for the engine to run. The mouse turns the camera in every
// frame, so that looking about does not wait for a tick.
func (w *World) Game() engine.Game {
	return engine.Game{Start: w.build, Update: w.update, Frame: engine.Look, Config: engine.Config{Window: window.Config{Title: "Meadow"}}}
}

func (w *World) build(t *engine.Tick) error {
	glow, err := scene.LoadShader(assets, "assets/orb.frag")
	if err != nil {
		return err
	}
	s, orb := t.Scene, &scene.Material{Color: scene.RGB(0xff9020), Roughness: 0.3, Shader: glow}
	for i := range orbCount {
		at := around(i, orbCount, 7).Add(mgl32.Vec3{0, 1, 0})
		w.Orbs = append(w.Orbs, s.Add(scene.Sphere()).SetMaterial(orb).SetPosition(at).SetScale(mgl32.Vec3{0.7, 0.7, 0.7}))
	}
	s.Camera = scene.Camera{Pivot: w.eye(), Pitch: 0.08, FOV: mgl32.DegToRad(60)}
	w.score = s.Screen.AddText("WASD walks. Click to look about, and collect the orbs.", scene.TextStyle{Size: 20, Shadow: true}).At(mgl32.Vec2{16, 12})
	return w.addScenery(s)
}

func (w *World) eye() mgl32.Vec3 { return w.Player.Add(mgl32.Vec3{0, eyeHeight, 0}) }

func (w *World) update(t *engine.Tick) error {
	camera, steer := &t.Scene.Camera, t.Input.Direction()
	way := mgl32.Rotate3DY(camera.Yaw).Mul3x1(mgl32.Vec3{steer[0], 0, steer[1]})
	w.walkTo(w.Player.Add(way.Mul(walkSpeed * t.Dt)))
	camera.Pivot = w.eye()

	before := len(w.Orbs)
	w.Orbs = slices.DeleteFunc(w.Orbs, func(orb scene.Node) bool {
		if orb.Position().Sub(w.Player).Len() < 1.4 {
			orb.Remove()
		}
		return !orb.Alive()
	})
	if len(w.Orbs) < before {
		w.score.SetText(fmt.Sprintf("%d of %d orbs", orbCount-len(w.Orbs), orbCount))
	}
	return nil
}

// walkTo slides the player around obstacles, and along the meadow's edge.
func (w *World) walkTo(at mgl32.Vec3) {
	for _, o := range w.obstacles {
		if away := at.Sub(o.center); away.Len() < o.radius && away.Len() > 0 {
			at = o.center.Add(away.Normalize().Mul(o.radius))
		}
	}
	w.Player = at.Mul(meadowRadius / max(at.Len(), meadowRadius))
}
