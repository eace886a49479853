package tables

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/column"
)

// Nodes is a scene's nodes, by slot. A Surface is a mesh with its material.
type Nodes[Surface comparable] struct {
	World  column.Column[Transform]
	Paints column.Column[Paint]
	Parts  column.Column[Part[Surface]]
	Joints column.Column[Transform] // from skinned meshes to the world
	Morphs column.Column[float32]   // weights: a node whose mesh has morphs has one for each, from its FirstMorph

	// Stretch is the most by which World lengthens anything. It is negative if that mirrors, and
	// zero if the node is hidden. For a skinned node it is 1, -1 or 0, by what its joints do and not by World.
	Stretch []float32
}

// A Part is what nodes must share to be drawn in one call.
type Part[Surface comparable] struct {
	Surface                  Surface
	Tags                     uint32
	Faded, Mirrored, Skinned bool
}

// A Paint is what they need not share, as vertex.glsl reads it.
type Paint struct {
	Color      color.NRGBA
	FirstJoint uint32
	FirstMorph uint32
	_          uint32 // a texel has four words
}

// A Mesh is what is known of one beyond its geometry.
type Mesh struct {
	ID      ID
	Version int // it changes whenever the geometry does
	Joints  int // that a skin needs to bend it

	// A sphere that holds it.
	Center mgl32.Vec3
	Radius float32

	MorphReach []float32 // by morph: the farthest that it moves a vertex, at a weight of 1
}
