package gltf

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

// This file reads clear coat and glass, which share one map.

type clearCoat struct {
	ClearcoatFactor, ClearcoatRoughnessFactor   float32
	ClearcoatTexture, ClearcoatRoughnessTexture *textureUse
	ClearcoatNormalTexture                      *textureUse
}

type transmission struct {
	TransmissionFactor  float32
	TransmissionTexture *textureUse
}

type volume struct {
	ThicknessFactor     float32
	AttenuationDistance float32 // zero for no end
	AttenuationColor    *mgl32.Vec3
}

func (l *loader) loadCoat(m *scene.Material, source *material) error {
	coat, coatErr := extension[clearCoat](source.Extensions, clearCoatExtension)
	glass, glassErr := extension[transmission](source.Extensions, transmissionExtension)
	body, bodyErr := extension[volume](source.Extensions, volumeExtension)
	if err := cmp.Or(coatErr, glassErr, bodyErr); err != nil || m.Unlit {
		return err
	}

	if coat.ClearcoatFactor > 0 {
		m.ClearCoat = min(coat.ClearcoatFactor, 1)
		m.ClearCoatRoughness = mgl32.Clamp(coat.ClearcoatRoughnessFactor, 0, 1)
		if coat.ClearcoatNormalTexture != nil {
			l.warn("a clear coat's own normal map is left out")
		}
	}
	if glass.TransmissionFactor > 0 {
		m.Transmission = min(glass.TransmissionFactor, 1)
		l.warnOfGlass(m, &body)
		if glass.TransmissionTexture == nil { // or it would tint what is not glass
			body.tint(m)
		}
	}
	return l.loadCoatMap(m, [maxSources]coatChannel{
		red:   {factor: &m.ClearCoat, use: coat.ClearcoatTexture},
		green: {factor: &m.ClearCoatRoughness, use: coat.ClearcoatRoughnessTexture},
		blue:  {factor: &m.Transmission, use: glass.TransmissionTexture},
	})
}

func (l *loader) warnOfGlass(m *scene.Material, body *volume) {
	const frosted = 0.2 // the roughness from which a blur would be missed
	if m.Roughness > frosted {
		l.warn("rough glass does not blur what lies behind it")
	}
	if body.ThicknessFactor > 0 {
		l.warn("thick glass does not bend light, and its tint does not deepen with its thickness (" +
			volumeExtension + ")")
	}
}

// tint colours glass by Beer's law, for its stated thickness. That is a mesh's thickest, and before
// its node scales it, so the tint goes no deeper than the attenuation colour itself.
func (v *volume) tint(m *scene.Material) {
	if v.ThicknessFactor <= 0 || v.AttenuationDistance <= 0 || v.AttenuationColor == nil {
		return
	}
	depth := min(v.ThicknessFactor/v.AttenuationDistance, 1)
	color := m.Color.Linear()
	for i, share := range v.AttenuationColor {
		passed := float32(math.Pow(float64(max(share, 0)), float64(depth)))
		color[i] *= 1 - m.Transmission*(1-passed)
	}
	m.Color = scene.LinearColor(color)
}

// A coatChannel is what one channel of a coat map multiplies, and the texture that it comes from.
type coatChannel struct {
	factor *float32
	use    *textureUse
}

// storedIn has the channel of its own texture from which each of a coat map's is taken.
var storedIn = [maxSources]int{red: red, green: green, blue: red}

// loadCoatMap packs up to three textures into one. A factor whose texture cannot go in is multiplied
// by the average of that.
func (l *loader) loadCoatMap(m *scene.Material, channels [maxSources]coatChannel) error {
	var sources [maxSources]scene.Map
	useAverage := func(channel int) {
		*channels[channel].factor *= fraction(average(sources[channel].Image)[storedIn[channel]])
		sources[channel] = scene.Map{}
	}

	var leader scene.Map
	for _, channel := range [...]int{blue, red, green} { // what shows most chooses the coordinates
		if *channels[channel].factor == 0 {
			continue
		}
		source, err := l.textureMap(channels[channel].use)
		if err != nil {
			return err
		}
		sources[channel] = source
		if leader.Image == nil {
			leader = source
		}
		if !sameCoordinates(leader, source) {
			l.warn("a material's textures of clear coat and glass do not share their coordinates: " +
				"those that differ are replaced by their averages")
			useAverage(channel)
		}
	}
	if leader.Image == nil {
		return nil
	}

	roughnessFits := m.ClearCoatRoughness == 0 || sources[green] == sources[red]
	if m.Transmission == 0 && roughnessFits { // the coat's own texture has it all in place
		m.CoatMap = leader
		return nil
	}
	if baked := l.bake(sources, coatMixer{}); baked != nil {
		m.CoatMap = baked[0]
		return nil
	}
	for channel := range channels {
		useAverage(channel)
	}
	return nil
}

type coatMixer struct{}

func (coatMixer) outputs() int { return 1 }

func (coatMixer) mixRow(into *[maxOutputs][]texel, from *[maxSources][]texel) {
	packed := into[0]
	for channel, row := range from {
		for x := range row {
			packed[x][channel] = row[x][storedIn[channel]]
			packed[x][alpha] = opaque
		}
	}
}
