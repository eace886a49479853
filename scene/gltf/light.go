package gltf

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

// A light is one of KHR_lights_punctual.
type light struct {
	Type      string
	Color     *mgl32.Vec3
	Intensity *float32
	Range     float32
	Spot      struct {
		InnerConeAngle float32
		OuterConeAngle *float32
	}
}

var lightKinds = map[string]scene.LightKind{
	"point":       scene.Point,
	"spot":        scene.Spot,
	"directional": scene.Directional,
}

// fullLight is the lux under which a matte surface shows its own colour, as under a scene.Light of 1.
const fullLight = math.Pi

// light returns a node's, or nil. Nodes share none, so a loop over them changes each light once.
func (l *loader) light(n *node) (*scene.Light, error) {
	use, err := extension[struct{ Light *number }](n.Extensions, lightsExtension)
	if err != nil || use.Light == nil {
		return nil, err
	}
	return load(nil, l.lights, "light", *use.Light, l.convertLight)
}

func (l *loader) convertLight(source *light) (*scene.Light, error) {
	kind, known := lightKinds[source.Type]
	if !known {
		l.warn(fmt.Sprintf("a light of the unknown type %.60q is left out", source.Type))
		return nil, nil
	}
	color, excess := splitLight(valueOr(source.Color, white.Vec3()))
	made := &scene.Light{
		Kind:      kind,
		Color:     color,
		Intensity: excess * max(valueOr(source.Intensity, 1), 0) / fullLight,
	}
	if kind != scene.Directional {
		made.Range = max(source.Range, 0)
	}
	if kind != scene.Spot {
		return made, nil
	}

	const (
		sharpShare = 0.75 // of a scene.Light's cone, within its soft edge
		unnoticed  = 0.15
	)
	made.Cone = mgl32.Clamp(valueOr(source.Spot.OuterConeAngle, math.Pi/4), tiny, math.Pi/2)
	if mgl32.Abs(source.Spot.InnerConeAngle/made.Cone-sharpShare) > unnoticed {
		l.warn("a spot light's inner cone is left out: the outer quarter of its cone is the soft edge")
	}
	return made, nil
}
