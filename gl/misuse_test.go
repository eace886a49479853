package gl_test

import (
	"image"
	"strings"
	"testing"

	"github.com/takt-engine/takt/gl"
)

func TestAnotherGoroutineIsRefused(t *testing.T) {
	for name, call := range map[string]func(){
		"Clear":          func() { gl.Clear(0, 0, 0) },
		"Apply":          gl.State{}.Apply,
		"Reset":          gl.Reset,
		"NewTexture":     func() { gl.NewTexture(square, gl.RGBA, 1) },
		"NewVertexArray": func() { gl.NewVertexArray() },
	} {
		if message := panicOf(call); !strings.Contains(message, "main goroutine") {
			t.Errorf("%s: %q", name, message)
		}
	}
}

func TestAMisusedBufferPanicsWithTheRule(t *testing.T) {
	inLab(t, func(l *lab) {
		buffer := gl.NewBuffer([]float32{})
		l.refuses("within the buffer", func() { buffer.Update(0, []float32{1}) })
		for _, layout := range []gl.Layout{{}, {Floats: 5}, {Floats: 2, Ints: 1}} {
			l.refuses("a Layout needs one of", func() { l.empty.Attribute(0, buffer, layout) })
		}
		buffer.Delete()
		buffer.Delete()
		l.refuses("deleted", func() { buffer.Set(nil) })
	})
}

func TestAMisusedTexturePanicsWithTheRule(t *testing.T) {
	inLab(t, func(l *lab) {
		pixel := bytesOf(red)
		texture := keep(l, gl.NewTexture(square, gl.RGBA, 1))
		l.refuses("a Format must be", func() { gl.NewTexture(square, 0, 1) })
		l.refuses("at least one layer", func() { gl.NewArrayTexture(square, 0, gl.RGBA, 1) })
		l.refuses("no layer 0 at level 1", func() { texture.Slice(0, 1) })
		l.refuses("4 values for each pixel", func() { texture.Update(0, whole(square), pixel) })
		l.refuses("is not within", func() { texture.Update(0, columns(4, 5), pixel) })
		l.refuses("a picture of (4,4)", func() { texture.Slice(0, 0).SetImage(image.NewGray(whole(strip))) })
		l.refuses("from 0 to 46", func() { texture.Bind(47) })
		l.refuses("from 0 to 46", func() { keep(l, gl.NewTable[uint32](gl.Uint1)).Bind(-1) })

		sampled := keep(l, gl.NewMultisampleTexture(square, gl.RGBA, 4))
		l.refuses("only be drawn on", func() { sampled.Update(0, columns(0, 1), pixel) })
		l.refuses("texelFetch", func() { sampled.SetSampling(gl.Sampling{}) })
	})
}

func TestReadingWhatATargetLacksPanicsWithTheRule(t *testing.T) {
	inLab(t, func(l *lab) {
		depthOnly := l.targetWith(gl.TargetConfig{Size: square, Depth: gl.Depth24})
		l.refuses("colour that the target has", func() { depthOnly.Read() })
		colorOnly := l.targetWith(gl.TargetConfig{Size: square, Colors: []gl.Format{gl.RGBA}})
		l.refuses("colour that the target has", func() { colorOnly.ReadFloats(1, whole(square)) })
		l.refuses("target with a depth", func() { colorOnly.ReadDepth(whole(square)) })
		l.refuses("is not within", func() { colorOnly.ReadFloats(0, columns(3, 5)) })
		sampled := l.targetOn(keep(l, gl.NewMultisampleTexture(square, gl.RGBA, 4)).Slice(0, 0))
		l.refuses("Blit", func() { sampled.Read() })
	})
}

func TestCheckNamesAnErrorOnce(t *testing.T) {
	inLab(t, func(l *lab) {
		l.pass("", "vec4(1)")
		l.empty.Draw(gl.Triangles, -1)
		err := gl.Check()
		if err == nil || !strings.Contains(err.Error(), "GL_INVALID_VALUE") {
			t.Errorf("got %v", err)
		}
	})
}
