package gltf

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

// tiny stands for a zero that a scene.Material would take as "not set".
const tiny = 1e-12

const defaultCutoff = 0.5

var white = mgl32.Vec4{1, 1, 1, 1}

var alphaModes = map[string]scene.AlphaMode{
	"":       scene.Opaque,
	"OPAQUE": scene.Opaque,
	"MASK":   scene.Cutout,
	"BLEND":  scene.Blend,
}

// material returns the one at that index, or for nil glTF's default.
func (l *loader) material(index *number) (*scene.Material, error) {
	if index != nil {
		return load(l.materials, l.Materials, "material", *index, l.convertMaterial)
	}
	if l.materials[none] == nil {
		l.materials[none] = &scene.Material{Metallic: 1, Roughness: 1}
	}
	return l.materials[none], nil
}

func (l *loader) convertMaterial(source *material) (*scene.Material, error) {
	mode, known := alphaModes[source.AlphaMode]
	if !known {
		l.warn(fmt.Sprintf("the alpha mode %.60q is unknown, and is drawn as opaque", source.AlphaMode))
	}
	cutoff := valueOr(source.AlphaCutoff, defaultCutoff)
	m := &scene.Material{
		Alpha:       mode,
		Cutoff:      cmp.Or(cutoff, -tiny),
		Unlit:       source.Extensions.has(unlitExtension),
		DoubleSided: source.DoubleSided,
	}

	steps := [...]func(*scene.Material, *material) error{l.loadBase, l.loadRelief, l.loadEmission, l.loadCoat}
	for _, step := range steps {
		if err := step(m, source); err != nil {
			return nil, err
		}
	}
	return m, l.warnOfLooks(source)
}

// loadBase sets a material's colour, metal and roughness.
func (l *loader) loadBase(m *scene.Material, source *material) (err error) {
	if source.Extensions.has(specularGlossinessExtension) {
		return l.loadSpecularGlossiness(m, source)
	}
	pbr := &source.PbrMetallicRoughness
	m.Color = scene.LinearColor(valueOr(pbr.BaseColorFactor, white))
	m.Metallic = valueOr(pbr.MetallicFactor, 1)
	m.Roughness = valueOr(pbr.RoughnessFactor, 1)
	m.ColorMap, err = l.textureMap(pbr.BaseColorTexture)
	if err != nil {
		return err
	}
	m.RoughnessMap, err = l.textureMap(pbr.MetallicRoughnessTexture)
	return err
}

// loadRelief sets a material's normal and occlusion maps.
func (l *loader) loadRelief(m *scene.Material, source *material) (err error) {
	m.NormalMap, err = l.textureMap(source.NormalTexture)
	if err != nil {
		return err
	}
	m.OcclusionMap, err = l.textureMap(source.OcclusionTexture)
	return err
}

func (l *loader) loadEmission(m *scene.Material, source *material) error {
	glow, err := extension[struct{ EmissiveStrength *float32 }](source.Extensions, emissiveStrengthExtension)
	if err != nil {
		return err
	}
	color, excess := splitLight(source.EmissiveFactor)
	m.Emissive = color
	m.Glow = excess * valueOr(glow.EmissiveStrength, 1)
	m.EmissiveMap, err = l.textureMap(source.EmissiveTexture)
	return err
}

// splitLight returns a colour and what to multiply it by, since some exporters write light above 1.
func splitLight(light mgl32.Vec3) (color scene.Color, excess float32) {
	excess = max(light[0], light[1], light[2], 1)
	return scene.LinearColor(light.Mul(1 / excess).Vec4(1)), excess
}
