package scene

// CachedTransforms returns how many transforms of long chains the scene has worked out.
func (s *Scene) CachedTransforms() int {
	if s.nodes.chains == nil {
		return 0
	}
	return s.nodes.chains.ticked.composed + s.nodes.chains.drawn.composed
}
