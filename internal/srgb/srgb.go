// Package srgb converts between 8-bit sRGB and linear light, by tables.
package srgb

import "math"

const steps = 1 << 13 // fine enough that every code survives the round trip

var (
	toLinear [256]float32
	toCode   [steps + 1]uint8
)

// curve returns the light for a code, which need not be whole. The numbers are the sRGB standard's.
func curve(code float64) float64 {
	value := code / 255
	if value > 0.04045 {
		return math.Pow((value+0.055)/1.055, 2.4)
	}
	return value / 12.92
}

func init() {
	step := 0
	for code := range toLinear {
		toLinear[code] = float32(curve(float64(code)))
		halfWayToNext := curve(float64(code) + 0.5)
		lastStep := min(int(halfWayToNext*steps), steps)
		for ; step <= lastStep; step++ {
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
