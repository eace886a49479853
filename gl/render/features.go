package render

// features is a set of the #defines that shaders are compiled with, so that each holds only what it uses.
type features uint64

const (
	// Of meshes. The six maps are in the order of scene.Material.Maps.
	colorMap features = 1 << iota
	roughnessMap
	normalMap
	occlusionMap
	emissiveMap
	coatMap
	mapTransforms
	colorMapIsCanvas
	normals
	colors
	tangents
	skin
	eightJoints
	morphs
	billboard
	uprightBillboard
	clearCoat
	glass
	unlit
	matte
	cutout
	blend
	shadows
	spotShadows
	lights
	environment
	fog
	shadowPass
	linearLight
	ownFragment

	// Of sprites.
	parts
	filtering
	edges
	mosaics
	carriers
	blends

	// Of backdrops, and of bloom.
	gradient
	brightOnly

	// Of copies.
	expose
	bloom
	haloOverClear
	eachSample
	fromSRGB
	toneMap
	filmic
	toSRGB
	depthAsColor
	depthAsDepth
)

// ofLighting is those that come from the scene, and not from a mesh or its material.
const ofLighting = anyShadows | lights | environment | fog

const allOfSprites = parts | filtering | edges | mosaics | carriers | blends

const anyShadows = shadows | spotShadows

var featureNames = map[features]string{
	colorMap:         "COLOR_MAP",
	roughnessMap:     "ROUGHNESS_MAP",
	normalMap:        "NORMAL_MAP",
	occlusionMap:     "OCCLUSION_MAP",
	emissiveMap:      "EMISSIVE_MAP",
	coatMap:          "COAT_MAP",
	tangents:         "TANGENTS",
	eightJoints:      "EIGHT_JOINTS",
	morphs:           "MORPHS",
	billboard:        "BILLBOARD",
	uprightBillboard: "UPRIGHT_BILLBOARD",
	clearCoat:        "CLEAR_COAT",
	glass:            "GLASS",
	mapTransforms:    "MAP_TRANSFORMS",
	colorMapIsCanvas: "COLOR_MAP_IS_CANVAS",
	normals:          "NORMALS",
	colors:           "COLORS",
	skin:             "SKIN",
	unlit:            "UNLIT",
	matte:            "MATTE",
	cutout:           "CUTOUT",
	blend:            "BLEND",
	shadows:          "SHADOWS",
	lights:           "LIGHTS",
	spotShadows:      "SPOT_SHADOWS",
	environment:      "ENVIRONMENT",
	fog:              "FOG",
	gradient:         "GRADIENT",
	brightOnly:       "BRIGHT_ONLY",
	expose:           "EXPOSE",
	bloom:            "BLOOM",
	haloOverClear:    "HALO_OVER_CLEAR",
	eachSample:       "EACH_SAMPLE",
	filmic:           "FILMIC",
	shadowPass:       "SHADOW_PASS",
	linearLight:      "LINEAR_LIGHT",
	ownFragment:      "OWN_FRAGMENT",
	parts:            "PARTS",
	filtering:        "FILTERS",
	edges:            "EDGES",
	mosaics:          "MOSAICS",
	carriers:         "CARRIERS",
	blends:           "BLENDS",
	fromSRGB:         "FROM_SRGB",
	toneMap:          "TONE_MAP",
	toSRGB:           "TO_SRGB",
	depthAsColor:     "DEPTH_AS_COLOR",
	depthAsDepth:     "DEPTH_AS_DEPTH",
}

func mapFeature(index int) features { return colorMap << index }

func (f features) when(condition bool) features {
	if condition {
		return f
	}
	return 0
}

func (f features) defines() []string {
	var names []string
	for one := features(1); one <= f; one <<= 1 {
		if f&one != 0 {
			names = append(names, "TAKT_"+featureNames[one]) // so that none clashes with a game's names
		}
	}
	return names
}
