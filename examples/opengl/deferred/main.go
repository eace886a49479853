// Deferred draws the surfaces once into a G-buffer, and then lights each pixel once by many lamps.
// The light is kept in floats, so that the lamps can glow and the picture be fitted to the screen last.
package main

import (
	"embed"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/examples/opengl/stage"
	"github.com/takt-engine/takt/gl"
)

//go:embed shaders
var files embed.FS

var (
	solid = gl.State{Depth: gl.Depth{Test: gl.Less}, Cull: gl.Back}
	flat  = gl.State{}
)

// A renderer has a program for each pass, and what they draw with and on.
type renderer struct {
	surface, light, lamp, bright, blur, tone *gl.Program

	triangle *gl.VertexArray // that covers a target
	hall     *hall
	targets  targets
}

func main() { stage.Main("Deferred", withLamps(wander)) }

// withLamps returns the example, with lamps that a function moves.
func withLamps(move func(l *lamps, seconds float32)) stage.Example {
	return func(play stage.Play) error {
		programs := stage.Programs{Files: files}
		defer programs.Delete()
		r := renderer{
			surface:  programs.Load("shaders/surface.vert", "shaders/surface.frag"),
			light:    programs.Load(stage.FullScreen, "shaders/light.frag"),
			lamp:     programs.Load("shaders/lamp.vert", "shaders/lamp.frag"),
			bright:   programs.Load(stage.FullScreen, "shaders/bright.frag"),
			blur:     programs.Load(stage.FullScreen, "shaders/blur.frag"),
			tone:     programs.Load(stage.FullScreen, "shaders/tone.frag"),
			triangle: gl.NewVertexArray(),
			hall:     newHall(),
		}
		defer r.triangle.Delete()
		defer r.hall.delete()
		defer r.targets.delete()
		if programs.Err != nil {
			return programs.Err
		}

		var l lamps
		return play(func(screen *gl.Target, seconds float32) error {
			if err := r.targets.fit(screen.Size()); err != nil {
				return err
			}
			move(&l, seconds)
			eye := eyeAt(seconds)
			toClip := stage.Camera(eye, screen.Size())
			r.drawSurfaces(toClip)
			r.lightSurfaces(&l, eye)
			r.drawLamps(&l, toClip)
			r.spreadGlow()
			r.toneMap(screen)
			return nil
		})
	}
}

// drawSurfaces fills the G-buffer with what is nearest at each pixel, and lights nothing yet.
func (r *renderer) drawSurfaces(toClip mgl32.Mat4) {
	r.targets.surfaces.Bind()
	gl.ClearBuffers(gl.AllBuffers, mgl32.Vec4{})
	solid.Apply()
	r.surface.Uniform("uToClip").SetMat4(toClip)
	r.hall.draw(r.surface)
}

func (r *renderer) lightSurfaces(l *lamps, eye mgl32.Vec3) {
	for i, name := range [...]string{"uPositions", "uNormals", "uAlbedos"} {
		r.targets.surfaces.ColorTexture(i).Bind(i)
		r.light.Uniform(name).SetUnit(i)
	}
	r.light.Uniform("uEye").SetVec3(eye)
	l.send(r.light)
	r.cover(r.targets.lit, r.light)
}

// drawLamps draws them in the usual, forward way. They need the surfaces' depth to be hidden by those.
func (r *renderer) drawLamps(l *lamps, toClip mgl32.Mat4) {
	gl.Blit{From: r.targets.surfaces, To: r.targets.lit, Buffers: gl.DepthBuffer}.Do()
	r.targets.lit.Bind()
	solid.Apply()
	r.lamp.Uniform("uToClip").SetMat4(toClip)
	l.send(r.lamp)
	r.lamp.Use()
	r.hall.ball.DrawInstances(lampCount)
}

// spreadGlow keeps what is brighter than white, and blurs it across and up in ever wider steps.
// Its programs read unit 0, as a sampler does until it is set.
func (r *renderer) spreadGlow() {
	const firstStep = 1.0 / 400 // of the picture's height
	r.targets.lit.Texture().Bind(0)
	r.cover(r.targets.glow, r.bright)

	size := r.targets.size
	for _, step := range [...]float32{firstStep, 2 * firstStep, 4 * firstStep} {
		r.targets.glow.Texture().Bind(0)
		r.blur.Uniform("uStep").SetVec2(mgl32.Vec2{step * float32(size.Y) / float32(size.X), 0})
		r.cover(r.targets.halfBlurred, r.blur)

		r.targets.halfBlurred.Texture().Bind(0)
		r.blur.Uniform("uStep").SetVec2(mgl32.Vec2{0, step})
		r.cover(r.targets.glow, r.blur)
	}
}

func (r *renderer) toneMap(screen *gl.Target) {
	r.targets.lit.Texture().Bind(0)
	r.targets.glow.Texture().Bind(1)
	r.tone.Uniform("uLit").SetUnit(0)
	r.tone.Uniform("uGlow").SetUnit(1)
	r.cover(screen, r.tone)
}

// cover runs a program for each pixel of a target.
func (r *renderer) cover(target *gl.Target, program *gl.Program) {
	target.Bind()
	flat.Apply()
	program.Use()
	r.triangle.Draw(gl.Triangles, 3)
}
