package gltf

import (
	"cmp"
	"fmt"
	"strings"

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

func (l *loader) material(index *number) (*scene.Material, error) {
	if index == nil {
		const unnamed = -1
		l.materials[unnamed] = cmp.Or(l.materials[unnamed], &scene.Material{Metallic: 1, Roughness: 1})
		return l.materials[unnamed], nil
	}
	return load(l.materials, l.Materials, "material", *index, func(source *material) (*scene.Material, error) {
		pbr := &source.PbrMetallicRoughness
		m := &scene.Material{
			Color:    scene.LinearColor(or(pbr.BaseColorFactor, mgl32.Vec4{1, 1, 1, 1})),
			Metallic: or(pbr.MetallicFactor, 1), Roughness: or(pbr.RoughnessFactor, 1),
			Emissive: scene.LinearColor(source.EmissiveFactor.Vec4(1)), Glow: cmp.Or(or(source.Extensions.Glow.EmissiveStrength, 1), tiny),
			Alpha:  map[string]scene.AlphaMode{"MASK": scene.Cutout, "BLEND": scene.Blend}[source.AlphaMode],
			Cutoff: cmp.Or(or(source.AlphaCutoff, 0.5), -tiny), Unlit: source.Extensions.Unlit != nil, DoubleSided: source.DoubleSided,
		}
		uses := [...]*textureUse{pbr.BaseColorTexture, pbr.MetallicRoughnessTexture, source.NormalTexture, source.OcclusionTexture, source.EmissiveTexture}
		for i, use := range uses {
			if use != nil {
				if err := l.lay(m.Maps()[i], use); err != nil {
					return nil, err
				}
			}
		}
		return m, nil
	})
}

func (l *loader) lay(m *scene.Map, use *textureUse) (err error) {
	*m, err = load(nil, l.Textures, "texture", use.Index, func(t *texture) (m scene.Map, err error) {
		var s sampler
		if t.Sampler != nil {
			s, err = load(nil, l.Samplers, "sampler", *t.Sampler, func(s *sampler) (sampler, error) { return *s, nil })
		}
		if err != nil || t.Source == nil {
			return m, err
		}
		filtered, err := l.image(*t.Source)
		if err != nil {
			return m, err
		}
		wraps := map[number]scene.Wrap{clampToEdge: scene.Clamp, mirroredRepeat: scene.Mirror}
		m = scene.Map{Image: filtered[scene.Linear], WrapU: wraps[s.WrapS], WrapV: wraps[s.WrapT]}
		m.NoMipmaps = s.MinFilter == nearest || s.MinFilter == linear
		if s.MagFilter == nearest {
			m.Image = filtered[scene.Nearest]
		}
		return m, nil
	})
	moved := &use.Extensions.Transform
	set := or(moved.TexCoord, use.TexCoord)
	if set > 1 {
		l.warn("only the first two sets of texture coordinates are supported")
	}
	m.SecondUVs, m.Strength = set == 1, cmp.Or(or(cmp.Or(use.Scale, use.Strength), 1), tiny)
	m.Offset, m.Rotation, m.Scale = moved.Offset, moved.Rotation, cmp.Or(or(moved.Scale, mgl32.Vec2{1, 1}), mgl32.Vec2{tiny, tiny})
	return err
}

func (l *loader) image(index number) (*[2]*scene.Image, error) {
	return load(l.images, l.Images, "image", index, func(p *picture) (*[2]*scene.Image, error) {
		image, err := l.decode(p)
		if err != nil {
			return nil, err
		}
		return &[2]*scene.Image{scene.Linear: image, scene.Nearest: image.WithFilter(scene.Nearest)}, nil
	})
}

func (l *loader) decode(p *picture) (image *scene.Image, err error) {
	var data []byte
	var name string
	switch {
	case p.BufferView != nil:
		data, err = l.view(*p.BufferView)
	case strings.HasPrefix(p.URI, "data:"):
		data, err = l.fetch(p.URI)
	default:
		name, err = l.fileName(p.URI)
	}
	switch {
	case err != nil || l.pictures[name] != nil:
		return l.pictures[name], err
	case name != "":
		image, err = scene.LoadImage(l.fsys, name) // which lets it be reloaded
		l.pictures[name] = image
	default:
		image, err = scene.DecodeImage(data)
	}
	if err != nil {
		return nil, err
	}
	if l.pixels += len(image.Pixels().Pix) / 4; l.pixels > maxPixels {
		return nil, fmt.Errorf("the images together have more than the limit of %d pixels", maxPixels)
	}
	return image, nil
}
