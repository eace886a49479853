package main

import (
	"image"
	"testing"

	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/window"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

func TestTheTopCornerIsRed(t *testing.T) {
	var picture *image.NRGBA
	enginetest.OnMain(t, func() (err error) {
		picture, err = photograph(image.Pt(100, 100))
		return err
	})
	if top := picture.NRGBAAt(50, 14); top.R < 230 || top.G > 100 || top.B > 100 {
		t.Errorf("the top corner is %v", top)
	}
}

func photograph(size image.Point) (*image.NRGBA, error) {
	w, err := window.Open(window.Config{Hidden: true})
	if err != nil {
		return nil, err
	}
	defer w.Close()
	if _, err := gl.Init(); err != nil {
		return nil, err
	}
	shape, err := newTriangle()
	if err != nil {
		return nil, err
	}
	defer shape.delete()
	target, err := gl.NewTarget(size, 0)
	if err != nil {
		return nil, err
	}
	defer target.Delete()
	shape.draw(target, 0)
	return target.Read(), gl.Check()
}
