package gltf

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// The extensions that are looked up by name.
const (
	unlitExtension              = "KHR_materials_unlit"
	emissiveStrengthExtension   = "KHR_materials_emissive_strength"
	clearCoatExtension          = "KHR_materials_clearcoat"
	transmissionExtension       = "KHR_materials_transmission"
	volumeExtension             = "KHR_materials_volume"
	specularGlossinessExtension = "KHR_materials_pbrSpecularGlossiness"
	lightsExtension             = "KHR_lights_punctual"
	instancingExtension         = "EXT_mesh_gpu_instancing"
)

var supportedExtensions = []string{
	unlitExtension,
	emissiveStrengthExtension,
	clearCoatExtension,
	transmissionExtension,
	volumeExtension,
	specularGlossinessExtension,
	lightsExtension,
	instancingExtension,
	"KHR_texture_transform",
	"KHR_mesh_quantization",
	"EXT_texture_webp",
	"KHR_xmp_json_ld", // this and its forerunner hold notes, such as the author, and nothing to draw
	"KHR_xmp",
}

const pointerWarning = "animation of anything but a node's position, rotation, scale and morph weights " +
	"is left out (KHR_animation_pointer)"

// extensionWarnings says what is lost with an extension, where its name would tell too little.
var extensionWarnings = map[string]string{
	"KHR_animation_pointer":  pointerWarning,
	"KHR_materials_variants": "only the default of the materials' variants is shown (KHR_materials_variants)",
}

// A look is an extension of materials that is not drawn. Exporters write many of those with values
// that change nothing.
type look struct {
	what  string
	shows func(v *lookValues) bool
}

// lookValues has the properties of all looks that tell whether they show.
type lookValues struct {
	SheenColorFactor                      mgl32.Vec3
	IridescenceFactor, AnisotropyStrength float32
	Dispersion, DiffuseTransmissionFactor float32
	IOR, SpecularFactor                   *float32
	SpecularColorFactor                   *mgl32.Vec3
	SpecularTexture, SpecularColorTexture *textureUse
}

var looks = map[string]look{
	"KHR_materials_sheen": {
		what:  "the sheen of cloth",
		shows: func(v *lookValues) bool { return v.SheenColorFactor != mgl32.Vec3{} },
	},
	"KHR_materials_iridescence": {
		what:  "iridescence",
		shows: func(v *lookValues) bool { return v.IridescenceFactor != 0 },
	},
	"KHR_materials_anisotropy": {
		what:  "the stretched shine of brushed metal",
		shows: func(v *lookValues) bool { return v.AnisotropyStrength != 0 },
	},
	"KHR_materials_dispersion": {
		what:  "the splitting of light into colours",
		shows: func(v *lookValues) bool { return v.Dispersion != 0 },
	},
	"KHR_materials_diffuse_transmission": {
		what:  "light that glows through a thin surface",
		shows: func(v *lookValues) bool { return v.DiffuseTransmissionFactor != 0 },
	},
	"KHR_materials_ior": {
		what:  "an index of refraction other than 1.5",
		shows: func(v *lookValues) bool { return v.IOR != nil && *v.IOR != 1.5 },
	},
	"KHR_materials_specular": {
		what:  "a material's own strength or colour of shine",
		shows: (*lookValues).changesShine,
	},
}

func (v *lookValues) changesShine() bool {
	hasTexture := v.SpecularTexture != nil || v.SpecularColorTexture != nil
	color := valueOr(v.SpecularColorFactor, white.Vec3())
	return hasTexture || color != white.Vec3() || valueOr(v.SpecularFactor, 1) != 1
}

// extensions has the JSON of each that an object uses, by name.
type extensions map[string]json.RawMessage

func (e extensions) has(name string) bool { return e[name] != nil }

func (e extensions) names() []string { return slices.Sorted(maps.Keys(e)) }

// extension decodes the one of that name. If the object does not use it, it is all zero.
func extension[T any](e extensions, name string) (T, error) {
	var values T
	if !e.has(name) {
		return values, nil
	}
	if err := json.Unmarshal(e[name], &values); err != nil {
		return values, fmt.Errorf("%s: %w", name, plainly(err))
	}
	return values, nil
}

// loadExtensions deals with those of the whole file.
func (l *loader) loadExtensions() error {
	for _, name := range l.ExtensionsRequired {
		if !slices.Contains(supportedExtensions, name) {
			return fmt.Errorf("it requires the extension %q, which is not supported: export it without that", name)
		}
	}
	l.warnOfExtensions(l.ExtensionsUsed)
	l.warnOfExtensions(l.Extensions.names()) // a file should list all that it uses, but not every one does

	punctual, err := extension[struct{ Lights []light }](l.Extensions, lightsExtension)
	l.lights = punctual.Lights
	return err
}

// warnOfExtensions tells of those that are not supported, but for looks, which materials tell of.
func (l *loader) warnOfExtensions(names []string) {
	for _, name := range names {
		if _, isLook := looks[name]; isLook || slices.Contains(supportedExtensions, name) {
			continue
		}
		warning, known := extensionWarnings[name]
		if !known {
			warning = fmt.Sprintf("the extension %.60q is not supported, and is left out", name)
		}
		l.warn(warning)
	}
}

// warnOfLooks tells of a material's extensions that would show, and are not drawn.
func (l *loader) warnOfLooks(source *material) error {
	names := source.Extensions.names()
	l.warnOfExtensions(names)
	for _, name := range names {
		look, isLook := looks[name]
		if !isLook {
			continue
		}
		values, err := extension[lookValues](source.Extensions, name)
		if err != nil {
			return err
		}
		if look.shows(&values) {
			l.warn(fmt.Sprintf("%s is left out (%s)", look.what, name))
		}
	}
	return nil
}
