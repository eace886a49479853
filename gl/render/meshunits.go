package render

// The texture units of vertex.glsl.
const (
	unitTransforms = firstVertexUnit + iota
	unitPaints
	unitVisible
	unitJoints
	unitMaterials
	unitActiveMorphs
	unitMorphs
)

// mapSamplers is in the order of scene.Material.Maps.
var mapSamplers = [mapCount]string{
	"uColorMap", "uRoughnessMap", "uNormalMap", "uOcclusionMap", "uEmissiveMap", "taktCoatMapImage",
}

// meshUnits returns the unit of each sampler that a mesh's shader has.
func meshUnits() map[string]int {
	units := map[string]int{
		"uShadowMap":         unitShadow,
		"taktSpotShadowMaps": unitSpotShadows,
		"taktEnvironmentMap": unitEnvironment,
		"taktLights":         unitLights,
		"uTransforms":        unitTransforms,
		"uPaints":            unitPaints,
		"uVisible":           unitVisible,
		"uJoints":            unitJoints,
		"taktMaterials":      unitMaterials,
		"taktActiveMorphs":   unitActiveMorphs,
		"taktMorphs":         unitMorphs,
	}
	for i, name := range mapSamplers {
		units[name] = unitImage + i
	}
	return units
}
