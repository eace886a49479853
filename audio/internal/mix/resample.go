package mix

import (
	"math"
	"sync"
)

// Positions between frames are in fixed point, where steps add up exactly.
const (
	fractionBits = 32
	one          = 1 << fractionBits
	fractionMask = one - 1
)

func toFixed(frames float64) uint64 { return uint64(math.Round(frames * one)) }

// A kernel finds a sound's value between its samples, as a weighted sum of those around: a windowed sinc.
// The weights are worked out beforehand, for so many places, or phases, between two samples.
type kernel struct {
	taps      int // the weights of one phase: a multiple of group, or half of one
	phaseBits int // there are two to the power of this
	weights   []float32
}

const (
	group    = 8 // taps that are summed in one go
	fineTaps = 32
	maxTaps  = fineTaps * widest
)

// A quality picks a kind of kernel.
type quality int

const (
	rough quality = iota // for effects in a crowd, which hides its noise
	quick                // for effects
	fine                 // for streams, and for the whole mix
	qualities
)

// A design describes a kernel. More taper of its Kaiser window leaves less noise, and dulls the highest tones more.
type design struct {
	taps, phaseBits int
	taper           float64
}

var designs = [qualities]design{
	rough: {taps: group / 2, phaseBits: 8, taper: 4},
	quick: {taps: group, phaseBits: 8, taper: 6},
	fine:  {taps: fineTaps, phaseBits: 10, taper: 9},
}

// A sound that is played faster has tones too high for the card, which would fold down into ones that are heard.
// A kernel that is stretched filters those out.
const widest = 4

var stretches = [...]float64{1, 1.25, 1.5, 2, 3, widest}

var kernels = sync.OnceValue(func() *[qualities][len(stretches)]*kernel {
	var all [qualities][len(stretches)]*kernel
	for q, d := range designs {
		for i, stretch := range stretches {
			all[q][i] = newKernel(d, stretch)
		}
	}
	return &all
})

func kernelFor(step float64, q quality) *kernel {
	const harmless = 28.0 / 24 // up to this step, what folds down stays above 20 kHz
	for i, stretch := range stretches {
		if step <= stretch*harmless {
			return kernels()[q][i]
		}
	}
	return kernels()[q][len(stretches)-1]
}

func newKernel(d design, stretch float64) *kernel {
	phases := 1 << d.phaseBits
	k := &kernel{taps: max(int(float64(d.taps)*stretch)/group*group, d.taps), phaseBits: d.phaseBits}
	k.weights = make([]float32, 0, phases*k.taps)
	row := make([]float64, k.taps)
	for phase := range phases {
		sum := 0.0
		for tap := range row {
			distance := float64(tap-k.before()) - float64(phase)/float64(phases)
			share := distance / float64(k.taps/2) // of the way to the window's edge
			row[tap] = sinc(distance/stretch) * bessel(d.taper*math.Sqrt(1-share*share))
			sum += row[tap]
		}
		for _, weight := range row {
			k.weights = append(k.weights, float32(weight/sum))
		}
	}
	return k
}

func sinc(x float64) float64 {
	if x == 0 {
		return 1
	}
	return math.Sin(math.Pi*x) / (math.Pi * x)
}

// bessel is the modified Bessel function of order zero, by its power series.
func bessel(x float64) float64 {
	sum, term := 1.0, 1.0
	for k := 1.0; term > 1e-7*sum; k++ {
		term *= x * x / (4 * k * k)
		sum += term
	}
	return sum
}

// before returns how many of the taps lie before the frame that a position is in.
func (k *kernel) before() int { return k.taps/2 - 1 }

// span returns how many samples it takes to make n.
func (k *kernel) span(fraction, step uint64, n int) int {
	return int((fraction+uint64(n-1)*step)>>fractionBits) + k.taps
}

// resample returns a sound's values at even steps, as many as fit into spare. The first is at that fraction of the
// frame in[k.before()].
func (k *kernel) resample(spare, in []float32, fraction, step uint64) []float32 {
	if step == one && fraction == 0 {
		return in[k.before():][:len(spare)]
	}
	if k.taps < group {
		k.setHalfGroup(spare, in, fraction, step)
		return spare
	}
	clear(spare)
	for first := 0; first < k.taps; first += group {
		k.addGroup(spare, in[first:], k.weights[first:], fraction, step)
	}
	return spare
}

// locate returns the frame that a position is in, and where the weights for its phase start.
func (k *kernel) locate(position uint64) (frame, row uint64) {
	phase := (position & fractionMask) << (k.phaseBits & 63) >> fractionBits
	return position >> fractionBits, phase * uint64(k.taps)
}

// addGroup is where a mixer spends its time. It adds one group of taps to each sample of out.
func (k *kernel) addGroup(out, in, weights []float32, position, step uint64) {
	for i := range out {
		frame, row := k.locate(position)
		s := (*[group]float32)(in[frame : frame+group])
		w := (*[group]float32)(weights[row : row+group])
		out[i] += (s[0]*w[0] + s[1]*w[1]) + (s[2]*w[2] + s[3]*w[3]) + (s[4]*w[4] + s[5]*w[5]) + (s[6]*w[6] + s[7]*w[7])
		position += step
	}
}

func (k *kernel) setHalfGroup(out, in []float32, position, step uint64) {
	for i := range out {
		frame, row := k.locate(position)
		s := (*[group / 2]float32)(in[frame : frame+group/2])
		w := (*[group / 2]float32)(k.weights[row : row+group/2])
		out[i] = (s[0]*w[0] + s[1]*w[1]) + (s[2]*w[2] + s[3]*w[3])
		position += step
	}
}
