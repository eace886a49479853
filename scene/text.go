package scene

import (
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/digest"
	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/scene/internal/typeset"
)

const (
	defaultTextSize = 18
	minTextSize     = 1e-6
	maxTextSize     = 1e6
)

// An Align is how lines of different lengths line up.
type Align uint8

// The alignments.
const (
	Left Align = iota
	Center
	Right
)

// share returns how far along a line its anchor is, from 0 to 1.
func (a Align) share() float32 { return float32(a) / float32(Right) }

// A TextStyle is how text is set. The zero value is the built-in font, 18 pixels high.
type TextStyle struct {
	Font   *Font   // see [Font.WithFallback] for text that no one font covers
	Size   float32 // in pixels to the em
	Align  Align   // also says which point of the top edge a new Text is placed by
	Width  float32 // at which lines wrap; zero for never
	Shadow bool    // keeps it legible over any background
}

// Measure returns the size that text would have. It may be called on any goroutine.
func (style TextStyle) Measure(text string) mgl32.Vec2 {
	block := scratchBlocks.Get().(*typeset.Block)
	defer scratchBlocks.Put(block)
	block.Set(text, style.resolved())
	return mgl32.Vec2{block.Width, block.Height}
}

var scratchBlocks = sync.Pool{New: func() any { return &typeset.Block{} }}

// resolved fills in the defaults, and keeps the size within bounds.
func (style *TextStyle) resolved() typeset.Style {
	size := float32(defaultTextSize)
	if abs(style.Size) > 0 { // and not NaN
		size = min(max(abs(style.Size), minTextSize), maxTextSize)
	}
	font := style.Font.orBuiltin().data().Font
	return typeset.Style{Font: font, Size: size, Width: style.Width, Align: style.Align.share()}
}

func (style *TextStyle) digest() (sum digest.Digest) {
	if style.Font != nil {
		sum = style.Font.data().Content
	}
	return sum.Floats(style.Size, style.Width).Int(int(style.Align)).Bool(style.Shadow)
}

// A Text is a sprite that shows text, white unless tinted. It is shaped and kerned, is sharp at any
// scale and length, and is cheap to change.
type Text struct{ Sprite }

// AddText adds text, which may have several lines.
func (l *Layer) AddText(text string, style TextStyle) Text {
	picture := newImage(square.data().Bitmap)
	picture.label = &label{text: text, style: style}
	picture.data().Form = tables.Text
	picture.data().Mosaic = &picture.label.data
	origin := mgl32.Vec2{style.Align.share(), 0}
	return Text{Sprite: l.Add(picture).SetOrigin(origin)}
}

// At moves the text to a point and returns it as a Text, which SetPosition does not.
func (t Text) At(position mgl32.Vec2) Text { return Text{Sprite: t.SetPosition(position)} }

func (t Text) label() *label {
	l := t.Image().label
	if l == nil {
		panic("scene: a Text that was given an image has no text any more")
	}
	return l
}

// Text returns what it says.
func (t Text) Text() string { return t.label().text }

// SetText changes what it says.
func (t Text) SetText(text string) Text {
	l := t.label()
	t.changing(textAttribute)
	if l.text != text {
		l.text = text
		l.outdate()
	}
	return t
}

// Style returns how it is set.
func (t Text) Style() TextStyle { return t.label().style }

// SetStyle changes how it is set.
func (t Text) SetStyle(style TextStyle) Text {
	l := t.label()
	t.changing(styleAttribute)
	if l.style != style {
		l.style = style
		l.outdate()
	}
	return t
}

// A label is the text behind an image.
type label struct {
	text    string
	style   TextStyle
	block   typeset.Block
	laidOut bool
	drawnAt float32      // the density asked for, which data may fall short of; zero if it is out of date
	drawn   typeset.Area // in which data lacks no glyph
	data    tables.Mosaic
	need    labelNeed
}

func (l *label) outdate() {
	l.laidOut = false
	l.drawnAt = 0
}

func (l *label) layOut() {
	if l.laidOut {
		return
	}
	l.block.Set(l.text, l.style.resolved())
	l.data.High = mgl32.Vec2{l.block.Width, l.block.Height}
	l.data.Version++
	l.laidOut = true
}

// draw brings the glyphs up to date, for a screen of that many pixels to one of the text's units.
// Only what lies between two corners is in sight.
func (l *label) draw(density float32, low, high mgl32.Vec2) {
	sight := typeset.Area{Low: low, High: high}
	if l.drawnAt == density && l.drawn.Holds(sight) {
		return
	}
	l.layOut()
	if density > 0 { // and not NaN
		l.drawnAt = density
		l.drawn = l.block.Draw(&l.data, density, l.style.Shadow, sight)
	}
}
