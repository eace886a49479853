package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene/internal/typeset"
)

// This file tells where a text's characters are. A character is what a reader takes for one, such as a letter with
// its accents or a whole emoji. An index counts bytes of the string: one within a character means its start, and one
// outside the string means the nearer end.

func (t Text) block() *typeset.Block {
	l := t.label()
	l.layOut()
	return &l.block
}

// Caret returns the ends of a caret before the character at an index, in the layer's units. That is on the right
// of a character that is read from the right. The length of the string is the place after the last character.
func (t Text) Caret(index int) (top, bottom mgl32.Vec2) {
	x, y, height := t.block().Caret(index)
	return t.toLayer(mgl32.Vec2{x, y}), t.toLayer(mgl32.Vec2{x, y + height})
}

// IndexAt returns the index whose caret is nearest to a point of the layer, on the nearest line.
func (t Text) IndexAt(point mgl32.Vec2) int {
	inText := t.ToImage(point)
	return t.block().IndexAt(inText[0], inText[1])
}

// IndexAfter returns the index that lies a number of characters after another, or before it if the number is negative.
// It stops at the ends of the string. Arrow keys and Backspace go by it.
func (t Text) IndexAfter(index, characters int) int { return t.block().Step(index, characters) }

func (t Text) toLayer(point mgl32.Vec2) mgl32.Vec2 {
	return t.matrix(asTicked).Mul3x1(point.Vec3(1)).Vec2()
}
