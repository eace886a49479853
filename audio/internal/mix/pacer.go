package mix

// A pacer plays the timeline a little faster or slower than it is. A card's clock never quite agrees with the
// game's, and this takes up the difference without moving one sound against another.
type pacer struct {
	kernel   *kernel
	mixed    [2][2*Block + fineTaps]float32
	filled   int
	fraction uint64
	step     uint64
	block    Stereo
}

func newPacer() pacer {
	k := kernelFor(1, fine)
	return pacer{kernel: k, filled: k.before()} // silence before the timeline's start
}

// room returns where to mix as much more of the timeline as the next block takes.
func (p *pacer) room(pace float64) (left, right []float32) {
	p.step = toFixed(pace)
	from := p.filled
	p.filled = p.kernel.span(p.fraction, p.step, Block)
	return p.mixed[0][from:p.filled], p.mixed[1][from:p.filled]
}

// take returns the block, once that room has been filled.
func (p *pacer) take() *Stereo {
	moved := p.fraction + Block*p.step
	used := int(moved >> fractionBits)
	for side := range p.mixed {
		mixed := p.mixed[side][:p.filled]
		out := p.block[side][:]
		copy(out, p.kernel.resample(out, mixed, p.fraction, p.step))
		copy(mixed, mixed[used:])
	}
	p.filled -= used
	p.fraction = moved & fractionMask
	return &p.block
}
