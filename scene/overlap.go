package scene

// Overlaps reports whether the [Sprite.Bounds] of two sprites do.
func (s Sprite) Overlaps(other Sprite) bool {
	low, high := s.Bounds()
	otherLow, otherHigh := other.Bounds()
	return low[0] < otherHigh[0] && otherLow[0] < high[0] && low[1] < otherHigh[1] && otherLow[1] < high[1]
}
