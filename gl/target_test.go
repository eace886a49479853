package gl_test

import (
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/shaders"
)

// A screen ignores the alpha that a shader leaves behind, so a screenshot must not have holes there.
func TestATargetIsReadUprightAndOpaque(t *testing.T) {
	inLab(t, func(l *lab) {
		for _, samples := range []int{0, 4} {
			target, err := gl.NewTarget(image.Pt(3, 2), samples)
			l.must(err)
			l.bind(keep(l, target))
			l.paint(patch{color: mgl32.Vec4{0.2, 0.4, 0.8, 0.25}})
			l.paint(patch{color: red, area: columns(0, 2)})
			l.shows("upright", target, "???", "RR?")

			got := target.Read().NRGBAAt(0, 0)
			if got != (color.NRGBA{R: 51, G: 102, B: 204, A: 255}) {
				t.Errorf("with %d samples, the faint colour is %v", samples, got)
			}
		}
	})
}

const threeOutputs = `
layout(location = 0) out vec4 first;
layout(location = 1) out vec4 second;
layout(location = 2) out float third;
void main() { first = vec4(1, 0, 0, 1); second = vec4(-1, 2, 30, 4); third = 500.0; }`

func TestEachOutputGoesToItsOwnColour(t *testing.T) {
	inLab(t, func(l *lab) {
		program := l.link(gl.Stages{Vertex: shaders.Builtin("pass.vert"), Fragment: l.source("a.frag", threeOutputs)})
		for _, samples := range []int{0, 4} {
			formats := []gl.Format{gl.RGBA, gl.RGBA16F, gl.R32F}
			target := l.targetWith(gl.TargetConfig{Size: onePixel, Colors: formats, Samples: samples})
			program.Use()
			l.cover()
			l.near("the third", floatsOf(target, 2), 500, 0, 0, 1)
			l.shows("the first", target, "R")
			l.near("the second, as a texture", floatsOf(l.view(target.ColorTexture(1), onePixel), 0), -1, 2, 30, 4)
			if target.ColorTexture(3) != nil || target.DepthTexture() != nil {
				t.Error("it has a texture that was not asked for")
			}
		}
	})
}

func TestSamplesAreAveraged(t *testing.T) {
	inLab(t, func(l *lab) {
		target := l.targetWith(gl.TargetConfig{Size: onePixel, Colors: []gl.Format{gl.RGBA}, Samples: 4})
		l.pass("", "vec4(gl_SampleID == 0)")
		l.cover()
		l.near("one in four", floatsOf(l.view(target.Texture(), onePixel), 0), 0.25, 0.25, 0.25, 0.25)
	})
}

func TestDrawingOnALayerAndOnAFace(t *testing.T) {
	inLab(t, func(l *lab) {
		array := keep(l, gl.NewArrayTexture(square, 4, gl.RGBA, 1))
		for layer, c := range faceColors[:4] {
			l.targetOn(array.Slice(layer, 0))
			l.paint(patch{color: c})
		}
		l.shows("the layers", l.viewLayers(array), "RGBY")

		cube := keep(l, gl.NewCubeTexture(8, gl.RGBA, 2))
		for face, c := range faceColors {
			l.targetOn(cube.Slice(face, 1))
			l.paint(patch{color: c})
		}
		l.shows("the faces at level 1", l.viewFaces(cube, 1), "RGBYW.")
	})
}

const toEachLayer = `
layout(triangles, invocations = 6) in;
layout(triangle_strip, max_vertices = 3) out;
uniform vec4 uColors[6];
flat out vec4 vColor;
void main() {
    for (int i = 0; i < 3; i++) {
        gl_Layer = gl_InvocationID;
        gl_Position = gl_in[i].gl_Position;
        vColor = uColors[gl_InvocationID];
        EmitVertex();
    }
}`

const varyingFragment = "flat in vec4 vColor; out vec4 color; void main() { color = vColor; }"

func TestAGeometryShaderDrawsOnAllLayers(t *testing.T) {
	inLab(t, func(l *lab) {
		cube := keep(l, gl.NewCubeTexture(4, gl.RGBA, 1))
		depths := keep(l, gl.NewCubeTexture(4, gl.Depth24, 1))
		target, err := gl.NewTargetOn(gl.Attachments{
			Colors: []gl.Slice{cube.Slice(gl.AllLayers, 0)},
			Depth:  depths.Slice(gl.AllLayers, 0),
		})
		l.must(err)
		l.bind(keep(l, target))
		program := l.link(gl.Stages{
			Vertex:   shaders.Builtin("pass.vert"),
			Geometry: l.source("layers.geom", toEachLayer),
			Fragment: l.source("a.frag", varyingFragment),
		})
		program.Uniform("uColors").SetVec4s(faceColors[:])
		gl.State{Depth: gl.Depth{Test: gl.Less}}.Apply()
		gl.Clear(0, 0, 0)
		l.cover()
		l.shows("the faces", l.viewFaces(cube, 0), "RGBYW.")
	})
}

func TestMakingAndDeletingATargetLeavesWhatIsYours(t *testing.T) {
	inLab(t, func(l *lab) {
		texture := keep(l, gl.NewTexture(onePixel, gl.RGBA, 1))
		fill(texture.Slice(0, 0), green)
		bound := l.target(strip, gl.RGBA)
		other, err := gl.NewTargetOn(gl.Attachments{Colors: []gl.Slice{texture.Slice(0, 0)}})
		l.must(err)
		l.paint(patch{color: red})
		other.Delete()
		l.shows("the bound target", bound, "RRRR")
		l.shows("the texture", l.view(texture, onePixel), "G")
	})
}

func TestATargetThatCannotBeMadeSaysWhy(t *testing.T) {
	inLab(t, func(l *lab) {
		check := func(want string, err error) {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
		rgba := []gl.Format{gl.RGBA}
		for want, config := range map[string]gl.TargetConfig{
			"needs Colors, a Depth or both": {Size: square},
			"at most 8":                     {Size: square, Colors: slices.Repeat(rgba, 9)},
			"needs a format of colour":      {Size: square, Colors: []gl.Format{gl.Depth24}},
			"needs a format of depth":       {Size: square, Depth: gl.R32F},
			"0x0":                           {Colors: rgba},
			"-1x4":                          {Size: image.Pt(-1, 4), Colors: rgba, Samples: 4},
			"use a smaller size":            {Size: image.Pt(1<<20, 1), Colors: rgba},
		} {
			_, err := gl.NewTargetWith(config)
			check(want, err)
		}

		plain := keep(l, gl.NewTexture(square, gl.RGBA, 2))
		for want, other := range map[string]gl.Slice{
			"one size":          plain.Slice(0, 1),
			"number of samples": keep(l, gl.NewMultisampleTexture(square, gl.RGBA, 4)).Slice(0, 0),
			"AllLayers":         keep(l, gl.NewCubeTexture(square.X, gl.RGBA, 1)).Slice(gl.AllLayers, 0),
		} {
			_, err := gl.NewTargetOn(gl.Attachments{Colors: []gl.Slice{plain.Slice(0, 0), other}})
			check(want, err)
		}
	})
}
