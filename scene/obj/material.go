package obj

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

// fullShine is the Ks of paint or plastic. Below it, a material fades into full roughness, which has no shine.
const fullShine = 0.1

// convert makes a metallic-roughness material. OBJ does not say which side of a face is seen, so both are.
func (l *library) convert(d *definition) *scene.Material {
	m := &scene.Material{
		Color:              toColor(d.diffuse),
		Roughness:          d.phongRoughness(),
		ClearCoat:          min(d.clearCoat, 1),
		ClearCoatRoughness: min(d.clearCoatRoughness, 1),
		DoubleSided:        true,
	}
	m.ColorMap = l.textureMap(d, diffuseTexture)
	if m.ColorMap.Image != nil && d.diffuse == (mgl32.Vec3{}) { // Maya's way to say that the texture is all
		m.Color = scene.White
	}
	if d.isMirror() {
		m.Color = toColor(d.specular)
		m.Metallic = 1
	}
	l.setFinish(m, d)
	l.setOpacity(m, d)
	l.setEmission(m, d)
	l.setNormalMap(m, d)
	return m
}

// phongRoughness returns the roughness whose highlight is as wide as that of a Blinn-Phong exponent.
func (d *definition) phongRoughness() float32 {
	if d.illumination < withHighlights {
		return 1
	}
	slope := math.Sqrt(2 / (float64(d.shininess) + 2))
	roughness := float32(math.Sqrt(slope))
	shine := mgl32.Clamp(brightest(d.specular)/fullShine, 0, 1)
	return 1 - float32((1-roughness)*shine)
}

// isMirror reports whether it is metal as older files have it: all reflection, and no colour of its own.
func (d *definition) isMirror() bool {
	const dark, bright = 0.1, 0.5
	isDark := d.textures[diffuseTexture] == nil && brightest(d.diffuse) < dark
	isSolid := d.transparency == 0 && (d.opacity == none || d.opacity >= 1)
	reflects := d.illumination >= withReflections && brightest(d.specular) > bright
	return d.metallic == none && reflects && isDark && isSolid
}

// setFinish follows the PBR extension, where a texture takes the place of its number.
func (l *library) setFinish(m *scene.Material, d *definition) {
	if d.roughness != none {
		m.Roughness = min(d.roughness, 1)
	}
	if d.metallic != none {
		m.Metallic = min(d.metallic, 1)
	}
	roughness := l.textureMap(d, roughnessTexture)
	metallic := l.textureMap(d, metallicTexture)
	m.RoughnessMap = l.bake(packFinish,
		source{Map: roughness, channel: d.textures[roughnessTexture].channelOr(green)},
		source{Map: metallic, channel: d.textures[metallicTexture].channelOr(blue)})
	if m.RoughnessMap.Image != nil && roughness.Image != nil {
		m.Roughness = 1
	}
	if m.RoughnessMap.Image != nil && metallic.Image != nil {
		m.Metallic = 1
	}
}

func (l *library) setOpacity(m *scene.Material, d *definition) {
	opacity := d.opacity
	switch {
	case opacity != none:
	case d.transparency == 1: // older programs have Tr the other way round
		l.warnings.add("a Tr of 1 would hide a material, and is taken to mean opaque")
		opacity = 1
	default:
		opacity = 1 - d.transparency
	}

	if mask := l.textureMap(d, opacityTexture); mask.Image != nil {
		m.ColorMap = l.withMask(m.ColorMap, mask, d.textures[opacityTexture])
		m.Alpha = l.coverOf(m.ColorMap.Image).alphaMode()
	}
	if opacity < 1 {
		m.Color = m.Color.WithAlpha(opacity)
		m.Alpha = scene.Blend
	}
}

// withMask returns a colour map whose alpha is the mask's: its own alpha if it has any, or else its grey.
func (l *library) withMask(colors, mask scene.Map, options *texture) scene.Map {
	usual := luminance
	if mask.Image == colors.Image || l.coverOf(mask.Image) != solid {
		usual = alpha
	}
	channel := options.channelOr(usual)
	if mask == colors && channel == alpha {
		return colors
	}
	return cmp.Or(l.bake(packAlpha, source{Map: colors}, source{Map: mask, channel: channel}), colors)
}

func (l *library) setEmission(m *scene.Material, d *definition) {
	emissive := d.emissive
	m.EmissiveMap = l.textureMap(d, emissiveTexture)
	if m.EmissiveMap.Image != nil && emissive == (mgl32.Vec3{}) {
		emissive = mgl32.Vec3{1, 1, 1}
	}
	if brightest(emissive) > 0 {
		m.Glow = max(brightest(emissive), 1)
		m.Emissive = toColor(emissive.Mul(1 / m.Glow))
	}
}

// setNormalMap looks at a bump map to tell what it is: Blender writes normal maps under that name.
func (l *library) setNormalMap(m *scene.Material, d *definition) {
	m.NormalMap = l.textureMap(d, normalTexture)
	if m.NormalMap.Image != nil {
		return
	}
	m.NormalMap = l.textureMap(d, bumpTexture)
	if m.NormalMap.Image != nil && !looksLikeNormals(m.NormalMap.Image) {
		heights := source{Map: m.NormalMap, channel: d.textures[bumpTexture].channelOr(luminance)}
		m.NormalMap = l.bake(heightsToNormals, heights, source{})
	}
}
