package gltf

import (
	"encoding/json"
	"reflect"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"
)

// The types here are the parts of glTF's JSON that are used. A pointer is a property that may be
// left out, and whose default is not zero.

// A number is an index, a count or a size. It is never negative, and may be written as 1.0 or 1e2.
type number int

func (n *number) UnmarshalJSON(text []byte) error {
	value, err := strconv.ParseFloat(string(text), 64)
	if err != nil || value < 0 || value >= 1<<31 || value != float64(int(value)) {
		const longestQuote = 24
		quote := string(text[:min(len(text), longestQuote)])
		return &json.UnmarshalTypeError{Value: "value of " + quote, Type: reflect.TypeFor[number]()}
	}
	*n = number(value)
	return nil
}

// valueOr returns a property, or its default if it was left out.
func valueOr[T any](value *T, fallback T) T {
	if value == nil {
		return fallback
	}
	return *value
}

type asset struct{ Version, MinVersion string }

type document struct {
	Asset                              asset
	ExtensionsUsed, ExtensionsRequired []string
	Extensions                         extensions

	Scene       number
	Scenes      []struct{ Nodes []number }
	Nodes       []node
	Meshes      []mesh
	Skins       []skin
	Cameras     []camera
	Animations  []animation
	Materials   []material
	Textures    []texture
	Samplers    []sampler
	Images      []picture
	Accessors   []accessor
	BufferViews []bufferView
	Buffers     []buffer
}

type node struct {
	Name               string
	Children           []number
	Mesh, Skin, Camera *number
	Matrix             *mgl32.Mat4
	Translation        mgl32.Vec3
	Rotation           *mgl32.Vec4
	Scale              *mgl32.Vec3
	Weights            []float32
	Extensions         extensions
}

type mesh struct {
	Primitives []primitive
	Weights    []float32
	Extras     extras
}

// extras is where exporters keep the names of morph targets, though the format does not say so.
type extras struct{ targetNames []string }

func (e *extras) UnmarshalJSON(text []byte) error {
	var known struct{ TargetNames []string }
	_ = json.Unmarshal(text, &known) // extras may be any JSON at all
	e.targetNames = known.TargetNames
	return nil
}

// attributes has the accessor for each of them, by name.
type attributes map[string]number

type primitive struct {
	Attributes              attributes
	Indices, Material, Mode *number
	Targets                 []attributes
	Extensions              extensions
	Extras                  extras
}

type skin struct {
	Joints              []number
	InverseBindMatrices *number
}

type camera struct {
	Perspective  *struct{ Yfov, Znear, Zfar float32 }
	Orthographic *struct{ Ymag, Znear, Zfar float32 }
}

type animation struct {
	Name     string
	Channels []animationChannel
	Samplers []animationSampler
}

type animationChannel struct {
	Sampler number
	Target  struct {
		Node *number
		Path string
	}
}

type animationSampler struct {
	Input, Output number
	Interpolation string
}

type material struct {
	PbrMetallicRoughness struct {
		BaseColorFactor                            *mgl32.Vec4
		MetallicFactor, RoughnessFactor            *float32
		BaseColorTexture, MetallicRoughnessTexture *textureUse
	}
	NormalTexture, OcclusionTexture, EmissiveTexture *textureUse

	EmissiveFactor mgl32.Vec3
	AlphaMode      string
	AlphaCutoff    *float32
	DoubleSided    bool
	Extensions     extensions
}

type textureUse struct {
	Index, TexCoord number
	Scale, Strength *float32
	Extensions      struct {
		Transform struct {
			Offset   mgl32.Vec2
			Rotation float32
			Scale    *mgl32.Vec2
			TexCoord *number
		} `json:"KHR_texture_transform"`
	}
}

type texture struct {
	Sampler, Source *number
	Extensions      struct {
		WebP struct{ Source *number } `json:"EXT_texture_webp"`
	}
}

type sampler struct{ MagFilter, MinFilter, WrapS, WrapT number }

type picture struct {
	URI        string
	BufferView *number
}

type accessor struct {
	BufferView                       *number
	ByteOffset, ComponentType, Count number
	Normalized                       bool
	Type                             string
	Sparse                           *struct {
		Count           number
		Indices, Values struct{ BufferView, ByteOffset, ComponentType number }
	}
}

type bufferView struct{ Buffer, ByteOffset, ByteLength, ByteStride number }

type buffer struct {
	URI        string
	ByteLength number
}
