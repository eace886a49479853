package render_test

import (
	"image"
	"math"
	"testing"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/gl/render"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/window"
)

// glowing is a material that gives that much light, and takes none.
func glowing(light float32) *scene.Material {
	return &scene.Material{Color: scene.Black, Roughness: 1, Emissive: scene.White, Glow: light}
}

// bothWays runs a check with nodes drawn as they are shown, and as linear light.
func bothWays(t *testing.T, check func(*testing.T, *stage)) {
	for name, toneMap := range map[string]scene.ToneMap{"shown": scene.Neutral, "linear": scene.NoToneMap} {
		t.Run(name, func(t *testing.T) {
			st := newStage(t)
			st.ToneMap = toneMap
			check(t, st)
		})
	}
}

func TestAGradientLiesBehindAllNodes(t *testing.T) {
	bothWays(t, func(_ *testing.T, st *stage) {
		st.Background = green
		st.Backdrop = scene.Backdrop{Zenith: blue, Nadir: red}
		st.Camera = scene.Camera{Distance: 10, FOV: 0.001}
		st.shows(pixels{middle: green})
		st.Camera.Pitch = math.Pi / 2
		st.shows(pixels{middle: blue})
		st.Camera.Pitch = -math.Pi / 2
		st.shows(pixels{middle: red})
		ball := addBlock(st.Scene, yellow, vec3{0, -900, 0})
		st.shows(pixels{middle: yellow})
		ball.SetColor(yellow.WithAlpha(0))
		st.shows(pixels{middle: red})
	})
}

func TestFogHidesByDistance(t *testing.T) {
	const light, air = 0.6, 0.1
	fogged := func(thickness float64) scene.Color { return grey(air + (light-air)*math.Exp(-thickness*thickness)) }
	bothWays(t, func(_ *testing.T, st *stage) {
		st.Background = grey(air)
		own := st.shader("own.frag", "#include \"takt/surface.glsl\"\n"+
			"void main() { fragColor = vec4(toSRGB(vec3(0.6)), 1.0); }")
		lit := st.shader("lit.frag", litAsUsual)
		viaLit := glowing(light)
		viaLit.Shader = lit
		card := st.card(nil, 8)
		plain := &scene.Material{Unlit: true, Color: grey(light)}
		for _, material := range []*scene.Material{glowing(light), plain, {Shader: own}, viaLit} {
			card.SetMaterial(material)
			for _, height := range []float32{0, 10} {
				st.Camera.Height = height
				st.Fog = scene.Fog{Density: 0.1}
				st.shows(pixels{middle: fogged(1)})
				st.Fog.Start = 5
				st.shows(pixels{middle: fogged(0.5)})
				st.Fog = scene.Fog{Density: 10, Color: red}
				st.shows(pixels{middle: red})
				st.Fog.Density = 0
				st.shows(pixels{middle: fogged(0)})
			}
		}
	})
}

func TestFogTakesTheColourOfTheEnvironmentThatIsShown(t *testing.T) {
	st := newStage(t)
	st.card(unlit, 8)
	st.Fog.Density = 10
	st.Backdrop.Environment = true
	st.Sky = grey(0.6)
	st.shows(pixels{middle: grey(0.3)})
	st.Environment = evenSky(t, vec3{0.4, 0, 0})
	st.Environment.Intensity = 0.5
	st.shows(pixels{middle: {R: grey(0.2).R}})
}

func TestAMirrorIsExposedAndFoggedOnce(t *testing.T) {
	for name, change := range map[string]func(*scene.Scene){
		"dark":   func(s *scene.Scene) { s.Exposure = 0.3 },
		"filmic": func(s *scene.Scene) { s.ToneMap = scene.Filmic },
		"fog":    func(s *scene.Scene) { s.Fog = scene.Fog{Density: 0.03, Color: red} },
	} {
		st := newStage(t)
		st.Camera = scene.Camera{Distance: 10, FOV: math.Pi / 2}
		change(st.Scene)
		block := addBlock(st.Scene, grey(0.5), vec3{0, 0, -15}).SetScale(vec3{4, 4, 4})
		seenStraight := st.Picture().NRGBAAt(50, 50)

		addMirror(st)
		block.SetPosition(vec3{0, 0, 15})
		if got := st.Picture().NRGBAAt(50, 50); apart(got, scene.Color(seenStraight)) > 1 {
			t.Errorf("%s: what is %v is %v in a mirror", name, seenStraight, got)
		}
	}
}

func TestExposureAndTheToneMaps(t *testing.T) {
	st := newStage(t)
	lamp := glowing(2)
	st.card(lamp, 8)
	eased := 1 - 0.2*0.2/1.4
	st.shows(pixels{middle: grey(eased)})
	st.Exposure = 0.25
	st.shows(pixels{middle: grey(0.5)})
	st.Exposure = 0
	st.shows(pixels{middle: scene.Black})

	st.Exposure = 0.475
	st.ToneMap = scene.NoToneMap
	st.shows(pixels{middle: grey(0.95)})

	// Film takes a light of 0.18 to the middle of the range, and has room for more than 2.
	st.ToneMap = scene.Filmic
	st.Exposure = 0.09
	st.shows(pixels{middle: scene.RGB(0x7f7f7f)})
	st.Exposure = 1
	st.shows(pixels{middle: scene.RGB(0xf2f2f2)})
}

func TestGlowFadesToDark(t *testing.T) {
	st := newStage(t)
	lamp := glowing(0)
	st.card(lamp, 8)
	for _, light := range []float32{0, 0.5, 0.01, 0} {
		lamp.Glow = light
		st.shows(pixels{middle: grey(float64(light))})
	}
}

func TestWithARangeNodesBlendInLinearLight(t *testing.T) {
	st := newStage(t)
	st.card(unlit, 8).SetColor(scene.White.WithAlpha(0.5))
	st.shows(pixels{middle: scene.RGB(0x808080)})
	st.Bloom = 0.1
	st.shows(pixels{middle: grey(0.5)})
}

func TestBloomSpreadsOnlyWhatIsBrighterThanWhite(t *testing.T) {
	var halos []uint8
	for _, side := range []int{400, 800} {
		st := newStageWith(t, engine.Game{Config: engine.Config{Window: window.Config{Width: side, Height: side}}})
		near, far := image.Pt(side*58/100, side/2), image.Pt(side*70/100, side/2)
		lamp := glowing(1)
		st.card(lamp, 1)
		st.Bloom = 0.5
		st.shows(pixels{near: scene.Black})

		lamp.Glow = 8
		shown := st.Picture()
		halo := shown.NRGBAAt(near.X, near.Y)
		opposite := shown.NRGBAAt(side-1-near.X, near.Y)
		if halo.R < 60 || shown.NRGBAAt(far.X, far.Y).R > halo.R/2 || apart(opposite, scene.Color(halo)) > 8 {
			t.Errorf("the halo is %v near, %v opposite and %v far", halo, opposite, shown.NRGBAAt(far.X, far.Y))
		}
		halos = append(halos, halo.R)

		st.Bloom = 0
		st.shows(pixels{near: scene.Black})
	}
	if gap := int(halos[0]) - int(halos[1]); max(gap, -gap) > 25 {
		t.Errorf("at two resolutions the halo is %v", halos)
	}
}

func TestNodeSamplesSmoothNodesAndLeaveLayersSharp(t *testing.T) {
	for _, toneMap := range []scene.ToneMap{scene.Neutral, scene.NoToneMap} {
		p := newPlaying(t, render.Config{NodeSamples: 4})
		p.ToneMap = toneMap
		p.card(unlit, 4).SetPosition(vec3{0.05, 0, 0}) // its left edge is in the middle of a pixel
		p.World.AddRect(vec2{10.3, 0}, vec2{5, 5}, red)
		half := scene.RGB(0x808080)
		if toneMap != scene.Neutral {
			half = grey(0.5)
		}
		p.shows(pixels{{29, 50}: scene.Black, {30, 50}: half, {31, 50}: scene.White, {10, 2}: red})
	}
}

func TestTheEdgeOfSomethingDazzlingIsSmoothToo(t *testing.T) {
	p := newPlaying(t, render.Config{NodeSamples: 4})
	p.ToneMap = scene.NoToneMap
	p.card(glowing(20), 4).SetPosition(vec3{0.05, 0, 0})
	p.shows(pixels{{29, 50}: scene.Black, {30, 50}: grey(0.5), {31, 50}: scene.White})
}

func TestAHaloOverAClearBackgroundHasNoDarkRing(t *testing.T) {
	st := newStage(t)
	canvas, view := addPainter(st, scene.CanvasConfig{Width: 100, Height: 100, Samples: 4})
	view.Bloom = 1
	lamp := view.Sees().Add(scene.Quad()).SetMaterial(glowing(8))
	lamp.SetScale(vec3{4, 4, 1}).SetPosition(vec3{0.075, 0, 0}) // it covers a quarter of the pixels at its left edge
	st.Screen.Add(canvas.Image).SetOrigin(vec2{})
	shown := st.Picture()
	outside, edge := shown.NRGBAAt(29, 50), shown.NRGBAAt(30, 50)
	if outside.R < 100 || edge.R < outside.R {
		t.Errorf("the halo is %v, and the edge %v", outside, edge)
	}
}

func TestALineLastsForItsTickOrItsFrame(t *testing.T) {
	var inFrame func(*scene.Scene)
	st := newStageWith(t, engine.Game{Frame: func(t *engine.Tick) error {
		if inFrame != nil {
			inFrame(t.Scene)
		}
		return nil
	}})
	upper, lower := image.Pt(20, 29), image.Pt(20, 69)
	st.tick(func() { st.DrawLine(vec3{-4, 2.05, 0}, vec3{4, 2.05, 0}, red) })
	st.shows(pixels{upper: red, lower: scene.Black})
	st.shows(pixels{upper: red})

	inFrame = func(s *scene.Scene) { s.DrawBox(vec3{-4, -1.95, -2}, vec3{4, -4, -1}, green) }
	addBlock(st.Scene, blue, vec3{0, -2, 0})
	st.tick(func() {})
	st.shows(pixels{upper: scene.Black, lower: green, {50, 69}: blue})

	inFrame = nil
	st.tick(func() {})
	st.shows(pixels{lower: scene.Black})
}
