package loop

import "time"

// What sets the time of a frame.
type paceSetter uint8

const (
	byNothing paceSetter = iota // frames follow one another as fast as they can
	byLimiter                   // a row of deadlines
	bySwap                      // the swap may block, but nobody knows until when
	byRefresh                   // the frame is meant for a known refresh
	byProbe                     // it hurries, to find one
	byIdling                    // nothing is drawn
)

// A schedule is the timetable of one frame. An instant of zero is not waited for.
type schedule struct {
	by        paceSetter
	wake      time.Duration // when to start the work
	exactWake bool          // rather than a plain sleep
	finish    time.Duration // for how long from the start to wait for the GPU
	swap      time.Duration // when to swap
	slot      time.Duration // when the frame should reach the screen

	target time.Duration // the interval aimed at
	beat   time.Duration // the same, if every frame has it
	margin time.Duration // planned between the end of the work and the slot

	limited   bool          // known afterwards: the limiter did hold it back
	capped    bool          // a cap chose the slot
	delayed   bool          // it could have started sooner, so a miss is the margin's fault
	check     bool          // it starts half a refresh early
	overslept int           // how many refreshes its slot was put off by, when it woke
	nudged    time.Duration // by how much a trial holds it up
}
