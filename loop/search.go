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
	g := s.fitNominal(nominal)
	if !g.found() {
		g = s.fitAny(spaced)
	}
	if g.found() {
		s.count = 0
	}
	return g
}

// fitNominal tries the period that the monitor claims. If frames keep pace with it, they may be
// sighted unevenly: a driver may block in the midst of drawing, with uneven work still to come.
func (s *search) fitNominal(nominal time.Duration) grid {
	if nominal == 0 {
		return grid{}
	}
	g := s.fit(nominal)
	mean := (s.sightings[gridSightings-1] - s.sightings[0]) / (gridSightings - 1)
	if !g.found() && near(mean, nominal, 0.01) {
		return s.place(nominal, nominalTrust, nominal/3)
	}
	return g
}

// fitAny tries the usual interval, and for spaced frames its parts, and returns the closest fit.
func (s *search) fitAny(spaced bool) (best grid) {
	var intervals [gridSightings - 1]time.Duration
	for i := range intervals {
		intervals[i] = s.sightings[i+1] - s.sightings[i]
	}
	usual := median(intervals[:])
	for parts := time.Duration(1); parts <= maxDivisor && usual/parts >= shortestRefresh; parts++ {
		g := s.fit(usual / parts)
		if g.found() && (!best.found() || 3*g.scatter < 2*best.scatter) {
			best = g
		}
		if !spaced {
			break
		}
	}
	return best
}

// fit returns a grid of about that period, if the sightings lie closely on one.
func (s *search) fit(rough time.Duration) grid {
	var numbers [gridSightings]time.Duration // of their refreshes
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
		periods[i] = (s.sightings[i+half] - s.sightings[i]) / (numbers[i+half] - numbers[i])
	}
	period := median(periods[:])
	if !near(period, rough, 0.05) {
		return grid{}
	}
	return s.place(period, numbers[gridSightings-1], strictTolerance(period))
}

// place lays a grid through the midst of the sightings, unless more than one is then too far off.
func (s *search) place(period, weight, tolerance time.Duration) grid {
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
