package scene

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/private"
)

// A Scene is what exists, and the views that show it.
//
// A frame draws the views that have a canvas, then the scene's own view, then those that were added
// to the window, then Screen and the layers that go with it, and last the scene's Passes.
type Scene struct {
	// View is the default view: s.Camera, s.Camera2D, s.Background and s.Pick are its own.
	// Its Passes alone run over the whole frame.
	View

	Sun         Sun
	Sky, Ground Color // the ambient light from above and from below
	// Environment, if set, is the light from all round in place of that.
	Environment *Environment
	Fog         Fog

	World  *Layer // the layer that a new scene has under Camera2D
	Screen *Layer // over every view, and moved by no camera

	// Size fixes the size of the screen. It is then scaled to fit the window, with black bars.
	// Zero means the window's logical size.
	Size mgl32.Vec2
	// WholePixels scales a fixed Size by whole numbers only, for pixel art.
	WholePixels bool

	scenePart

	window  mgl32.Vec2
	density float32
	resized bool // those two are a real window's

	clock                clock
	sunBefore, sunTicked mgl32.Vec3 // its direction, before and after the last tick
	audit                *audit     // nil unless the engine has asked for one

	views      []*View  // but for the default one, in the order added
	screenView View     // shows Screen
	guests     []*Scene // the others that are in this tick with it
	layers     []*Layer // in the order added
	nodes      nodes
	canvases   int // how many have been numbered
	figures    []*Figure
	followers  map[Sprite]followed
	sketches   sketches
	released   bool // an asset has been, since the last frame
}

type scenePart = private.Part[backstage]

// A clock is where a scene stands in its ticks.
type clock struct {
	ticking  bool
	ticks    int
	instants int // it rises whenever sprites come to be drawn elsewhere with no setter called
	cutAt    int // the last tick that nothing glides through but sprites and nodes
	time, dt float64
	back     float32 // the share of the last tick that the last frame did not yet show
}

// isCut reports whether the last tick is shown at once. The first has nothing to glide from.
func (c *clock) isCut() bool { return c.cutAt == c.ticks || c.ticks == 1 }

// New returns an empty scene, with a camera that looks at the origin and a sun that lights it.
func New() *Scene {
	s := &Scene{
		Sun:       Sun{Direction: mgl32.Vec3{0.3, -1, -0.7}, Color: White, Intensity: 1, Shadows: true},
		Sky:       RGB(0x8c96aa),
		Ground:    RGB(0x544c46),
		window:    mgl32.Vec2{960, 600},
		density:   1,
		clock:     clock{instants: 1},
		followers: map[Sprite]followed{},
	}
	s.View = View{
		Camera:     Camera{Yaw: 0.6, Pitch: -0.4, Distance: 4},
		Camera2D:   Camera2D{Zoom: 1},
		Area:       wholeArea,
		Background: RGB(0x14161c),
		Exposure:   1,
		host:       s,
		seen:       s,
	}
	s.screenView = View{Area: wholeArea, host: s, seen: s}
	s.screenView.resolved().IsScreen = true
	s.backstage().scene = s
	s.nodes.clock = &s.clock
	s.nodes.data = &s.backstage().Tables.Nodes
	s.World = s.AddLayer(0)
	s.Screen = newLayer(s)
	s.Screen.onScreen = true
	return s
}

// allLayers yields the layers in the order added, and then Screen.
func (s *Scene) allLayers(yield func(*Layer) bool) {
	for _, l := range s.layers {
		if !yield(l) {
			return
		}
	}
	yield(s.Screen)
}

// allViews yields the default view, and then those that were added.
func (s *Scene) allViews(yield func(*View) bool) {
	if !yield(&s.View) {
		return
	}
	for _, v := range s.views {
		if !yield(v) {
			return
		}
	}
}

// BeginTick starts a tick, in the scenes that its views see too. The engine calls it, and
// [Scene.EndTick], around each update.
func (s *Scene) BeginTick() {
	s.beginOwnTick()
	// A replay must tick the scenes that it compares as the recording did, whatever Game.Frame has shown.
	if s.audit != nil {
		for _, v := range s.audit.views {
			s.tickAlong(v.seen)
		}
	}
	for _, v := range s.views {
		if s.audit == nil || v.seen.audit == nil {
			s.tickAlong(v.seen)
		}
	}
}

func (s *Scene) tickAlong(seen *Scene) {
	if !seen.clock.ticking {
		seen.beginOwnTick()
		s.guests = append(s.guests, seen)
	}
}

func (s *Scene) beginOwnTick() {
	s.takeBackPositions()
	for l := range s.allLayers {
		l.beginTick()
	}
	s.backstage().ShownWhole = false
	s.nodes.beginTick()
	for v := range s.allViews {
		v.beginTick()
	}
	s.sunBefore = s.Sun.Direction
	t := &s.backstage().Tables
	t.TickLines = t.TickLines[:0]
	s.sketches.beginTick()
	s.clock.ticking = true
	s.clock.back = 0
	s.clock.ticks++
	s.clock.instants++
}

func (s *Scene) takeBackPositions() {
	for l := range s.allLayers {
		l.takeBackPositions()
	}
}

// EndTick ends a tick of dt seconds, and advances the animations that are playing.
func (s *Scene) EndTick(dt float32) {
	s.endOwnTick(dt)
	for _, guest := range s.guests {
		guest.endOwnTick(dt)
	}
	s.guests = slices.Delete(s.guests, 0, len(s.guests))
}

func (s *Scene) endOwnTick(dt float32) {
	s.figures = slices.DeleteFunc(s.figures, func(f *Figure) bool { return !f.Alive() })
	for _, f := range s.figures {
		f.advance(dt)
	}
	for l := range s.allLayers {
		l.endTick(dt)
	}
	s.nodes.endTick()
	for v := range s.allViews {
		v.endTick()
	}
	s.sunTicked = s.Sun.Direction
	if s.clock.isCut() {
		s.sunBefore = s.sunTicked
	}
	s.clock.ticking = false
	s.clock.instants++
	s.clock.dt = float64(dt)
	s.clock.time += float64(dt)
}

// Cut has the cameras, the layers, the sun and the uniforms that glide jump to where this tick leaves them.
// Outside a tick, it applies to the next.
func (s *Scene) Cut() {
	s.clock.cutAt = s.clock.ticks
	if !s.clock.ticking {
		s.clock.cutAt++
	}
}
