package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/scene/internal/planar"
)

// Overlaps reports whether two sprites do, as they are turned, scaled, flipped and carried. Touching is not enough.
//
// A circle, a line or a [Shape] counts as it is drawn. An image counts as its whole rectangle, and text as the
// one around its lines. Whether they are hidden makes no difference, and nor does how their layers are moved.
func (s Sprite) Overlaps(other Sprite) bool {
	if s.fillsBounds() && other.fillsBounds() {
		low, high := s.Bounds()
		otherLow, otherHigh := other.Bounds()
		return low[0] < otherHigh[0] && otherLow[0] < high[0] && low[1] < otherHigh[1] && otherLow[1] < high[1]
	}
	region := s.region()
	otherRegion := other.region()
	return region.Overlaps(&otherRegion)
}

// Contains reports whether a point of its layer, such as the cursor, is on the sprite as [Sprite.Overlaps]
// sees it. A point between two upright rectangles is on the right or the lower one.
func (s Sprite) Contains(point mgl32.Vec2) bool {
	if s.fillsBounds() {
		low, high := s.Bounds()
		return low[0] <= point[0] && point[0] < high[0] && low[1] <= point[1] && point[1] < high[1]
	}
	region := s.region()
	return region.Contains(point)
}

// fillsBounds reports whether the sprite is surely just what [Sprite.Bounds] returns.
func (s Sprite) fillsBounds() bool {
	slot := s.Index()
	form := s.layer.imageAt(slot).data().Form
	isUpright := s.layer.data.Shapes.Now.Values[slot].Rotation == 0 && s.layer.parentAt(slot) == Sprite{}
	return isUpright && form != tables.Disc && form != tables.Polygon
}

func (s Sprite) region() planar.Region {
	picture := s.Image()
	region := planar.Region{High: picture.Size(), Round: picture.data().Form == tables.Disc, Matrix: s.matrix(asTicked)}
	if picture.shape != nil {
		region.Mesh = &picture.shape.mesh
		region.Low, region.High = picture.data().Ink()
	}
	return region
}
