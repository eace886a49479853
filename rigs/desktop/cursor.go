package desktop

import (
	_ "embed"
	"fmt"
	"image"
)

//go:embed testdata/cursor.c
var cursorSource string

// A Cursor is what the mouse's pointer looks like.
type Cursor struct {
	Size, HotSpot image.Point
	Sum           uint32 // of its pixels as ARGB, each times its place from 1; zero if it cannot be seen
}

// Cursor returns the one that is shown now.
func (d *Desktop) Cursor() (c Cursor) {
	d.t.Helper()
	told := Output(d.t, d.Command(d.compile("cursor", cursorSource, "-lXfixes", "-lX11")))
	if _, err := fmt.Sscan(told, &c.Size.X, &c.Size.Y, &c.HotSpot.X, &c.HotSpot.Y, &c.Sum); err != nil {
		d.t.Fatal(err)
	}
	return c
}
