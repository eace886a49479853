package gl_test

import (
	"image"
	"testing"

	"github.com/takt-engine/takt/gl"
)

var pair = image.Pt(2, 1)

// redAndGreen returns a target of two pixels, at depths of 0.25 and 0.75.
func (l *lab) redAndGreen(format gl.Format, samples int) *gl.Target {
	config := gl.TargetConfig{Size: pair, Colors: []gl.Format{format}, Depth: gl.Depth24Stencil8, Samples: samples}
	target := l.targetWith(config)
	gl.State{Depth: gl.Depth{Test: gl.Less}}.Apply()
	l.paint(patch{color: red, area: columns(0, 1), depth: 0.25})
	l.paint(patch{color: green, area: columns(1, 2), depth: 0.75})
	return target
}

func TestABlitMovesScalesAndMirrors(t *testing.T) {
	mirrored := image.Rectangle{Min: image.Pt(4, 0), Max: image.Pt(0, 1)}
	inLab(t, func(l *lab) {
		for _, samples := range []int{0, 4} {
			from := l.redAndGreen(gl.RGBA16F, samples)
			for want, blit := range map[string]gl.Blit{
				"RG..": {ToArea: columns(0, 2)},
				".RG.": {ToArea: columns(1, 3)},
				"RRGG": {},
				"GGGG": {FromArea: columns(1, 2)},
				"GGRR": {ToArea: mirrored},
				"R??G": {Smooth: true},
			} {
				blit.From = from
				blit.To = l.target(strip, gl.RGBA)
				blit.Do()
				l.shows(want, blit.To, want)
			}
		}
	})
}

func TestABlitCopiesDepthAndStencilAlone(t *testing.T) {
	inLab(t, func(l *lab) {
		for _, samples := range []int{0, 4} {
			from := l.redAndGreen(gl.RGBA, samples)
			gl.ClearStencil(3)
			to := l.target(strip, gl.RGBA)
			gl.Blit{From: from, To: to, Buffers: gl.DepthBuffer | gl.StencilBuffer, Smooth: true}.Do()
			l.shows("the colour", to, "....")
			l.near("the depth", to.ReadDepth(whole(strip)), 0.25, 0.25, 0.75, 0.75)
			l.hasStencil("the stencil", to, 3, "GGGG")
		}
	})
}

func TestABlitGoesToAndFromTheWindow(t *testing.T) {
	inLab(t, func(l *lab) {
		screen := gl.Screen(pair)
		gl.Blit{From: l.redAndGreen(gl.RGBA, 4), To: &screen, Buffers: gl.AllBuffers}.Do()
		back := l.target(pair, gl.RGBA)
		gl.Blit{From: &screen, To: back, Buffers: gl.AllBuffers}.Do()
		l.shows("the colour", back, "RG")
		l.near("the depth", back.ReadDepth(whole(pair)), 0.25, 0.75)
	})
}

func TestABlitGoesBetweenAnyNumbersOfSamples(t *testing.T) {
	inLab(t, func(l *lab) {
		for _, fromSamples := range []int{0, 2, 8} {
			for _, toSamples := range []int{0, 2, 8} {
				from := l.redAndGreen(gl.RGBA, fromSamples)
				to := l.targetWith(gl.TargetConfig{Size: pair, Colors: []gl.Format{gl.RGBA}, Samples: toSamples})
				gl.Blit{From: from, To: to}.Do()
				l.shows("the copy", to, "RG")
			}
		}
	})
}

func TestABlitChoosesItsColoursAndLeavesTheTargetsAsTheyWere(t *testing.T) {
	inLab(t, func(l *lab) {
		from := l.target(onePixel, gl.RGBA, gl.RGBA)
		gl.ClearColor(0, red)
		gl.ClearColor(1, green)
		to := l.target(onePixel, gl.RGBA, gl.RGBA, gl.RGBA)
		gl.Blit{From: from, To: to, FromColor: 1, ToColor: 2}.Do()
		l.shows("the source's first", from, "R")
		l.near("the first", floatsOf(to, 0), black[:]...)
		l.near("the third", floatsOf(to, 2), green[:]...)

		gl.Clear(0, 0, 1)
		l.near("the second, cleared", floatsOf(to, 1), blue[:]...)
	})
}

func TestABlitIgnoresAndKeepsTheStateAndTheBinding(t *testing.T) {
	inLab(t, func(l *lab) {
		from := l.redAndGreen(gl.RGBA, 4)
		to := l.target(strip, gl.RGBA)
		bound := l.target(strip, gl.RGBA)
		gl.State{Scissor: columns(0, 1), Blend: gl.AdditiveBlend}.Apply()
		gl.Blit{From: from, To: to}.Do()
		l.paint(patch{color: blue})
		l.shows("the copy", to, "RRGG")
		l.shows("the bound target", bound, "B...")
	})
}

func TestABlitDoesNotEncodeSRGB(t *testing.T) {
	inLab(t, func(l *lab) {
		from := l.target(onePixel, gl.RGBA)
		gl.Clear(0.2, 0.2, 0.2)
		to := l.target(onePixel, gl.SRGB)
		gl.State{EncodeSRGB: true}.Apply()
		gl.Blit{From: from, To: to}.Do()
		if got := to.Read().NRGBAAt(0, 0).R; got != 51 {
			t.Errorf("51 became %d", got)
		}
	})
}

func TestABlitThatOpenGLWouldDropPanicsWithTheRule(t *testing.T) {
	inLab(t, func(l *lab) {
		plain := l.target(pair, gl.RGBA)
		floatDepth := l.targetWith(gl.TargetConfig{Size: pair, Depth: gl.Depth32F})
		sampled := l.redAndGreen(gl.RGBA, 4)
		ownSamples := l.targetOn(keep(l, gl.NewMultisampleTexture(square, gl.RGBA, 4)).Slice(0, 0))
		screen := gl.Screen(pair)

		l.refuses("colours that its targets have", gl.Blit{From: plain, To: sampled, FromColor: 1}.Do)
		l.refuses("colours that its targets have", gl.Blit{From: plain, To: sampled, ToColor: -1}.Do)
		l.refuses("colours that its targets have", gl.Blit{From: floatDepth, To: plain}.Do)
		l.refuses("same format of depth", gl.Blit{From: floatDepth, To: plain, Buffers: gl.DepthBuffer}.Do)
		l.refuses("same format of depth", gl.Blit{From: floatDepth, To: &screen, Buffers: gl.DepthBuffer}.Do)
		l.refuses("same area and format", gl.Blit{From: l.target(strip, gl.RGBA), To: sampled}.Do)
		l.refuses("same area and format", gl.Blit{From: l.target(pair, gl.RGBA16F), To: sampled}.Do)
		l.refuses("same area and format", gl.Blit{From: ownSamples, To: plain}.Do)
	})
}
