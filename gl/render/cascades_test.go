package render_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/gl/render"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/window"
)

// A field is a stage with ground all round, under a sun that throws shadows to +x, as long as things are tall.
type field struct{ *stage }

var sunlitGround = grey(0.5 * math.Sqrt(0.5))

func newField(t *testing.T, stages ...*render.Stage) field {
	config := engine.Config{Window: window.Config{Width: 480, Height: 300}}
	f := field{newStageWith(t, engine.Game{Config: config, Stages: stages})}
	f.Sun = scene.Sun{Direction: vec3{1, -1, 0}, Intensity: 0.5, Shadows: true}
	f.Add(scene.Plane()).SetMaterial(chalk).SetScale(vec3{2000, 1, 2000})
	f.Camera = scene.Camera{}
	return f
}

// stand puts a block on the ground, with its +x face at a point.
func (f field) stand(at, size vec3) {
	f.Add(scene.Cube()).SetMaterial(chalk).SetScale(size).SetPosition(at.Add(vec3{-size[0] / 2, size[1] / 2, 0}))
}

func (f field) pixelAt(point vec3) image.Point {
	at, _ := f.Project(point)
	return image.Pt(int(at[0]), int(at[1]))
}

func TestOneDefaultGivesSharpShadowsNearAndShadowsFar(t *testing.T) {
	f := newField(t)
	f.stand(vec3{}, vec3{0.5, 1.8, 0.5})
	f.stand(vec3{30, 0, -200}, vec3{4, 12, 4})
	wall := f.Add(scene.Cube()).SetMaterial(chalk).SetScale(vec3{1, 20, 40}).SetPosition(vec3{36, 10, -200})
	eye := vec3{1, 3, 4}
	for _, target := range []vec3{{1, 1.5, 0}, eye.Add(vec3{0, -1.5, -4}.Mul(40))} { // the pivot must not matter
		f.Camera.LookAt(eye, target)
		f.shows(pixels{
			f.pixelAt(vec3{0.02, 0, 0.1}):   scene.Black, // right at its feet
			f.pixelAt(vec3{1.76, 0, 0}):     scene.Black,
			f.pixelAt(vec3{1.84, 0, 0}):     sunlitGround,
			f.pixelAt(vec3{35.5, 4, -185}):  sunlitGround,
			f.pixelAt(vec3{35.5, 16, -200}): sunlitGround,
		})
	}

	// From the side, the far wall shows the tree's shadow.
	wall.SetScale(vec3{40, 20, 1}).SetPosition(vec3{30, 10, -206})
	f.Sun.Direction = vec3{1, 0, -0.5}
	f.shows(pixels{
		f.pixelAt(vec3{39, 6, -205.5}):  scene.Black,
		f.pixelAt(vec3{39, 16, -205.5}): grey(0.5 / math.Sqrt(5)),
	})
}

func TestBareGroundHasNoAcneAtAnyDistanceOrHeightOfTheSun(t *testing.T) {
	f := newField(t)
	f.Sun.ShadowSize = 1024
	f.Camera.LookAt(vec3{0, 2, 0}, vec3{3, 0, -8})
	for _, height := range []float32{0.05, 0.3, 1, 9} {
		f.Sun.Direction = vec3{0.6, -height, 0.8}
		ground := pixels{}
		for i := range 480 * 200 {
			ground[image.Pt(i%480, 100+i/480)] = grey(0.5 * float64(height/f.Sun.Direction.Len()))
		}
		for x := range 480 {
			ground[image.Pt(x, 78)] = ground[image.Pt(0, 100)] // some hundreds away
		}
		f.shows(ground)
		if t.Failed() {
			t.Fatalf("at a height of %v", height)
		}
	}
}

// Shadows shimmer if a map's texels do not stay on one grid in the world.
func TestCascadesKeepToTheirGridAsTheCameraMovesAndTurns(t *testing.T) {
	const side = 256
	var sizes [4]float32
	seen := 0
	check := &render.Stage{Draw: func(v render.View) error {
		for i, toShadow := range v.ToShadow {
			origin := toShadow.Col(3).Vec2().Mul(side / 2)
			size := toShadow.Row(0).Vec3().Len()
			slipped := math.Abs(math.Remainder(float64(origin[0]), 1)) + math.Abs(math.Remainder(float64(origin[1]), 1))
			if slipped > 0.01 || sizes[i] != 0 && math.Abs(float64(size/sizes[i]-1)) > 1e-5 {
				t.Errorf("cascade %d is %v texels off its grid, and its scale went from %v to %v",
					i, slipped, sizes[i], size)
			}
			sizes[i] = size
			seen++
		}
		return nil
	}}
	f := newField(t, check)
	f.Sun.ShadowSize = side
	f.Sun.Direction = vec3{0.3, -1, 0.7}
	random := rand.New(rand.NewPCG(1, 2))
	const moves = 8
	for range moves {
		f.Camera = scene.Camera{Yaw: random.Float32() * 6, Pitch: -random.Float32()}
		f.Camera.Pivot = vec3{random.Float32() * 50, 2, random.Float32() * 50}
		f.Picture()
	}
	if seen != moves*len(sizes) {
		t.Errorf("%d cascades were drawn", seen)
	}
}

func TestOnlyTheCascadesWithSomethingToSeeAreDrawn(t *testing.T) {
	drawn := 0
	f := newField(t, &render.Stage{At: render.InShadowMap, Draw: func(render.View) error {
		drawn++
		return nil
	}})
	f.Sun.ShadowSize = 64
	for _, test := range []struct {
		camera scene.Camera
		want   int
	}{
		{camera: scene.Camera{Pitch: -1.3, Distance: 5}, want: 1},
		{camera: scene.Camera{Pitch: -1.5, Distance: 50}, want: 1},
		{camera: scene.Camera{Pitch: -0.2, Distance: 5}, want: 4},
		{camera: scene.Camera{Pitch: -0.6, Distance: 100, Height: 40}, want: 1},
		{camera: scene.Camera{Pivot: vec3{0, 2, 0}, Pitch: 1.2}, want: 0},
	} {
		drawn = 0
		f.Camera = test.camera
		f.Picture()
		if drawn != test.want {
			t.Errorf("%d are drawn for %+v, want %d", drawn, test.camera, test.want)
		}
	}
}

func TestAnOrthographicCameraShowsTheSameShadowsFromAnyDistance(t *testing.T) {
	f := newField(t)
	want := pixels{}
	f.Camera = scene.Camera{Pitch: -1.2, Yaw: 0.3, Height: 40, Distance: 10}
	for _, at := range []vec3{{0, 0, 0}, {-22, 0, -8}, {20, 0, 6}} {
		f.stand(at, vec3{2, 3, 2})
		want[f.pixelAt(at.Add(vec3{2.7, 0, 0}))] = scene.Black
		want[f.pixelAt(at.Add(vec3{3.3, 0, 0}))] = sunlitGround
	}
	for _, distance := range []float32{10, 40, 500} {
		f.Camera.Distance = distance
		f.shows(want)
	}

	// One that stands where it is has no pivot to go by.
	f.Camera.Pivot = f.Camera.Eye()
	f.Camera.Distance = 0
	f.shows(want)
}

func TestShadowsAreAsSharpInASceneOfAnyScale(t *testing.T) {
	for _, scale := range []float32{0.01, 300} {
		st := newStage(t)
		f := field{st}
		f.Sun = scene.Sun{Direction: vec3{1, -1, 0}, Intensity: 0.5, Shadows: true}
		f.Add(scene.Plane()).SetMaterial(chalk).SetScale(vec3{4, 1, 4}.Mul(scale))
		f.stand(vec3{}, vec3{1, 1, 1}.Mul(scale))
		f.Camera = scene.Camera{Pitch: -1.2}
		f.Camera.Fit(vec3{-2, 0, -2}.Mul(scale), vec3{2, 1, 2}.Mul(scale))
		f.shows(pixels{
			f.pixelAt(vec3{0.9 * scale, 0, 0}): scene.Black,
			f.pixelAt(vec3{1.1 * scale, 0, 0}): sunlitGround,
		})
	}
}

func TestSpotsCastShadowsOfTheirOwn(t *testing.T) {
	st := newStage(t)
	st.Sun.Intensity = 0
	st.card(chalk, 20)
	st.AddLight(&scene.Light{Color: blue, Kind: scene.Directional, Intensity: 0.5})
	st.card(chalk, 0.5).SetPosition(vec3{0, 0, 4})
	var spots []*scene.Light
	for i, color := range []scene.Color{red, green} {
		spot := &scene.Light{Kind: scene.Spot, Color: color, Intensity: 40, Cone: 0.9, Shadows: true}
		spots = append(spots, spot)
		st.AddLight(spot).SetPosition(vec3{float32(i)*4 - 2, 0, 8}).LookAt(vec3{})
	}
	check := func(at image.Point, hasRed, hasGreen bool) {
		t.Helper()
		got := st.Picture().NRGBAAt(at.X, at.Y)
		if got.R > 100 != hasRed || got.G > 100 != hasGreen || got.B < 100 {
			t.Errorf("pixel %v is %v", at, got)
		}
	}
	check(image.Pt(70, 50), false, true)
	check(image.Pt(30, 50), true, false)
	check(image.Pt(70, 60), true, true)
	check(middle, true, true)

	spots[0].Shadows = false
	check(image.Pt(70, 50), true, true)
	check(image.Pt(30, 50), true, false)
}

func TestEachOfManyLightsShinesAsFarAsItsRangeAndNoFarther(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	st := newStage(t)
	st.Sun.Intensity = 0
	st.card(chalk, 10)
	const intensity = 0.02
	var places []vec3
	var ranges []float32
	for i := range scene.MaxLights {
		places = append(places, vec3{random.Float32()*10 - 5, random.Float32()*10 - 5, 0.3 + random.Float32()/2})
		ranges = append(ranges, 0.5+random.Float32())
		st.AddLight(&scene.Light{Intensity: intensity, Range: ranges[i]}).SetPosition(places[i])
	}
	want := pixels{}
	for i := range 100 * 100 {
		point := vec3{float32(i%100)/10 - 4.95, 4.95 - float32(i/100)/10, 0}
		light := 0.0
		for j, place := range places {
			distance := float64(place.Sub(point).Len())
			fade := max(1-math.Pow(distance/float64(ranges[j]), 4), 0)
			light += intensity * fade * float64(place[2]) / (distance * distance * distance)
		}
		if light < 0.8 { // where it is not eased
			want[image.Pt(i%100, i/100)] = grey(light)
		}
	}
	st.shows(want)
}

func TestABillboardCastsAShadowButNotOnItself(t *testing.T) {
	for _, kind := range []scene.Billboard{scene.FaceCamera, scene.Upright} {
		f := newField(t)
		f.Sun.Direction = vec3{1, -1, -1}
		f.Camera.LookAt(vec3{0, 2, 9}, vec3{0, 2, 0})
		material := &scene.Material{Roughness: 1, Billboard: kind}
		f.Add(scene.Quad()).SetMaterial(material).SetScale(vec3{3, 3, 1}).SetPosition(vec3{0, 2, 0})
		sunlit := grey(0.5 / math.Sqrt(3))
		want := pixels{f.pixelAt(vec3{2, 0, -2}): scene.Black}
		for _, x := range []float32{-1.3, 0, 1.3} {
			want[f.pixelAt(vec3{x, 1.8, 0})] = sunlit
			want[f.pixelAt(vec3{x, 3.3, 0})] = sunlit
		}
		f.shows(want)

		f.Camera.LookAt(vec3{9, 4, -9}, vec3{0, 2, 0}) // towards the sun
		f.shows(pixels{f.pixelAt(vec3{2, 0, -2}): scene.Black})
	}
}

func TestShadowsAreSharpThroughANarrowLensAndInATinyWorld(t *testing.T) {
	tests := []struct {
		scale  float32
		eye    vec3
		camera scene.Camera
	}{
		{scale: 1, eye: vec3{1, 120, 160}, camera: scene.Camera{FOV: 0.02}},
		{scale: 0.01, eye: vec3{1, 3, 4}, camera: scene.Camera{Near: 0.0001}},
	}
	for _, test := range tests {
		f := newField(t)
		f.stand(vec3{}, vec3{0.5, 1.8, 0.5}.Mul(test.scale))
		f.Camera = test.camera
		eye := test.eye.Mul(test.scale)
		f.Camera.LookAt(eye, vec3{test.scale, 0, 0})
		if test.scale < 1 { // in the first person, no pivot tells the scale
			f.Camera.Pivot = eye
			f.Camera.Distance = 0
		}
		f.shows(pixels{
			f.pixelAt(vec3{1.74, 0, 0}.Mul(test.scale)): scene.Black,
			f.pixelAt(vec3{1.86, 0, 0}.Mul(test.scale)): sunlitGround,
		})
	}
}

func TestAnEndlessNodeOrRangeTakesNoShadowOrLightAway(t *testing.T) {
	endless := float32(math.Inf(1))
	f := newField(t)
	f.stand(vec3{}, vec3{0.5, 1.8, 0.5})
	f.Camera.LookAt(vec3{1, 3, 4}, vec3{1, 0, 0})
	f.Add(scene.Cube()).SetScale(vec3{endless, endless, endless})
	inShadow := f.pixelAt(vec3{1, 0, 0})
	f.shows(pixels{inShadow: scene.Black})

	spot := f.AddLight(&scene.Light{Kind: scene.Spot, Intensity: 2, Range: endless})
	spot.SetPosition(vec3{1, 2, 0}).Rotate(xAxis, -math.Pi/2)
	f.shows(pixels{inShadow: grey(0.5)})
}
