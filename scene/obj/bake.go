package obj

import (
	"image"
	"image/color"

	"github.com/takt-engine/takt/scene"
)

// This file makes maps out of others, where a scene.Material wants them otherwise than MTL has them.

// A channel is what is read of a texture that stands for one number.
type channel int

const (
	red channel = iota
	green
	blue
	alpha
	luminance

	channelLetters = "rgbml" // as -imfchan names them
)

// A source is a texture to bake from. With no image it is white.
type source struct {
	scene.Map
	channel channel
}

// A method is a way to make one picture of two.
type method int

const (
	packAlpha        method = iota // the colours of the first, with the second as their alpha
	packFinish                     // the first in green, and the second in blue
	heightsToNormals               // of the first
)

// A recipe is all that a baked image depends on, so that materials can share it.
type recipe struct {
	method   method
	images   [2]*scene.Image
	channels [2]channel
}

// bake returns a map with the size of the larger source, or the zero Map if neither has an image.
func (l *library) bake(m method, first, second source) scene.Map {
	baked := first.Map
	if baked.Image == nil {
		baked = second.Map
	}
	if baked.Image == nil {
		return baked
	}
	if second.Image != nil && (second.Scale != baked.Scale || second.Offset != baked.Offset) {
		l.warnings.add("map_d takes the -s and -o of map_Kd, and map_Pm those of map_Pr, in place of their own")
	}

	r := recipe{
		method:   m,
		images:   [2]*scene.Image{first.Image, second.Image},
		channels: [2]channel{first.channel, second.channel},
	}
	if l.baked[r] == nil {
		larger := baked.Image
		if area(second.Image) > area(larger) {
			larger = second.Image
		}
		if !l.spend(area(larger)) {
			return scene.Map{}
		}
		l.baked[r] = scene.NewImage(r.follow(larger.Pixels().Rect.Size()))
	}
	baked.Image = l.baked[r]
	return baked
}

func (r *recipe) follow(size image.Point) *image.NRGBA {
	first := newSampler(r.images[0], r.channels[0], size)
	second := newSampler(r.images[1], r.channels[1], size)
	picture := image.NewNRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			var c color.NRGBA
			switch r.method {
			case packAlpha:
				c = first.color(x, y)
				c.A = second.value(x, y)
			case packFinish:
				c = color.NRGBA{R: 255, G: first.value(x, y), B: second.value(x, y), A: 255}
			case heightsToNormals:
				c = first.normal(x, y)
			}
			picture.SetNRGBA(x, y, c)
		}
	}
	return picture
}

// A sampler reads the nearest pixel of an image that is stretched to a size.
type sampler struct {
	pixels  *image.NRGBA // nil for white
	channel channel
	size    image.Point
}

func newSampler(picture *scene.Image, c channel, size image.Point) *sampler {
	s := &sampler{channel: c, size: size}
	if picture != nil {
		s.pixels = picture.Pixels()
	}
	return s
}

func (s *sampler) color(x, y int) color.NRGBA {
	if s.pixels == nil {
		return color.NRGBA(scene.White)
	}
	bounds := s.pixels.Rect
	if bounds.Size() != s.size {
		x = x * bounds.Dx() / s.size.X
		y = y * bounds.Dy() / s.size.Y
	}
	return s.pixels.NRGBAAt(bounds.Min.X+x, bounds.Min.Y+y)
}

func (s *sampler) value(x, y int) uint8 {
	c := s.color(x, y)
	if s.channel == luminance {
		grey, _, _ := color.RGBToYCbCr(c.R, c.G, c.B)
		return grey
	}
	return [...]uint8{red: c.R, green: c.G, blue: c.B, alpha: c.A}[s.channel]
}

// normal takes the image as heights that repeat, and returns a pixel of their normal map.
func (s *sampler) normal(x, y int) color.NRGBA {
	const depth = 4 // from black to white, in pixels; MTL does not say
	height := func(x, y int) float64 {
		return float64(s.value((x+s.size.X)%s.size.X, (y+s.size.Y)%s.size.Y))
	}
	const twoPixels = 2 * 255.0 / depth // as a height
	facing := vector{x: height(x-1, y) - height(x+1, y), y: height(x, y+1) - height(x, y-1), z: twoPixels}
	shares := facing.unit().plus(vector{1, 1, 1}).times(0.5)
	return color.NRGBA(toColor(shares.narrow()))
}

// looksLikeNormals tells a normal map, most of which is nearly straight up, from a picture of heights.
func looksLikeNormals(picture *scene.Image) bool {
	const side = 32
	grid := newSampler(picture, red, image.Pt(side, side))
	bluish := 0
	for i := range side * side {
		const margin = 16
		c := grid.color(i%side, i/side)
		if c.B >= 128 && int(c.B) > int(min(c.R, c.G))+margin {
			bluish++
		}
	}
	return bluish > side*side/2
}

// A cover is what an image's alpha is like.
type cover int

const (
	solid     cover = iota + 1
	hardEdged       // as leaves and fences are
	soft            // as smoke and glass are
)

func (c cover) alphaMode() scene.AlphaMode {
	return [...]scene.AlphaMode{solid: scene.Opaque, hardEdged: scene.Cutout, soft: scene.Blend}[c]
}

// coverOf is solid for nil.
func (l *library) coverOf(picture *scene.Image) cover {
	if picture == nil {
		return solid
	}
	if l.covers[picture] == 0 {
		l.covers[picture] = measureCover(picture.Pixels())
	}
	return l.covers[picture]
}

func measureCover(pixels *image.NRGBA) cover {
	const (
		nearly          = 16
		clearPerBlurred = 4 // an edge has far fewer pixels than what it cuts away
	)
	cleared, blurred := 0, 0
	for i := int(alpha); i < len(pixels.Pix); i += 4 {
		switch {
		case pixels.Pix[i] < nearly:
			cleared++
		case pixels.Pix[i] < 255-nearly:
			blurred++
		}
	}
	switch {
	case cleared+blurred == 0:
		return solid
	case blurred*clearPerBlurred < cleared:
		return hardEdged
	}
	return soft
}
