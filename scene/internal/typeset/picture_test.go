package typeset

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"slices"
	"testing"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
	"golang.org/x/image/font/gofont/gomedium"

	scenetables "github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/rigs/fonts"
)

var (
	red   = color.NRGBA{R: 255, A: 255}
	blue  = color.NRGBA{B: 255, A: 255}
	white = color.NRGBA{R: 255, G: 255, B: 255, A: 255}
)

// redAndBlue is a CPAL of those two.
var redAndBlue = append(fonts.Words(0, 2, 1, 2, 0, 14, 0), 0, 0, 255, 255, 255, 0, 0, 255)

func idOf(t testing.TB, r rune) int {
	id, _ := goMedium(t).NominalGlyph(r)
	return int(id)
}

// layeredFont draws A as a red full block, under a blue left half, under a lower half in the text's colour.
func layeredFont(t testing.TB) []byte {
	header := fonts.Words(0, 1, 0, 14, 0, 20, 3)
	layers := fonts.Words(idOf(t, 'A'), 0, 3, idOf(t, '█'), 0, idOf(t, '▌'), 1, idOf(t, '▄'), 0xffff)
	return fonts.With(t, map[string][]byte{"COLR": append(header, layers...), "CPAL": redAndBlue})
}

// sbixFont has one strike of 20 pixels, in which A is a red square of 10, at (2, 4) from its origin.
func sbixFont(t testing.TB) []byte {
	square := image.NewNRGBA(image.Rect(0, 0, 10, 10))
	draw.Draw(square, square.Rect, image.NewUniform(red), image.Point{}, draw.Src)
	record := bytes.NewBuffer(append(fonts.Words(2, 4), "png "...))
	if err := png.Encode(record, square); err != nil {
		t.Fatal(err)
	}
	const glyphs = 2000 // more than it has
	table := fonts.Words(1, 1, 0, 1, 0, 12, 20, 72)
	offset := uint32(4 + 4*glyphs)
	letter := idOf(t, 'A')
	for id := range glyphs {
		table = binary.BigEndian.AppendUint32(table, offset)
		if id == letter {
			offset += uint32(record.Len())
		}
	}
	return fonts.With(t, map[string][]byte{"sbix": append(table, record.Bytes()...)})
}

// colorIn returns that at shares of a picture's width and height.
func colorIn(pixels image.Image, x, y float64) color.NRGBA {
	area := pixels.Bounds()
	at := area.Min.Add(image.Pt(int(x*float64(area.Dx())), int(y*float64(area.Dy()))))
	return color.NRGBAModel.Convert(pixels.At(at.X, at.Y)).(color.NRGBA)
}

func TestLayersOfColorAreDrawnInOrder(t *testing.T) {
	glyphs := drawn(set("AB", 40, 0, parse(t, layeredFont(t))))
	pixels := glyphs[0].Bitmap.Pixels
	got := []color.NRGBA{colorIn(pixels, 0.75, 0.25), colorIn(pixels, 0.25, 0.25), colorIn(pixels, 0.25, 0.75)}
	if !slices.Equal(got, []color.NRGBA{red, blue, white}) {
		t.Errorf("got %v", got)
	}
	if glyphs[0].Ink != scenetables.ColorInk || glyphs[1].Ink != scenetables.TintInk {
		t.Errorf("the inks are %v and %v", glyphs[0].Ink, glyphs[1].Ink)
	}
}

func TestAnSbixBitmapIsScaledAndPlaced(t *testing.T) {
	glyphs := drawn(set("AB", 40, 0, parse(t, sbixFont(t))))
	pixels := glyphs[0].Bitmap.Pixels
	inked := pixels.Rect.Inset(1)
	middle := colorIn(pixels, 0.5, 0.5)
	if !image.Rect(4, -28, 24, -8).In(inked) || inked.Dx() > 22 || middle != red || len(glyphs) != 2 {
		t.Errorf("it covers %v with %v", inked, middle)
	}
}

func TestABitmapFontIsExactAtItsOwnSizes(t *testing.T) {
	face := installed(t, fonts.Terminus)
	for size, want := range map[float32]int{12: 12, 16: 15, 32: 60, 64: 240} {
		solid, partial := 0, 0
		pixels := drawn(set("L", size, 0, face))[0].Bitmap.Pixels
		for i := 3; i < len(pixels.Pix); i += 4 {
			solid += int(pixels.Pix[i] / 255)
			partial += int(pixels.Pix[i] % 255)
		}
		if solid < want || solid > want+want/10 || partial > 0 {
			t.Errorf("at %v an L has %d solid pixels, want %d, and %d of partial cover", size, solid, want, partial)
		}
	}
}

func TestAFontOfEmojiShowsABoxForALetter(t *testing.T) {
	glyphs := drawn(set("a b", 100, 0, installed(t, fonts.Emoji)))
	if len(glyphs) != 2 {
		t.Fatalf("there are %d glyphs", len(glyphs))
	}
	pixels := glyphs[0].Bitmap.Pixels
	if colorIn(pixels, 0.5, 0.05) != white || colorIn(pixels, 0.5, 0.5).A != 0 {
		t.Error("it is no hollow box")
	}
}

func TestEveryKindOfGlyphHasAClearRim(t *testing.T) {
	faces := []*Face{
		goMedium(t), parse(t, layeredFont(t)), parse(t, sbixFont(t)),
		installed(t, fonts.Terminus), installed(t, fonts.Emoji),
	}
	for i, face := range faces {
		glyphs := drawn(set("A█😀", 21, 0, face))
		if len(glyphs) == 0 {
			t.Errorf("font %d draws nothing", i)
		}
		for _, g := range glyphs {
			pixels := g.Bitmap.Pixels
			rim := image.NewNRGBA(pixels.Rect)
			copy(rim.Pix, pixels.Pix)
			draw.Draw(rim, rim.Rect.Inset(1), image.Transparent, image.Point{}, draw.Src)
			for at := 3; at < len(rim.Pix); at += 4 {
				if rim.Pix[at] != 0 {
					t.Fatalf("font %d has ink on a rim", i)
				}
			}
		}
	}
}

func TestPaintsOfVersionOne(t *testing.T) {
	face := parse(t, layeredFont(t))
	block, leftHalf := uint16(idOf(t, '█')), uint16(idOf(t, '▌'))
	extents, _ := face.GlyphExtents(font.GID(block))
	width, top := int16(extents.Width), int16(extents.YBearing)
	middle := top + int16(extents.Height/2)

	solid := func(id, index uint16) tables.PaintTable {
		return tables.PaintGlyph{GlyphID: id, Paint: tables.PaintSolid{PaletteIndex: index, Alpha: fixedOne}}
	}
	onRed := func(mode tables.CompositeMode, source tables.PaintTable) tables.PaintTable {
		return tables.PaintComposite{CompositeMode: mode, SourcePaint: source, BackdropPaint: solid(block, 0)}
	}
	inBlock := func(paint tables.PaintTable) tables.PaintTable {
		return tables.PaintGlyph{GlyphID: block, Paint: paint}
	}
	line := func(extend tables.Extend) tables.ColorLine {
		stops := []tables.ColorStop{{StopOffset: fixedOne, PaletteIndex: 1, Alpha: fixedOne}, {Alpha: fixedOne}}
		return tables.ColorLine{Extend: extend, ColorStops: stops}
	}
	across := func(extend tables.Extend, end int16) tables.PaintTable {
		return inBlock(tables.PaintLinearGradient{ColorLine: line(extend), X1: end, Y2: 100})
	}
	blueBy := func(share float64) color.NRGBA {
		return color.NRGBA{R: uint8(255 * (1 - share)), B: uint8(255 * share), A: 255}
	}
	half := solid(leftHalf, 1)
	tests := map[string]struct {
		paint       tables.PaintTable
		left, right color.NRGBA // a quarter of the way in from each side
	}{
		"linear":    {across(tables.ExtendPad, width), blueBy(0.25), blueBy(0.75)},
		"padded":    {across(tables.ExtendPad, width/2), blueBy(0.5), blue},
		"repeated":  {across(tables.ExtendRepeat, width/5*3), blueBy(0.417), blueBy(0.25)},
		"reflected": {across(tables.ExtendReflect, width/5*3), blueBy(0.417), blueBy(0.75)},
		"radial": {
			inBlock(tables.PaintRadialGradient{ColorLine: line(0), Y0: middle, Y1: middle, Radius1: uint16(width)}),
			blueBy(0.25), blueBy(0.75),
		},
		"sweep": {
			inBlock(tables.PaintSweepGradient{
				ColorLine: line(0), CenterX: width / 2, CenterY: middle - width/4, StartAngle: -fixedOne, EndAngle: 0,
			}),
			blueBy(0.75), blueBy(0.25),
		},
		"moved": {onRed(tables.CompositeSrcOver, tables.PaintTranslate{Paint: half, Dx: width / 2}), red, blue},
		"turned": {
			onRed(tables.CompositeSrcAtop, tables.PaintRotateAroundCenter{
				Paint: half, Angle: fixedOne, CenterX: width / 2, CenterY: middle,
			}),
			red, blue,
		},
		"scaled": {
			onRed(tables.CompositeSrcOver, tables.PaintScale{Paint: half, ScaleX: 32767, ScaleY: fixedOne}),
			blue, blue,
		},
		"clipped": {
			onRed(tables.CompositeSrcOver, tables.PaintGlyph{GlyphID: leftHalf, Paint: solid(block, 1)}),
			blue, red,
		},
		"cut out":    {onRed(tables.CompositeDestOut, half), color.NRGBA{}, red},
		"multiplied": {onRed(tables.CompositeMultiply, half), color.NRGBA{A: 255}, red},
		"screened":   {onRed(tables.CompositeScreen, half), color.NRGBA{R: 255, B: 255, A: 255}, red},
	}
	near := func(a, b color.NRGBA) bool {
		gap := func(x, y uint8) uint8 { return max(x, y) - min(x, y) }
		return max(gap(a.R, b.R), gap(a.G, b.G), gap(a.B, b.B), gap(a.A, b.A)) < 10
	}
	for name, test := range tests {
		pixels, err := face.paint(test.paint, affine{xx: 0.1, yy: -0.1}, image.Rect(-500, -500, 500, 500))
		left, right := colorIn(pixels, 0.25, 0.5), colorIn(pixels, 0.75, 0.5)
		if err != nil || !near(left, test.left) || !near(right, test.right) {
			t.Errorf("%s: got %v and %v, want %v and %v: %v", name, left, right, test.left, test.right, err)
		}
	}
}

func TestAGlyphThatPaintsItselfIsDrawnAsThePlaceholder(t *testing.T) {
	letter := idOf(t, 'A')
	header := fonts.Words(1, 0, 0, 0, 0, 0, 0, 0, 34, 0, 0, 0, 0, 0, 0, 0, 0)
	itself := slices.Concat(fonts.Words(0, 1, letter, 0, 10), []byte{11}, fonts.Words(letter))
	face := parse(t, fonts.With(t, map[string][]byte{"COLR": append(header, itself...), "CPAL": redAndBlue}))
	glyphs := drawn(set("A\U0010fffd", 100, 0, face))
	if len(glyphs) != 2 || glyphs[0].Bitmap != glyphs[1].Bitmap {
		t.Errorf("got %v", glyphs)
	}
}

// FuzzFont damages a font in a few places.
func FuzzFont(f *testing.F) {
	originals := [][]byte{
		gomedium.TTF, layeredFont(f), sbixFont(f), fonts.Read(f, fonts.Terminus), fonts.Read(f, fonts.Devanagari),
		fonts.Read(f, fonts.NotoSans),
	}
	for i := range originals {
		f.Add(uint8(i), []byte{0, 0, 1, 4, 0xff, 0, 0, 40, 0, 0x7f})
	}
	f.Fuzz(func(t *testing.T, which uint8, damage []byte) {
		data := slices.Clone(originals[int(which)%len(originals)])
		for ; len(damage) >= 5; damage = damage[5:] {
			data[int(binary.BigEndian.Uint32(damage))%len(data)] = damage[4]
		}
		face, err := Parse(data)
		if err != nil {
			return
		}
		const text = "AV office 12 é\u0323 नमस्ते"
		b := set(text, 20, 60, face)
		drawn(b)
		end := b.Step(0, len(text))
		if end != len(text) {
			t.Errorf("the text ends at %d", end)
		}
	})
}
