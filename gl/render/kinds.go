package render

import (
	"sync"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/shaders"
)

// The texture units. A game's own samplers come after those of any kind of program.
const (
	unitImage = 0 // the atlas, the picture so far, or the first of a material's six maps

	// Of meshes: vertex.glsl has those from firstVertexUnit on.
	unitShadow      = 6
	unitSpotShadows = 7
	unitEnvironment = 8
	unitLights      = 9

	unitOrder           = 1
	unitAppearances     = 2
	unitPositions       = 3
	unitPositionsBefore = 4
	unitShapes          = 5
	unitShapesBefore    = 6
	unitImages          = 7
	unitRemoved         = 8
	unitMosaics         = firstVertexUnit
	unitScales          = firstVertexUnit + 1
	unitScalesBefore    = firstVertexUnit + 2
	unitCarriers        = firstVertexUnit + 3
	unitData            = firstVertexUnit + 4

	unitFullFrame = 1
	unitDepth     = 2
	unitHalo      = 1
	unitSamples   = 2

	firstOwnUnit = 10
	ownUnits     = 6

	// One stage of a shader may have 16 samplers, but there are units for all of its stages.
	firstVertexUnit = 16
)

// The uniform blocks of world.glsl.
const (
	worldBlock      = "World"
	worldBinding    = 0
	materialBlock   = "TaktMaterial"
	materialBinding = 1
)

// A programKind is one kind of drawing: Takt's own shaders for it, and the units that their samplers read.
type programKind struct {
	stages func() gl.Stages
	units  map[string]int
}

func builtinStages(vertex, fragment string) func() gl.Stages {
	return sync.OnceValue(func() gl.Stages {
		return gl.Stages{Vertex: shaders.Builtin(vertex), Fragment: shaders.Builtin(fragment)}
	})
}

var (
	meshKind   = &programKind{stages: builtinStages("mesh.vert", "mesh.frag"), units: meshUnits()}
	shadowKind = &programKind{stages: builtinStages("mesh.vert", "shadow.frag"), units: meshUnits()}
	spriteKind = &programKind{
		stages: builtinStages("sprite.vert", "sprite.frag"),
		units: map[string]int{
			"uAtlas":           unitImage,
			"uOrder":           unitOrder,
			"uAppearances":     unitAppearances,
			"uPositions":       unitPositions,
			"uPositionsBefore": unitPositionsBefore,
			"uShapes":          unitShapes,
			"uShapesBefore":    unitShapesBefore,
			"uImages":          unitImages,
			"uRemoved":         unitRemoved,
			"taktMosaics":      unitMosaics,
			"taktScales":       unitScales,
			"taktScalesBefore": unitScalesBefore,
			"taktCarriers":     unitCarriers,
			"taktData":         unitData,
		},
	}
	effectKind = &programKind{
		stages: builtinStages("pass.vert", "pass.frag"),
		units:  map[string]int{"uFrame": unitImage, "uFullFrame": unitFullFrame, "uDepth": unitDepth},
	}
	passKind = &programKind{stages: effectKind.stages, units: map[string]int{"uFrame": unitImage}}
	fillKind = &programKind{stages: builtinStages("pass.vert", "fill.frag")}
	copyKind = &programKind{
		stages: builtinStages("copy.vert", "copy.frag"),
		units:  map[string]int{"uFrame": unitImage, "uHalo": unitHalo, "uSamples": unitSamples},
	}
	bloomKind    = &programKind{stages: builtinStages("pass.vert", "bloom.frag"), units: passKind.units}
	backdropKind = &programKind{
		stages: builtinStages("backdrop.vert", "backdrop.frag"),
		units:  map[string]int{"taktEnvironmentMap": unitEnvironment},
	}
	lineKind = &programKind{stages: builtinStages("line.vert", "line.frag")}
)
