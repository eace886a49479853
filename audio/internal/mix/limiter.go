package mix

const (
	// The gain stays down for longer than a wave of the lowest tone, or it would follow the wave and distort it.
	holdBlocks = Rate / 20 / Block
	// It then makes up this share of the way back in each block, and so most of it in a fifth of a second.
	recovery = 5.0 * Block / Rate
)

// A limiter turns a mix down just before it would pass full scale. It leaves a quieter one as it is.
// To see a peak coming, it holds one block back.
type limiter struct {
	held, out Stereo
	heldPeak  float32
	gain      float32
	holds     int // blocks until the gain may rise
}

// limit takes a block, and returns the one before it.
func (l *limiter) limit(next *Stereo) *Stereo {
	peak := next.peak()
	gain := l.nextGain(1 / max(peak, l.heldPeak, 1))
	l.out = Stereo{}
	for side := range l.out {
		addScaled(l.out[side][:], l.held[side][:], l.gain, gain)
	}
	l.held = *next
	l.heldPeak = peak
	l.gain = gain
	return &l.out
}

// nextGain is given the most that the gain may be.
func (l *limiter) nextGain(most float32) float32 {
	const near = 1.02     // a peak that comes as near as this keeps the gain down
	const settled = 0.001 // and this near to one, it is back
	if most < 1 && most <= l.gain*near {
		l.holds = holdBlocks
	}
	gain := l.gain
	switch {
	case l.holds > 0:
		l.holds--
	case gain > 1-settled:
		gain = 1
	default:
		gain += (1 - gain) * recovery
	}
	return min(gain, most)
}

func (s *Stereo) peak() (peak float32) {
	for side := range s {
		for _, sample := range &s[side] {
			if sample > peak || -sample > peak {
				peak = max(sample, -sample)
			}
		}
	}
	return peak
}
