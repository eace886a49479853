package planar

import "math"

// ArcSteps returns how many straight pieces an arc needs to look round: at least 48 to the turn, since a
// shape may be enlarged, and for a large one enough to stay within a twentieth of a unit.
func ArcSteps(radius, angle float64) int {
	const (
		fewest, most = 48, 1024
		tolerance    = 0.05
	)
	toTheTurn := min(max(math.Pi*math.Sqrt(math.Abs(radius)/(2*tolerance)), fewest), most)
	steps := math.Ceil(toTheTurn * math.Abs(angle) / (2 * math.Pi))
	if !isFinite(steps) {
		return 1
	}
	return max(int(steps), 1)
}
