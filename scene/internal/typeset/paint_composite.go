package typeset

import (
	"math"

	"github.com/go-text/typesetting/font/opentype/tables"
)

// composite mixes two colours, as the W3C's "Compositing and Blending" defines it. The four modes that work on
// hue, saturation and luminosity lay the source over the backdrop.
func composite(mode tables.CompositeMode, source, backdrop rgba) rgba {
	over, under := source[3], backdrop[3]
	mix := func(ofSource, ofBackdrop float64) rgba {
		return source.times(ofSource).plus(backdrop.times(ofBackdrop))
	}
	switch mode {
	case tables.CompositeClear:
		return rgba{}
	case tables.CompositeSrc:
		return source
	case tables.CompositeDest:
		return backdrop
	case tables.CompositeDestOver:
		return mix(1-under, 1)
	case tables.CompositeSrcIn:
		return mix(under, 0)
	case tables.CompositeDestIn:
		return mix(0, over)
	case tables.CompositeSrcOut:
		return mix(1-under, 0)
	case tables.CompositeDestOut:
		return mix(0, 1-over)
	case tables.CompositeSrcAtop:
		return mix(under, 1-over)
	case tables.CompositeDestAtop:
		return mix(1-under, over)
	case tables.CompositeXor:
		return mix(1-under, 1-over)
	case tables.CompositePlus:
		return mix(1, 1)
	}

	apart := mix(1-under, 1-over)
	if over*under == 0 {
		return apart
	}
	blended := rgba{3: 1}
	for i := range 3 {
		blended[i] = blend(mode, source[i]/over, backdrop[i]/under)
	}
	return apart.plus(blended.times(over * under))
}

// blend returns one channel where both colours are solid.
func blend(mode tables.CompositeMode, source, backdrop float64) float64 {
	const tiny = 1e-9
	switch mode {
	case tables.CompositeMultiply:
		return source * backdrop
	case tables.CompositeScreen:
		return source + backdrop - source*backdrop
	case tables.CompositeOverlay:
		return hardLight(backdrop, source)
	case tables.CompositeHardLight:
		return hardLight(source, backdrop)
	case tables.CompositeSoftLight:
		return softLight(source, backdrop)
	case tables.CompositeDarken:
		return min(source, backdrop)
	case tables.CompositeLighten:
		return max(source, backdrop)
	case tables.CompositeColorDodge:
		return min(backdrop/max(1-source, tiny), 1)
	case tables.CompositeColorBurn:
		return 1 - min((1-backdrop)/max(source, tiny), 1)
	case tables.CompositeDifference:
		return math.Abs(source - backdrop)
	case tables.CompositeExclusion:
		return source + backdrop - 2*source*backdrop
	}
	return source
}

func hardLight(light, surface float64) float64 {
	if light <= 0.5 {
		return 2 * light * surface
	}
	return 1 - 2*(1-light)*(1-surface)
}

func softLight(light, surface float64) float64 {
	if light <= 0.5 {
		return surface - (1-2*light)*surface*(1-surface)
	}
	brightest := math.Sqrt(surface)
	if surface <= 0.25 {
		brightest = ((16*surface-12)*surface + 4) * surface
	}
	return surface + (2*light-1)*(brightest-surface)
}
