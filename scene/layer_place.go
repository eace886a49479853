package scene

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
)

// This file gives layers to the views that show them, once in each frame.

// A Rect is the rectangle from a top left corner to a bottom right one.
type Rect struct{ Low, High mgl32.Vec2 }

// A layerPlace is what a layer blends from tick to tick.
type layerPlace struct {
	Offset  mgl32.Vec2
	Clip    Rect
	Clipped bool
}

func (l *Layer) place() layerPlace {
	place := layerPlace{Offset: l.Offset}
	if l.Clip != nil {
		place.Clip = *l.Clip
		place.Clipped = true
	}
	return place
}

// placeAt returns the layer's place, less what is yet to be shown of the last tick's change to it.
func (l *Layer) placeAt(when moment) layerPlace {
	place := l.place()
	if when == asTicked || l.before == l.ticked {
		return place
	}
	rewind := func(now, before, after mgl32.Vec2) mgl32.Vec2 {
		return now.Sub(after.Sub(before).Mul(l.back()))
	}
	place.Offset = rewind(place.Offset, l.before.Offset, l.ticked.Offset)
	if l.before.Clipped && l.ticked.Clipped {
		place.Clip.Low = rewind(place.Clip.Low, l.before.Clip.Low, l.ticked.Clip.Low)
		place.Clip.High = rewind(place.Clip.High, l.before.Clip.High, l.ticked.Clip.High)
	}
	return place
}

// placeLayers gives the layers of a scene, by their Order, to the views that see it.
func (b *backstage) placeLayers(seen *Scene) {
	if seen == b.scene {
		b.layers = append(b.layers, seen.Screen)
	}
	b.layers = append(b.layers, seen.layers...)
	slices.SortStableFunc(b.layers, func(one, other *Layer) int { return cmp.Compare(one.Order, other.Order) })
	b.layers = append(b.layers, seen.sketches.over(seen.World)...)
	for _, l := range b.layers {
		b.placeLayer(l)
	}
	b.layers = slices.Delete(b.layers, 0, len(b.layers))
}

// placeLayer gives a layer to each view that shows it, and readies its sprites.
func (b *backstage) placeLayer(l *Layer) {
	isEmpty := len(l.added) == 0 && len(l.data.Order.Values) == 0
	if isEmpty && l.Filler == nil {
		return
	}
	drawnIn := 0
	for _, v := range b.views {
		if v.showsLayer(l) && v.resolved().Drawn {
			drawnIn++
		}
	}
	l.patches.begin(l, drawnIn)

	place := l.placeAt(asDrawn)
	var seen layerSight
	if b.InPlay {
		seen.effortLeft = &b.effortLeft
	}
	for _, v := range b.views {
		if !v.showsLayer(l) {
			continue
		}
		r := v.resolved()
		placed := tables.PlacedLayer[*Layer]{
			Layer:    l,
			Sprites:  &l.data,
			ToView:   v.layerMatrix(l, asDrawn),
			Clipped:  place.Clipped,
			ClipLow:  place.Clip.Low,
			ClipHigh: place.Clip.High,
		}
		if r.Drawn || drawnIn == 0 {
			seen.add(v, &placed)
		}
		if r.Drawn && !l.Hidden {
			l.patches.fill(v, placed, v.pixelIn(&placed))
		}
		r.Layers = append(r.Layers, placed)
	}
	l.prepare(&seen)
}

func (v *View) showsLayer(l *Layer) bool {
	if v.resolved().IsScreen || l.onScreen {
		return v.resolved().IsScreen && l.onScreen && l.scene == v.host
	}
	return v.seen == l.scene && v.Shows(l.Tags) && !v.Mirror.Alive()
}

// pixelIn returns the size, in a layer, of one of the pixels that the view draws it in.
func (v *View) pixelIn(layer *tables.PlacedLayer[*Layer]) float32 {
	_, scale := v.wholePixels()
	zoom := layer.ToView.Col(0).Len()
	pixel := 1 / (zoom * scale)
	if v.PixelSize > pixel {
		return v.PixelSize
	}
	return pixel
}

// prepare readies the layer to be drawn.
func (l *Layer) prepare(seen *layerSight) {
	l.takeBackPositions()
	l.arrange()
	l.placeCarried()
	l.data.Zoom = seen.leastDensity
	for _, picture := range l.images.images {
		if picture != nil && picture.source != nil {
			picture.source.measure()
		}
	}
	if seen.views > 0 {
		l.drawLabels(seen)
	}
}
