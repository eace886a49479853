package tweak

import "math"

// A span is the range of a slider. A share says how far along it a value is: 0 at the least, and 1 at the most.
type span struct {
	kind        kind
	least, most value
}

// channelSpan is that of each of a colour's sliders.
var channelSpan = span{kind: kind{form: unsigned, name: "uint8", bits: 8}, most: 0xff}

func (s span) less(a, b value) bool {
	switch s.kind.form {
	case floating:
		return a.float() < b.float()
	case signed:
		return int64(a) < int64(b)
	}
	return a < b
}

func (s span) holds(v value) bool {
	return !s.less(v, s.least) && !s.less(s.most, v) && !s.kind.isNaN(v)
}

// halfway returns half of the way from the least up to v. The whole of it may be too much for a float64.
func (s span) halfway(v value) float64 {
	if s.kind.form == floating {
		return v.float()/2 - s.least.float()/2
	}
	return float64(v-s.least) / 2
}

// shareOf puts what is outside the span at its nearer end.
func (s span) shareOf(v value) float64 {
	switch {
	case !s.less(s.least, v):
		return 0
	case !s.less(v, s.most):
		return 1
	}
	return s.halfway(v) / s.halfway(s.most)
}

// at returns the value at a share, with no more digits than it takes to cut the span into so many steps.
func (s span) at(share float64, steps float64) value {
	if share <= 0 {
		return s.least
	}
	if share >= 1 {
		return s.most
	}
	digit := int(math.Floor(math.Log10(s.halfway(s.most) / steps * 2)))
	if s.kind.form != floating {
		return s.wholeAt(share, max(digit, 0))
	}

	least, most := s.least.float(), s.most.float()
	f := roundTo(least*(1-share)+most*share, digit)
	if s.kind.bits == 32 {
		f = float64(float32(f))
	}
	if f == 0 {
		f = 0 // and not -0
	}
	return ofFloat(min(max(f, least), most))
}

// wholeAt works with offsets from the least, since a float64 cannot hold every whole number.
func (s span) wholeAt(share float64, digit int) value {
	step := uint64(math.Pow10(digit))
	past := uint64(s.least) % step // how far the least is past a round number
	if s.kind.form == signed && int64(s.least) < 0 {
		past = (step - uint64(-s.least)%step) % step
	}
	width := float64(s.most - s.least)
	steps := math.Round((share*width + float64(past)) / float64(step))
	switch {
	case steps == 0:
		return s.least
	case steps*float64(step)-float64(past) >= width:
		return s.most
	}
	return s.least + value(uint64(steps)*step-past)
}

// roundTo rounds to a multiple of ten to the power of digit.
func roundTo(f float64, digit int) float64 {
	const finest = -300 // below which the power is out of a float64's reach
	switch {
	case digit >= 0:
		return math.Round(f/math.Pow10(digit)) * math.Pow10(digit)
	case digit >= finest:
		return math.Round(f*math.Pow10(-digit)) / math.Pow10(-digit) // 0.1 is not exact, but 10 is
	}
	return f
}
