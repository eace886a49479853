package render

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/tables"
)

// This file lays the layers of a view over one another.

func isShown(placed *placedLayer) bool {
	return len(placed.Sprites.Order.Values) > 0 && !placed.Layer.Hidden
}

// drawLayers draws a view's layers, and the stages that come after them.
func (r *Renderer) drawLayers(v *view, to surface) error {
	pixels := tables.Vector(to.area.Size())
	viewToPixels := mgl32.Scale2D(pixels[0]/v.resolved.Size[0], pixels[1]/v.resolved.Size[1])
	layers := v.resolved.Layers
	if len(layers) > 0 {
		r.lapOf(v, layersLap)
	}
	for len(layers) > 0 {
		first := &layers[0]
		toPixels := viewToPixels.Mul3(first.ToView)
		clipped := to.clippedFor(first, v.resolved.Size)
		count := 1
		var err error
		switch {
		case !isShown(first) || clipped.clip.Empty():
		case v.PixelSize*toPixels.Col(0).Len() >= 1: // smaller ones would only be lost again
			for count < len(layers) && sharesGrid(first, &layers[count]) {
				count++
			}
			err = r.drawAtLowResolution(v, layers[:count], clipped)
		case first.Sprites.Erasers > 0 && v.Canvas == nil:
			err = r.drawByItself(v, first, toPixels, clipped)
		default:
			r.drawOn(clipped)
			err = r.drawLayer(v, first, toPixels, to.area)
		}
		if err != nil {
			return err
		}
		layers = layers[count:]
	}
	return r.runStages(AfterLayers, v, to)
}

// clippedFor returns as much of a view's surface as a layer may be drawn on.
func (s surface) clippedFor(placed *placedLayer, viewSize mgl32.Vec2) surface {
	if !placed.Clipped {
		return s
	}
	size := tables.Vector(s.area.Size())
	fromTheBottom := func(inView mgl32.Vec2) image.Point {
		var at mgl32.Vec2
		for axis, side := range viewSize {
			at[axis] = mgl32.Clamp(inView[axis], 0, side) * size[axis] / side
		}
		pixel := tables.Point(at)
		return image.Pt(s.area.Min.X+pixel.X, s.area.Max.Y-pixel.Y)
	}
	topLeft := fromTheBottom(placed.ClipLow)
	bottomRight := fromTheBottom(placed.ClipHigh)
	clip := image.Rectangle{Min: image.Pt(topLeft.X, bottomRight.Y), Max: image.Pt(bottomRight.X, topLeft.Y)}
	s.clip = s.clip.Intersect(clip)
	return s
}

// drawByItself draws a layer aside, so that what it erases is only its own.
func (r *Renderer) drawByItself(v *view, placed *placedLayer, toPixels mgl32.Mat3, to surface) error {
	aside, err := r.borrowFor(v, v.format())
	if err != nil {
		return err
	}
	defer r.targets.giveBack(aside)
	r.drawOn(whole(aside))
	r.clear(gl.ColorBuffer, mgl32.Vec4{})
	if err := r.drawLayer(v, placed, toPixels, whole(aside).area); err != nil {
		return err
	}
	return r.copy(copying{from: aside.Texture(), to: to, nearest: true, blends: true})
}

// sharesGrid reports whether the next layer can be drawn at a low resolution together with the first.
func sharesGrid(first, next *placedLayer) bool {
	sameClip := first.Clipped == next.Clipped && first.ClipLow == next.ClipLow && first.ClipHigh == next.ClipHigh
	return first.ToView == next.ToView && sameClip && next.Sprites.Erasers == 0
}

// drawAtLowResolution draws layers that move as one on a grid of their own large pixels, and then lays
// that where the camera puts it. So the sprites keep to the grid, and the camera need not.
func (r *Renderer) drawAtLowResolution(v *view, layers []placedLayer, to surface) error {
	const nudge = 1.0 / 512 // of a pixel, so that one on the very edge of two falls the same way everywhere
	unclipped := layers[0]
	unclipped.Clipped = false // so that the grid keeps its size
	low, high := unclipped.Seen(v.resolved.Size)
	perUnit := 1 / v.PixelSize
	seen := tables.Point(high.Sub(low).Mul(perUnit))
	grid, err := r.targets.borrow(image.Pt(gridSide(seen.X), gridSide(seen.Y)), v.format())
	if err != nil {
		return err
	}
	defer r.targets.giveBack(grid)

	left := float32(math.Floor(float64(low[0] * perUnit)))
	top := float32(math.Floor(float64(low[1] * perUnit)))
	toGrid := mgl32.Translate2D(nudge-left, nudge-top).Mul3(mgl32.Scale2D(perUnit, perUnit))
	viewport := image.Rect(0, grid.Size().Y-seen.Y, seen.X, grid.Size().Y) // to within one of its pixels
	r.drawOn(whole(grid))
	r.clear(gl.ColorBuffer, mgl32.Vec4{})
	for i := range layers {
		if !isShown(&layers[i]) {
			continue
		}
		if err := r.drawLayer(v, &layers[i], toGrid, viewport); err != nil {
			return err
		}
	}

	toLayer := layers[0].ToView.Inv().Mul3(uvToPixels(v.resolved.Size))
	toSource := uvToPixels(tables.Vector(grid.Size())).Inv().Mul3(toGrid.Mul3(toLayer))
	return r.copy(copying{from: grid.Texture(), to: to, toSource: toSource, nearest: true, blends: true})
}

// gridSide leaves room for a part of a pixel at each end, and keeps to a few sizes while the camera zooms.
func gridSide(seen int) int {
	const step, margin = 32, 2
	pixels := seen + margin
	return (pixels + step - 1) / step * step
}

// uvToPixels takes coordinates from the bottom left of a picture to its pixels, from the top left.
func uvToPixels(size mgl32.Vec2) mgl32.Mat3 {
	return mgl32.Translate2D(0, size[1]).Mul3(mgl32.Scale2D(size[0], -size[1]))
}
