package scene

import (
	"cmp"
	"fmt"
	"image"
	"io/fs"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/font/gofont/gomedium"

	"github.com/takt-engine/takt/internal/digest"
	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/scene/internal/typeset"
)

const (
	maxFontFile     = 128 << 20
	defaultTextSize = 18
	shadowsInEm     = 14   // how much larger the text is than its shadow's offset
	maxTextSide     = 4096 // in pixels: larger text is drawn less sharply
)

// A Font is a typeface. A character that it lacks is drawn as its placeholder.
type Font struct {
	font    *typeset.Font
	content digest.Digest
}

// LoadFont reads a TTF or OTF file.
func LoadFont(fsys fs.FS, name string) (*Font, error) {
	data, err := files.Read(fsys, name, maxFontFile)
	if err != nil {
		return nil, err
	}
	font, err := typeset.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s is not a usable TTF or OTF font: %w", name, err)
	}
	return &Font{font: font, content: digest.Of(data)}, nil
}

var builtinFont = sync.OnceValue(func() *Font {
	font, err := typeset.Parse(gomedium.TTF)
	if err != nil {
		panic(err)
	}
	return &Font{font: font}
})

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
	Font   *Font
	Size   float32 // in pixels to the em
	Align  Align   // also says which point of the top edge a new Text is placed by
	Width  float32 // at which lines wrap; zero for never
	Shadow bool    // keeps it legible over any background
}

// Measure returns the size that text would have.
func (style TextStyle) Measure(text string) mgl32.Vec2 {
	l := label{text: text, style: style}
	l.layOut()
	return l.data.High
}

// A Text is a sprite that shows text, white unless tinted. It is shaped and kerned, and drawn at
// the screen's own resolution. While it stays the same it costs what any sprite does.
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
	drawnAt float32 // the density asked for, which data may fall short of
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
	font := l.style.Font
	if font == nil {
		font = builtinFont()
	}
	l.block.Set(font.font, l.text, l.emSize(), l.style.Width, l.style.Align.share())
	l.data.High = mgl32.Vec2{l.block.Width, l.block.Height}
	l.laidOut = true
}

func (l *label) emSize() float32 { return cmp.Or(abs(l.style.Size), defaultTextSize) }

// draw brings the glyphs up to date, for a screen of that many pixels to one of the text's units.
// Only what lies between two corners is in sight.
func (l *label) draw(density float32, _, _ mgl32.Vec2) {
	if l.drawnAt == density {
		return
	}
	l.layOut()
	longestSide := max(l.data.High[0], l.data.High[1]) + 2*l.emSize() // ink may reach beyond the lines
	l.drawnAt = density
	l.data.Density = min(density, maxTextSide/longestSide)

	shadow := 0
	if l.style.Shadow {
		shadow = int(max(l.emSize()*l.data.Density/shadowsInEm, 1))
	}
	pixels := &image.NRGBA{}
	l.block.Draw(pixels, l.data.Density, shadow)
	l.data.Glyphs = append(l.data.Glyphs[:0], tables.Glyph{Bitmap: tables.NewBitmap(pixels)})
	l.data.Version++
}
