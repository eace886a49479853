package loop

import "time"

// A Clock tells and passes time. Its instants count from any fixed origin and never go back.
type Clock interface {
	Now() time.Duration
	// Sleep gives up the processor until about the given instant. It may wake late, never early.
	Sleep(until time.Duration)
	// Spin keeps the processor until the given instant.
	Spin(until time.Duration)
}

// SystemClock is the operating system's monotonic clock, with its most exact sleep.
type SystemClock struct{}

// Now returns the time since the program started.
func (SystemClock) Now() time.Duration { return systemNow() }

// Sleep sleeps natively: time.Sleep wakes up to a millisecond late, through another thread.
func (SystemClock) Sleep(until time.Duration) {
	for left := until - systemNow(); left > 0; left = until - systemNow() {
		systemSleep(left)
	}
}

// Spin watches the clock. The runtime can preempt it like any other code.
func (SystemClock) Spin(until time.Duration) {
	for systemNow() < until { //nolint:revive // watching the clock is the work
	}
}
