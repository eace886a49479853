package cubemap

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
)

// sunnySky has a blue sky over a dark ground, and a sun of one pixel that gives most of the light.
func sunnySky(width int) []tables.HDRImage {
	sky := tables.HDRImage{Width: width, Height: width / 2, Pixels: make([]mgl32.Vec3, width*width/2)}
	for i := range sky.Pixels {
		sky.Pixels[i] = mgl32.Vec3{0.05, 0.04, 0.02}
		if i < len(sky.Pixels)/2 {
			sky.Pixels[i] = mgl32.Vec3{0.3, 0.5, 1}
		}
	}
	sun := 0.1 * float32(width*width)
	sky.Pixels[width/7*width+width/3] = mgl32.Vec3{sun, sun, sun}
	return []tables.HDRImage{sky}
}

// exactly sums over every pixel of a panorama, and returns the red light.
func exactly(sky tables.HDRImage, normal mgl32.Vec3, roughness float64) float64 {
	square := math.Pow(roughness, 4)
	var light, total float64
	for i, pixel := range sky.Pixels {
		longitude := ((float64(i%sky.Width)+0.5)/float64(sky.Width) - 0.5) * 2 * math.Pi
		height, ring := math.Sincos((0.5 - (float64(i/sky.Width)+0.5)/float64(sky.Height)) * math.Pi)
		z, x := math.Sincos(longitude)
		cosine := float64(normal.Dot(mgl32.Vec3{float32(x * ring), float32(height), float32(z * ring)}))
		spread := (1+cosine)/2*(square-1) + 1
		weight := ring * max(cosine, 0) / (spread * spread)
		light += weight * float64(pixel[0])
		total += weight
	}
	return light / total
}

func TestEachLevelIsCloseToTheSumOverAllLight(t *testing.T) {
	sky := sunnySky(256)
	levels := Filter(sky)
	for i := 2; i <= RoughLevels; i++ {
		level := levels[i]
		roughness := 1 - math.Sqrt(1-float64(i)/RoughLevels)
		for face := range tables.CubeFaces {
			for step := range 4 {
				column, row := level.Side*step/4, level.Side*(3-step)/4
				want := exactly(sky[0], toTexel(face, column, row, level.Side).Normalize(), roughness)
				got := float64(level.texel(face, column, row)[0])
				if math.Abs(got-want) > 0.1*want+0.01 {
					t.Errorf("level %d has %.3f at %d, %d of face %d, want %.3f", i, got, column, row, face, want)
				}
			}
		}
	}
}

func TestASunOfOnePixelKeepsItsLightAtAnySize(t *testing.T) {
	for _, width := range []int{100, 1000} {
		sky := sunnySky(width)
		levels := Filter(sky)
		last := levels[len(levels)-1]
		const up = 2
		want := exactly(sky[0], toTexel(up, 3, 3, last.Side).Normalize(), 1)
		got := float64(last.texel(up, 3, 3)[0])
		if math.Abs(got-want) > 0.1*want {
			t.Errorf("%d wide: the light from above is %.3f, want %.3f", width, got, want)
		}
	}
}

func TestNoLightOverflowsA16BitFloat(t *testing.T) {
	blinding := tables.HDRImage{Width: 2, Height: 1, Pixels: []mgl32.Vec3{{math.MaxFloat32, 0, 0}, {}}}
	for i, level := range Filter([]tables.HDRImage{blinding}) {
		for _, value := range level.Texels {
			if !(value >= 0 && value <= brightest) {
				t.Fatalf("level %d has %v", i, value)
			}
		}
	}
}

func TestAPictureThatIsTooLargeIsAveraged(t *testing.T) {
	stripes := tables.HDRImage{Width: 9, Height: 3}
	for i := range 27 {
		stripes.Pixels = append(stripes.Pixels, mgl32.Vec3{float32(i % 3), 0, 0})
	}
	if got := newSampler(stripes, 3).at(0.4, 0.5)[0]; math.Abs(float64(got)-1) > 1e-5 {
		t.Errorf("got %v, want 1", got)
	}
}

func BenchmarkFilter(b *testing.B) {
	for _, width := range []int{1024, 4096} {
		sky := sunnySky(width)
		b.Run(fmt.Sprint(width), func(b *testing.B) {
			for b.Loop() {
				Filter(sky)
			}
		})
	}
}
