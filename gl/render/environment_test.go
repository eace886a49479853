package render_test

import (
	"image"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl/render"
	"github.com/takt-engine/takt/rigs/desktop"
	"github.com/takt-engine/takt/scene"
)

var chrome = &scene.Material{Metallic: 1}

func environmentOf(t *testing.T, pictures ...scene.HDRImage) *scene.Environment {
	t.Helper()
	e, err := scene.NewEnvironment(pictures...)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func evenSky(t *testing.T, light vec3) *scene.Environment {
	return environmentOf(t, scene.HDRImage{Width: 2, Height: 1, Pixels: []vec3{light, light}})
}

// compassColors are those of +x, -x, +y, -y, +z and -z.
var compassColors = [...]scene.Color{red, scene.RGB(0x00ffff), green, magenta, blue, yellow}

// compassPanorama has each of those around its direction.
func compassPanorama() scene.HDRImage {
	const width, height = 16, 8
	sky := scene.HDRImage{Width: width, Height: height}
	for i := range width * height {
		face := [...]int{1, 5, 0, 4, 1}[(i%width+2)/4]
		if row := i / width; row < 2 {
			face = 2
		} else if row >= height-2 {
			face = 3
		}
		sky.Pixels = append(sky.Pixels, compassColors[face].Linear().Vec3())
	}
	return sky
}

// lookAlong turns a perspective camera to a direction.
func (st *stage) lookAlong(direction vec3) {
	st.Camera = scene.Camera{}
	st.Camera.LookAt(direction.Mul(-10), vec3{})
}

var compassDirections = [...]vec3{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}

func TestAPanoramaLiesAsInThreeJS(t *testing.T) {
	st := newStage(t)
	st.Sun.Intensity = 0
	st.ToneMap = scene.NoToneMap
	st.Environment = environmentOf(t, compassPanorama())
	st.Backdrop.Environment = true
	st.Add(scene.Sphere()).SetMaterial(chrome).SetScale(vec3{4, 4, 4})
	beside := image.Pt(50, 22)
	for i, direction := range compassDirections {
		st.lookAlong(direction)
		opposite := i ^ 1
		st.shows(pixels{beside: compassColors[i], middle: compassColors[opposite]})
	}

	// A quarter turn anticlockwise takes +x to -z, and +z to +x.
	st.Environment.Rotation = math.Pi / 2
	st.lookAlong(vec3{0, 0, -1})
	st.shows(pixels{beside: red})
	st.lookAlong(vec3{1, 0, 0})
	st.shows(pixels{beside: blue})

	st.Environment.Intensity = 0.25
	st.shows(pixels{beside: {B: grey(0.25).B}})
	st.Environment.Intensity = 0
	st.shows(pixels{beside: scene.Black, middle: scene.Black})
}

func TestSixFacesAreSeenUprightAndUnmirroredFromInside(t *testing.T) {
	var faces []scene.HDRImage
	for _, color := range compassColors {
		face := scene.HDRImage{Width: 8, Height: 8, Pixels: slices.Repeat([]vec3{color.Linear().Vec3()}, 64)}
		for i := range 16 {
			face.Pixels[i/4*8+i%4] = vec3{1, 1, 1} // its top left quarter
		}
		faces = append(faces, face)
	}
	st := newStage(t)
	st.ToneMap = scene.NoToneMap
	st.Environment = environmentOf(t, faces...)
	st.Backdrop.Environment = true
	for face, direction := range map[int]vec3{0: {-1, 0, 0}, 1: {1, 0, 0}, 4: {0, 0, 1}, 5: {0, 0, -1}} {
		st.lookAlong(direction)
		st.shows(pixels{{20, 20}: scene.White, {80, 20}: compassColors[face], {20, 80}: compassColors[face]})
	}
}

func TestAWhiteBallVanishesUnderAnEvenSky(t *testing.T) {
	const light = 0.5
	st := newStage(t)
	st.Sun.Intensity = 0
	st.Sky = grey(light)
	st.Ground = grey(light)
	st.Backdrop.Environment = true
	for i := range 25 {
		material := &scene.Material{Roughness: float32(i%5) / 4, Metallic: min(float32(i/5)/3, 1)}
		if i/5 == 4 {
			material.ClearCoat = 1
		}
		ball := st.Add(scene.Sphere()).SetMaterial(material).SetScale(vec3{1.9, 1.9, 1.9})
		ball.SetPosition(vec3{float32(i%5)*2 - 4, float32(i/5)*2 - 4, 0})
	}
	everywhere := pixels{}
	for i := range 100 * 100 {
		everywhere[image.Pt(i%100, i/100)] = grey(light)
	}
	st.shows(everywhere)

	st.Sky = scene.Black
	st.Environment = evenSky(t, vec3{light, light, light})
	st.shows(everywhere)
}

func TestAMatteSurfaceTakesInTheHalfOfTheSkyThatItFaces(t *testing.T) {
	sky := scene.HDRImage{Width: 2, Height: 64, Pixels: make([]vec3, 128)}
	for i := range 64 {
		sky.Pixels[i] = vec3{0.6, 0.6, 0.6}
	}
	st := newStage(t)
	st.Sun.Intensity = 0
	st.Environment = environmentOf(t, sky)
	card := st.card(chalk, 8)
	st.shows(pixels{middle: grey(0.3)})
	card.Rotate(xAxis, -math.Pi/4)
	got := st.Picture().NRGBAAt(50, 50)
	want := grey(0.3 + 0.3*math.Sqrt(0.5))
	if apart(got, want) > 2 {
		t.Errorf("tilted upwards it is %v, want %v", got, want)
	}
}

func TestMetalWithNoAssetMirrorsMoreThanTwoColoursAndFollowsTheSky(t *testing.T) {
	st := newStage(t)
	st.Sun.Intensity = 0
	st.Sky = scene.RGB(0x008000)
	st.Ground = scene.RGB(0x400000)
	st.Add(scene.Sphere()).SetMaterial(chrome).SetScale(vec3{9, 9, 9})
	shown := st.Picture()
	var dimmest, brightest uint8 = 255, 0
	for x := 15; x < 85; x++ {
		above := shown.NRGBAAt(x, 40)
		dimmest = min(dimmest, above.G)
		brightest = max(brightest, above.G)
		if below := shown.NRGBAAt(x, 65); above.R > 30 || below.G > 30 || below.R < 30 {
			t.Fatalf("column %d is %v above and %v below", x, above, below)
		}
	}
	if brightest-dimmest < 80 {
		t.Errorf("the sky in it goes only from %d to %d", dimmest, brightest)
	}
}

func TestAnEnvironmentThatComesDuringPlayHoldsUpNoFrame(t *testing.T) {
	p := newPlaying(t, render.Config{})
	p.Sun.Intensity = 0
	p.card(chalk, 8)
	p.Environment = evenSky(t, vec3{0.5, 0, 0})
	old := pixels{middle: {R: grey(0.5).R}}
	p.shows(old)

	p.Scene.Release(p.Environment) // which must wait for the next
	p.Environment = evenSky(t, vec3{0, 0.5, 0})
	p.shows(old)
	desktop.Await(t, "the new one shines", func() bool {
		shown, err := p.draw()
		color := shown.NRGBAAt(50, 50)
		if err != nil || int(color.R)+int(color.G) != int(grey(0.5).R) {
			t.Fatalf("a frame in between is %v: %v", color, err)
		}
		return color.G > 0
	})

	p.Scene.Release(p.Environment)
	p.Environment = nil
	p.Sky = grey(0.2)
	p.Ground = grey(0.2)
	p.shows(pixels{middle: grey(0.2)})
}

func TestEnvironmentsThatComeTooFastAreShownOrSkipped(t *testing.T) {
	p := newPlaying(t, render.Config{})
	p.Sun.Intensity = 0
	p.card(chalk, 8)
	p.Environment = evenSky(t, vec3{0.5, 0, 0})
	p.shows(pixels{middle: {R: grey(0.5).R}})

	most := runtime.NumGoroutine() + runtime.GOMAXPROCS(0) + 2
	desktop.Await(t, "a new one shines", func() bool {
		p.Environment = evenSky(t, vec3{0, 0.5, 0})
		shown, err := p.draw()
		if err != nil || runtime.NumGoroutine() > most {
			t.Fatalf("%d goroutines: %v", runtime.NumGoroutine(), err)
		}
		return shown.NRGBAAt(50, 50).G > 0
	})
}

func TestAViewThatOmitsAllNodesStillShowsTheEnvironment(t *testing.T) {
	const scenery scene.Tags = 1
	st := newStage(t)
	st.card(chalk, 8).SetTags(scenery)
	st.Omit = scenery
	st.Backdrop.Environment = true
	st.Environment = evenSky(t, vec3{0.5, 0.5, 0.5})
	st.shows(pixels{middle: grey(0.5)})
}

func TestAReleasedEnvironmentIsFreedAndComesBack(t *testing.T) {
	st := newStage(t)
	st.Sun.Intensity = 0
	st.card(chalk, 8)
	sky := evenSky(t, vec3{0.5, 0.5, 0.5})
	st.Environment = sky
	st.shows(pixels{middle: grey(0.5)})
	with := st.liveObjects()

	st.Scene.Release(sky)
	st.shows(pixels{middle: grey(0.5)})
	st.Scene.Release(sky)
	st.Environment = nil
	st.shows(pixels{middle: scene.Black})
	st.Environment = sky
	st.shows(pixels{middle: grey(0.5)})
	if now := st.liveObjects(); now > with+1 { // the program for no environment
		t.Errorf("%d objects have become %d", with, now)
	}
}

func TestABadEnvironmentIsRefused(t *testing.T) {
	one := scene.HDRImage{Width: 1, Height: 1, Pixels: []vec3{{}}}
	wide := scene.HDRImage{Width: 2, Height: 1, Pixels: []vec3{{}, {}}}
	for name, pictures := range map[string][]scene.HDRImage{
		"two pictures":   {one, one},
		"too few pixels": {{Width: 2, Height: 2, Pixels: []vec3{{}}}},
		"an odd face":    {one, one, one, wide, one, one},
		"not a number":   {{Width: 1, Height: 1, Pixels: []vec3{{mgl32.NaN}}}},
		"below zero":     {{Width: 1, Height: 1, Pixels: []vec3{{0, -1, 0}}}},
	} {
		if _, err := scene.NewEnvironment(pictures...); err == nil {
			t.Errorf("%s is taken", name)
		}
	}
}

func TestAClearCoatMirrorsOverARoughSurface(t *testing.T) {
	st := newStage(t)
	st.Sun.Intensity = 0
	st.Sky = scene.White
	st.Ground = scene.White
	paint := &scene.Material{Color: scene.Black, Roughness: 1}
	st.card(paint, 8)
	bare := st.Picture().NRGBAAt(50, 50)

	paint.ClearCoat = 1
	paint.Metallic = 1
	st.shows(pixels{middle: grey(0.04)})
	paint.CoatMap.Image = picture(1, scene.RGB(0x800000))
	st.shows(pixels{middle: grey(0.02)})
	if bare.R != 0 {
		t.Errorf("without the coat it is %v", bare)
	}
}
