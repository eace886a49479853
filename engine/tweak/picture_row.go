package tweak

import (
	"fmt"
	"strconv"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/loop/timing"
	"github.com/takt-engine/takt/scene"
)

// Within a row's bar.
const (
	textInset    = 7
	textTop      = 4
	gaugeHeight  = 2
	switchWidth  = 28
	switchHeight = 14
	swatchWidth  = 36
	swatchInset  = 3
)

// A rowLook is all that a row's sprites depend on. The zero value is no row.
type rowLook struct {
	row
	value           value
	span            span
	changed, locked bool
	lit, undoLit    bool
}

func lookOf(r row, pointed spot, locked bool) rowLook {
	isPointed := pointed.row == r && !locked
	return rowLook{
		row:     r,
		value:   r.now(),
		span:    r.span(),
		changed: r.tweak.changed && !r.isChannel,
		locked:  locked,
		lit:     isPointed && pointed.part == onBar,
		undoLit: isPointed && pointed.part == onUndo,
	}
}

// A rowPicture can show any kind of row. It does no work, and makes no text, while that stays as it is.
type rowPicture struct {
	look  rowLook
	parts []scene.Sprite // all of them

	bar, mark, undo      scene.Sprite
	fill, gauge          scene.Sprite // of a slider
	track, knob          scene.Sprite // of a switch
	pale, opaque, swatch scene.Sprite // of a colour
	name, figure         scene.Text
}

func newRowPicture(layer *scene.Layer, undoIcon *scene.Shape) rowPicture {
	var pic rowPicture
	add := func(sprite scene.Sprite) scene.Sprite {
		pic.parts = append(pic.parts, sprite.SetHidden(true))
		return sprite
	}
	pic.bar = add(addBox(layer, box{}, barColor))
	pic.fill = add(addBox(layer, box{}, fillColor))
	pic.gauge = add(addBox(layer, box{}, accentColor))
	pic.mark = add(layer.AddCircle(mgl32.Vec2{}, 2, changedColor))
	pic.undo = add(layer.AddShape(undoIcon, changedColor))

	ends := []mgl32.Vec2{{switchHeight - switchWidth, 0}, {0, 0}}
	pill := scene.NewStroke(ends, switchHeight, scene.StrokeStyle{Cap: scene.RoundCap})
	pic.track = add(layer.AddShape(pill, barColor))
	pic.knob = add(layer.AddCircle(mgl32.Vec2{}, switchHeight/2-2, textColor))

	pic.pale = add(addBox(layer, box{}, faintColor))
	pic.opaque = add(addBox(layer, box{}, scene.White))
	pic.swatch = add(addBox(layer, box{}, scene.White))

	pic.name = layer.AddText("", scene.TextStyle{Size: textSize})
	pic.figure = layer.AddText("", scene.TextStyle{Size: textSize, Align: scene.Right})
	add(pic.name.SetColor(textColor))
	add(pic.figure.Sprite)
	return pic
}

func (pic *rowPicture) show(look rowLook, nth int) {
	if look == pic.look {
		return
	}
	pic.look = look
	for _, part := range pic.parts {
		part.SetHidden(true)
	}
	if look.tweak == nil {
		return
	}

	bar := look.bar(nth)
	place(pic.bar, bar).SetColor(choose(look.lit, litColor, barColor))
	middle := bar.y + bar.height/2
	pic.mark.SetPosition(mgl32.Vec2{margin / 2, middle}).SetHidden(!look.changed)
	undo := undoBeside(bar)
	pic.undo.SetPosition(mgl32.Vec2{undo.x + undo.width/2, middle}).SetHidden(!look.changed || look.locked)
	pic.undo.SetColor(choose(look.undoLit, textColor, changedColor))
	pic.figure.SetColor(choose(look.changed, changedColor, textColor))

	switch {
	case look.isSlider():
		pic.showSlider(bar)
	case look.tweak.kind.form == boolean:
		pic.showSwitch(bar)
	default:
		pic.showColor(bar)
	}
}

func (pic *rowPicture) showSlider(bar box) {
	look := &pic.look
	filled := bar
	filled.width = float32(int(look.span.shareOf(look.value)*float64(bar.width) + 0.5))
	fill := choose(look.locked, lockedColor, fillColor)
	if look.isChannel {
		fill = channelColors[look.channel]
	}
	place(pic.fill, filled).SetColor(fill)

	// The line runs below the text, so that it never crosses a letter.
	gauge := box{x: bar.x, y: bar.y + bar.height - gaugeHeight, width: filled.width, height: gaugeHeight}
	place(pic.gauge, gauge).SetColor(choose(look.locked, faintColor, accentColor)).SetHidden(look.isChannel)
	if !look.span.holds(look.value) {
		pic.gauge.SetColor(warningColor)
		pic.figure.SetColor(warningColor)
	}
	pic.write(bar, bar.right(), look.figure())
}

// figure leaves out the digits of a float that only the game's own arithmetic can have put there.
func (look *rowLook) figure() string {
	if look.tweak.isTime {
		return time.Duration(look.value).String()
	}
	const longest = 10
	text := look.span.kind.format(look.value)
	if look.span.kind.form == floating && len(text) > longest {
		return strconv.FormatFloat(look.value.float(), 'g', 7, 64)
	}
	return text
}

func (pic *rowPicture) showSwitch(bar box) {
	on := pic.look.value != 0
	end := mgl32.Vec2{bar.right() - textInset - switchHeight/2, bar.y + bar.height/2}
	onColor := choose(pic.look.locked, faintColor, accentColor)
	pic.track.SetPosition(end).SetColor(choose(on, onColor, lockedColor)).SetHidden(false)
	if !on {
		end[0] -= switchWidth - switchHeight
	}
	pic.knob.SetPosition(end).SetHidden(false)
	pic.write(bar, bar.right()-textInset-switchWidth, "")
}

// showColor shows the colour opaque on the left, and over grey on the right.
func (pic *rowPicture) showColor(bar box) {
	c := pic.look.value.color()
	frame := box{
		x:      bar.right() - swatchInset - swatchWidth,
		y:      bar.y + swatchInset,
		width:  swatchWidth,
		height: bar.height - 2*swatchInset,
	}
	place(pic.pale, frame)
	swatch := box{x: frame.x + 1, y: frame.y + 1, width: frame.width - 2, height: frame.height - 2}
	place(pic.swatch, swatch).SetColor(c).SetHidden(c.A == 0)
	swatch.width /= 2
	place(pic.opaque, swatch).SetColor(c.WithAlpha(1))

	figure := fmt.Sprintf("#%08x", uint64(pic.look.value))
	if c.A == 0xff {
		figure = figure[:len("#rrggbb")]
	}
	pic.write(bar, frame.x, figure)
}

// write puts the figure before right, and as much of the name as fits before that.
func (pic *rowPicture) write(bar box, right float32, figure string) {
	pic.figure.SetText(figure).At(mgl32.Vec2{right - textInset, bar.y + textTop}).SetHidden(false)
	name := timing.Printable(pic.look.tweak.name)
	if pic.look.isChannel {
		name = channelNames[pic.look.channel]
	}
	pic.name.SetText(name).At(mgl32.Vec2{bar.x + textInset, bar.y + textTop}).SetHidden(false)

	room := right - bar.x - 3*textInset - pic.figure.Size()[0]
	letters := []rune(name)
	for width := pic.name.Size()[0]; width > room && len(letters) > 0; width = pic.name.Size()[0] {
		fitting := int(float32(len(letters)) * max(room, 0) / width)
		letters = letters[:min(fitting, len(letters)-1)]
		pic.name.SetText(string(letters) + "…")
	}
}
