package render

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/scene"
)

var plainMaterial = scene.Material{Roughness: 0.6}

func materialOr(m *scene.Material) *scene.Material { return cmp.Or(m, &plainMaterial) }

// mapEncodings is in the order of scene.Material.Maps.
var mapEncodings = [...]encoding{colorData, plainData, plainData, plainData, colorData}

// surfaceFeatures returns what a part's shader needs, in a scene that has the given lighting.
func surfaceFeatures(part *scene.Part, lighting features) features {
	g, m := part.Mesh.Geometry(), materialOr(part.Material)
	f := colors.when(len(g.Colors) > 0) | skin.when(part.Skinned) | cutout.when(m.Alpha == scene.Cutout) | blend.when(m.Alpha == scene.Blend)
	maps := m.Maps()
	used := maps[:]
	if m.Unlit || len(g.Normals) == 0 && g.Primitive != scene.Triangles {
		f, used = f|unlit|normals.when(len(g.Normals) > 0 && m.Shader != nil), used[:1]
	} else {
		f |= lighting | normals.when(len(g.Normals) > 0) |
			matte.when(m.Roughness >= 1 && m.Metallic == 0 && m.RoughnessMap.Image == nil && m.Shader == nil)
	}
	for i, laid := range used {
		if laid.Image != nil {
			moved := laid.SecondUVs || laid.Rotation != 0 || laid.Offset != mgl32.Vec2{} || mapScale(laid) != mgl32.Vec2{1, 1}
			f |= colorMap<<i | mapTransforms.when(moved)
		}
	}
	return f
}

func mapScale(m *scene.Map) mgl32.Vec2 { return cmp.Or(m.Scale, mgl32.Vec2{1, 1}) }

// casterFeatures returns what is left of f in the shadow pass.
func casterFeatures(f features) features {
	return shadowPass | f&skin | (f & (cutout | colors | colorMap | mapTransforms)).when(f&cutout != 0)
}

// casterShader returns the material's shader if that moves vertices, and so shadows.
func casterShader(m *scene.Material) *scene.Shader {
	if m.Shader != nil {
		if vertex, _, _ := m.Shader.Sources(); vertex != nil {
			return m.Shader
		}
	}
	return nil
}

// materialValues fills values as world.glsl lays them out, and returns as many as f needs.
func materialValues(values *[13]mgl32.Vec4, m *scene.Material, f features) []mgl32.Vec4 {
	values[0] = cmp.Or(m.Color, scene.White).Linear()
	values[1] = m.Emissive.Linear().Vec3().Mul(cmp.Or(m.Glow, 1)).Vec4(cmp.Or(m.Cutoff, 0.5))
	values[2] = mgl32.Vec4{m.Metallic, m.Roughness, cmp.Or(m.NormalMap.Strength, 1), cmp.Or(m.OcclusionMap.Strength, 1)}
	if f&mapTransforms == 0 {
		return values[:3]
	}
	for i, laid := range m.Maps() {
		s, c := math.Sincos(float64(laid.Rotation))
		sin, cos, scale := float32(s), float32(c), mapScale(laid)
		values[3+2*i] = mgl32.Vec4{cos * scale[0], -sin * scale[0], sin * scale[1], cos * scale[1]}
		values[4+2*i] = laid.Offset.Vec4(oneIf(laid.SecondUVs), 0)
	}
	return values[:]
}

var wraps = [...]gl.Wrap{scene.Repeat: gl.Repeat, scene.Clamp: gl.Clamp, scene.Mirror: gl.Mirror}

func (r *Renderer) bindMap(unit int, t *texture, m *scene.Map) {
	t.Bind(unit)
	r.assets.sampler(gl.Sampling{
		Nearest: m.Image.Filter() == scene.Nearest, Mipmaps: !m.NoMipmaps, WrapU: wraps[m.WrapU], WrapV: wraps[m.WrapV],
	}).Bind(unit)
}

// preload queues all that a model needs.
func (r *Renderer) preload(s *scene.Scene, model *scene.Model) error {
	lighting := r.lighting(s)
	for _, node := range model.Nodes {
		for _, surface := range node.Surfaces {
			part := scene.Part{Mesh: surface.Mesh, Material: surface.Material, Skinned: node.Skin != nil && surface.Mesh.JointCount() > 0}
			m, f := materialOr(part.Material), surfaceFeatures(&part, lighting)
			r.assets.stream(&r.assets.mesh(part.Mesh).upload)
			err := r.compileAhead(meshStages, f, m.Shader)
			if lighting&shadows != 0 && err == nil {
				err = r.compileAhead(shadowStages, casterFeatures(f), casterShader(m))
			}
			if err = cmp.Or(err, r.preloadMaps(m, f)); err != nil {
				return err
			}
		}
	}
	return nil
}

// compileAhead uses the background during play. A user's shader is compiled at once, so that any
// mistake in it is reported.
func (r *Renderer) compileAhead(st *stages, f features, shader *scene.Shader) (err error) {
	if shader != nil || r.frame.Complete || !r.programs.hasBackground() {
		_, err = r.programs.get(st, f, shader)
	} else {
		r.programs.start(st, f)
	}
	return err
}

func (r *Renderer) preloadMaps(m *scene.Material, f features) error {
	for i, laid := range m.Maps() {
		if f&(colorMap<<i) != 0 && laid.Image != nil {
			t, err := r.assets.texture(laid.Image, mapEncodings[i])
			if err != nil {
				return err
			}
			r.assets.stream(&t.upload)
		}
	}
	return nil
}
