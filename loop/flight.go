package loop

import "time"

// maxFlights is how many frames may wait for word of their fate. Without vsync, many are sent in the
// time that one takes to the screen.
const maxFlights = 256

// A flight is a frame on its way to the screen.
type flight struct {
	schedule
	number  int64         // among the frames that were swapped
	row     int64         // in the timing
	polled  time.Duration // when it read its input
	swapped time.Duration
	slack   time.Duration // from ready to its slot, had it woken on time
	step    time.Duration // the real time that its step of game time stands for
	paused  bool
	awaited bool // the system is to report on it, so nothing was inferred
	first   bool // no swap came before it
	second  bool // it follows such a frame
}

// flights keeps the latest ones.
type flights struct {
	ring  [maxFlights]flight
	count int64
}

// add returns a record for the next.
func (q *flights) add() *flight {
	f := &q.ring[q.count%maxFlights]
	f.number = q.count
	q.count++
	return f
}

// ago returns the one that many swaps before the latest, or nil if it is not kept.
func (q *flights) ago(swaps int) *flight {
	if swaps < 0 || int64(swaps) >= min(q.count, maxFlights) {
		return nil
	}
	return &q.ring[(q.count-1-int64(swaps))%maxFlights]
}

// reslot takes the refresh that a frame got, and moves those that are queued behind it. It returns
// the refresh of the latest.
func (q *flights) reslot(shown *flight, got, period time.Duration) time.Duration {
	sooner := min((got - shown.slot).Round(period), 0)
	for number := shown.number + 1; number < q.count; number++ {
		f := &q.ring[number%maxFlights]
		got = max(f.slot+sooner, got+period)
		if f.slot != 0 {
			f.slot = got
		}
	}
	return got
}
