package demo

import (
	"fmt"
	"math"
	"slices"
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
	trackLeft   = 230
	trackLength = 690
	trackTop    = 96
	laneHeight  = 74
	laneGap     = 6
	runnerSpeed = 260
)

var (
	frameRates = []int{15, 20, 30, 60, 120, 240} // that the machine can reach
	tickRates  = []float64{10, 24, 40, 60, 120}
	laneColors = []uint32{0xf0785a, 0xe6c84b, 0xc58af0, 0x4fb0f0, 0x4fd8d0, 0x5fd38a}
)

// A lane is one loop on a simulated machine. Its footprints show how evenly the runner moved.
type lane struct {
	machine    *simulate.Machine
	shown      simulate.Shown // the frame that is on the machine's screen
	runner     scene.Sprite
	footprints [40]scene.Sprite
	figures    scene.Text

	// Since the figures were last written.
	frames    int
	gameStart time.Duration // the game time then
}

type race struct {
	lanes          []*lane
	frameRateIndex int // in frameRates
	tickRateIndex  int // in tickRates

	now       time.Duration
	ticks     int
	figuresAt time.Duration // when the lanes' figures were last written

	realTimeLine scene.Sprite
	caption      scene.Text
}

// loops races the six loops side by side.
func loops(int) engine.Game {
	r := &race{
		frameRateIndex: slices.Index(frameRates, 60),
		tickRateIndex:  slices.Index(tickRates, 24),
	}
	return engine.Game{Start: r.build, Update: r.update}
}

func (r *race) build(t *engine.Tick) error {
	art, err := platformer.LoadArt()
	if err != nil {
		return err
	}
	s := t.Scene
	s.Size = mgl32.Vec2{960, 600}

	title := s.World.AddText("One game, six loops", scene.TextStyle{Size: 28})
	title.At(mgl32.Vec2{32, 18})
	r.caption = s.Screen.AddText("", scene.TextStyle{Size: 16})
	r.caption.At(mgl32.Vec2{32, 58})
	r.caption.SetColor(scene.RGB(0xaab2c4))

	for i, style := range loop.Styles() {
		top := float32(trackTop + i*laneHeight)
		r.lanes = append(r.lanes, addLane(s, style, top, scene.RGB(laneColors[i]), &art.Walk))
	}

	lineTop := mgl32.Vec2{trackLeft, trackTop - laneGap}
	lineSize := mgl32.Vec2{2, float32(len(r.lanes)*laneHeight + laneGap)}
	r.realTimeLine = s.World.AddRect(lineTop, lineSize, scene.White.WithAlpha(0.45))
	return r.tune()
}

func addLane(s *scene.Scene, style loop.Style, top float32, color scene.Color, walk *scene.Animation) *lane {
	l := &lane{machine: simulate.New(loop.Config{Style: style})}
	l.machine.Time = 5 * time.Millisecond // so that its frames fall between the demo's ticks

	corner := mgl32.Vec2{20, top}
	s.World.AddRect(corner, mgl32.Vec2{920, laneHeight - laneGap}, scene.RGB(0x222633))
	s.World.AddRect(corner, mgl32.Vec2{4, laneHeight - laneGap}, color)

	name := s.World.AddText(style.Name, scene.TextStyle{Size: 20})
	name.At(mgl32.Vec2{36, top + 10})
	name.SetColor(color)
	l.figures = s.Screen.AddText("", scene.TextStyle{Size: 14})
	l.figures.At(mgl32.Vec2{36, top + 38})

	for i := range l.footprints {
		l.footprints[i] = s.World.AddCircle(mgl32.Vec2{trackLeft, top + 59}, 1.6, color)
	}
	l.runner = s.World.Add(walk.Frames[0])
	l.runner.Play(walk)
	l.runner.SetScale(mgl32.Vec2{3, 3})
	l.runner.SetPosition(mgl32.Vec2{trackLeft, top + 30})
	return l
}

// tune gives every machine the chosen rates.
func (r *race) tune() error {
	frameCost := time.Second / time.Duration(frameRates[r.frameRateIndex])
	tickRate := tickRates[r.tickRateIndex]

	const caption = "A frame takes this machine %s ms, and the game ticks %v times a second. The line is real time."
	r.caption.SetText(fmt.Sprintf(caption, timing.Millis(frameCost), tickRate))

	for _, l := range r.lanes {
		l.machine.Work = simulate.Steady(frameCost)
		if err := l.machine.Loop.SetTickRate(tickRate); err != nil {
			return err
		}
	}
	return nil
}

func (r *race) update(t *engine.Tick) error {
	r.now += time.Duration(float64(t.Dt) * float64(time.Second))
	r.ticks++
	place(r.realTimeLine, r.now)

	const stall = time.Second / 2
	for _, l := range r.lanes {
		if t.Input.Pressed(input.KeySpace) {
			l.machine.Time += stall
		}
		l.runUntil(r.now)
		l.leaveFootprint(r.ticks)
	}

	if passed := r.now - r.figuresAt; passed >= time.Second {
		for _, l := range r.lanes {
			l.writeFigures(passed)
		}
		r.figuresAt = r.now
	}
	return r.readArrows(t.Input)
}

func (r *race) readArrows(in *input.State) error {
	faster := in.Presses(input.KeyUp) - in.Presses(input.KeyDown)
	moreTicks := in.Presses(input.KeyRight) - in.Presses(input.KeyLeft)
	if faster == 0 && moreTicks == 0 {
		return nil
	}
	r.frameRateIndex = min(max(r.frameRateIndex+faster, 0), len(frameRates)-1)
	r.tickRateIndex = min(max(r.tickRateIndex+moreTicks, 0), len(tickRates)-1)
	return r.tune()
}

// runUntil runs the machine, and puts the runner where its screen has it at that time.
func (l *lane) runUntil(now time.Duration) {
	for l.machine.Last.At <= now {
		l.shown = l.machine.Last
		l.machine.Frame()
		l.frames++
	}
	place(l.runner, l.shown.Game)
}

// leaveFootprint moves the oldest footprint to the runner.
func (l *lane) leaveFootprint(tick int) {
	oldest := l.footprints[tick%len(l.footprints)]
	oldest.Teleport(mgl32.Vec2{l.runner.Position().X(), oldest.Position().Y()})
}

func (l *lane) writeFigures(passed time.Duration) {
	speed := float64(l.shown.Game-l.gameStart) / float64(passed)
	frameRate := float64(l.frames) / passed.Seconds()
	l.figures.SetText(fmt.Sprintf("speed %.1f×,  %.0f fps", speed, frameRate))

	l.gameStart = l.shown.Game
	l.frames = 0
}

// place puts a sprite where a runner is after that time, going round and round.
func place(sprite scene.Sprite, after time.Duration) {
	distance := math.Mod(after.Seconds()*runnerSpeed, trackLength)
	at := mgl32.Vec2{trackLeft + float32(distance), sprite.Position().Y()}
	if at.X() < sprite.Position().X() { // a new lap: jump back, rather than glide
		sprite.Teleport(at)
	}
	sprite.SetPosition(at)
}
