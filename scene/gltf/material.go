package gltf

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

// The sampler's constants.
const (
	nearest        = 9728
	linear         = 9729
	clampToEdge    = 33071
	mirroredRepeat = 33648
)

// tiny stands for a zero that a scene.Material would take as "not set".
const tiny = 1e-12

const defaultCutoff = 0.5

var (
	alphaModes = map[string]scene.AlphaMode{"MASK": scene.Cutout, "BLEND": scene.Blend}
	wraps      = map[number]scene.Wrap{clampToEdge: scene.Clamp, mirroredRepeat: scene.Mirror}
)

// material returns the one at that index, or for nil glTF's default.
func (l *loader) material(index *number) (*scene.Material, error) {
	if index != nil {
		return load(l.materials, l.Materials, "material", *index, l.convertMaterial)
	}
	if l.materials[none] == nil {
		l.materials[none] = &scene.Material{Metallic: 1, Roughness: 1}
	}
	return l.materials[none], nil
}

func (l *loader) convertMaterial(source *material) (*scene.Material, error) {
	pbr := &source.PbrMetallicRoughness
	glow := valueOr(source.Extensions.Glow.EmissiveStrength, 1)
	cutoff := valueOr(source.AlphaCutoff, defaultCutoff)
	m := &scene.Material{
		Color:       scene.LinearColor(valueOr(pbr.BaseColorFactor, mgl32.Vec4{1, 1, 1, 1})),
		Metallic:    valueOr(pbr.MetallicFactor, 1),
		Roughness:   valueOr(pbr.RoughnessFactor, 1),
		Emissive:    scene.LinearColor(source.EmissiveFactor.Vec4(1)),
		Glow:        cmp.Or(glow, tiny),
		Alpha:       alphaModes[source.AlphaMode],
		Cutoff:      cmp.Or(cutoff, -tiny),
		Unlit:       source.Extensions.Unlit != nil,
		DoubleSided: source.DoubleSided,
	}

	uses := [...]*textureUse{ // in the order of m.Maps
		pbr.BaseColorTexture,
		pbr.MetallicRoughnessTexture,
		source.NormalTexture,
		source.OcclusionTexture,
		source.EmissiveTexture,
	}
	for i, use := range uses {
		if use == nil {
			continue
		}
		textureMap, err := l.textureMap(use)
		if err != nil {
			return nil, err
		}
		*m.Maps()[i] = textureMap
	}
	return m, nil
}

// textureMap returns a texture, with the coordinates and the strength that a material gives it.
func (l *loader) textureMap(use *textureUse) (scene.Map, error) {
	m, err := load(nil, l.Textures, "texture", use.Index, l.convertTexture)
	if err != nil {
		return scene.Map{}, err
	}

	transform := &use.Extensions.Transform
	uvSet := valueOr(transform.TexCoord, use.TexCoord)
	if uvSet > 1 {
		l.warn("only the first two sets of texture coordinates are supported")
	}
	strength := valueOr(cmp.Or(use.Scale, use.Strength), 1)
	scale := valueOr(transform.Scale, mgl32.Vec2{1, 1})

	m.SecondUVs = uvSet == 1
	m.Strength = cmp.Or(strength, tiny)
	m.Offset = transform.Offset
	m.Rotation = transform.Rotation
	m.Scale = cmp.Or(scale, mgl32.Vec2{tiny, tiny})
	return m, nil
}

func (l *loader) convertTexture(t *texture) (scene.Map, error) {
	s, err := l.sampler(t.Sampler)
	if err != nil || t.Source == nil {
		return scene.Map{}, err
	}
	byFilter, err := l.image(*t.Source)
	if err != nil {
		return scene.Map{}, err
	}

	filter := scene.Linear
	if s.MagFilter == nearest {
		filter = scene.Nearest
	}
	return scene.Map{
		Image:     byFilter[filter],
		WrapU:     wraps[s.WrapS],
		WrapV:     wraps[s.WrapT],
		NoMipmaps: s.MinFilter == nearest || s.MinFilter == linear,
	}, nil
}

// sampler returns the one at that index, or for nil glTF's default.
func (l *loader) sampler(index *number) (sampler, error) {
	if index == nil {
		return sampler{}, nil
	}
	return load(nil, l.Samplers, "sampler", *index, func(s *sampler) (sampler, error) { return *s, nil })
}

func (l *loader) image(index number) (*[2]*scene.Image, error) {
	return load(l.images, l.Images, "image", index, func(p *picture) (*[2]*scene.Image, error) {
		image, err := l.decodeImage(p)
		if err != nil {
			return nil, err
		}
		return &[2]*scene.Image{scene.Linear: image, scene.Nearest: image.WithFilter(scene.Nearest)}, nil
	})
}

func (l *loader) decodeImage(p *picture) (*scene.Image, error) {
	var data []byte
	var err error
	switch {
	case p.BufferView != nil:
		data, err = l.view(*p.BufferView)
	case isDataURI(p.URI):
		data, err = decodeDataURI(p.URI)
	default:
		return l.imageFile(p.URI)
	}
	if err != nil {
		return nil, err
	}

	image, err := scene.DecodeImage(data)
	if err != nil {
		return nil, err
	}
	return image, l.countPixels(image)
}

// imageFile loads each file once, and by name, which lets it be reloaded.
func (l *loader) imageFile(uri string) (*scene.Image, error) {
	name, err := l.fileName(uri)
	if err != nil {
		return nil, err
	}
	if image := l.pictures[name]; image != nil {
		return image, nil
	}

	image, err := scene.LoadImage(l.fsys, name)
	if err != nil {
		return nil, err
	}
	l.pictures[name] = image
	return image, l.countPixels(image)
}

func (l *loader) countPixels(image *scene.Image) error {
	const bytesPerPixel = 4
	l.pixels += len(image.Pixels().Pix) / bytesPerPixel
	if l.pixels > maxPixels {
		return fmt.Errorf("the images together have more than the limit of %d pixels", maxPixels)
	}
	return nil
}
