package render

import (
	"fmt"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/column"
	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/scene"
)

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

	imageRows column.Column[imageRow] // by number
	placed    []placedImage           // by number
	runs      []run
	features  features
}

// An imageRow is the struct Image of sprite.vert.
type imageRow struct {
	atlasCorner, atlasSize mgl32.Vec2
	size                   mgl32.Vec2
	isDisc, snaps          float32
	inkLow, inkHigh        mgl32.Vec2
}

type placedImage struct {
	id      tables.ID
	version int
	cell    *cell // nil for a canvas
	source  runSource
}

// A run is sprites that follow one another and read the same texture in the same way.
type run struct {
	runSource
	first, count int
}

type runSource struct {
	page    *page
	nearest bool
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
	}
	a.layers[data.ID] = l
	own(a, data, data.ID, l)
	return l
}

func (l *layer) free(a *assets) {
	l.order.delete()
	l.removed.delete()
	l.appearances.delete()
	l.positions.delete()
	l.positionsBefore.delete()
	l.shapes.delete()
	l.shapesBefore.delete()
	l.images.delete()
	delete(a.layers, l.id)
}

// prepareLayer uploads what has changed, once however many views show it, and readies its shader.
func (r *Renderer) prepareLayer(placed *placedLayer) error {
	data := placed.Sprites
	if len(data.Order.Values) == 0 || placed.Layer.Hidden && !r.current.Complete {
		return nil
	}
	if most := r.info.MaxTableSize; len(data.Appearances.Values) > most {
		return fmt.Errorf("a layer has more than the %d sprites that this GPU takes: use several layers", most)
	}
	l := r.assets.layer(data)
	if l.preparedIn == r.current.number {
		return nil
	}
	l.preparedIn = r.current.number

	only, moved, err := r.placeImages(l, data)
	if err != nil {
		return err
	}
	rearranged := l.sync(data, r.current.Blend, &r.flight)
	if only.page != nil {
		l.runs = append(l.runs[:0], run{runSource: only, count: len(data.Order.Values)})
	} else if moved || rearranged {
		l.findRuns(data)
	}

	if r.current.Complete || l.features == 0 { // text may come at any time
		if _, err := r.programs.get(spriteKind, circlesAndText, nil); err != nil {
			return err
		}
	}
	_, err = r.prepareShading(spriteKind, l.featuresWith(placed.Layer), placed.Layer.Shader, &placed.Layer.Uniforms)
	return err
}

func (l *layer) featuresWith(settings *scene.Layer) features {
	return l.features | circlesAndText.when(settings.Shader != nil)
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
	reordered := l.order.sync(&data.Order, gpu)
	repainted := l.appearances.sync(&data.Appearances, gpu)
	return reordered || repainted
}

// placeImages puts a layer's images on the GPU. It returns the source that they all share, if they
// do, and whether any has gone to another.
func (r *Renderer) placeImages(l *layer, data *tables.Sprites) (only runSource, moved bool, err error) {
	mixed := false
	for number, source := range data.Images {
		if number == len(l.placed) {
			l.placed = append(l.placed, placedImage{})
			l.imageRows.Append(imageRow{})
		}
		if source == nil {
			continue
		}
		p := &l.placed[number]
		isInPlace := p.id == source.ID && p.version == source.Bitmap.Version && p.cell != nil && p.cell.page != nil
		if !isInPlace {
			before := p.source
			if err := r.placeImage(l, number, source); err != nil {
				return runSource{}, false, err
			}
			moved = moved || p.source != before
		}
		mixed = mixed || only.page != nil && p.source != only
		only = p.source
	}
	if mixed {
		only = runSource{}
	}
	return only, moved, nil
}

func (r *Renderer) placeImage(l *layer, number int, source *tables.Image) error {
	placed := placedImage{id: source.ID, version: source.Bitmap.Version, source: runSource{nearest: source.Nearest}}
	var area image.Rectangle
	if source.Bitmap.Canvas != nil {
		c, err := r.canvasCopy(source, premultiplied, false)
		if err != nil {
			return err
		}
		placed.source.page = &c.page
		area.Max = c.target.Size()
	} else {
		c, err := r.assets.cell(source)
		if err != nil {
			return err
		}
		placed.cell = c
		placed.source.page = c.page
		area = c.area
	}
	l.placed[number] = placed

	row := imageRow{
		atlasCorner: tables.Vector(area.Min),
		atlasSize:   tables.Vector(area.Size()),
		size:        source.Size(),
		isDisc:      oneIf(source.Form == tables.Disc),
		snaps:       oneIf(source.Mosaic != nil),
	}
	row.inkLow, row.inkHigh = source.Ink()
	if row != l.imageRows.Values[number] {
		*l.imageRows.Edit(number) = row
	}
	l.features |= circlesAndText.when(source.Form == tables.Disc || source.Mosaic != nil)
	return nil
}

func (l *layer) findRuns(data *tables.Sprites) {
	l.runs = l.runs[:0]
	for at, slot := range data.Order.Values {
		appearance := &data.Appearances.Values[slot]
		if appearance.Has(tables.Hidden) {
			continue
		}
		source := l.placed[appearance.Image()].source
		if len(l.runs) == 0 || source != l.runs[len(l.runs)-1].runSource {
			l.runs = append(l.runs, run{runSource: source, first: at})
		}
		last := &l.runs[len(l.runs)-1]
		last.count = at + 1 - last.first
	}
}
