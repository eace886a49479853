package scene

import "github.com/go-gl/mathgl/mgl32"

// An AlphaMode says what a material's alpha does.
type AlphaMode uint8

// The alpha modes.
const (
	Opaque AlphaMode = iota // nothing
	Cutout                  // leaves out what is below the material's Cutoff
	Blend                   // shows what lies behind, and casts a shadow only where it is solid
)

// A Billboard is a way to turn a mesh to whichever camera sees it.
type Billboard uint8

// The billboards. Each takes a node's position and scale, and sets its rotation aside.
const (
	NoBillboard Billboard = iota
	FaceCamera            // the mesh's x and y are the view's right and up
	Upright               // its y is the world's up, as for a far tree
)

// A Material is what a mesh is made of, in glTF's metallic-roughness model. Its shader holds only
// the features that it uses. Fields may be changed at any time, but turning a feature on for the
// first time compiles a shader.
type Material struct {
	Color     Color // zero means white
	Metallic  float32
	Roughness float32 // from 0 for a mirror to 1 for chalk, which with no Metallic has no shine at all
	Emissive  Color
	Glow      float32 // multiplies Emissive: at 1 that shows as it is, and at 0 not at all

	ClearCoat          float32 // from 0 to 1: a varnish over all else, with a shine of its own
	ClearCoatRoughness float32
	// Transmission, from 0 to 1, makes glass: what lies behind shows through, tinted by Color and not
	// bent, while the surface keeps its shine. It is drawn among what is blended, and casts no shadow.
	Transmission float32

	ColorMap     Map
	RoughnessMap Map // roughness in green and metallic in blue
	NormalMap    Map
	OcclusionMap Map // in red
	EmissiveMap  Map
	CoatMap      Map // ClearCoat in red, ClearCoatRoughness in green and Transmission in blue

	Alpha       AlphaMode
	Cutoff      float32 // zero means 0.5
	Unlit       bool    // shows its colour, whatever the light
	DoubleSided bool
	NoShadow    bool // casts none
	Order       int  // among what is blended, a higher one is drawn later; equals go from back to front
	Billboard   Billboard

	Shader   *Shader  // nil for the built-in one
	Uniforms Uniforms // in place of the shader's own
	// Reach is the farthest that the shader moves a vertex, in the mesh's own units. If it has a .vert
	// file and this is zero, its nodes are drawn even when they seem to be out of sight.
	Reach float32
}

// A Wrap says what lies beyond a map's edge.
type Wrap uint8

// The ways to wrap.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

// A Map lays an image on a mesh, with (0, 0) at the image's top left. It has mipmaps.
type Map struct {
	Image        *Image // nil for none
	WrapU, WrapV Wrap
	NoMipmaps    bool
	SecondUVs    bool    // it follows the mesh's second set of coordinates
	Strength     float32 // of a normal or an occlusion map; zero means 1

	// The coordinates are scaled, rotated anticlockwise and offset. A zero Scale means {1, 1}.
	Scale    mgl32.Vec2
	Rotation float32
	Offset   mgl32.Vec2
}

// Maps returns the material's maps, in the order of its fields.
func (m *Material) Maps() [6]*Map {
	return [...]*Map{&m.ColorMap, &m.RoughnessMap, &m.NormalMap, &m.OcclusionMap, &m.EmissiveMap, &m.CoatMap}
}
