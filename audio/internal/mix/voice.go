package mix

import "math"

// glide is the frames over which a gain gets to a new value: 5 ms. A jump would be heard as a click.
const glide = Rate / 200

// Stereo is a block of samples, left and right.
type Stereo [2][Block]float32

// A Ramp is a value that moves evenly to a target, and stays there.
type Ramp struct {
	Value, Target float32
	Frames        int64 // that are left until then
}

// A ramp is a Ramp on its way. It keeps its start, since rounding would stall a long one that went by small steps.
type ramp struct {
	Ramp
	passed int64
}

func (r *ramp) value() float32 {
	if r.done() {
		return r.Target
	}
	return r.Value + (r.Target-r.Value)*float32(r.passed)/float32(r.Frames)
}

func (r *ramp) done() bool { return r.passed >= r.Frames }

// scratch is the memory that each voice works in, in turn.
type scratch struct {
	window    [Block*MaxStep + maxTaps]float32
	resampled [Block]float32
}

// A voice is a sound that is playing.
type voice struct {
	number   uint64
	channels [2][]float32 // frame i is at i modulo their length
	feed     *feed        // that fills them, for a stream
	frames   int64        // of the source

	frame    int64  // counted on through each round of a loop
	fraction uint64 // of a frame, in fixed point
	step     uint64 // in fixed point
	kernels  [qualities]*kernel
	end      int64 // the first frame that is silent

	sides   [2]float32
	volume  ramp
	offsets [2]ramp // by how much the gains still differ from what they were set to
	stopped bool
	starved bool // its feed has fallen behind: it is silent, but keeps its time
}

func startVoice(c *Command) voice {
	whole, fraction := math.Modf(c.Position)
	v := voice{
		number:   c.Voice,
		channels: [2][]float32{c.Source.Left, c.Source.Right},
		feed:     c.feed,
		frames:   c.Source.Frames,
		frame:    int64(whole),
		fraction: toFixed(fraction),
	}
	if v.feed != nil {
		v.channels = v.feed.ring
		v.starved = c.Position > 0
	}
	v.set(c.Settings)
	if c.Position > 0 { // only its very start is sure to come out of silence
		v.glideFrom([2]float32{})
	}
	return v
}

func (v *voice) set(s Settings) {
	v.step = toFixed(s.Step)
	for q := range qualities {
		v.kernels[q] = kernelFor(s.Step, q)
	}
	v.sides = [2]float32{s.Left, s.Right}
	v.volume = ramp{Ramp: s.Volume}
	switch {
	case s.Loop:
		v.end = math.MaxInt64
	case v.end == 0 || v.end == math.MaxInt64: // it ends with the round that it is in
		v.end = (v.frame/v.frames + 1) * v.frames
	}
}

func (v *voice) change(s Settings) {
	before := v.gains()
	v.set(s)
	v.glideFrom(before)
}

func (v *voice) stop() {
	before := v.gains()
	v.volume = ramp{}
	v.glideFrom(before)
	v.stopped = true
}

// glideFrom has the gains start from those, and come to what they are set to.
func (v *voice) glideFrom(gains [2]float32) {
	for side, gain := range gains {
		offset := gain - v.wantedGain(side)
		v.offsets[side] = ramp{Ramp: Ramp{Value: offset, Frames: glide}}
	}
}

// wantedGain leaves out any glide towards it.
func (v *voice) wantedGain(side int) float32 {
	if v.starved {
		return 0
	}
	return v.sides[side] * v.volume.value()
}

func (v *voice) gains() (gains [2]float32) {
	for side := range gains {
		gains[side] = v.wantedGain(side) + v.offsets[side].value()
	}
	return gains
}

func (v *voice) ended() bool {
	return v.stopped && v.offsets[0].done() || v.frame-maxTaps >= v.end
}

func (v *voice) release() {
	if v.feed != nil {
		v.feed.stop()
	}
}

// mindFeed has a stream glide to silence while there is still sound to do that with, and back once there is more.
func (v *voice) mindFeed(from int64) {
	wanted := from + int64(v.kernels[fine].span(v.fraction, v.step, glide+2*Block))
	if starved := !v.feed.has(from, min(wanted, v.end)); starved != v.starved {
		before := v.gains()
		v.starved = starved
		v.glideFrom(before)
	}
}

// addTo adds the voice's next frames to the mix, at that quality unless it is a stream.
func (v *voice) addTo(left, right []float32, q quality, scratch *scratch) {
	if v.feed != nil {
		q = fine
	}
	kernel := v.kernels[q]
	n := len(left)
	from := v.frame - int64(kernel.before())
	span := kernel.span(v.fraction, v.step, n)
	decoded := true
	if v.feed != nil {
		v.mindFeed(from)
		decoded = v.feed.has(from, min(from+int64(span), v.end))
	}

	before := v.gains()
	v.volume.passed += int64(n)
	v.offsets[0].passed += int64(n)
	v.offsets[1].passed += int64(n)
	after := v.gains()
	if silent := before == after && after == [2]float32{}; decoded && !silent {
		var samples []float32
		for side, out := range [2][]float32{left, right} {
			if channel := v.channels[side]; channel != nil {
				window := v.window(channel, from, scratch.window[:span])
				samples = kernel.resample(scratch.resampled[:n], window, v.fraction, v.step)
			}
			addScaled(out, samples, before[side], after[side])
		}
	}

	moved := v.fraction + uint64(n)*v.step
	v.frame += int64(moved >> fractionBits)
	v.fraction = moved & fractionMask
}

// window returns as many samples of a channel as fit into spare. It uses that only at an end, or where a loop joins.
func (v *voice) window(channel []float32, from int64, spare []float32) []float32 {
	period := int64(len(channel))
	to := from + int64(len(spare))
	if from >= 0 && to <= v.end && from%period+to-from <= period {
		return channel[from%period:][:len(spare)]
	}
	clear(spare)
	to = min(to, v.end)
	for at := max(from, 0); at < to; {
		at += int64(copy(spare[at-from:to-from], channel[at%period:]))
	}
	return spare
}

// addScaled adds samples to out, with a gain that moves evenly from one value to another.
func addScaled(out, samples []float32, from, to float32) {
	samples = samples[:len(out)]
	if from == to {
		for i, sample := range samples {
			out[i] += sample * from
		}
		return
	}
	change := (to - from) / float32(len(out))
	for i, sample := range samples {
		out[i] += sample * (from + change*float32(i))
	}
}
