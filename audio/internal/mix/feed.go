package mix

import "sync/atomic"

const (
	// HeadFrames is how much of a stream's start is kept in memory, so that it can start at once.
	HeadFrames = 1 << 15

	ringFrames = 2 * HeadFrames
	feedFrames = 4096 // that are decoded at a time
)

// A feed decodes a stream ahead of the voice that plays it, on a goroutine of its own, into a ring.
// At the end it starts over, in case the voice loops.
type feed struct {
	source  *Source
	ring    [2][]float32
	decoded atomic.Int64 // the ring holds the frames before this one
	needed  atomic.Int64 // the voice is done with those before this one
	wake    chan struct{}
}

func newFeed(source *Source, frame int64) *feed {
	f := &feed{source: source, wake: make(chan struct{}, 1)}
	for side, head := range [2][]float32{source.Left, source.Right} {
		if head != nil {
			f.ring[side] = make([]float32, ringFrames)
			copy(f.ring[side], head)
		}
	}
	first := max(frame-maxTaps, 0)
	f.needed.Store(first)
	f.decoded.Store(max(first, int64(len(source.Left))))
	return f
}

// has reports whether the ring holds those frames, and frees the earlier ones.
func (f *feed) has(from, to int64) bool {
	needed := from - maxTaps // a wider kernel may reach further back
	if needed-f.needed.Load() >= feedFrames {
		f.needed.Store(needed)
		select {
		case f.wake <- struct{}{}:
		default:
		}
	}
	return to <= f.decoded.Load()
}

// stop is the voice's last call.
func (f *feed) stop() { close(f.wake) }

func (f *feed) run(closed <-chan struct{}) {
	for goesOn := true; goesOn; {
		var err error
		goesOn, err = f.decodeRound(closed)
		if err != nil {
			f.source.Failed(err)
		}
	}
}

// decodeRound decodes up to the stream's end, and reports whether more is wanted.
func (f *feed) decodeRound(closed <-chan struct{}) (goesOn bool, err error) {
	at := f.decoded.Load()
	end := (at/f.source.Frames + 1) * f.source.Frames
	reader, err := f.source.Open(at % f.source.Frames)
	if err != nil {
		return false, err
	}
	defer reader.Close()

	for at < end {
		from := at % ringFrames
		n := min(feedFrames, end-at, ringFrames-from)
		if !f.waitForRoom(at+n, closed) {
			return false, nil
		}
		right := f.ring[1]
		if right != nil {
			right = right[from : from+n]
		}
		if err := reader.Read(f.ring[0][from:from+n], right); err != nil {
			return false, err
		}
		at += n
		f.decoded.Store(at)
	}
	return true, nil
}

// waitForRoom returns true once the ring can hold the frames before that one, or false if they are not wanted.
func (f *feed) waitForRoom(frame int64, closed <-chan struct{}) bool {
	for frame-f.needed.Load() > ringFrames {
		select {
		case <-closed:
			return false
		case _, open := <-f.wake:
			if !open {
				return false
			}
		}
	}
	return true
}
