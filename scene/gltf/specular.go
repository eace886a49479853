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
		factors.specular = rgb{}
		specularMap = scene.Map{}
	}
	if !sameCoordinates(diffuseMap, specularMap) {
		l.warn("a specular texture does not share the diffuse one's coordinates, and is replaced by its average")
		factors.useAverage(specularMap)
		specularMap = scene.Map{}
	}

	// With no more shine than a dielectric's, the diffuse texture is the colour as it stands.
	mayBeMetal := factors.specular.brightest() > dielectric
	if specularMap.Image != nil || diffuseMap.Image != nil && mayBeMetal {
		if baked := l.bake([maxSources]scene.Map{diffuseMap, specularMap}, factors); baked != nil {
			m.Color = scene.White.WithAlpha(diffuse.W())
			m.Metallic = 1
			m.Roughness = 1
			m.ColorMap = baked[0]
			m.RoughnessMap = baked[1]
			return nil
		}
		factors.useAverage(specularMap)
	}

	color, metallic, roughness := toMetallic(factors.diffuse, factors.specular, factors.glossiness)
	m.Color = scene.LinearColor(mgl32.Vec4{color.r, color.g, color.b, diffuse.W()})
	m.Metallic = metallic
	m.Roughness = roughness
	m.ColorMap = diffuseMap
	return nil
}

// An rgb is linear light. It is a struct and not a vector, since Go keeps those in registers.
type rgb struct{ r, g, b float32 }

func clamped(light mgl32.Vec3) rgb {
	return rgb{r: mgl32.Clamp(light[0], 0, 1), g: mgl32.Clamp(light[1], 0, 1), b: mgl32.Clamp(light[2], 0, 1)}
}

func (c rgb) brightest() float32 { return max(c.r, c.g, c.b) }

// times multiplies by the colour of a texel.
func (c rgb) times(t *texel) rgb {
	return rgb{r: c.r * srgb.Decode(t[red]), g: c.g * srgb.Decode(t[green]), b: c.b * srgb.Decode(t[blue])}
}

// A glossy is a surface in the specular-glossiness model, with all values from 0 to 1.
type glossy struct {
	diffuse, specular rgb
	glossiness        float32
}

// useAverage multiplies the specular and the glossiness by the average of their texture.
func (g *glossy) useAverage(specularMap scene.Map) {
	mean := average(specularMap.Image)
	g.specular = g.specular.times(&mean)
	g.glossiness *= fraction(mean[alpha])
}

// toMetallic returns the metallic-roughness surface that scatters and mirrors as much light. For that:
//   - diffuse × (1 - brightest specular) must equal color × (1 - metallic) × (1 - dielectric), and
//   - specular must equal color × metallic + dielectric × (1 - metallic).
func toMetallic(diffuse, specular rgb, glossiness float32) (color rgb, metallic, roughness float32) {
	shine := specular.brightest()
	roughness = 1 - glossiness*min(shine/dullest, 1)
	if shine <= dielectric {
		return diffuse, 0, roughness
	}

	// Taking the colour out of the two leaves a quadratic in metallic, for the brightest channel.
	scattered := (1 - shine) / (1 - dielectric)
	b := diffuse.brightest()*scattered + shine - 2*dielectric
	c := dielectric - shine
	root := float32(math.Sqrt(float64(b*b - 4*dielectric*c)))
	metallic = min((root-b)/(2*dielectric), 1)

	colourless := dielectric * (1 - metallic) // what of the specular is not the metal's
	color = rgb{
		r: diffuse.r*scattered + max(specular.r-colourless, 0),
		g: diffuse.g*scattered + max(specular.g-colourless, 0),
		b: diffuse.b*scattered + max(specular.b-colourless, 0),
	}
	return color, metallic, roughness
}

func (glossy) outputs() int { return 2 }

// mixRow turns the diffuse and the specular texture into a colour and a roughness map.
func (g glossy) mixRow(into *[maxOutputs][]texel, from *[maxSources][]texel) {
	colors, surfaces := into[0], into[1]
	for x := range colors {
		diffuse, specular := &from[0][x], &from[1][x]
		glossiness := g.glossiness * fraction(specular[alpha])
		color, metallic, roughness := toMetallic(g.diffuse.times(diffuse), g.specular.times(specular), glossiness)
		colors[x] = texel{srgb.Encode(color.r), srgb.Encode(color.g), srgb.Encode(color.b), diffuse[alpha]}
		surfaces[x] = texel{green: code(roughness), blue: code(metallic), alpha: opaque}
	}
}
