package view

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/internal/cli"
	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/gltf"
	"github.com/takt-engine/takt/scene/obj"
)

func load(path string) (*scene.Model, error) {
	loader := gltf.Load
	if extension(path) == ".obj" {
		loader = obj.Load
	}
	m, err := loader(files.Around(path))
	if err != nil {
		return nil, err
	}
	for _, warning := range m.Warnings {
		cli.Warn(path + ": " + warning)
	}
	return m, nil
}

func printInfo(path string, o *options, out io.Writer) error {
	if err := o.check(cmp.Or(kindOf(path), modelKind), path); err != nil {
		return err
	}
	m, err := load(path)
	if err != nil {
		return err
	}
	low, high := m.Bounds()
	info := struct {
		Triangles  int        `json:"triangles"`
		Min        mgl32.Vec3 `json:"min"`
		Max        mgl32.Vec3 `json:"max"`
		Animations int        `json:"animations"`
	}{Triangles: m.Triangles(), Min: low, Max: high, Animations: len(m.Clips)}
	if err := json.NewEncoder(out).Encode(info); err != nil {
		return fmt.Errorf("%s: cannot print its bounds: %w", path, err)
	}
	return nil
}

const (
	flatShare   = 0.02 // a model with less depth than this share of its size is seen head on
	fadeSeconds = 0.25
)

// A showcase shows one model, with a choice of its clips, cameras and lights.
type showcase struct {
	model        *scene.Model
	figure       *scene.Figure
	cameras      []scene.Camera // the one that orbits, then the model's
	clip, camera int
	lighting     lighting
	ownLightsOn  bool
	caption      *caption
}

func model(path string, o *options) (*exhibit, error) {
	m, err := load(path)
	if err != nil {
		return nil, err
	}
	s := scene.New()
	s.Sky = scene.RGB(0xb0b8c8)
	s.Ground = scene.RGB(0x6c645c)
	c := &showcase{
		model:    m,
		figure:   s.Place(m),
		camera:   o.camera,
		lighting: lighting{toneMap: o.toneMap},
	}
	c.caption = newCaption(s, c.keys, o)
	own := c.figure.Cameras()
	if o.camera > len(own) {
		return nil, cli.Usagef("there is no -camera %d: the number of cameras in %s is %d", o.camera, path, len(own))
	}
	c.cameras = append([]scene.Camera{fittedCamera(m)}, own...)
	game := engine.Game{Scene: s, Start: c.start, Update: c.update, Frame: c.caption.writeAndOrbit}
	return &exhibit{Game: game, kind: modelKind, lighting: &c.lighting}, nil
}

// fittedCamera returns one that sees all of a model, in a view that is no taller than wide.
func fittedCamera(m *scene.Model) scene.Camera {
	low, high := m.Bounds()
	size := high.Sub(low)
	flat := flatShare * size.Len()
	var camera scene.Camera
	switch {
	case size.Z() < flat:
	case size.X() < flat:
		camera.Yaw = math.Pi / 2
	default:
		camera = scene.Camera{Yaw: 0.5, Pitch: -0.45}
	}
	camera.Fit(low, high)
	return camera
}

func (c *showcase) start(t *engine.Tick) error {
	c.cameras[0].Distance *= max(t.View[1]/t.View[0], 1)
	t.Scene.Camera = c.cameras[c.camera]
	c.lighting.apply(t.Scene)
	return c.play(0)
}

func (c *showcase) update(t *engine.Tick) (err error) {
	switch {
	case c.lighting.update(t.Input, t.Scene):
	case t.Input.Pressed(input.KeyL):
		c.ownLightsOn = !c.ownLightsOn
		for _, light := range c.figure.AddLights() {
			light.Node.SetHidden(!c.ownLightsOn)
		}
	case t.Input.Pressed(input.KeyC):
		c.camera = (c.camera + 1) % len(c.cameras)
		t.Scene.Camera = c.cameras[c.camera]
	case t.Input.Pressed(input.KeySpace, input.KeyTab) && len(c.model.Clips) > 0:
		c.clip = (c.clip + 1) % len(c.model.Clips)
		err = c.play(fadeSeconds)
	default:
		return nil
	}
	c.caption.isStale = true
	return err
}

func (c *showcase) play(fade float32) error {
	if len(c.model.Clips) == 0 {
		return nil
	}
	return c.figure.CrossFade(c.model.Clips[c.clip].Name, fade)
}

func (c *showcase) keys(w engine.Window) []string {
	var lines []string
	if clips := c.model.Clips; len(clips) > 0 {
		lines = append(lines, fmt.Sprintf("Space: clip %d of %d, %.60s", c.clip+1, len(clips), clips[c.clip].Name))
	}
	if c.camera > 0 {
		lines = append(lines, fmt.Sprintf("C: camera %d of %d", c.camera, len(c.cameras)-1))
	} else if len(c.cameras) > 1 {
		lines = append(lines, "C: the model's cameras")
	}
	if slices.ContainsFunc(c.model.Nodes, func(node scene.ModelNode) bool { return node.Light != nil }) {
		lines = append(lines, "L: the model's lights "+onOrOff(c.ownLightsOn))
	}
	return append(lines, c.lighting.keys(w)...)
}
