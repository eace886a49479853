package loop

import (
	"slices"
	"time"
)

const (
	gridSightings = 16  // that a grid is found from
	nominalTrust  = 128 // refreshes that the monitor's claim counts as, when sightings are uneven
)

// A search looks for a grid that the latest sightings lie on.
type search struct {
	sightings [gridSightings]time.Duration // oldest first
	count     int
}

// add takes a sighting, and returns the grid if there is one. If frames are spaced out, they may be
// several refreshes apart.
func (s *search) add(t, nominal time.Duration, spaced bool) grid {
	copy(s.sightings[:], s.sightings[1:])
	s.sightings[gridSightings-1] = t
	s.count++
	if s.count < gridSightings {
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
// they are sighted: a driver may block in the midst of drawing, with uneven work still to come.
func (s *search) fitLoosely(nominal time.Duration) grid {
	mean := (s.sightings[gridSightings-1] - s.sightings[0]) / (gridSightings - 1)
	if !near(mean, nominal, 0.01) {
		return grid{}
	}
	return s.place(nominal, nominalTrust, nominal/3)
}

// fitAny tries the usual interval in up to that many parts, and returns the closest fit.
func (s *search) fitAny(maxParts int) (best grid) {
	var intervals [gridSightings - 1]time.Duration
	for i := range intervals {
		intervals[i] = s.sightings[i+1] - s.sightings[i]
	}
	usual := median(intervals[:])
	for parts := 1; parts <= maxParts && split(usual, parts) >= shortestRefresh; parts++ {
		g := s.fit(split(usual, parts))
		if g.found() && (!best.found() || 3*g.scatter < 2*best.scatter) {
			best = g
		}
	}
	return best
}

// fit returns a grid of about that period, if the sightings lie closely on one.
func (s *search) fit(rough time.Duration) grid {
	var numbers [gridSightings]int // of their refreshes
	for i := 1; i < gridSightings; i++ {
		count := divide(s.sightings[i]-s.sightings[i-1], rough)
		if count < 1 {
			return grid{}
		}
		numbers[i] = numbers[i-1] + count
	}
	// Of several measures of the period the middle one is taken, so that a stray has no say.
	const half = gridSightings / 2
	var periods [half]time.Duration
	for i := range periods {
		periods[i] = split(s.sightings[i+half]-s.sightings[i], numbers[i+half]-numbers[i])
	}
	period := median(periods[:])
	if !near(period, rough, 0.05) {
		return grid{}
	}
	return s.place(period, numbers[gridSightings-1], strictTolerance(period))
}

// place lays a grid through the midst of the sightings, unless more than one is then too far off.
func (s *search) place(period time.Duration, weight int, tolerance time.Duration) grid {
	latest := s.sightings[gridSightings-1]
	var offsets [gridSightings]time.Duration
	for i, t := range s.sightings {
		offsets[i] = t - latest - (t - latest).Round(period)
	}
	middle := median(offsets[:])
	g, strays := newGrid(latest+middle, period, weight), 0
	for _, offset := range offsets {
		if distance := (offset - middle).Abs(); distance <= tolerance {
			g.scatter += distance / gridSightings
		} else {
			strays++
		}
	}
	if strays > 1 {
		return grid{}
	}
	return g
}

// median sorts the values, and returns the middle one.
func median(values []time.Duration) time.Duration {
	slices.Sort(values)
	return values[len(values)/2]
}
