package render

import (
	"bytes"
	"cmp"
	"hash/maphash"
	"math"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/column"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/shaders"
)

const (
	mapCount      = 6
	defaultCutoff = 0.5
)

var plainMaterial = scene.Material{Roughness: 0.6}

func materialOr(m *scene.Material) *scene.Material { return cmp.Or(m, &plainMaterial) }

var wraps = [...]gl.Wrap{scene.Repeat: gl.Repeat, scene.Clamp: gl.Clamp, scene.Mirror: gl.Mirror}

// materialLayout is where material.glsl has put the fields of its block TaktMaterial.
type materialLayout struct {
	size int // zero until a program has had the block

	color, emissive, cutoff, metallic, roughness gl.Field
	normalStrength, occlusionStrength            gl.Field
	clearCoat, clearCoatRoughness, transmission  gl.Field
	mapMatrix, mapOffset, mapSecondUVs           gl.Field
}

func findMaterialLayout(p *gl.Program) materialLayout {
	field := func(name string) gl.Field { return p.Field(materialBlock + "." + name) }
	return materialLayout{
		size:               p.BlockSize(materialBlock),
		color:              field("color"),
		emissive:           field("emissive"),
		cutoff:             field("cutoff"),
		metallic:           field("metallic"),
		roughness:          field("roughness"),
		normalStrength:     field("normalStrength"),
		occlusionStrength:  field("occlusionStrength"),
		clearCoat:          field("clearCoat"),
		clearCoatRoughness: field("clearCoatRoughness"),
		transmission:       field("transmission"),
		mapMatrix:          field("maps[0].matrix"),
		mapOffset:          field("maps[0].offset"),
		mapSecondUVs:       field("maps[0].secondUVs"),
	}
}

// A material is a scene.Material on the GPU, for as long as a group has it. Its colour, metalness and
// roughness are a row of its world's table, so materials that differ only in those can share a draw call.
// All else is in a block.
type material struct {
	source      *scene.Material
	refreshedIn int // the last frame to do so
	version     int // from 1; it changes whenever the source does

	look            look
	isSelfContained bool // it has no map and no shader, which may change while it does not
	lacksSurface    bool // it has a fragment shader without surface.glsl
	fragment        *shaders.Source

	seen   scene.Material // the source, at this version
	number int            // of its row
	groups int

	block        *gl.Block
	blockVersion int
}

// A look is a hash of all that a material's row does not hold.
type look uint64

var lookSeed = maphash.MakeSeed()

// A materialRow is as vertex.glsl reads it.
type materialRow struct {
	color               [4]uint16 // linear
	metallic, roughness float32
}

type materialTable struct {
	rows    column.Column[materialRow]
	replica replica[materialRow]
	numbers tables.Pool
}

func (w *world) useMaterial(source *scene.Material) *material {
	source = materialOr(source)
	if w.materials[source] == nil {
		table := &w.materialTable
		number, isNew := table.numbers.Take()
		w.materials[source] = &material{source: source, number: number}
		if isNew {
			table.rows.Append(materialRow{})
		}
	}
	m := w.materials[source]
	m.groups++
	return m
}

func (w *world) dropMaterial(m *material) {
	m.groups--
	if m.groups == 0 {
		m.delete()
		w.materialTable.numbers.Retire(m.number)
		w.materialTable.numbers.Recycle(m.number)
		delete(w.materials, m.source)
	}
}

func (m *material) delete() {
	if m.block != nil {
		m.block.Delete()
	}
}

// refresh follows any change to a material, once in the frame with that number.
func (w *world) refresh(m *material, frame int) {
	if m.refreshedIn == frame {
		return
	}
	m.refreshedIn = frame
	if m.version == 0 || !sameBytes(m.source, &m.seen) {
		m.version++
		m.seen = *m.source
		m.look = lookOf(m.seen)
		m.isSelfContained = isSelfContained(m.source)
		*w.materialTable.rows.Edit(m.number) = rowOf(m.source)
	}

	var fragment *shaders.Source
	if m.source.Shader != nil {
		fragment = private.Of(m.source.Shader).Fragment
	}
	if fragment != m.fragment {
		m.fragment = fragment
		m.lacksSurface = fragment != nil && !slices.Contains(fragment.Files(), "takt/surface.glsl")
	}
}

// sameBytes is several times quicker than ==, which compares floats one by one.
func sameBytes(a, b *scene.Material) bool {
	return bytes.Equal(bytesOf(unsafe.Slice(a, 1)), bytesOf(unsafe.Slice(b, 1)))
}

func lookOf(m scene.Material) look {
	m.Order = 0
	if m.Shader == nil { // a game's may read these from the block
		m.Color = scene.Color{}
		m.Metallic = 0
		m.Roughness = 0
	}
	return look(maphash.Comparable(lookSeed, m))
}

func isSelfContained(m *scene.Material) bool {
	maps := m.Maps()
	return m.Shader == nil && !slices.ContainsFunc(maps[:], func(laid *scene.Map) bool { return laid.Image != nil })
}

func rowOf(m *scene.Material) materialRow {
	row := materialRow{metallic: m.Metallic, roughness: m.Roughness}
	for i, channel := range cmp.Or(m.Color, scene.White).Linear() {
		row.color[i] = uint16(channel*math.MaxUint16 + 0.5)
	}
	return row
}

// reach returns how far beyond a mesh the material may draw it.
func (m *material) reach() float32 {
	source := m.source
	if source.Reach == 0 && source.Shader != nil && private.Of(source.Shader).Vertex != nil {
		return endlessRadius
	}
	return max(source.Reach, 0)
}

// bindMaterial offers a group's values, maps and uniforms to the program in use.
func (r *Renderer) bindMaterial(v *view, g *group, p *program) {
	source := g.material.source
	g.material.bind(&r.programs.materialLayout)
	for i, laid := range source.Maps() {
		switch {
		case !p.readsMap[i]:
		case g.recipe.features&mapFeature(i) == 0: // a game's shader may read it all the same
			r.assets.bind(unitImage+i, r.assets.white(), gl.Sampling{})
		default:
			r.assets.bind(unitImage+i, g.maps[i], gl.Sampling{
				Nearest: laid.Image.Filter() == scene.Nearest,
				Mipmaps: !laid.NoMipmaps,
				WrapU:   mapWrap(laid, laid.WrapU),
				WrapV:   mapWrap(laid, laid.WrapV),
			})
		}
	}
	if p.own != nil {
		r.use(p, shading{shader: source.Shader, own: &source.Uniforms, view: v, viewport: r.surface.area})
	}
}

// mapWrap keeps the far edge of a canvas from bleeding in, where that is laid on a mesh just once.
func mapWrap(laid *scene.Map, wrap scene.Wrap) gl.Wrap {
	if wrap == scene.Repeat && !isTransformed(laid) && private.Of(laid.Image).Bitmap.Canvas != nil {
		return gl.Clamp
	}
	return wraps[wrap]
}

func (m *material) bind(layout *materialLayout) {
	if layout.size == 0 {
		return
	}
	if m.block == nil {
		m.block = gl.NewBlock(layout.size)
	}
	if m.blockVersion != m.version {
		m.blockVersion = m.version
		m.write(layout)
	}
	m.block.Bind(materialBinding)
}

func (m *material) write(layout *materialLayout) {
	source := m.source
	color := cmp.Or(source.Color, scene.White).Linear()
	m.block.SetFloats(layout.color, color[:]...)
	setVec3(m.block, layout.emissive, source.Emissive.Linear().Vec3().Mul(max(source.Glow, 0)))
	m.block.SetFloats(layout.cutoff, cmp.Or(source.Cutoff, defaultCutoff))
	m.block.SetFloats(layout.metallic, source.Metallic)
	m.block.SetFloats(layout.roughness, source.Roughness)
	m.block.SetFloats(layout.normalStrength, cmp.Or(source.NormalMap.Strength, 1))
	m.block.SetFloats(layout.occlusionStrength, cmp.Or(source.OcclusionMap.Strength, 1))
	m.block.SetFloats(layout.clearCoat, source.ClearCoat)
	m.block.SetFloats(layout.clearCoatRoughness, source.ClearCoatRoughness)
	m.block.SetFloats(layout.transmission, source.Transmission)

	for i, laid := range source.Maps() {
		if laid.Image == nil {
			continue
		}
		// With v running down, a turn that looks anticlockwise is a negative one.
		matrix := mgl32.Rotate2D(-laid.Rotation).Mul2(mgl32.Diag2(mapScale(laid)))
		m.block.SetFloats(layout.mapMatrix.At(i), matrix[:]...)
		m.block.SetFloats(layout.mapOffset.At(i), laid.Offset[:]...)
		m.block.SetFloats(layout.mapSecondUVs.At(i), oneIf(laid.SecondUVs))
	}
}

func mapScale(m *scene.Map) mgl32.Vec2 { return cmp.Or(m.Scale, mgl32.Vec2{1, 1}) }

func isTransformed(m *scene.Map) bool {
	return m.SecondUVs || m.Rotation != 0 || m.Offset != mgl32.Vec2{} || mapScale(m) != mgl32.Vec2{1, 1}
}

func oneIf(condition bool) float32 {
	if condition {
		return 1
	}
	return 0
}
