package scene

import (
	"fmt"
	"image"
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/digest"
	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/scene/internal/planar"
)

// MaxShapePoints is how many a [Shape] may have. More panic.
const MaxShapePoints = 1 << 17

// A Shape is a filled polygon or a stroke, with smooth edges at any scale. Any number of sprites
// may show it, and a change shows in all of them at once: its points do not glide.
//
// Points that repeat, or are not finite, are passed over.
type Shape struct {
	points   []mgl32.Vec2
	isStroke bool
	width    float32
	style    StrokeStyle

	picture *Image
	mesh    planar.Mesh
	mesher  *planar.Mesher // whose memory only a shape that changes keeps
}

// NewPolygon returns the shape within a copy of the points, which may run either way round. If its edges
// cross, it is all that they wind round. With fewer than three points it is empty.
func NewPolygon(points []mgl32.Vec2) *Shape { return (&Shape{}).start(points) }

func (s *Shape) start(points []mgl32.Vec2) *Shape {
	white := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	white.SetNRGBA(0, 0, color.NRGBA(White))
	s.picture = newImage(tables.NewBitmap(white))
	s.picture.shape = s
	s.picture.data().Form = tables.Polygon
	s.picture.data().Mosaic = &s.mesh.Mosaic
	s.copyPoints(points)
	s.rebuild()
	s.mesher = nil
	return s
}

// AddShape adds a sprite that shows a shape. The shape's (0, 0) is at the sprite's position, and
// is what that turns about.
func (l *Layer) AddShape(shape *Shape, color Color) Sprite {
	return l.Add(shape.Image()).SetOrigin(mgl32.Vec2{}).SetColor(color)
}

// Image returns the shape as an image for sprites, such as for [Sprite.SetImage] or an [Animation].
// It is white. Their origin should be {0, 0}, as [Layer.AddShape] sets it.
func (s *Shape) Image() *Image {
	if s == nil || s.picture == nil {
		panic("scene: a Shape must come from NewPolygon, NewStroke or NewRing")
	}
	return s.picture
}

// Points returns the shape's own, which must not be changed: use [Shape.SetPoints].
func (s *Shape) Points() []mgl32.Vec2 { return slices.Clip(s.points) }

// SetPoints gives the shape a copy of other points. It allocates only while the shape grows.
func (s *Shape) SetPoints(points []mgl32.Vec2) *Shape {
	s.copyPoints(points)
	s.rebuild()
	return s
}

func (s *Shape) copyPoints(points []mgl32.Vec2) {
	if len(points) > MaxShapePoints {
		panic(fmt.Sprintf("scene: a shape may have %d points, but this has %d", MaxShapePoints, len(points)))
	}
	s.points = append(s.points[:0], points...)
}

// rebuild makes the facets, and the digest by which a replay knows them.
func (s *Shape) rebuild() {
	bitmap := s.Image().data().Bitmap
	if s.mesher == nil {
		s.mesher = &planar.Mesher{}
	}
	content := digest.Digest(0).Text("shape")
	for _, point := range s.points {
		content = content.And(digest.Pair(point[0], point[1]))
	}
	if s.isStroke {
		content = content.Floats(s.width).Bool(s.style.Closed).Int(int(s.style.Join)).Int(int(s.style.Cap))
	}
	if content == bitmap.Content() {
		return
	}
	bitmap.SetContent(content)
	if s.isStroke {
		s.mesher.Stroke(&s.mesh, s.points, s.pen())
	} else {
		s.mesher.Fill(&s.mesh, s.points)
	}
}
