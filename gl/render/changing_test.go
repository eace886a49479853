package render_test

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/gl/render"
	"github.com/takt-engine/takt/rigs/allocs"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/window"
)

// mostApart returns the largest difference between two pictures, in any channel of any pixel.
func mostApart(a, b *image.NRGBA) (most int) {
	for i, value := range a.Pix {
		most = max(most, int(max(value, b.Pix[i])-min(value, b.Pix[i])))
	}
	return most
}

// blot overwrites a few areas of an image and of its twin, with colours of which some are clear.
func blot(random *rand.Rand, picture *scene.Image, twin draw.Image) {
	size := twin.Bounds().Size()
	for range 3 {
		corner := image.Pt(random.IntN(size.X), random.IntN(size.Y))
		area := image.Rect(0, 0, 1+random.IntN(40), 1+random.IntN(40)).Add(corner)
		bits := random.Uint64()
		paint := color.NRGBA64{R: uint16(bits), G: uint16(bits >> 16), B: uint16(bits >> 32)}
		paint.A = []uint16{0, 0x8080, 0xffff}[random.IntN(3)]
		draw.Draw(twin, area, image.NewUniform(paint), image.Point{}, draw.Src)
		picture.Overwrite(area, twin, area.Min)
	}
}

func TestAChangedMapLooksLikeANewOneAtAnySize(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, mode := range []scene.AlphaMode{scene.Opaque, scene.Blend} {
		for _, part := range []image.Rectangle{image.Rect(0, 0, 256, 256), image.Rect(7, 33, 210, 200)} {
			twin := image.NewNRGBA(image.Rect(0, 0, 256, 256))
			whole := scene.NewImage(twin)
			changed := whole.Sub(part)
			l := newLawn(t, mode, changed)
			for _, texels := range []float32{2.56, 1, 0.6, 3, 7, 40, 300} {
				if texels == 3 {
					draw.Draw(twin, image.Rect(0, 0, 90, 256), image.NewUniform(red), image.Point{}, draw.Src)
					whole.Set(twin)
				}
				blot(random, whole, twin)
				l.shrink(texels, texels)
				l.material.ColorMap.Image = changed
				got := l.Picture()
				l.material.ColorMap.Image = scene.NewImage(twin).Sub(part)
				if most := mostApart(got, l.Picture()); most > 3 { // the colour of faint pixels may differ
					t.Errorf("mode %v, part %v, %v texels to a pixel: they differ by %d", mode, part, texels, most)
				}
			}
		}
	}
}

func TestEachLevelOfAChangedSamplerIsThatOfANewOne(t *testing.T) {
	st := newStage(t)
	pass := st.shader("level.frag", `#include "takt/pass.glsl"
uniform sampler2D uData;
uniform float uLevel;
void main() {
    vec4 value = textureLod(uData, vImageUV, uLevel);
    fragColor = vec4(fract(value.r * 256.0), value.g, value.a, 1.0);
}`)
	st.Passes = []*scene.Shader{pass}
	random := rand.New(rand.NewPCG(3, 4))
	bounds := image.Rect(0, 0, 99, 70)
	for _, twin := range []draw.Image{image.NewNRGBA(bounds), image.NewGray16(bounds), image.NewNRGBA64(bounds)} {
		changed := scene.NewImage(twin)
		for step := range 14 {
			pass.SetFloat("uLevel", float32(step%7))
			pass.SetImage("uData", changed)
			got := st.Picture()
			pass.SetImage("uData", scene.NewImage(twin))
			if most := mostApart(got, st.Picture()); most > 0 {
				t.Errorf("a %T differs by %d at level %d", twin, most, step%7)
			}
			blot(random, changed, twin)
		}
	}
}

// withRenderer gives f a way to draw a frame of a scene, as a running game does.
func withRenderer(t testing.TB, s *scene.Scene, f func(frame func(), target *gl.Target)) {
	enginetest.OnMain(t, func() error {
		w, err := window.Open(window.Config{Hidden: true})
		if err != nil {
			return err
		}
		defer w.Close()
		renderer, err := render.New(render.Config{Clock: &tickingClock{step: uploadStep}})
		if err != nil {
			return err
		}
		defer renderer.Close()
		target, err := gl.NewTarget(image.Pt(8, 8), 0)
		if err != nil {
			return err
		}
		defer target.Delete()

		s.Resize(vec2{8, 8}, 1)
		f(func() { err = cmp.Or(err, renderer.Draw(s, render.Frame{Target: target})) }, target)
		return err
	})
}

const uploadStep = 300 * time.Microsecond

// showAsMap fills a new scene's view with an image.
func showAsMap(picture *scene.Image, mode scene.AlphaMode) (*scene.Scene, *scene.Material) {
	s := scene.New()
	s.Camera = scene.Camera{Distance: 10, Height: 1}
	material := &scene.Material{Unlit: true, Alpha: mode, ColorMap: scene.Map{Image: picture}}
	s.Add(scene.Cube()).SetMaterial(material)
	return s, material
}

func TestAMapThatChangesInEachFrameAllocatesNothing(t *testing.T) {
	twin := image.NewNRGBA(image.Rect(0, 0, 402, 300))
	picture := scene.NewImage(twin)
	s, _ := showAsMap(picture, scene.Blend)
	withRenderer(t, s, func(frame func(), _ *gl.Target) {
		frame()
		allocations := allocs.Of(func() {
			picture.Set(twin)
			frame()
			picture.Overwrite(image.Rect(50, 50, 55, 55), image.White, image.Point{})
			frame()
		})
		if allocations > 0 {
			t.Errorf("%v allocations", allocations)
		}
	})
}

func TestAMapThatChangesWhileItIsStreamedArrivesAsItIsNow(t *testing.T) {
	picture := scene.NewImage(image.NewGray(image.Rect(0, 0, 512, 512)))
	s, material := showAsMap(nil, scene.Opaque)
	withRenderer(t, s, func(frame func(), target *gl.Target) {
		frame()
		material.ColorMap.Image = picture
		s.Preload(material)
		frame()
		shown := 0
		for step := 1; shown < 3 && step < 100_000; step++ {
			want := color.NRGBA{R: uint8(step), G: 200, A: 255}
			picture.Overwrite(image.Rect(0, 0, 512, 512), image.NewUniform(want), image.Point{})
			frame()
			switch got := target.Read().NRGBAAt(4, 4); {
			case apart(got, scene.Color(want)) == 0:
				shown++
			case apart(got, s.Background) > 0:
				t.Errorf("step %d shows %v", step, got)
				return
			}
		}
		if shown < 3 {
			t.Error("it never arrived")
		}
	})
}

// Run it with GALLIUM_NOOP=1 to leave out a software driver's share.
func BenchmarkChangingImage(b *testing.B) {
	uses := map[string]func(*scene.Image) *scene.Scene{
		"sprite": func(picture *scene.Image) *scene.Scene {
			s := scene.New()
			s.World.Add(picture)
			return s
		},
		"opaqueMap": func(picture *scene.Image) *scene.Scene {
			s, _ := showAsMap(picture, scene.Opaque)
			return s
		},
		"blendedMap": func(picture *scene.Image) *scene.Scene {
			s, _ := showAsMap(picture, scene.Blend)
			return s
		},
		"cutoutMap": func(picture *scene.Image) *scene.Scene {
			s, _ := showAsMap(picture, scene.Cutout)
			return s
		},
		"dataMap": func(picture *scene.Image) *scene.Scene {
			s, material := showAsMap(nil, scene.Opaque)
			material.Unlit = false
			material.NormalMap.Image = picture
			return s
		},
	}
	for _, use := range slices.Sorted(maps.Keys(uses)) {
		for _, size := range []image.Point{{608, 342}, {1920, 1080}} { // the second has ten times the pixels
			noise := image.NewNRGBA(image.Rectangle{Max: size})
			_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix) // it never fails
			if use == "cutoutMap" {
				draw.Draw(noise, noise.Rect, image.Transparent, image.Point{}, draw.Src)
				for x := 0; x < size.X; x += 200 {
					draw.Draw(noise, image.Rect(x, 0, x+99, size.Y), image.White, image.Point{}, draw.Src)
				}
			}
			picture := scene.NewImage(noise)
			run := func(name string, change func()) {
				b.Run(fmt.Sprintf("%s/%s/%d", use, name, size.X), func(b *testing.B) {
					b.ReportAllocs()
					withRenderer(b, uses[use](picture), func(frame func(), _ *gl.Target) {
						frame()
						change()
						frame()
						for b.Loop() {
							change()
							frame()
						}
					})
				})
			}
			run("Set", func() { picture.Set(noise) })
			run("Overwrite", func() { picture.Overwrite(image.Rect(70, 70, 74, 74), noise, image.Point{}) })
		}
	}
}
