package gl_test

import (
	"fmt"
	"image"
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
)

// view draws a texture over a target of that size.
func (l *lab) view(texture *gl.Texture, size image.Point) *gl.Target {
	target := l.target(size, gl.RGBA32F)
	texture.Bind(0)
	l.pass("uniform sampler2D uImage;", "texture(uImage, vUV)")
	l.cover()
	return target
}

func TestATexturesFirstRowIsAtTheBottomAndAnAreaIsUpdated(t *testing.T) {
	inLab(t, func(l *lab) {
		size := image.Pt(2, 2)
		texture := keep(l, gl.NewTexture(size, gl.RGBA, 1))
		texture.Update(0, whole(size), bytesOf(red, green, blue, white))
		l.shows("whole", l.view(texture, size), "BW", "RG")
		texture.Update(0, image.Rect(1, 0, 2, 1), bytesOf(yellow))
		l.shows("one pixel", l.view(texture, size), "BW", "RY")
	})
}

func TestRowsOfOneOrTwoBytesAreNotPadded(t *testing.T) {
	const on = 255
	inLab(t, func(l *lab) {
		size := image.Pt(3, 2)
		one := keep(l, gl.NewTexture(size, gl.R, 1))
		one.Update(0, whole(size), []byte{on, 0, 0, 0, on, on})
		l.shows("R", l.view(one, size), ".RR", "R..")

		two := keep(l, gl.NewTexture(size, gl.RG, 1))
		two.Update(0, whole(size), []byte{on, 0, 0, on, 0, 0, on, on, 0, 0, 0, on})
		l.shows("RG", l.view(two, size), "Y.G", "RG.")
	})
}

func TestEachFormatIsReadAsItPromises(t *testing.T) {
	large := []float32{-2.5, 300, 0.125, 7}
	small := []float32{0.4, 0.6, 0.8, 0.2}
	inLab(t, func(l *lab) {
		for format, c := range map[gl.Format]struct{ given, want []float32 }{
			gl.R:               {given: small, want: []float32{0.4, 0, 0, 1}},
			gl.RG:              {given: small, want: []float32{0.4, 0.6, 0, 1}},
			gl.RGBA:            {given: large, want: []float32{0, 1, 0.125, 1}},
			gl.SRGB:            {given: small, want: []float32{0.133, 0.319, 0.604, 0.2}},
			gl.R16F:            {given: large, want: []float32{-2.5, 0, 0, 1}},
			gl.RG16F:           {given: large, want: []float32{-2.5, 300, 0, 1}},
			gl.RGBA16F:         {given: large, want: large},
			gl.R32F:            {given: large, want: []float32{-2.5, 0, 0, 1}},
			gl.RG32F:           {given: large, want: []float32{-2.5, 300, 0, 1}},
			gl.RGBA32F:         {given: large, want: large},
			gl.Depth24:         {given: small, want: small[:1]},
			gl.Depth32F:        {given: small, want: small[:1]},
			gl.Depth24Stencil8: {given: small, want: small[:1]},
		} {
			texture := keep(l, gl.NewTexture(onePixel, format, 1))
			texture.Slice(0, 0).UpdateFloats(whole(onePixel), c.given)
			got := floatsOf(l.view(texture, onePixel), 0)
			l.near(fmt.Sprintf("format %#x", format), got[:len(c.want)], c.want...)
		}
	})
}

func TestSetImageKeepsTheColourOfWhatIsTransparent(t *testing.T) {
	picture := image.NewNRGBA(image.Rect(5, 5, 6, 7))
	picture.SetNRGBA(5, 5, color.NRGBA{R: 255})
	picture.SetNRGBA(5, 6, color.NRGBA{G: 255, A: 51})
	inLab(t, func(l *lab) {
		size := picture.Rect.Size()
		texture := keep(l, gl.NewTexture(size, gl.RGBA, 1))
		texture.Slice(0, 0).SetImage(picture)
		l.near("from v = 0", floatsOf(l.view(texture, size), 0), 1, 0, 0, 0, 0, 1, 0, 0.2)
	})
}

func TestEachWrapOfATextureAndOfASampler(t *testing.T) {
	inLab(t, func(l *lab) {
		texture := keep(l, gl.NewTexture(image.Pt(2, 1), gl.RGBA, 1))
		texture.Update(0, columns(0, 2), bytesOf(red, green))
		texture.Bind(2)
		target := l.target(strip, gl.RGBA)
		l.pass("uniform sampler2D uImage;", "texture(uImage, vUV * vec2(2, 1))").Uniform("uImage").SetUnit(2)
		wants := map[gl.Wrap]string{gl.Repeat: "RGRG", gl.Clamp: "RGGG", gl.Mirror: "RGGR", gl.Border: "RGBB"}
		for wrap, want := range wants {
			how := gl.Sampling{Nearest: true, WrapU: wrap, Border: blue}
			keep(l, gl.NewSampler(how)).Bind(2)
			l.cover()
			l.shows("by a sampler", target, want)

			gl.UnbindSampler(2)
			texture.SetSampling(how)
			l.cover()
			l.shows("by itself", target, want)
		}
	})
}

func TestADepthTextureIsComparedAsAShadowMap(t *testing.T) {
	inLab(t, func(l *lab) {
		shadows := l.targetWith(gl.TargetConfig{Size: strip, Depth: gl.Depth24})
		gl.State{Depth: gl.Depth{Test: gl.Less}}.Apply()
		l.paint(patch{area: columns(1, 3), depth: 0.25})
		shadows.DepthTexture().SetSampling(gl.Sampling{Nearest: true, Compare: gl.LessOrEqual})
		shadows.DepthTexture().Bind(0)

		target := l.target(strip, gl.RGBA)
		l.pass("uniform sampler2DShadow uShadows;", "vec4(texture(uShadows, vec3(vUV, 0.5)))")
		l.cover()
		l.shows("lit", target, "W..W")
	})
}

func TestEachLayerOfAnArrayHasItsOwnPixels(t *testing.T) {
	inLab(t, func(l *lab) {
		texture := keep(l, gl.NewArrayTexture(onePixel, 4, gl.RGBA, 1))
		for layer, c := range []mgl32.Vec4{red, green, blue, white} {
			texture.Slice(layer, 0).Update(whole(onePixel), bytesOf(c))
		}
		l.shows("the layers", l.viewLayers(texture), "RGBW")
	})
}

// viewLayers draws an array of four layers, a pixel each.
func (l *lab) viewLayers(texture *gl.Texture) *gl.Target {
	target := l.target(strip, gl.RGBA)
	texture.Bind(0)
	l.pass("uniform sampler2DArray uImage;", "texture(uImage, vec3(vUV, floor(gl_FragCoord.x)))")
	l.cover()
	return target
}

// viewFaces draws what a level of a cube has towards +x, -x, +y, -y, +z and -z.
func (l *lab) viewFaces(texture *gl.Texture, level float32) *gl.Target {
	const declarations = `
		uniform samplerCube uCube;
		uniform float uLevel;
		const vec3 ways[6] = vec3[](
			vec3(1, 0, 0), vec3(-1, 0, 0), vec3(0, 1, 0), vec3(0, -1, 0), vec3(0, 0, 1), vec3(0, 0, -1));`
	target := l.target(image.Pt(gl.CubeFaces, 1), gl.RGBA)
	texture.Bind(5)
	pass := l.pass(declarations, "textureLod(uCube, ways[int(gl_FragCoord.x)], uLevel)")
	pass.Uniform("uCube").SetUnit(5)
	pass.Uniform("uLevel").SetFloat(level)
	l.cover()
	return target
}

var faceColors = [gl.CubeFaces]mgl32.Vec4{red, green, blue, yellow, white, black}

func TestACubesFacesAreInOrderAndMeetWithoutASeam(t *testing.T) {
	inLab(t, func(l *lab) {
		cube := keep(l, gl.NewCubeTexture(2, gl.RGBA, 1))
		for face, c := range faceColors {
			cube.Slice(face, 0).Update(whole(cube.Size()), bytesOf(c, c, c, c))
		}
		l.shows("the faces", l.viewFaces(cube, 0), "RGBYW.")
		cube.Bind(0)
		edge := l.pass("uniform samplerCube uCube;", "texture(uCube, vec3(1, 1, 0))")
		l.near("between +x and +y", l.evaluate(edge), 0.5, 0, 0.5, 1)
	})
}

func TestAShaderReadsTheSamplesOfAMultisampleTexture(t *testing.T) {
	inLab(t, func(l *lab) {
		texture := keep(l, gl.NewMultisampleTexture(onePixel, gl.RGBA16F, 4))
		l.targetOn(texture.Slice(0, 0))
		l.pass("", "vec4(gl_SampleID * 10)")
		l.cover()
		texture.GenerateMipmaps() // there are none to make
		texture.Bind(0)
		const fetch = "uniform sampler2DMS uImage; float at(int i) { return texelFetch(uImage, ivec2(0), i).r; }"
		l.near("the samples", l.evaluate(l.pass(fetch, "vec4(at(0), at(1), at(2), at(3))")), 0, 10, 20, 30)
	})
}

func TestMakingATextureLeavesTheUnitsAlone(t *testing.T) {
	inLab(t, func(l *lab) {
		first := keep(l, gl.NewTexture(onePixel, gl.RGBA, 1))
		first.Update(0, whole(onePixel), bytesOf(green))
		first.Bind(0)
		second := keep(l, gl.NewTexture(onePixel, gl.RGBA, 1))
		second.Update(0, whole(onePixel), bytesOf(red))
		l.near("unit 0", l.evaluate(l.pass("uniform sampler2D uImage;", "texture(uImage, vUV)")), green[:]...)
	})
}

func TestATableIsIndexedFreely(t *testing.T) {
	inLab(t, func(l *lab) {
		table := keep(l, gl.NewTable[mgl32.Vec4](gl.Float4))
		table.Set([]mgl32.Vec4{red, red, red})
		table.Update(2, []mgl32.Vec4{{1, 2, 3, 4}})
		table.Bind(3)
		pass := l.pass("uniform samplerBuffer uTable;", "texelFetch(uTable, 2)")
		pass.Uniform("uTable").SetUnit(3)
		l.near("the last", l.evaluate(pass), 1, 2, 3, 4)
	})
}
