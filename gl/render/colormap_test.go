package render_test

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/takt-engine/takt/scene"
)

// stripes returns an image of 256 by 256 whose columns repeat those colours.
func stripes(colors ...scene.Color) *scene.Image {
	p := image.NewNRGBA(image.Rect(0, 0, 256, 256))
	for i := range 256 * 256 {
		p.SetNRGBA(i%256, i/256, color.NRGBA(colors[i%256%len(colors)]))
	}
	return scene.NewImage(p)
}

// bladesOf returns stripes of which three eighths are that colour, on clear black.
func bladesOf(c scene.Color, width int) *scene.Image {
	colors := make([]scene.Color, 8*width)
	for i := range 3 * width {
		colors[i] = c
	}
	return stripes(colors...)
}

// A lawn fills a white stage with a map.
type lawn struct {
	*stage
	material *scene.Material
}

func newLawn(t *testing.T, mode scene.AlphaMode, picture *scene.Image) lawn {
	l := lawn{stage: newStage(t), material: &scene.Material{Unlit: true, Alpha: mode}}
	l.material.ColorMap.Image = picture
	l.Background = scene.White
	l.card(l.material, 10)
	return l
}

// shrink puts that many texels into a pixel, across and down.
func (l lawn) shrink(across, down float32) {
	l.material.ColorMap.Scale = vec2{across, down}.Mul(100.0 / 256)
}

// greenCover returns how much of the white is covered by green, and the least green of any pixel.
func greenCover(picture *image.NRGBA) (cover float64, leastGreen uint8) {
	leastGreen = 255
	for i := 0; i < len(picture.Pix); i += 4 {
		cover += 1 - float64(picture.Pix[i])/255
		leastGreen = min(leastGreen, picture.Pix[i+1])
	}
	return cover / float64(len(picture.Pix)/4), leastGreen
}

func (l lawn) isCovered(want, tolerance float64) {
	l.t.Helper()
	cover, leastGreen := greenCover(l.Picture())
	if math.Abs(cover-want) > tolerance || leastGreen != 255 {
		l.t.Errorf("at a scale of %v and a cutoff of %v, the cover is %.3f and green %d, want %.3f and 255",
			l.material.ColorMap.Scale.Mul(2.56), l.material.Cutoff, cover, leastGreen, want)
	}
}

func TestBladesKeepTheirColourAndCoverAtAnySize(t *testing.T) {
	for name, mode := range map[string]scene.AlphaMode{"cut out": scene.Cutout, "blended": scene.Blend} {
		t.Run(name, func(t *testing.T) {
			l := newLawn(t, mode, nil)
			for _, width := range []int{1, 2, 4} {
				l.material.ColorMap.Image = bladesOf(green, width)
				for _, texels := range []float32{0.32, 1, 1.5, 2, 8.0 / 3, 4, 6, 8, 11, 16, 50, 256, 1000} {
					l.shrink(texels, texels)
					l.isCovered(3.0/8, 0.03)
				}
				l.shrink(16, 0.5)
				l.isCovered(3.0/8, 0.03)
			}
		})
	}
}

func TestAFarCutoutCoversAsMuchAsIsAboveItsCutoff(t *testing.T) {
	l := newLawn(t, scene.Cutout,
		stripes(green.WithAlpha(0.2), green.WithAlpha(0.4), green.WithAlpha(0.6), green.WithAlpha(0.8)))
	for _, texels := range []float32{3, 16} {
		l.shrink(texels, texels)
		for cutoff, cover := range map[float32]float64{0.15: 1, 0.3: 0.75, 0.5: 0.5, 0.7: 0.25, 0.85: 0} {
			l.material.Cutoff = cutoff
			l.isCovered(cover, 0.1*cover*(1-cover)) // no pixel may be wrong where all texels agree
		}
	}

	l.material.Cutoff = 0.35
	l.material.Color = scene.White.WithAlpha(0.5)
	l.isCovered(0.25, 0.02)
}

func TestAFarCutoutMovesWithItsSurface(t *testing.T) {
	l := newLawn(t, scene.Cutout, bladesOf(green, 1))
	l.shrink(16, 16)
	before := l.Picture()
	l.Camera.Pivot[0] += 0.1 // a pixel
	after := l.Picture()
	changed := 0
	for i := range 90 * 90 {
		if after.NRGBAAt(i%90, i/90) != before.NRGBAAt(i%90+1, i/90) {
			changed++
		}
	}
	if changed > 90 {
		t.Errorf("%d pixels did not move with the rest", changed)
	}
}

func TestALargeShapeInAFarCutoutHasAStraightEdge(t *testing.T) {
	l := newLawn(t, scene.Cutout, bladesOf(green, 32))
	l.shrink(7, 7)
	picture := l.Picture()
	for i := range 100 * 100 {
		if picture.NRGBAAt(i%100, i/100) != picture.NRGBAAt(i%100, 0) {
			t.Fatalf("column %d is ragged", i%100)
		}
	}
}

func TestFineBladesCastAPartShadow(t *testing.T) {
	blades := scene.Map{Image: bladesOf(green, 1), Scale: vec2{100, 100}}
	st := newStage(t)
	st.shadowPlay(chalk, &scene.Material{Alpha: scene.Cutout, ColorMap: blades})
	picture := st.Picture()
	light := 0.0
	for i := range 100 {
		light += float64(scene.Color(picture.NRGBAAt(45+i%10, 45+i/10)).Linear()[0]) / 100
	}
	if share := light / float64(sunlitWall.Linear()[0]); math.Abs(share-5.0/8) > 0.1 {
		t.Errorf("%.2f of the sun gets through, want 5/8", share)
	}
}

func TestAMagnifiedEdgeHasTheColourOfItsOwnShape(t *testing.T) {
	none := scene.Color{}
	nearlyNone := scene.Color{A: 2}
	l := newLawn(t, scene.Blend, picture(8, red, red, none, none, green, nearlyNone, none, none))
	picture := l.Picture()
	for x := 44; x < 75; x++ {
		if got := picture.NRGBAAt(x, 50); got.G < 254 {
			t.Fatalf("pixel %d is %v, which is not a mix of green and white", x, got)
		}
	}
}

func TestAnOpaqueMaterialShowsTheColourUnderZeroAlpha(t *testing.T) {
	l := newLawn(t, scene.Blend, stripes(green, scene.Color{R: 255}))
	l.Picture()
	l.material.Alpha = scene.Opaque
	l.shrink(1, 1)
	l.shows(pixels{{50, 50}: green, {51, 50}: red})
	l.shrink(16, 16)
	l.shows(pixels{middle: {R: grey(0.5).R, G: grey(0.5).G}})
}

func TestEachPixelOfAnOddImageCountsTheSame(t *testing.T) {
	l := newLawn(t, scene.Opaque, nil)
	l.shrink(1000, 1000)
	for _, size := range []image.Point{{3, 1}, {1, 5}, {7, 3}, {6, 5}} {
		count := size.X * size.Y
		for lit := range count {
			colors := slices.Repeat([]scene.Color{scene.Black}, count)
			colors[lit] = scene.White
			l.material.ColorMap.Image = picture(size.X, colors...)
			l.shows(pixels{middle: grey(1 / float64(count))})
		}
	}
}

func TestMipmapsOfDataAreMeansThatDoNotShift(t *testing.T) {
	st := newStage(t)
	shader := st.shader("level.frag", `#include "takt/surface.glsl"
uniform sampler2D uData;
void main() { fragColor = vec4(textureLod(uData, vUV, 1.0).gba, 1.0); }`)
	st.card(&scene.Material{Shader: shader}, 10)
	for side, want := range map[int]pixels{
		4: {{25, 25}: {R: 20, G: 20, B: 235}, {75, 75}: {R: 100, G: 100, B: 155}},
		5: {{25, 25}: {R: 32, G: 32, B: 223}, {75, 75}: {R: 128, G: 128, B: 127}},
	} {
		var ramps []scene.Color
		for i := range side * side {
			x, y := 40*(i%side), 40*(i/side)
			ramps = append(ramps, scene.Color{R: 255, G: uint8(x), B: uint8(y), A: uint8(255 - x)})
		}
		shader.SetImage("uData", picture(side, ramps...).WithFilter(scene.Nearest))
		st.shows(want)
	}
}
