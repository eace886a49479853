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
	err = json.NewEncoder(out).Encode(struct {
		Triangles  int        `json:"triangles"`
		Min        mgl32.Vec3 `json:"min"`
		Max        mgl32.Vec3 `json:"max"`
		Animations int        `json:"animations"`
	}{m.Triangles(), low, high, len(m.Clips)})
	if err != nil {
		return fmt.Errorf("%s: cannot print its bounds: %w", path, err)
	}
	return nil
}

// A stage shows one model, with a choice of its clips and cameras.
type stage struct {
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
	st := &stage{model: m}
	return engine.Game{Start: st.start, Update: st.update, Frame: engine.Orbit}, nil
}

func (st *stage) start(t *engine.Tick) error {
	s := t.Scene
	low, high := st.model.Bounds()
	size := high.Sub(low)
	if s.Camera.Yaw, s.Camera.Pitch = 0.5, -0.45; size[2] < size.Len()/50 { // what is flat is seen head on
		s.Camera.Yaw, s.Camera.Pitch = 0, 0
	}
	s.Camera.Fit(low, high)
	s.Camera.Distance *= max(t.View[1]/t.View[0], 1)
	s.Sun.ShadowRange, s.Sky, s.Ground = size.Len(), scene.RGB(0xb0b8c8), scene.RGB(0x6c645c)
	st.figure = s.Place(st.model)
	st.cameras = append([]scene.Camera{s.Camera}, st.figure.Cameras()...)
	st.caption = s.Screen.AddText("", scene.TextStyle{Size: 14, Shadow: true}).At(mgl32.Vec2{10, 8})
	return st.play(0)
}

func (st *stage) update(t *engine.Tick) error {
	if t.Input.Pressed(input.KeyC) {
		st.camera = (st.camera + 1) % len(st.cameras)
		t.Scene.Camera = st.cameras[st.camera]
		return st.play(0)
	}
	if t.Input.Pressed(input.KeySpace, input.KeyTab) && len(st.model.Clips) > 0 {
		st.clip = (st.clip + 1) % len(st.model.Clips)
		return st.play(0.25)
	}
	return nil
}

func (st *stage) play(fade float32) (err error) {
	var lines []string
	if clips := st.model.Clips; len(clips) > 0 {
		err = st.figure.CrossFade(clips[st.clip].Name, fade)
		lines = append(lines, fmt.Sprintf("Space: clip %d of %d, %.60s", st.clip+1, len(clips), clips[st.clip].Name))
	}
	if len(st.cameras) > 1 {
		lines = append(lines, fmt.Sprintf("C: camera %d of %d", st.camera+1, len(st.cameras)))
	}
	st.caption.SetText(strings.Join(lines, "\n"))
	return err
}
