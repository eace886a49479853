package scene

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// A Scene is drawn in this order: background, nodes, layers by their Order, Screen, passes.
type Scene struct {
	Background Color

	Camera      Camera
	Sun         Sun
	Sky, Ground Color // the ambient light from above and from below

	Camera2D Camera2D
	World    *Layer // the layer that a new scene has under Camera2D
	Screen   *Layer // over everything, and moved by no camera

	// Size fixes the size of the view. It is then scaled to fit the window, with black bars.
	// Zero means the window's logical size.
	Size mgl32.Vec2
	// WholePixels scales a fixed Size by whole numbers only, for pixel art.
	WholePixels bool

	// Passes are run in turn over the finished frame.
	Passes []*Shader

	window  mgl32.Vec2
	density float32

	ticking        bool
	cut            bool
	before, ticked eyes
	time, dt       float64
	ticks          int
	back           float32 // the share of the last tick that the last frame did not yet show
	audit          *Audit  // nil unless one was asked for

	layers    []*Layer // in the order added
	sorted    []*Layer // scratch
	nodes     nodes
	figures   []*Figure
	followers map[Sprite]followed
	requests  []Request
}

// eyes is what a scene blends apart from its sprites and nodes.
type eyes struct {
	camera   Camera
	camera2D Camera2D
	sun      mgl32.Vec3
}

// New returns an empty scene, with a camera that looks at the origin and a sun that lights it.
func New() *Scene {
	s := &Scene{
		Background: RGB(0x14161c),
		Camera:     Camera{Yaw: 0.6, Pitch: -0.4, Distance: 4},
		Sun:        Sun{Direction: mgl32.Vec3{0.3, -1, -0.7}, Color: White, Intensity: 1, Shadows: true},
		Sky:        RGB(0x8c96aa), Ground: RGB(0x544c46),
		Camera2D: Camera2D{Zoom: 1},
		window:   mgl32.Vec2{960, 600}, density: 1, followers: map[Sprite]followed{},
	}
	s.nodes.ticking, s.nodes.back = &s.ticking, &s.back
	s.World, s.Screen = s.AddLayer(0), newLayer(s)
	return s
}

func (s *Scene) eyes() eyes { return eyes{s.Camera, s.Camera2D, s.Sun.Direction} }

// BeginTick starts a tick. The engine calls it, and [Scene.EndTick], around each update.
func (s *Scene) BeginTick() {
	s.takeBackPositions()
	for _, l := range s.layers {
		l.beginTick()
	}
	s.Screen.beginTick()
	s.nodes.beginTick()
	s.ticking, s.before = true, s.eyes()
	s.back = 0
	s.ticks++
}

func (s *Scene) takeBackPositions() {
	for _, l := range s.layers {
		l.takeBackPositions()
	}
	s.Screen.takeBackPositions()
}

// EndTick ends a tick of dt seconds, and advances the animations that are playing.
func (s *Scene) EndTick(dt float32) {
	s.figures = slices.DeleteFunc(s.figures, func(f *Figure) bool { return !f.Alive() })
	for _, f := range s.figures {
		f.advance(dt)
	}
	for _, l := range s.layers {
		l.endTick(dt)
	}
	s.Screen.endTick(dt)
	s.nodes.endTick()
	if s.ticked = s.eyes(); s.cut || s.time == 0 || s.ticked.camera.Parent != s.before.camera.Parent {
		s.before = s.ticked
	}
	s.ticking, s.cut, s.time, s.dt = false, false, s.time+float64(dt), float64(dt)
}

// Cut has the cameras jump to where this tick leaves them, rather than glide there.
func (s *Scene) Cut() { s.cut = true }
