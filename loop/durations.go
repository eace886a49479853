package loop

import (
	"math"
	"slices"
	"time"
)

// period returns the length of one cycle at that rate, to the nearest nanosecond.
func period(hz float64) time.Duration { return time.Duration(math.Round(float64(time.Second) / hz)) }

func times(count int, d time.Duration) time.Duration { return time.Duration(count) * d }

func scale(d time.Duration, factor float64) time.Duration {
	if factor == 1 {
		return d
	}
	return time.Duration(float64(d) * factor)
}

// divide returns the whole number that is nearest to d / unit.
func divide(d, unit time.Duration) int { return int(d.Round(unit) / unit) }

// split returns one of that many equal parts of d.
func split(d time.Duration, parts int) time.Duration { return d / time.Duration(parts) }

// offMultiple returns how far d is past the nearest multiple of unit: negative if it falls short.
func offMultiple(d, unit time.Duration) time.Duration { return d - d.Round(unit) }

// near reports whether d is within that share of wanted.
func near(d, wanted time.Duration, share float64) bool {
	return (d - wanted).Abs() <= scale(wanted, share)
}

// clamp keeps d between -limit and limit.
func clamp(d, limit time.Duration) time.Duration { return min(max(d, -limit), limit) }

// median sorts the values, and returns the middle one.
func median(values []time.Duration) time.Duration {
	slices.Sort(values)
	return values[len(values)/2]
}
