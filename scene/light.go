package scene

import "github.com/go-gl/mathgl/mgl32"

// The Sun shines on all of a scene from one direction.
type Sun struct {
	Direction mgl32.Vec3 // in which its light travels
	Color     Color      // zero means white
	Intensity float32    // at 1, a matte surface that faces it shows its own colour

	Shadows bool
	// ShadowRange, unless it is zero, keeps shadows to that radius around what the camera looks at, in one map.
	// Zero gives up to four cascades, which are sharp near the camera and reach at least 250 from it.
	ShadowRange float32
	// ShadowSize is the side of each shadow map in pixels. Zero means 2048.
	ShadowSize int
}

// MaxLights is how many lights shine in one frame, apart from the sun. Of more, the nearest do.
const MaxLights = 256

// MaxSpotShadows is how many spots cast a shadow in one view. Of more, the nearest do.
const MaxSpotShadows = 8

// A LightKind is the way that a light spreads.
type LightKind uint8

// The kinds of light.
const (
	Point       LightKind = iota // from its node, all round
	Spot                         // from its node, in a cone about its -z
	Directional                  // from far away, along its node's -z
)

// A Light shines from a node. Its fields may be changed at any time.
type Light struct {
	Kind      LightKind
	Color     Color   // zero means white
	Intensity float32 // as the sun's, at a distance of 1; it falls with the square of the distance
	Range     float32 // at which it has faded to nothing; zero for where it can no longer be seen
	Cone      float32 // a spot's angle from its axis to its soft edge; zero means 30°
	Shadows   bool    // a spot casts them
}

type heldLight struct {
	*Light
	node Node
}

// AddLight adds a node with a light. A scene's first light changes its shaders, so add one that is
// needed later at the start, hidden.
func (s *Scene) AddLight(light *Light) Node {
	node := s.Add(nil)
	s.nodes.lights = append(s.nodes.lights, heldLight{Light: light, node: node})
	return node
}
