package srgb

// This file takes means of four codes, as light. It does so in whole numbers, which is quick enough for
// the mipmaps of a picture that changes in every frame.

const fineBits = 6 // below a step of toCode

// toSteps is toLinear in those steps.
var toSteps = func() (table [256]uint32) {
	for code := range table {
		table[code] = uint32(curve(float64(code))*(steps<<fineBits) + 0.5)
	}
	return table
}()

// Mean returns the code of the mean light of four.
func Mean(a, b, c, d uint8) uint8 {
	const shift = fineBits + 2
	return toCode[(toSteps[a]+toSteps[b]+toSteps[c]+toSteps[d]+1<<shift/2)>>shift]
}

// Weights are the shares that four codes have in a mean.
type Weights struct{ a, b, c, d uint64 }

const weightBits = 22

// Weigh returns shares in those proportions, which must not all be zero.
func Weigh(a, b, c, d uint8) Weights {
	each := uint64(1 << weightBits / (uint32(a) + uint32(b) + uint32(c) + uint32(d)))
	return Weights{a: each * uint64(a), b: each * uint64(b), c: each * uint64(c), d: each * uint64(d)}
}

// Mean returns the code of the weighted mean light of four.
func (w Weights) Mean(a, b, c, d uint8) uint8 {
	const shift = fineBits + weightBits
	sum := w.a*uint64(toSteps[a]) + w.b*uint64(toSteps[b]) + w.c*uint64(toSteps[c]) + w.d*uint64(toSteps[d])
	return toCode[(sum+1<<shift/2)>>shift]
}
