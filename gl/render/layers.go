package render

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/column"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/scene"
)

// crowd is how many quads are worth a program of their own, even if a frame must wait for that.
const crowd = 5000

// A placedLayer is a scene's layer as one view shows it.
type placedLayer = tables.PlacedLayer[*scene.Layer]

// A layer is a table of sprites on the GPU. The vertex shader reads that as it is, so no work is done
// here for a sprite that merely moves, nor for a second view.
type layer struct {
	id         tables.ID
	preparedIn int // the last frame to do so

	order, removed             replica[uint32]
	appearances                replica[tables.Appearance]
	positions, positionsBefore replica[mgl32.Vec2]
	shapes, shapesBefore       replica[tables.Shape]
	images                     replica[imageRow]

	// Each of these has no table until it is needed.
	quadOrder            replica[quadRow] // in place of order
	scales, scalesBefore replica[mgl32.Vec2]
	data, mosaicTexels   replica[mgl32.Vec4]
	carriers             replica[tables.Carrier]

	imageRows column.Column[imageRow] // by number
	placed    []placedImage           // by number
	mosaics   mosaicTable
	quads     column.Column[quadRow] // empty unless some sprite has several
	runs      []run

	features      features // that its sprites have needed so far
	compiled      features // that it is drawn with, which may be more
	hasNineSlices bool
	isHard        bool // all its pictures have the filter Nearest
}

// A quadRow is one quad of one sprite.
type quadRow struct{ slot, quad uint32 }

// A run is quads that follow one another and read the same texture.
type run struct {
	page         *page
	first, count int
}

func (a *assets) layer(data *tables.Sprites) *layer {
	if l := a.layers[data.ID]; l != nil {
		return l
	}
	l := &layer{
		id:              data.ID,
		order:           replica[uint32]{texel: gl.Uint1},
		removed:         replica[uint32]{texel: gl.Uint1},
		appearances:     replica[tables.Appearance]{texel: gl.Uint4},
		positions:       replica[mgl32.Vec2]{texel: gl.Float2},
		positionsBefore: replica[mgl32.Vec2]{texel: gl.Float2},
		shapes:          replica[tables.Shape]{texel: gl.Float4},
		shapesBefore:    replica[tables.Shape]{texel: gl.Float4},
		images:          replica[imageRow]{texel: gl.Float4},
		quadOrder:       replica[quadRow]{texel: gl.Uint2},
		scales:          replica[mgl32.Vec2]{texel: gl.Float2},
		scalesBefore:    replica[mgl32.Vec2]{texel: gl.Float2},
		data:            replica[mgl32.Vec4]{texel: gl.Float4},
		mosaicTexels:    replica[mgl32.Vec4]{texel: gl.Float4},
		carriers:        replica[tables.Carrier]{texel: gl.Float4},
	}
	a.layers[data.ID] = l
	own(a, data, data.ID, l)
	return l
}

func (l *layer) free(a *assets) {
	l.forgetMosaics()
	replicas := [...]interface{ delete() }{
		&l.order, &l.removed, &l.appearances, &l.positions, &l.positionsBefore, &l.shapes, &l.shapesBefore, &l.images,
		&l.quadOrder, &l.scales, &l.scalesBefore, &l.data, &l.mosaicTexels, &l.carriers,
	}
	for _, r := range replicas {
		r.delete()
	}
	delete(a.layers, l.id)
}

// prepareLayer uploads what has changed, once however many views show it, and readies its shader.
func (r *Renderer) prepareLayer(placed *placedLayer, v *view) error {
	data := placed.Sprites
	if len(data.Order.Values) == 0 || placed.Layer.Hidden && !r.current.Complete {
		return nil
	}
	l := r.assets.layer(data)
	if l.preparedIn != r.current.number {
		l.preparedIn = r.current.number
		if err := r.updateLayer(l, data); err != nil {
			return err
		}
	}
	l.features |= parts.when(l.features&filtering != 0 || r.samples(v) > 1) // both may read beyond the edge
	return r.prepareLayerProgram(l, placed.Layer)
}

func (r *Renderer) updateLayer(l *layer, data *tables.Sprites) error {
	images, err := r.placeImages(l, data)
	if err != nil {
		return err
	}
	l.isHard = images.hard && !images.smooth
	l.features |= filtering.when(images.hard && images.smooth)
	l.features |= carriers.when(len(data.Carriers.Values) > 0) | blends.when(data.Blends)

	const texelsOfAnImage, texelsOfACarrier = 4, 2
	longest := max(len(data.Appearances.Values), texelsOfAnImage*len(data.Images),
		texelsOfACarrier*len(data.Carriers.Values), len(l.mosaics.texels.Values))
	if most := r.info.MaxTableSize; longest > most {
		return fmt.Errorf("a layer needs a table of more than the %d that this GPU takes: use several layers", most)
	}

	rearranged := l.sync(data, r.current.Blend, &r.flight) || images.moved
	switch {
	case l.features&mosaics != 0:
		if rearranged {
			l.listQuads(data)
		}
		l.quadOrder.syncIfAny(&l.quads, &r.flight)
	case images.onlyPage != nil:
		l.runs = append(l.runs[:0], run{page: images.onlyPage, count: len(data.Order.Values)})
	case rearranged:
		l.findRuns(data)
	}
	return nil
}

// prepareLayerProgram compiles one for just what a layer needs while a scene loads. What the layer gains
// during play is drawn by the one that has everything, so that no frame waits for the compiler.
func (r *Renderer) prepareLayerProgram(l *layer, settings *scene.Layer) error {
	exact := variant{kind: spriteKind, features: l.features, shader: settings.Shader}
	isLoading := r.current.Complete
	l.compiled = allOfSprites
	if l.quadCount() >= crowd || settings.Shader == nil && (isLoading || r.programs.has(exact)) {
		l.compiled = l.features
	}
	if isLoading && settings.Shader == nil {
		if _, err := r.programs.get(spriteKind, allOfSprites, nil); err != nil {
			return err
		}
	}
	p, err := r.prepareShading(spriteKind, l.compiled, settings.Shader, &settings.Uniforms)
	if err != nil || l.features&blends == 0 || p.blendsEachSprite() {
		return err
	}
	err = errors.New(`it must #include "takt/sprite.glsl" to draw sprites that have a blend`)
	return p.misused(private.Of(settings.Shader), err)
}

// blendsEachSprite reports whether a program of sprites has the second output for that.
func (p *program) blendsEachSprite() bool {
	return p.key.features&blends != 0 && (p.own == nil || p.own.includesSprite)
}

func (l *layer) quadCount() int {
	if len(l.runs) == 0 {
		return 0
	}
	last := l.runs[len(l.runs)-1]
	return last.first + last.count
}

// sync reports whether the order of the sprites, or what they show, has changed.
func (l *layer) sync(data *tables.Sprites, blend float32, gpu *flight) (rearranged bool) {
	l.images.sync(&l.imageRows, gpu)
	l.removed.sync(&data.Removed, gpu)
	l.positions.sync(&data.Positions.Now, gpu)
	l.shapes.sync(&data.Shapes.Now, gpu)
	if blend < 1 {
		l.positionsBefore.sync(&data.Positions.Before, gpu)
		l.shapesBefore.sync(&data.Shapes.Before, gpu)
	}
	l.data.syncIfAny(&data.Data, gpu)
	l.carriers.syncIfAny(&data.Carriers, gpu)
	l.mosaicTexels.syncIfAny(&l.mosaics.texels, gpu)
	if l.hasNineSlices {
		l.scales.sync(&data.Scales.Now, gpu)
		l.scalesBefore.sync(&data.Scales.Before, gpu)
	}
	reordered := l.order.sync(&data.Order, gpu)
	repainted := l.appearances.sync(&data.Appearances, gpu)
	return reordered || repainted
}

// findRuns is for a layer in which each sprite is one quad.
func (l *layer) findRuns(data *tables.Sprites) {
	l.runs = l.runs[:0]
	for at, slot := range data.Order.Values {
		appearance := &data.Appearances.Values[slot]
		if !appearance.Has(tables.Hidden) {
			l.extendRuns(l.placed[appearance.Image()].page, at, at+1)
		}
	}
}

// listQuads finds the runs too. It touches only the rows that differ, so that only those are uploaded.
func (l *layer) listQuads(data *tables.Sprites) {
	l.runs = l.runs[:0]
	count := 0
	for _, slot := range data.Order.Values {
		appearance := &data.Appearances.Values[slot]
		p := &l.placed[appearance.Image()]
		for quad := range p.quads {
			row := quadRow{slot: slot, quad: uint32(quad)}
			if count == len(l.quads.Values) {
				l.quads.Append(row)
			} else if l.quads.Values[count] != row {
				*l.quads.Edit(count) = row
			}
			count++
		}
		if p.quads > 0 && !appearance.Has(tables.Hidden) {
			l.extendRuns(p.page, count-p.quads, count)
		}
	}
	l.quads.Truncate(count)
}

func (l *layer) extendRuns(on *page, first, end int) {
	if len(l.runs) == 0 || l.runs[len(l.runs)-1].page != on {
		l.runs = append(l.runs, run{page: on, first: first})
	}
	last := &l.runs[len(l.runs)-1]
	last.count = end - last.first
}
