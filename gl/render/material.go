package render

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/scene"
)

const (
	mapCount      = 6
	defaultCutoff = 0.5
)

var plainMaterial = scene.Material{Roughness: 0.6}

func materialOr(m *scene.Material) *scene.Material { return cmp.Or(m, &plainMaterial) }

var wraps = [...]gl.Wrap{scene.Repeat: gl.Repeat, scene.Clamp: gl.Clamp, scene.Mirror: gl.Mirror}

// materialLayout is where world.glsl has put the fields of its block TaktMaterial.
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

// A material is a scene.Material on the GPU, for as long as a group has it.
type material struct {
	source  *scene.Material
	groups  int
	block   *gl.Block
	written scene.Material // what the block holds
}

func (w *world) useMaterial(source *scene.Material) *material {
	source = materialOr(source)
	if w.materials[source] == nil {
		w.materials[source] = &material{source: source}
	}
	m := w.materials[source]
	m.groups++
	return m
}

func (w *world) dropMaterial(m *material) {
	m.groups--
	if m.groups == 0 {
		m.delete()
		delete(w.materials, m.source)
	}
}

func (m *material) delete() {
	if m.block != nil {
		m.block.Delete()
	}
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
	isNew := m.block == nil
	if isNew {
		m.block = gl.NewBlock(layout.size)
	}
	if isNew || *m.source != m.written {
		m.written = *m.source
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
