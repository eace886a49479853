package gltf

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/srgb"
	"github.com/takt-engine/takt/scene"
)

// This file converts KHR_materials_pbrSpecularGlossiness to the metallic-roughness model.

type specularGlossiness struct {
	DiffuseFactor                             *mgl32.Vec4
	SpecularFactor                            *mgl32.Vec3
	GlossinessFactor                          *float32
	DiffuseTexture, SpecularGlossinessTexture *textureUse
}

const (
	dielectric = 0.04 // the share of light that all but metal mirrors, seen head on
	dullest    = 0.01 // a specular below this fades into full roughness, which has no shine
)

func (l *loader) loadSpecularGlossiness(m *scene.Material, source *material) error {
	given, err := extension[specularGlossiness](source.Extensions, specularGlossinessExtension)
	if err != nil {
		return err
	}
	diffuseMap, diffuseErr := l.textureMap(given.DiffuseTexture)
	specularMap, specularErr := l.textureMap(given.SpecularGlossinessTexture)
	if err := cmp.Or(diffuseErr, specularErr); err != nil {
		return err
	}
	diffuse := valueOr(given.DiffuseFactor, white)
	factors := glossy{
		diffuse:    clamped(diffuse.Vec3()),
		specular:   clamped(valueOr(given.SpecularFactor, white.Vec3())),
		glossiness: mgl32.Clamp(valueOr(given.GlossinessFactor, 1), 0, 1),
	}
	if m.Unlit {
		factors.specular = mgl32.Vec3{}
		specularMap = scene.Map{}
	}
	if !sameCoordinates(diffuseMap, specularMap) {
		l.warn("a specular texture does not share the diffuse one's coordinates, and is replaced by its average")
		factors = factors.times(whiteTexel, average(specularMap.Image))
		specularMap = scene.Map{}
	}

	// With no more shine than a dielectric's, the diffuse texture is the colour as it stands.
	mayBeMetal := brightest(factors.specular) > dielectric
	if specularMap.Image != nil || diffuseMap.Image != nil && mayBeMetal {
		if baked := l.bake([maxSources]scene.Map{diffuseMap, specularMap}, factors); baked != nil {
			m.Color = scene.White.WithAlpha(diffuse.W())
			m.Metallic = 1
			m.Roughness = 1
			m.ColorMap = baked[0]
			m.RoughnessMap = baked[1]
			return nil
		}
		factors = factors.times(whiteTexel, average(specularMap.Image))
	}

	color, metallic, roughness := factors.convert()
	m.Color = scene.LinearColor(color.Vec4(diffuse.W()))
	m.Metallic = metallic
	m.Roughness = roughness
	m.ColorMap = diffuseMap
	return nil
}

func clamped(light mgl32.Vec3) mgl32.Vec3 {
	for i := range light {
		light[i] = mgl32.Clamp(light[i], 0, 1)
	}
	return light
}

// A glossy is a surface in the specular-glossiness model, in linear light from 0 to 1.
type glossy struct {
	diffuse, specular mgl32.Vec3
	glossiness        float32
}

// times multiplies factors by a texel of each of the two textures.
func (g glossy) times(diffuse, specular texel) glossy {
	for i := range g.diffuse {
		g.diffuse[i] *= srgb.Decode(diffuse[i])
		g.specular[i] *= srgb.Decode(specular[i])
	}
	g.glossiness *= fraction(specular[alpha])
	return g
}

// convert returns the metallic-roughness surface that scatters and mirrors as much light. For that:
//
//	diffuse × (1 - brightest specular) = color × (1 - metallic) × (1 - dielectric)
//	specular                           = color × metallic + dielectric × (1 - metallic)
func (g glossy) convert() (color mgl32.Vec3, metallic, roughness float32) {
	shine := brightest(g.specular)
	roughness = 1 - g.glossiness*min(shine/dullest, 1)
	if shine <= dielectric {
		return g.diffuse, 0, roughness
	}

	// Taking the colour out of the two leaves a quadratic in metallic, for the brightest channel.
	scattered := g.diffuse.Mul((1 - shine) / (1 - dielectric))
	b := brightest(scattered) + shine - 2*dielectric
	c := dielectric - shine
	root := float32(math.Sqrt(float64(b*b - 4*dielectric*c)))
	metallic = min((root-b)/(2*dielectric), 1)

	for i := range color {
		mirrored := max(g.specular[i]-dielectric*(1-metallic), 0)
		color[i] = scattered[i] + mirrored
	}
	return color, metallic, roughness
}

func (glossy) outputs() int { return 2 }

// mix returns a texel of a colour map and one of a roughness map.
func (g glossy) mix(sources [maxSources]texel) [2]texel {
	diffuse, specular := sources[0], sources[1]
	color, metallic, roughness := g.times(diffuse, specular).convert()
	return [2]texel{
		{srgb.Encode(color[0]), srgb.Encode(color[1]), srgb.Encode(color[2]), diffuse[alpha]},
		{red: 255, green: code(roughness), blue: code(metallic), alpha: 255},
	}
}
