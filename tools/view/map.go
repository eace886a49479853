package view

import (
	"cmp"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/internal/cli"
	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/internal/files/memory"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/tiled"
)

const (
	zoomPerNotch = 1.25
	closestZoom  = 64
)

// A mapShow shows one of Tiled's maps as an image is shown, until it is zoomed or dragged.
type mapShow struct {
	path   string
	source *tiled.Map
	level  *tiled.Level
	filter scene.Filter
	isFree bool // the camera is the user's
}

func tiledMap(path string) (*exhibit, error) {
	source, err := tiled.Load(files.Around(path))
	if err != nil {
		return nil, err
	}
	s := scene.New()
	s.Background = scene.Black
	m := &mapShow{path: path, source: source}
	m.warn()
	game := engine.Game{Scene: s, Frame: m.frame}
	if err := m.show(s, scene.Nearest); err != nil {
		return nil, err
	}
	return &exhibit{Game: game, kind: mapKind}, m.checkMemory()
}

// checkMemory allows for a sprite for each tile of the whole map, of which a game shows only a part.
func (m *mapShow) checkMemory() error {
	const (
		spriteCost  = 300            // bytes, as measured
		mostInLayer = 1280 * 720 / 4 // where tiles are under two pixels wide, one stands for several
	)
	job := memory.NewJobToShow(0)
	for _, layer := range m.source.Layers {
		cells := m.level.Tiles(layer.Name)
		if layer.Kind != tiled.TileLayer || cells == nil {
			continue
		}
		sprites := 0
		for range cells.All() {
			sprites++
			if sprites == mostInLayer {
				break
			}
		}
		if err := job.Take(0, spriteCost*sprites); err != nil {
			return fmt.Errorf("%s has too many tiles to show at once: %w", m.path, err)
		}
	}
	return nil
}

func (m *mapShow) warn() {
	for _, warning := range m.source.Warnings {
		cli.Warn(m.path + ": " + warning)
	}
}

// show adds the map to the scene, in place of what was there.
func (m *mapShow) show(s *scene.Scene, filter scene.Filter) (err error) {
	if m.level != nil {
		m.level.Remove()
	}
	m.filter = filter
	m.level, err = m.source.AddTo(s, tiled.Options{Filter: filter})
	if err != nil {
		return err
	}
	m.flatten()
	m.level.OnReload = func() {
		m.warn()
		m.flatten()
	}
	return nil
}

// flatten takes the parallax away, so that each layer lies where it was drawn.
func (m *mapShow) flatten() {
	for i, layer := range m.level.Layers("") {
		layer.Parallax = mgl32.Vec2{1, 1}
		layer.Offset = mgl32.Vec2{}
		if source := m.source.Layers[i]; source.Kind != tiled.ObjectLayer { // objects have it in their positions
			layer.Offset = source.Offset
		}
	}
}

func (m *mapShow) frame(t *engine.Tick) error {
	if t.Input.Pressed(input.KeySpace) {
		m.isFree = false
	}
	low, high := m.source.Bounds()
	size := high.Sub(low)
	scale, corner := fitted(mgl32.Vec2{cmp.Or(size[0], 1), cmp.Or(size[1], 1)}, t.View)
	camera := &t.Scene.Camera2D
	if !m.isFree {
		camera.Zoom = scale
		t.Scene.CenterOn(low.Add(t.View.Mul(0.5).Sub(corner).Mul(1 / scale)))
	}
	m.steer(t, min(scale, 1)/2)

	filter := scene.Nearest
	if camera.Zoom < 1 {
		filter = scene.Linear
	}
	if filter == m.filter {
		return nil
	}
	return m.show(t.Scene, filter)
}

// steer zooms about the cursor, and drags.
func (m *mapShow) steer(t *engine.Tick, farthestZoom float32) {
	camera := &t.Scene.Camera2D
	if notches := t.Input.Wheel()[1]; notches != 0 {
		m.isFree = true
		zoom := camera.Zoom * float32(math.Pow(zoomPerNotch, float64(notches)))
		zoom = mgl32.Clamp(zoom, farthestZoom, max(closestZoom, camera.Zoom))
		fromMiddle := t.Cursor.Sub(t.View.Mul(0.5))
		camera.Scroll = camera.Scroll.Add(fromMiddle.Mul(1/camera.Zoom - 1/zoom))
		camera.Zoom = zoom
	}
	if t.Input.Down(input.MouseLeft, input.MouseMiddle, input.MouseRight) && t.Input.Move() != (mgl32.Vec2{}) {
		m.isFree = true
		camera.Scroll = camera.Scroll.Sub(t.Input.Move().Mul(1 / camera.Zoom))
	}
}
