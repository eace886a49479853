package scene

// sketches holds the shapes that are drawn for a single tick or frame.
type sketches struct {
	layers []*Layer // drawn over all the others under Camera2D; no audit sums them up
}

func (*sketches) beginTick()  {}
func (*sketches) beginFrame() {}
