package obj

import (
	"bytes"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
)

// A definition is a material as an MTL file has it. A number that it may lack is then none.
type definition struct {
	folder string // of that file

	diffuse, specular, emissive mgl32.Vec3 // Kd, Ks and Ke
	shininess                   float32    // Ns
	opacity, transparency       float32    // d and Tr
	illumination                float32    // illum

	roughness, metallic           float32 // Pr and Pm
	clearCoat, clearCoatRoughness float32 // Pc and Pcr

	textures [textureKinds]*texture
}

// The kinds of texture.
const (
	diffuseTexture = iota
	opacityTexture
	emissiveTexture
	normalTexture
	bumpTexture
	roughnessTexture
	metallicTexture
	textureKinds
)

var textureKeywords = map[string]int{
	"map_kd":     diffuseTexture,
	"map_d":      opacityTexture,
	"map_ke":     emissiveTexture,
	"norm":       normalTexture,
	"map_kn":     normalTexture,
	"map_normal": normalTexture,
	"bump":       bumpTexture,
	"map_bump":   bumpTexture,
	"map_pr":     roughnessTexture,
	"map_pm":     metallicTexture,
}

// The illumination models that matter here.
const (
	withHighlights  = 2
	withReflections = 3
)

func newDefinition(folder string) *definition {
	return &definition{
		folder:       folder,
		diffuse:      mgl32.Vec3{1, 1, 1},
		specular:     mgl32.Vec3{fullShine, fullShine, fullShine},
		shininess:    30,
		opacity:      none,
		illumination: withHighlights,
		roughness:    none,
		metallic:     none,
	}
}

// apply carries out one statement. If that fails, nothing changes.
func (d *definition) apply(s *statement, w *warnings) (err error) {
	if kind, isTexture := textureKeywords[string(s.keyword)]; isTexture {
		d.textures[kind] = parseTexture(s.name())
		return nil
	}
	switch string(s.keyword) {
	case "kd":
		return readColor(s, &d.diffuse)
	case "ks":
		return readColor(s, &d.specular)
	case "ke":
		return readColor(s, &d.emissive)
	case "ns":
		return readAmount(s, &d.shininess)
	case "d":
		s.rest = bytes.TrimPrefix(trimStart(s.rest), []byte("-halo"))
		return readAmount(s, &d.opacity)
	case "tr":
		return readAmount(s, &d.transparency)
	case "illum":
		return readAmount(s, &d.illumination)
	case "pr":
		return readAmount(s, &d.roughness)
	case "pm":
		return readAmount(s, &d.metallic)
	case "pc":
		return readAmount(s, &d.clearCoat)
	case "pcr":
		return readAmount(s, &d.clearCoatRoughness)
	case "ka", "map_ka", "ni", "sharpness", "anisor":
		// Most files have these. The scene has its own ambient light, and nothing bends light.
	case "tf", "ps", "aniso":
		// Programs write these even when they do nothing.
		var amounts mgl32.Vec3
		err = readColor(s, &amounts)
		isClear := string(s.keyword) == "tf" && amounts == mgl32.Vec3{1, 1, 1}
		if amounts != (mgl32.Vec3{}) && !isClear {
			w.addUnknown(s.keyword)
		}
	default:
		w.addUnknown(s.keyword)
	}
	return err
}

// readColor takes one number for a grey.
func readColor(s *statement, color *mgl32.Vec3) error {
	var read mgl32.Vec3
	count, err := s.numbers(read[:], 1)
	switch {
	case err != nil:
		return err
	case count == 1:
		*color = mgl32.Vec3{read[0], read[0], read[0]}
	case count == len(read):
		*color = read
	default:
		return fmt.Errorf("%s has %d numbers, and needs 1 or 3", s.keyword, count)
	}
	return nil
}

func readAmount(s *statement, amount *float32) error {
	var read [1]float32
	_, err := s.numbers(read[:], 1)
	if err == nil {
		*amount = max(read[0], 0)
	}
	return err
}
