package gl_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/shaders"
)

func TestAMistakeNamesItsFileAndLine(t *testing.T) {
	const main = "#version 410 core\n#include \"lib.glsl\"\nout vec4 c;\n\nvoid main() {\n\n  c = %s;\n}"
	const toy = "uniform float iTime;\nvoid mainImage(out vec4 c, vec2 p) {\n  c = oops;\n}"
	inLab(t, func(l *lab) {
		for want, c := range map[string]struct{ main, lib string }{
			"my a.frag:7:":            {main: fmt.Sprintf(main, "oops"), lib: "\n\n\n"},
			"lib.glsl:3:":             {main: fmt.Sprintf(main, "vec4(1)"), lib: "\r\n\r\nfloat x = oops;"},
			"my a.frag:3:":            {main: toy},
			"my a.frag does not link": {main: "float noMain;"},
		} {
			files := fstest.MapFS{"my a.frag": {Data: []byte(c.main)}, "lib.glsl": {Data: []byte(c.lib)}}
			fragment, err := shaders.Load(files, "my a.frag")
			l.must(err)
			_, err = gl.NewProgram(shaders.Builtin("pass.vert"), fragment, "UNUSED 1")
			if err == nil || !strings.HasPrefix(err.Error(), want) {
				t.Errorf("got %v, want %s", err, want)
			}
		}
	})
}

func TestAMistakeInAnyStageIsNamed(t *testing.T) {
	inLab(t, func(l *lab) {
		vertex := shaders.Builtin("pass.vert")
		for want, stages := range map[string]gl.Stages{
			"needs a vertex shader": {Fragment: l.source("a.frag", flatFragment)},
			"a.geom:2:":             {Vertex: vertex, Geometry: l.source("a.geom", "\noops oops;")},
			"a.tesc:2:":             {Vertex: vertex, TessControl: l.source("a.tesc", "\noops oops;")},
			"a.tese:2:":             {Vertex: vertex, TessEvaluation: l.source("a.tese", "\noops oops;")},
			"a.vert does not link":  {Vertex: l.source("a.vert", "float noMain;")},
		} {
			_, err := gl.NewProgramWith(stages)
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %s", err, want)
			}
		}
	})
}

func TestAShaderInShadertoysFormDraws(t *testing.T) {
	const toy = "void mainImage(out vec4 c, in vec2 p) { c = vec4(p / iResolution.xy, iTime + EXTRA, 0); }"
	inLab(t, func(l *lab) {
		program, err := gl.NewProgram(shaders.Builtin("pass.vert"), l.source("toy.frag", toy), "EXTRA 10.0")
		l.must(err)
		keep(l, program)
		program.Uniform("uResolution").SetVec3(mgl32.Vec3{1, 2, 1})
		program.Uniform("uTime").SetFloat(3)
		l.near("the pixel", l.evaluate(program), 0.5, 0.25, 13, 1)
	})
}

const (
	// stripVertex puts vertex i in the middle of pixel i of a strip.
	stripVertex = "void main() { gl_Position = vec4(gl_VertexID * 0.5 - 0.75, 0, 0, 1); }"

	pointToColumn = `
		layout(points) in;
		layout(triangle_strip, max_vertices = 4) out;
		void main() {
			for (int i = 0; i < 4; i++) {
				gl_Position = gl_in[0].gl_Position + vec4((i & 1) * 0.5 - 0.25, (i >> 1) * 2 - 1, 0, 0);
				EmitVertex();
			}
		}`

	passPatch = `
		layout(vertices = 2) out;
		void main() {
			gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID * (gl_PatchVerticesIn - 1)].gl_Position;
			for (int i = 0; i < 4; i++) {
				gl_TessLevelOuter[i] = 2.0;
			}
			gl_TessLevelInner[0] = 2.0;
			gl_TessLevelInner[1] = 2.0;
		}`

	// spanPatch covers the pixels from a patch's first vertex to its last.
	spanPatch = `
		layout(quads) in;
		void main() {
			float x = mix(gl_in[0].gl_Position.x - 0.25, gl_in[1].gl_Position.x + 0.25, gl_TessCoord.x);
			gl_Position = vec4(x, gl_TessCoord.y * 2.0 - 1.0, 0, 1);
		}`
)

func TestAGeometryShaderTurnsPointsIntoTriangles(t *testing.T) {
	inLab(t, func(l *lab) {
		target := l.target(square, gl.RGBA)
		program := l.link(gl.Stages{
			Vertex:   l.source("a.vert", stripVertex),
			Geometry: l.source("a.geom", pointToColumn),
			Fragment: l.source("a.frag", flatFragment),
		})
		program.Uniform("uColor").SetVec4(red)
		l.empty.DrawRange(gl.Points, 1, 2)
		l.shows("two points", target, ".RR.", ".RR.", ".RR.", ".RR.")
	})
}

func TestPatchesAreTessellated(t *testing.T) {
	inLab(t, func(l *lab) {
		target := l.target(strip, gl.RGBA)
		program := l.link(gl.Stages{
			Vertex:         l.source("a.vert", stripVertex),
			TessControl:    l.source("a.tesc", passPatch),
			TessEvaluation: l.source("a.tese", spanPatch),
			Fragment:       l.source("a.frag", flatFragment),
		})
		program.Uniform("uColor").SetVec4(red)
		l.empty.PatchSize = 2
		l.empty.Draw(gl.Patches, 3)
		l.shows("a patch of two", target, "RR..")
		l.empty.PatchSize = 0
		l.empty.Draw(gl.Patches, 3)
		l.shows("a patch of three", target, "RRR.")
	})
}
