package demo

import (
	"fmt"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	platformer "github.com/takt-engine/takt/examples/starters/2d/game"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/loop/simulate"
	"github.com/takt-engine/takt/loop/timing"
	"github.com/takt-engine/takt/scene"
)

// The track, in a view of 960 by 600.
const (
	trackLeft, trackLength = 230, 690
	trackTop, laneHeight   = 96, 74
	runnerSpeed            = 260
)

var (
	frameRates = []time.Duration{15, 20, 30, 60, 120, 240} // that the machine can reach
	tickRates  = []float64{10, 24, 40, 60, 120}
	laneColors = []uint32{0xf0785a, 0xe6c84b, 0xc58af0, 0x4fb0f0, 0x4fd8d0, 0x5fd38a}
)

// A lane is one loop on a simulated machine. Its footprints show how evenly the runner moved.
type lane struct {
	machine *simulate.Machine
	shown   simulate.Shown // the frame that is on the machine's screen
	runner  scene.Sprite
	prints  [40]scene.Sprite
	figures scene.Text
	frames  int
	counted time.Duration // the game time when frames was zero
}

type race struct {
	lanes         []*lane
	cost, rate    int
	now, counted  time.Duration
	ticks         int
	clock         scene.Sprite
	machineFigure scene.Text
}

// loops races the six loops side by side.
func loops(int) engine.Game {
	r := &race{}
	return engine.Game{Start: r.build, Update: r.update}
}

func (r *race) build(t *engine.Tick) error {
	art, err := platformer.LoadArt()
	if err != nil {
		return err
	}
	t.Scene.Size, r.cost, r.rate = mgl32.Vec2{960, 600}, 3, 1
	world := t.Scene.World
	world.AddText("One game, six loops", scene.TextStyle{Size: 28}).At(mgl32.Vec2{32, 18})
	r.machineFigure = t.Scene.Screen.AddText("", scene.TextStyle{Size: 16}).At(mgl32.Vec2{32, 58})
	r.machineFigure.SetColor(scene.RGB(0xaab2c4))
	for i, style := range loop.Styles() {
		top, color := float32(trackTop+i*laneHeight), scene.RGB(laneColors[i])
		l := &lane{machine: simulate.New(loop.Config{Style: style})}
		l.machine.Time = 5 * time.Millisecond
		world.AddRect(mgl32.Vec2{20, top}, mgl32.Vec2{920, laneHeight - 6}, scene.RGB(0x222633))
		world.AddRect(mgl32.Vec2{20, top}, mgl32.Vec2{4, laneHeight - 6}, color)
		world.AddText(style.Name, scene.TextStyle{Size: 20}).At(mgl32.Vec2{36, top + 10}).SetColor(color)
		l.figures = t.Scene.Screen.AddText("", scene.TextStyle{Size: 14}).At(mgl32.Vec2{36, top + 38})
		for j := range l.prints {
			l.prints[j] = world.AddCircle(mgl32.Vec2{trackLeft, top + 59}, 1.6, color)
		}
		l.runner = world.Add(art.Walk.Frames[0]).Play(&art.Walk).SetScale(mgl32.Vec2{3, 3}).SetPosition(mgl32.Vec2{trackLeft, top + 30})
		r.lanes = append(r.lanes, l)
	}
	r.clock = world.AddRect(mgl32.Vec2{trackLeft, trackTop - 6}, mgl32.Vec2{2, 6*laneHeight + 6}, scene.White.WithAlpha(0.45))
	return r.tune(0, 0)
}

// tune changes every machine alike.
func (r *race) tune(faster, moreTicks int) error {
	r.cost, r.rate = min(max(r.cost+faster, 0), len(frameRates)-1), min(max(r.rate+moreTicks, 0), len(tickRates)-1)
	cost := time.Second / frameRates[r.cost]
	r.machineFigure.SetText(fmt.Sprintf("A frame takes this machine %s ms, and the game ticks %v times a second. The line is real time.",
		timing.Millis(cost), tickRates[r.rate]))
	for _, l := range r.lanes {
		l.machine.Work = simulate.Steady(cost)
		if err := l.machine.Loop.SetTickRate(tickRates[r.rate]); err != nil {
			return err
		}
	}
	return nil
}

func (r *race) update(t *engine.Tick) error {
	r.now += time.Duration(float64(t.Dt) * float64(time.Second))
	r.ticks++
	place(r.clock, r.now)
	for _, l := range r.lanes {
		if t.Input.Pressed(input.KeySpace) {
			l.machine.Time += time.Second / 2
		}
		for l.machine.Last.At <= r.now {
			l.shown = l.machine.Last
			l.machine.Frame()
			l.frames++
		}
		place(l.runner, l.shown.Game)
		footprint := l.prints[r.ticks%len(l.prints)]
		footprint.Teleport(mgl32.Vec2{l.runner.Position()[0], footprint.Position()[1]})
	}
	if passed := r.now - r.counted; passed >= time.Second {
		for _, l := range r.lanes {
			l.figures.SetText(fmt.Sprintf("speed %.1f×,  %.0f fps", float64(l.shown.Game-l.counted)/float64(passed), float64(l.frames)/passed.Seconds()))
			l.counted, l.frames = l.shown.Game, 0
		}
		r.counted = r.now
	}
	presses := t.Input.Presses
	if faster, more := presses(input.KeyUp)-presses(input.KeyDown), presses(input.KeyRight)-presses(input.KeyLeft); faster != 0 || more != 0 {
		return r.tune(faster, more)
	}
	return nil
}

// place puts a sprite where a runner is after that time, going round and round.
func place(sprite scene.Sprite, after time.Duration) {
	at := mgl32.Vec2{trackLeft + float32(math.Mod(after.Seconds()*runnerSpeed, trackLength)), sprite.Position()[1]}
	if at[0] < sprite.Position()[0] {
		sprite.Teleport(at)
	}
	sprite.SetPosition(at)
}
