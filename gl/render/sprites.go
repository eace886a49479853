package render

import (
	"fmt"

	ogl "github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/column"
	"github.com/takt-engine/takt/scene"
)

// sprites is what drawing layers needs.
type sprites struct {
	atlas    atlas
	layers   map[uint64]*layer
	quads    *gl.VertexArray
	indices  *gl.Buffer[uint32]
	uniforms [3]mgl32.Vec4
}

// A layer is a scene.Layer on the GPU. The vertex shader reads its tables as they are, so no work
// is done here for a sprite that merely moves.
type layer struct {
	order, removed             mirror[uint32]
	looks                      mirror[scene.Look]
	positions, positionsBefore mirror[mgl32.Vec2]
	shapes, shapesBefore       mirror[scene.Shape]
	images                     mirror[[3]mgl32.Vec4]

	table  column.Column[[3]mgl32.Vec4] // where each image is, and its quad
	placed []placedImage                // by number
	runs   []run
	fancy  bool
}

type placedImage struct {
	id      uint64
	cell    *cell
	version int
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

func (r *Renderer) layer(data *scene.SpriteData) *layer {
	layers, id := r.sprites.layers, data.ID()
	if layers[id] == nil {
		l := &layer{
			order: newMirror[uint32](gl.Uint1), removed: newMirror[uint32](gl.Uint1),
			looks: newMirror[scene.Look](gl.Uint4), images: newMirror[[3]mgl32.Vec4](gl.Float4),
			positions: newMirror[mgl32.Vec2](gl.Float2), positionsBefore: newMirror[mgl32.Vec2](gl.Float2),
			shapes: newMirror[scene.Shape](gl.Float4), shapesBefore: newMirror[scene.Shape](gl.Float4),
		}
		layers[id] = l
		own(r.assets, data, id, func() {
			for _, table := range l.tables() {
				table.Delete()
			}
			delete(layers, id)
		})
	}
	return layers[id]
}

type table interface {
	Bind(unit int)
	Delete()
}

// tables lists them in the order of their units.
func (l *layer) tables() [8]table {
	return [...]table{
		l.order.Table, l.looks.Table, l.positions.Table, l.positionsBefore.Table,
		l.shapes.Table, l.shapesBefore.Table, l.images.Table, l.removed.Table,
	}
}

func (r *Renderer) drawLayers() error {
	for i := range r.shot.Layers {
		view := &r.shot.Layers[i]
		if len(view.Order.Values) == 0 || view.Hidden && !r.frame.Complete { // loading readies even what is hidden
			continue
		}
		if len(view.Looks.Values) > r.info.MaxTableSize {
			return fmt.Errorf("a layer has more than the %d sprites that this GPU takes: use several layers", r.info.MaxTableSize)
		}
		l := r.layer(view.SpriteData)
		if err := r.syncLayer(l, view); err != nil {
			return err
		}
		if err := r.drawLayer(l, view); err != nil {
			return err
		}
	}
	return nil
}

func (r *Renderer) syncLayer(l *layer, view *scene.LayerView) error {
	var only runSource
	mixed, moved := false, false
	for number, source := range view.Images {
		if number == len(l.placed) {
			l.placed = append(l.placed, placedImage{})
			l.table.Append([3]mgl32.Vec4{})
		}
		if source == nil {
			continue
		}
		p := &l.placed[number]
		if p.id != source.ID() || p.version != source.Version() || p.cell.page == nil {
			before := p.source
			if err := r.place(l, number, source); err != nil {
				return err
			}
			moved = moved || p.source != before
		}
		mixed = mixed || only.page != nil && p.source != only
		only = p.source
	}
	l.images.sync(&l.table)
	l.removed.sync(&view.Removed)
	reordered, changed := l.order.sync(&view.Order), l.looks.sync(&view.Looks)
	l.positions.sync(&view.Positions.Now)
	l.shapes.sync(&view.Shapes.Now)
	if r.frame.Blend < 1 {
		l.positionsBefore.sync(&view.Positions.Before)
		l.shapesBefore.sync(&view.Shapes.Before)
	}
	if !mixed {
		l.runs = append(l.runs[:0], run{only, 0, len(view.Order.Values)})
	} else if moved || reordered || changed {
		l.findRuns(view)
	}
	return nil
}

func (r *Renderer) place(l *layer, number int, source *scene.Image) error {
	c, err := r.cell(source)
	if err != nil {
		return err
	}
	q, area := source.Quad(), c.area
	l.placed[number] = placedImage{source.ID(), c, source.Version(), runSource{c.page, source.Filter() == scene.Nearest}}
	*l.table.Edit(number) = [3]mgl32.Vec4{
		{float32(area.Min.X), float32(area.Min.Y), float32(area.Dx()), float32(area.Dy())},
		q.Size.Vec4(oneIf(q.Round), oneIf(q.Snap)), q.Low.Vec4(q.High.Elem()),
	}
	l.fancy = l.fancy || q.Round || q.Snap
	return nil
}

func oneIf(condition bool) float32 {
	if condition {
		return 1
	}
	return 0
}

func (l *layer) findRuns(view *scene.LayerView) {
	l.runs = l.runs[:0]
	for at, index := range view.Order.Values {
		number, shown := view.Looks.Values[index].Shown()
		if !shown {
			continue
		}
		if source := l.placed[number].source; len(l.runs) == 0 || source != l.runs[len(l.runs)-1].runSource {
			l.runs = append(l.runs, run{source, at, 0})
		}
		last := &l.runs[len(l.runs)-1]
		last.count = at + 1 - last.first
	}
}

func (r *Renderer) drawLayer(l *layer, view *scene.LayerView) error {
	s := &r.sprites
	s.reserve(len(view.Order.Values))
	if _, err := r.programs.get(spriteStages, fancy, nil); err != nil { // text may come at any time
		return err
	}
	p, err := r.programs.get(spriteStages, fancy.when(l.fancy || view.Shader != nil), view.Shader)
	if err == nil {
		err = r.use(p, view.Shader)
	}
	if err != nil || view.Hidden {
		return err
	}
	for i, table := range l.tables() {
		table.Bind(unitOrder + i)
	}
	if r.frame.Blend >= 1 {
		l.positions.Bind(samplerUnits["uPositionsBefore"])
		l.shapes.Bind(samplerUnits["uShapesBefore"])
	}
	width, height := float32(r.shot.Viewport.Dx()), float32(r.shot.Viewport.Dy())
	m := mgl32.Scale2D(width/r.shot.View[0], height/r.shot.View[1]).Mul3(view.Matrix)
	s.uniforms[0], s.uniforms[1] = mgl32.Vec4{m[0], m[1], m[3], m[4]}, mgl32.Vec4{m[6], m[7], r.frame.Blend}
	ogl.Enable(ogl.BLEND)
	ogl.BlendFunc(ogl.ONE, ogl.ONE_MINUS_SRC_ALPHA)
	for _, run := range l.runs {
		if run.page == nil {
			continue
		}
		size := run.page.texture.Size()
		s.uniforms[2] = mgl32.Vec4{2 / width, 2 / height, 1 / float32(size.X), 1 / float32(size.Y)}
		run.page.texture.Bind(unitImage)
		r.assets.sampler(gl.Sampling{Nearest: run.nearest, Mipmaps: run.page.alone, WrapU: gl.Clamp, WrapV: gl.Clamp}).Bind(unitImage)
		p.values.SetVec4s(s.uniforms[:])
		p.first.SetInt(run.first)
		s.quads.Draw(gl.Triangles, 6*run.count)
		r.draws++
	}
	ogl.Disable(ogl.BLEND)
	return nil
}

// reserve makes sure of the indices for that many quads.
func (s *sprites) reserve(count int) {
	if s.quads == nil {
		s.quads, s.indices = gl.NewVertexArray(), gl.NewBuffer[uint32](nil)
		s.quads.SetIndices(s.indices)
	}
	if 6*count <= s.indices.Len() {
		return
	}
	indices := make([]uint32, 6*(count+count/4+1024))
	for i := range indices {
		indices[i] = uint32(i/6*4) + [...]uint32{0, 1, 2, 2, 1, 3}[i%6]
	}
	s.indices.Set(indices)
}

func (s *sprites) delete() {
	if s.quads != nil {
		s.quads.Delete()
		s.indices.Delete()
	}
}
