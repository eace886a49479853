package engine

import (
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl/render"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/scene"
)

// Quit ends the run without an error when a game returns it.
var Quit = loop.Stop

// A Game is a scene and the functions that change it, all called on the main goroutine. Any field
// may be left out. An error from any of them ends the run.
type Game struct {
	Scene *scene.Scene

	// Start builds the scene, once the flags have been read.
	Start func(*Tick) error
	// Update advances the game by one tick. It alone may change the game's state: then the game
	// runs the same on every machine, and can be replayed.
	Update func(*Tick) error
	// Frame is called once a frame before any ticks, also while paused, with a view of the input
	// that is its own. It changes how the game is shown: mouse look, menus, pausing.
	//
	// Things are drawn between ticks, so a camera that Frame puts at a Position would shake. Set the
	// camera's Follow instead, or move it in Update. DrawnPosition tells where the player sees a thing.
	Frame func(*Tick) error

	// Draw draws with OpenGL in each view of the scene, between its opaque and its blended nodes.
	// Free is called when the game is left or the run ends, once a frame has been drawn, to delete what
	// Draw has made. The two are a short way to write one more of the Stages.
	Draw func(render.View) error
	Free func()
	// Stages draw with OpenGL at any point of a view. They are opened for the game's first frame, and
	// closed when it is left.
	Stages []*render.Stage

	// State tells what a replay must match beyond the scene, such as lives that are not shown.
	// It is called after Start and each tick, but only while recording or replaying.
	State func(*State)

	// AskBeforeClose gives the game a say when the player closes the window: Frame and the next tick see
	// input.WindowClose pressed, and the run goes on until one returns Quit. A paused game runs that one tick.
	// Signals, the limits of its Config and whoever watches a replay end the run without asking.
	AskBeforeClose bool

	// Config is the defaults that flags override. It is ignored in a game that is switched to.
	Config Config

	givenScene *scene.Scene // by the engine, to a game that had none
}

func (g *Game) allStages() []*render.Stage {
	if g.Draw == nil && g.Free == nil {
		return g.Stages
	}
	own := &render.Stage{Name: "Draw", At: render.AfterOpaque, Draw: g.Draw, Close: g.Free}
	return append([]*render.Stage{own}, g.Stages...)
}

// A Tick is what a game's function is given. It is valid during the call.
type Tick struct {
	Dt    float32 // the seconds to advance by; in Frame, the real time since the last
	Time  float64 // the seconds of game time since Start
	Count int     // the ticks since Start

	Input       *input.State
	View        mgl32.Vec2 // the size of the Screen layer
	Cursor      mgl32.Vec2 // on the Screen layer; its middle while the cursor is captured
	WorldCursor mgl32.Vec2 // on the World layer, in the default view
	Rand        *rand.Rand // seeded by -seed; Frame has a separate one

	// Replaying says that the input is from a recording. The game should then save nothing.
	Replaying bool

	Scene  *scene.Scene
	Loop   *loop.Loop // to pause, change speed, time spans and take calls from other goroutines
	Window Window

	tickPart
	session *Session
}

// Send has the next tick see a tap of the button, even if that is after a pause. A button that
// is held stays down. It is how a menu in Game.Frame acts on the game, in a way that is recorded.
func (t *Tick) Send(b input.Button) {
	t.session.sent = append(t.session.sent, input.Event{Kind: input.Tapped, Button: b})
}
