package engine

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

// The replay's bar, in logical pixels.
const (
	replayBarWidth  = 460 // unless the window is narrower
	replayBarHeight = 72
	replayBarInset  = 14 // from its edges to what it shows, and from the window's
	replayTrackTop  = 36
	replayTrackWide = 4
	replayKeysTop   = 49
	replayBarOrder  = 10
)

var (
	accentColor  = scene.RGB(0x4fb0f0)
	trackColor   = scene.RGB(0x3c4250)
	quietColor   = scene.RGB(0x9aa3b2)
	warningColor = scene.RGB(0xf0785a)
)

// What Space does.
const (
	pauseUse = " pause"
	playUse  = " play"
)

// A keyHint names a key, and says what it does.
type keyHint struct{ name, use string }

var (
	playingHints = []keyHint{
		{name: "Space", use: pauseUse},
		{name: "Right", use: " step"},
		{name: "Down / Up", use: " speed"},
		{name: "Enter", use: " take over"},
	}
	waitingHints = []keyHint{
		{name: "F5", use: " play again"},
		{name: "Enter", use: " take over"},
	}
)

// A replayBar shows where a replay stands, and its keys.
type replayBar struct {
	hidden bool
	layer  *scene.Layer
	width  float32
	track  float32 // its length
	waits  bool    // at the replay's end, where it has other keys

	playSign    scene.Sprite
	pauseSign   [2]scene.Sprite
	played      scene.Sprite
	time, state scene.Text
	spaceUse    scene.Text // what that key would do now
	written     replayStatus
}

// A replayStatus is all that the bar tells.
type replayStatus struct {
	time, length    time.Duration
	ticks           int
	speed           float64
	paused, differs bool
	ended           bool
}

func (r *remote) visible() bool {
	inUse := r.lingers > 0 || r.paused || r.doublings != 0
	return inUse && r.session.replaying() && !r.bar.hidden
}

func (r *remote) show(over *scene.Scene) {
	b := &r.bar
	if b.layer != nil {
		b.layer.Hidden = !r.visible()
	}
	if !r.visible() {
		return
	}
	size := over.ScreenSize()
	width := min(size[0], replayBarWidth)
	if width != b.width || r.waiting != b.waits {
		b.build(over, width, r.waiting)
	}
	left := int(size[0]-b.width) / 2
	b.layer.Offset = mgl32.Vec2{float32(left), size[1] - replayBarHeight - replayBarInset}

	tape := &r.session.tape
	b.write(replayStatus{
		time:    tape.time,
		length:  tape.reader.Length,
		ticks:   tape.ticks,
		speed:   r.speed(),
		paused:  r.paused,
		differs: tape.diverged != nil,
		ended:   r.session.Replayed(),
	})
}

func (b *replayBar) build(over *scene.Scene, width float32, waits bool) {
	if b.layer != nil {
		b.layer.Remove()
	}
	l := over.AddLayer(replayBarOrder)
	l.Fixed = true
	*b = replayBar{layer: l, width: width, track: max(width-2*replayBarInset, 1), waits: waits}
	l.AddRect(mgl32.Vec2{}, mgl32.Vec2{width, replayBarHeight}, panelColor)

	const left, textTop, signTop = replayBarInset, 11, 13
	triangle := scene.NewPolygon([]mgl32.Vec2{{0, 0}, {11, 6}, {0, 12}})
	b.playSign = l.AddShape(triangle, scene.White).SetPosition(mgl32.Vec2{left, signTop})
	for i := range b.pauseSign {
		b.pauseSign[i] = l.AddRect(mgl32.Vec2{left + 7*float32(i), signTop}, mgl32.Vec2{4, 12}, scene.White)
	}
	b.time = l.AddText("", scene.TextStyle{Size: figuresTextSize})
	b.time.At(mgl32.Vec2{left + 20, textTop})
	b.state = l.AddText("", scene.TextStyle{Size: figuresTextSize, Align: scene.Right})
	b.state.At(mgl32.Vec2{left + b.track, textTop})

	track := mgl32.Vec2{left, replayTrackTop}
	l.AddRect(track, mgl32.Vec2{b.track, replayTrackWide}, trackColor)
	b.played = l.AddRect(track, mgl32.Vec2{}, accentColor)
	b.buildKeys()
}

// buildKeys spreads the keys and what they do evenly under the track.
func (b *replayBar) buildKeys() {
	keys := playingHints
	if b.waits {
		keys = waitingHints
	}
	const letterRoom = 28 // the track's length for each pixel of the text's size, at which the keys still fit
	style := scene.TextStyle{Size: min(smallTextSize, b.track/letterRoom)}
	spare := b.track
	for _, key := range keys {
		spare -= style.Measure(key.name + key.use)[0]
	}

	x := float32(replayBarInset)
	add := func(text string, color scene.Color) scene.Text {
		label := b.layer.AddText(text, style)
		label.At(mgl32.Vec2{float32(int(x)), replayKeysTop}).SetColor(color)
		x += label.Size()[0]
		return label
	}
	for _, key := range keys {
		add(key.name, scene.White)
		use := add(key.use, quietColor)
		if key.use == pauseUse {
			b.spaceUse = use
		}
		x += spare / float32(len(keys)-1)
	}
}

func (b *replayBar) write(status replayStatus) {
	if status == b.written {
		return
	}
	b.written = status
	b.playSign.SetHidden(status.paused)
	for _, stroke := range b.pauseSign {
		stroke.SetHidden(!status.paused)
	}
	use := pauseUse
	if status.paused {
		use = playUse
	}
	if !b.waits {
		b.spaceUse.SetText(use)
	}
	b.time.SetText(clockTime(status.time) + " / " + clockTime(status.length))
	b.state.SetText(status.describe())

	color := accentColor
	if status.differs {
		color = warningColor
	}
	done := b.track * float32(status.time) / float32(max(status.length, 1))
	b.played.SetSize(mgl32.Vec2{done, replayTrackWide}).SetColor(color)
}

// describe names the tick that is shown as a verdict would: counted from 0.
func (s replayStatus) describe() string {
	text := fmt.Sprintf("%g×", s.speed)
	if s.speed < 1 {
		text = fmt.Sprintf("1/%g×", 1/s.speed)
	}
	if s.ticks > 0 {
		text = fmt.Sprintf("tick %d     %s", s.ticks-1, text)
	}
	if s.ended {
		text = "end     " + text
	}
	if s.differs {
		text = "differs     " + text
	}
	return text
}

// clockTime writes a time as 1:30.25.
func clockTime(d time.Duration) string {
	d = d.Round(10 * time.Millisecond)
	return fmt.Sprintf("%d:%05.2f", d/time.Minute, (d % time.Minute).Seconds())
}
