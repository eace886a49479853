package main

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

// The valley reaches beyond the screen, as far as the camera goes.
const (
	valleyLeft   = -80
	valleyWidth  = 320
	valleyHeight = 100
)

// A ridge is land below a wavy line.
type ridge struct {
	level, swell, wavelength float64 // in pixels
	rim, body                scene.Color
}

var (
	mountains = ridge{level: 50, swell: 10, wavelength: 70, rim: scene.RGB(0xb088b0), body: scene.RGB(0x8870a8)}
	hills     = ridge{level: 69, swell: 5, wavelength: 95, rim: scene.RGB(0x6890a0), body: scene.RGB(0x486c88)}
	meadow    = ridge{level: 85, swell: 2, wavelength: 120, rim: scene.RGB(0x88c060), body: scene.RGB(0x407850)}

	hub     = mgl32.Vec2{96, 44}
	timber  = scene.RGB(0x503040)
	plaster = scene.RGB(0xe8c0a0)
	linen   = scene.RGB(0xfff8e8)
)

// paint makes an image with hard pixels from the colour of each.
func paint(width, height int, colorAt func(x, y int) scene.Color) *scene.Image {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			picture.SetNRGBA(x, y, color.NRGBA(colorAt(x, y)))
		}
	}
	return scene.NewImage(picture).WithFilter(scene.Nearest)
}

func (r ridge) colorAt(x, y int) scene.Color {
	phase := 2 * math.Pi * float64(x) / r.wavelength
	depth := float64(y) - r.level - r.swell*(math.Sin(phase)+0.4*math.Sin(2.7*phase))
	switch {
	case depth < 0:
		return scene.Color{}
	case depth < 2 || depth < 5 && (x+y)%2 == 0:
		return r.rim
	}
	return r.body
}

func addRidge(layer *scene.Layer, r ridge) {
	land := layer.Add(paint(valleyWidth, valleyHeight, r.colorAt))
	land.SetOrigin(mgl32.Vec2{}).SetPosition(mgl32.Vec2{valleyLeft, 0})
}

func addSky(s *scene.Scene) {
	const bandHeight = 11
	sky := s.AddLayer(-3)
	sky.Parallax = mgl32.Vec2{}
	for i, hex := range []uint32{0x6868b0, 0x9078b8, 0xc888b0, 0xf0a0a0, 0xffc098, 0xffdca0} {
		corner := mgl32.Vec2{valleyLeft, float32(bandHeight * i)}
		sky.AddRect(corner, mgl32.Vec2{valleyWidth, valleyHeight}, scene.RGB(hex))
	}
	sky.AddCircle(mgl32.Vec2{36, 40}, 12, scene.RGB(0xfff0c0))
}

// addWindmill adds one on a meadow, and returns its sails.
func addWindmill(layer *scene.Layer) scene.Sprite {
	tower := layer.Add(paint(towerWidth, towerHeight, towerAt))
	tower.SetOrigin(mgl32.Vec2{0.5, 0}).SetPosition(hub.Sub(mgl32.Vec2{0, 8}))
	addRidge(layer, meadow)
	return layer.Add(paint(2*sailLength, 2*sailLength, sailsAt)).SetPosition(hub)
}

const (
	towerWidth  = 26
	towerHeight = 54
	roofHeight  = 13
	doorTop     = 39
	sailLength  = 27
	sailWidth   = 8
)

func towerAt(x, y int) scene.Color {
	aside := max(x-towerWidth/2, towerWidth/2-1-x)
	switch {
	case y < roofHeight && aside <= y*2/3:
		return scene.RGB(0xc04850)
	case y < roofHeight || aside > 5+y/8:
		return scene.Color{}
	case y > doorTop && aside < 3:
		return timber
	case x > towerWidth/2+2 || y%5 == 0 && (x+y)%4 != 0:
		return scene.RGB(0xc09888)
	}
	return plaster
}

func sailsAt(x, y int) scene.Color {
	along := x - sailLength
	across := y - sailLength
	for range 4 { // the same sail, a quarter of a turn further each time
		switch {
		case along >= 0 && (across == 0 || across == -1):
			return timber
		case along >= sailWidth && across > 0 && across < sailWidth-1:
			return linen
		}
		along, across = across, -1-along
	}
	return scene.Color{}
}
