// Package srgb converts between 8-bit sRGB and linear light, by tables.
package srgb

import "math"

const steps = 1 << 13 // fine enough that every code survives the round trip

var (
	toLinear [256]float32
	toCode   [steps + 1]uint8
)

func init() {
	curve := func(code float64) float64 {
		if code /= 255; code > 0.04045 {
			return math.Pow((code+0.055)/1.055, 2.4)
		}
		return code / 12.92
	}
	step := 0
	for code := range toLinear {
		toLinear[code] = float32(curve(float64(code)))
		for end := min(int(curve(float64(code)+0.5)*steps), steps); step <= end; step++ {
			toCode[step] = uint8(code)
		}
	}
}

// Decode returns the light, from 0 to 1, that a code stands for.
func Decode(code uint8) float32 { return toLinear[code] }

// Encode returns the code nearest to an amount of light.
func Encode(light float32) uint8 {
	if light > 0 {
		return toCode[int(min(light, 1)*steps+0.5)]
	}
	return 0
}
