package gltf

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/files/memory"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/internal/headroom"
)

// The sampler's constants.
const (
	nearest        = 9728
	linear         = 9729
	clampToEdge    = 33071
	mirroredRepeat = 33648
)

var wraps = map[number]scene.Wrap{clampToEdge: scene.Clamp, mirroredRepeat: scene.Mirror}

const thirdUVsWarning = "only the first two sets of texture coordinates are supported"

// textureMap returns a texture, with the coordinates and the strength that a material gives it.
// For nil it returns no map.
func (l *loader) textureMap(use *textureUse) (scene.Map, error) {
	if use == nil {
		return scene.Map{}, nil
	}
	m, err := load(nil, l.Textures, "texture", use.Index, l.convertTexture)
	if err != nil {
		return scene.Map{}, err
	}

	transform := &use.Extensions.Transform
	uvSet := valueOr(transform.TexCoord, use.TexCoord)
	if uvSet > 1 {
		l.warn(thirdUVsWarning)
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
	if err != nil {
		return scene.Map{}, err
	}
	source := l.source(t)
	if source == nil {
		l.warn("a texture is left out, since it has no PNG, JPEG or WebP image")
		return scene.Map{}, nil
	}
	byFilter, err := l.image(*source)
	if err != nil {
		return scene.Map{}, err
	}

	if s.MinFilter == nearest && s.MagFilter != nearest || s.MinFilter == linear && s.MagFilter == nearest {
		l.warn("a texture has one filter for shrinking and another for enlarging: the second is used for both")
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

// source returns which image a texture shows: the WebP, unless that is unreadable and has a fallback.
func (l *loader) source(t *texture) *number {
	webp := t.Extensions.WebP.Source
	if webp == nil || t.Source == nil {
		return cmp.Or(webp, t.Source)
	}
	if l.damaged[*webp] {
		return t.Source
	}
	_, err := l.image(*webp)
	_, isShort := errors.AsType[memory.Shortage](err)
	if err == nil || isShort || l.pixels > maxPixels { // no fallback mends that
		return webp
	}
	l.warn(fmt.Sprintf("a WebP image is replaced by its fallback: %v", err))
	l.damaged[*webp] = true
	return t.Source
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
		if area(image) == 0 {
			return nil, errors.New("it has no pixels")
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

	if err := l.spend(len(data)); err != nil { // any number of images may name the same bytes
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
	if err := l.countPixels(image); err != nil {
		return nil, err
	}
	l.pictures[name] = image
	return image, nil
}

// countPixels goes by memory: an image of 16 bits keeps those beside its pixels of 8.
func (l *loader) countPixels(image *scene.Image) error {
	const bytesPerPixel, bytesPerValue = 4, 2
	pixels := area(image)
	if deep := private.Of(image).Bitmap.Deep; deep != nil {
		pixels += len(deep.Values) * bytesPerValue / bytesPerPixel
	}
	l.pixels += pixels
	if l.pixels > maxPixels {
		return fmt.Errorf("the images together take more than the limit of %d MiB once decoded: scale them down",
			bytesPerPixel*maxPixels>>20)
	}
	return l.job.Take(0, headroom.Texture(pixels))
}

// area returns how many pixels an image has.
func area(image *scene.Image) int {
	size := image.Size()
	return int(size.X()) * int(size.Y())
}
