package view

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/internal/cli"
	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/gltf"
)

func load(path string) (*scene.Model, error) {
	m, err := gltf.Load(files.Split(path))
	if err != nil {
		return nil, err
	}
	for _, warning := range m.Warnings {
		cli.Warn(path + ": " + warning)
	}
	return m, nil
}

func printInfo(path string, out io.Writer) error {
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

// A showcase shows one model, with a choice of its clips and cameras.
type showcase struct {
	model        *scene.Model
	figure       *scene.Figure
	cameras      []scene.Camera // the one that orbits, then the model's
	clip, camera int
	caption      scene.Text
}

func model(path string) (engine.Game, error) {
	m, err := load(path)
	if err != nil {
		return engine.Game{}, err
	}
	c := &showcase{model: m}
	return engine.Game{Start: c.start, Update: c.update, Frame: engine.Orbit}, nil
}

func (c *showcase) start(t *engine.Tick) error {
	s := t.Scene
	low, high := c.model.Bounds()
	size := high.Sub(low)
	s.Camera = scene.Camera{Yaw: 0.5, Pitch: -0.45}
	if size[2] < flatShare*size.Len() {
		s.Camera = scene.Camera{}
	}
	s.Camera.Fit(low, high)
	s.Camera.Distance *= max(t.View[1]/t.View[0], 1)
	s.Sun.ShadowRange = size.Len()
	s.Sky = scene.RGB(0xb0b8c8)
	s.Ground = scene.RGB(0x6c645c)
	c.figure = s.Place(c.model)
	c.cameras = append([]scene.Camera{s.Camera}, c.figure.Cameras()...)
	c.caption = s.Screen.AddText("", scene.TextStyle{Size: 14, Shadow: true}).At(mgl32.Vec2{10, 8})
	return c.play(0)
}

func (c *showcase) update(t *engine.Tick) error {
	if t.Input.Pressed(input.KeyC) {
		c.camera = (c.camera + 1) % len(c.cameras)
		t.Scene.Camera = c.cameras[c.camera]
		return c.play(0)
	}
	if t.Input.Pressed(input.KeySpace, input.KeyTab) && len(c.model.Clips) > 0 {
		c.clip = (c.clip + 1) % len(c.model.Clips)
		return c.play(fadeSeconds)
	}
	return nil
}

func (c *showcase) play(fade float32) (err error) {
	var lines []string
	if clips := c.model.Clips; len(clips) > 0 {
		name := clips[c.clip].Name
		err = c.figure.CrossFade(name, fade)
		lines = append(lines, fmt.Sprintf("Space: clip %d of %d, %.60s", c.clip+1, len(clips), name))
	}
	if len(c.cameras) > 1 {
		lines = append(lines, fmt.Sprintf("C: camera %d of %d", c.camera+1, len(c.cameras)))
	}
	c.caption.SetText(strings.Join(lines, "\n"))
	return err
}
