package loop

import "time"

const (
	gridTimestamps = 16   // that a grid is found from
	nominalTrust   = 128  // refreshes that the monitor's claim counts as, when timestamps are uneven
	fitTolerance   = 0.05 // the share by which a period may differ from the rough one that was tried
)

// A search looks for a grid that the latest timestamps lie on.
type search struct {
	timestamps [gridTimestamps]time.Duration // oldest first
	count      int
}

// add takes a timestamp, and returns the grid if there is one. If frames are spaced out, they may be
// several refreshes apart.
func (s *search) add(t, nominal time.Duration, spaced bool) grid {
	copy(s.timestamps[:], s.timestamps[1:])
	s.timestamps[gridTimestamps-1] = t
	s.count++
	if s.count < gridTimestamps {
		return grid{}
	}

	var g grid
	if nominal != 0 {
		g = s.fit(nominal)
	}
	if !g.found() && spaced {
		g = s.fitAny(maxDivisor)
	}
	if !g.found() && nominal != 0 {
		g = s.fitLoosely(nominal)
	}
	if !g.found() {
		g = s.fitAny(1)
	}
	if g.found() {
		s.count = 0
	}
	return g
}

// fitLoosely takes the period that the monitor claims if frames keep pace with it, however unevenly
// they are timed: a driver may block in the midst of drawing, with uneven work still to come.
func (s *search) fitLoosely(nominal time.Duration) grid {
	mean := (s.timestamps[gridTimestamps-1] - s.timestamps[0]) / (gridTimestamps - 1)
	if !near(mean, nominal, rateTolerance) {
		return grid{}
	}
	return s.place(nominal, nominalTrust, nominal/3)
}

// fitAny tries the usual interval in up to that many parts, and returns the closest fit.
func (s *search) fitAny(maxParts int) (best grid) {
	var intervals [gridTimestamps - 1]time.Duration
	for i := range intervals {
		intervals[i] = s.timestamps[i+1] - s.timestamps[i]
	}
	usual := median(intervals[:])
	for parts := 1; parts <= maxParts && split(usual, parts) >= shortestRefresh; parts++ {
		g := s.fit(split(usual, parts))
		if g.found() && (!best.found() || 3*g.jitter < 2*best.jitter) {
			best = g
		}
	}
	return best
}

// fit returns a grid of about that period, if the timestamps lie closely on one.
func (s *search) fit(rough time.Duration) grid {
	var numbers [gridTimestamps]int // of their refreshes
	for i := 1; i < gridTimestamps; i++ {
		count := divide(s.timestamps[i]-s.timestamps[i-1], rough)
		if count < 1 {
			return grid{}
		}
		numbers[i] = numbers[i-1] + count
	}

	// Of several measures of the period the middle one is taken, so that an outlier has no say.
	const half = gridTimestamps / 2
	var periods [half]time.Duration
	for i := range periods {
		length := s.timestamps[i+half] - s.timestamps[i]
		refreshes := numbers[i+half] - numbers[i]
		periods[i] = split(length, refreshes)
	}
	period := median(periods[:])
	if !near(period, rough, fitTolerance) {
		return grid{}
	}
	return s.place(period, numbers[gridTimestamps-1], strictTolerance(period))
}

// place lays a grid through the midst of the timestamps, unless more than one is then too far off.
func (s *search) place(period time.Duration, weight int, tolerance time.Duration) grid {
	latest := s.timestamps[gridTimestamps-1]
	var offsets [gridTimestamps]time.Duration
	for i, t := range s.timestamps {
		offsets[i] = offMultiple(t-latest, period)
	}
	middle := median(offsets[:])

	g := newGrid(latest+middle, period, weight)
	outliers := 0
	for _, offset := range offsets {
		if distance := (offset - middle).Abs(); distance <= tolerance {
			g.jitter += distance / gridTimestamps
		} else {
			outliers++
		}
	}
	if outliers > 1 {
		return grid{}
	}
	return g
}
