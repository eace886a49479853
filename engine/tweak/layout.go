package tweak

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// The panel, in logical pixels from its top left. It is as wide as the timing panel, and lies below that.
const (
	panelWidth   = 316
	margin       = 8 // around it, and inside it
	headerHeight = 36
	rowHeight    = 26
	barHeight    = 22
	barRight     = panelWidth - 32
	indent       = 14 // of a colour's channels
	buttonWidth  = 64
	buttonHeight = 20
	scrollWidth  = 8
	leastRoom    = headerHeight + rowHeight + margin/2 + 2*margin // the height that it takes with one row
)

// A box is a rectangle.
type box struct{ x, y, width, height float32 }

func (b box) corner() mgl32.Vec2 { return mgl32.Vec2{b.x, b.y} }
func (b box) size() mgl32.Vec2   { return mgl32.Vec2{b.width, b.height} }
func (b box) right() float32     { return b.x + b.width }

func (b box) holds(point mgl32.Vec2) bool {
	return point[0] >= b.x && point[0] < b.right() && point[1] >= b.y && point[1] < b.y+b.height
}

var (
	printButton = box{x: panelWidth - margin - buttonWidth, y: margin, width: buttonWidth, height: buttonHeight}
	resetButton = box{x: printButton.x - 4 - buttonWidth, y: margin, width: buttonWidth, height: buttonHeight}
)

// A row is a tweak, or one channel of a colour.
type row struct {
	tweak     *tweak
	isChannel bool
	channel   int
}

func (r row) isSlider() bool {
	return r.isChannel || r.tweak.kind.form != boolean && r.tweak.kind.form != color
}

func (r row) span() span {
	if r.isChannel {
		return channelSpan
	}
	return r.tweak.span
}

func (r row) now() value {
	if r.isChannel {
		return r.tweak.now().channel(r.channel)
	}
	return r.tweak.now()
}

func (r row) edit(to value) {
	if r.isChannel {
		to = r.tweak.now().withChannel(r.channel, to)
	}
	r.tweak.edit(to)
}

// bar returns where a row's slider, switch or colour is, if it is the nth in sight.
func (r row) bar(nth int) box {
	bar := box{x: margin, y: headerHeight + float32(nth)*rowHeight, height: barHeight}
	if r.isChannel {
		bar.x += indent
	}
	bar.width = barRight - bar.x
	return bar
}

// A layout is where the panel is, and which of its rows are in sight. It needs no drawing.
type layout struct {
	rows   []row
	scroll float32 // in rows; a touchpad moves it by less than one

	corner  mgl32.Vec2 // in the window
	inSight int
}

func (l *layout) list(tweaks []*tweak) {
	l.rows = l.rows[:0]
	for _, tw := range tweaks {
		l.rows = append(l.rows, row{tweak: tw})
		if !tw.open {
			continue
		}
		for channel := range channelNames {
			l.rows = append(l.rows, row{tweak: tw, isChannel: true, channel: channel})
		}
	}
}

// fit puts the panel at the top right of the room that it has.
func (l *layout) fit(low, high mgl32.Vec2) {
	left := max(high[0]-margin-panelWidth, 0)
	l.corner = mgl32.Vec2{float32(int(left)), float32(math.Ceil(float64(low[1]))) + margin}
	height := high[1] - l.corner[1] - headerHeight - margin/2 - margin
	l.inSight = min(max(int(height/rowHeight), 1), len(l.rows))
}

func (l *layout) outOfSight() int { return len(l.rows) - l.inSight }

func (l *layout) scrollTo(rows float32) { l.scroll = mgl32.Clamp(rows, 0, float32(l.outOfSight())) }

// first returns the index of the top row in sight.
func (l *layout) first() int { return min(int(l.scroll+0.5), l.outOfSight()) }

func (l *layout) sighted() []row { return l.rows[l.first():][:l.inSight] }

func (l *layout) whole() box {
	return box{width: panelWidth, height: headerHeight + float32(l.inSight)*rowHeight + margin/2}
}

func (l *layout) scrollTrack() box {
	height := float32(l.inSight)*rowHeight - (rowHeight - barHeight)
	return box{x: panelWidth - scrollWidth, y: headerHeight, width: scrollWidth, height: height}
}

func (l *layout) scrollThumb() box {
	const shortest = 12
	track := l.scrollTrack()
	thumb := track
	thumb.height = max(track.height*float32(l.inSight)/float32(len(l.rows)), shortest)
	thumb.y += (track.height - thumb.height) * float32(l.first()) / float32(max(l.outOfSight(), 1))
	return thumb
}

// A spot is what lies under a point.
type spot struct {
	part part
	row  row // of onBar and onUndo
	bar  box
}

type part uint8

const (
	outside part = iota
	onNothing
	onPrint
	onResetAll
	onScroll
	onBar
	onUndo
)

// spotAt takes a point of the window.
func (l *layout) spotAt(point mgl32.Vec2) spot {
	point = point.Sub(l.corner)
	switch {
	case !l.whole().holds(point):
		return spot{part: outside}
	case printButton.holds(point):
		return spot{part: onPrint}
	case resetButton.holds(point):
		return spot{part: onResetAll}
	case l.outOfSight() > 0 && l.scrollTrack().holds(point):
		return spot{part: onScroll}
	}
	for nth, r := range l.sighted() {
		bar := r.bar(nth)
		if bar.holds(point) {
			return spot{part: onBar, row: r, bar: bar}
		}
		if undoBeside(bar).holds(point) && !r.isChannel {
			return spot{part: onUndo, row: r}
		}
	}
	return spot{part: onNothing}
}

func undoBeside(bar box) box {
	return box{x: bar.right() + 2, y: bar.y, width: barHeight, height: barHeight}
}
