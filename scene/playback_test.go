package scene_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/takt-engine/takt/scene"
)

// grimace returns a clip of two keys, 2 seconds apart, for one morph of a model's first node.
func grimace(name string, morph int, interpolation scene.Interpolation, values ...mgl32.Vec4) scene.Clip {
	clip := slide(name, interpolation, values...)
	clip.Channels[0].Property = scene.MorphWeight
	clip.Channels[0].Morph = morph
	return clip
}

// A face is a figure of one node with two surfaces, each with three morphs. No clip drives the last.
type face struct {
	*scene.Figure
	t          *testing.T
	scene      *scene.Scene
	model      *scene.Model
	skin, eyes *scene.Mesh
}

func newFace(t *testing.T) *face {
	f := &face{t: t, scene: scene.New()}
	f.skin = morphingMesh(t, "smile", "blink", "age")
	f.eyes = morphingMesh(t, "smile", "blink", "age")
	both := grimace("both", 0, scene.Straight, mgl32.Vec4{0}, mgl32.Vec4{8})
	both.Channels = append(both.Channels, grimace("", 1, scene.Step, mgl32.Vec4{1}, mgl32.Vec4{5}).Channels...)
	both.Channels[1].Times = []float32{0, 1}
	f.model = &scene.Model{
		Nodes: []scene.ModelNode{{
			Name:     "face",
			Parent:   -1,
			Pose:     scene.RestPose(),
			Surfaces: []scene.Surface{{Mesh: f.skin}, {Mesh: f.eyes}},
			Morphs:   []float32{0.5, 0.25},
		}},
		Clips: []scene.Clip{
			grimace("straight", 0, scene.Straight, mgl32.Vec4{0}, mgl32.Vec4{8}),
			grimace("step", 1, scene.Step, mgl32.Vec4{3}, mgl32.Vec4{8}),
			grimace("cubic", 0, scene.Cubic, []mgl32.Vec4{{9}, {0}, {4}, {-2}, {8}, {9}}...),
			grimace("of no morph", 7, scene.Step, mgl32.Vec4{1}, mgl32.Vec4{2}),
			both,
		},
	}
	f.Figure = f.scene.Place(f.model)
	return f
}

// play has a clip play for one tick.
func (f *face) play(clip string, fade, dt float32) {
	f.t.Helper()
	tick(f.scene, dt, func() { crossFade(f.t, f.Figure, clip, fade) })
}

func (f *face) check(blend float32, want ...float32) {
	f.t.Helper()
	checkDrawnWeights(f.t, f.scene, f.skin, blend, want...)
	checkDrawnWeights(f.t, f.scene, f.eyes, blend, want...)
}

func crossFade(t rapid.TB, figure *scene.Figure, clip string, seconds float32) {
	t.Helper()
	if err := figure.CrossFade(clip, seconds); err != nil {
		t.Fatal(err)
	}
}

func TestClipsDriveTheWeightsOfAllOfANodesSurfaces(t *testing.T) {
	f := newFace(t)
	f.check(1, 0.5, 0.25, 0)
	f.play("step", 0, 0.5)
	f.check(0.5, 0.5, 3, 0)
	f.play("cubic", 0, 0.5)
	f.check(0.5, 0.140625*2*4+0.15625*8-0.046875*2*-2, 0.25, 0) // Hermite's weights at a quarter
	f.play("of no morph", 0, 0.5)
	f.check(0.5, 0.5, 0.25, 0)

	f.play("straight", 0, 0.5)
	f.play("straight", 0, 1)
	f.check(0.5, 4, 0.25, 0)
	f.play("straight", 0, 0.75) // it does not streak back to its start when it loops
	f.check(0.5, 1, 0.25, 0)

	f.play("step", 1, 0.25)
	f.check(1, 0.75*2+0.25*0.5, 0.75*0.25+0.25*3, 0)
}

func TestAStepOfOneWeightLeavesTheOthersGliding(t *testing.T) {
	f := newFace(t)
	f.play("both", 0, 0.75)
	f.play("both", 0, 0.5)
	f.check(0.5, 4, 5, 0)
}

func TestWhatNoClipDrivesStaysAsItWasSet(t *testing.T) {
	f := newFace(t)
	node, _ := f.Find("face")
	node.SetPosition(vec3{7}).SetMorph(0, 4).SetMorph(2, 0.75)
	f.play("straight", 1, 0.25) // the first clip fades in from how the figure stands
	f.check(1, 0.75*4+0.25*1, 0.25, 0.75)
	if node.Position() != (vec3{7}) {
		t.Errorf("a clip of weights has moved the node to %v", node.Position())
	}

	node.Remove()
	f.play("step", 0, 2.5)
	if f.Playing() != "step" {
		t.Errorf("with its node gone it plays %q", f.Playing())
	}
}

// holdingModel has clips "a", "b" and "c", which hold its node, "n", at 0, 10 and 20 along x, with a weight to match.
func holdingModel(t rapid.TB) *scene.Model {
	model := modelOf(scene.Surface{Mesh: morphingMesh(t, "smile")})
	model.Nodes[0].Name = "n"
	for i, name := range []string{"a", "b", "c"} {
		at := mgl32.Vec4{10 * float32(i)}
		clip := slide(name, scene.Straight, at, at)
		clip.Channels = append(clip.Channels, grimace("", 0, scene.Straight, at, at).Channels...)
		model.Clips = append(model.Clips, clip)
	}
	return model
}

func TestCrossFadesGoOnFromThePoseOnScreen(t *testing.T) {
	const dt = 0.1 // of a fade of 1 second
	rapid.Check(t, func(t *rapid.T) {
		s := scene.New()
		figure := s.Place(holdingModel(t))
		node, _ := figure.Find("n")
		start := rapid.Float32Range(0, 20).Draw(t, "start")
		node.SetPosition(vec3{start}).SetMorph(0, start)
		fadeAbout := func() {
			for _, clip := range rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "c"}), 0, 3).Draw(t, "clips") {
				crossFade(t, figure, clip, 1)
			}
		}
		for range 8 {
			was := node.Position()[0]
			if rapid.Bool().Draw(t, "between ticks too") {
				fadeAbout()
			}
			tick(s, dt, fadeAbout)
			now := node.Position()[0]
			if mgl32.Abs(now-was) > 20*dt+1e-4 || mgl32.Abs(node.Morph(0)-now) > 1e-4 {
				t.Fatalf("it jumps from %v to %v, with a weight of %v", was, now, node.Morph(0))
			}
		}
	})
}

func TestTheClipOnScreenPlaysOnThroughTwoCrossFadesInATick(t *testing.T) {
	s := scene.New()
	figure := s.Place(slidingModel())
	node, _ := figure.Find("n")
	tick(s, 1, func() { crossFade(t, figure, "straight", 0) })
	tick(s, 0.25, func() {
		crossFade(t, figure, "cubic", 1)
		crossFade(t, figure, "step", 1)
	})
	if x := node.Position()[0]; mgl32.Abs(x-(0.75*5+0.25*3)) > 1e-5 {
		t.Errorf("it is at %v", x)
	}
}

func TestAFinishedClipFadesOutFromItsEnd(t *testing.T) {
	s := scene.New()
	figure := s.Place(slidingModel())
	node, _ := figure.Find("n")
	figure.Once = true
	tick(s, 3, func() { crossFade(t, figure, "straight", 0) })
	tick(s, 0.25, func() {
		figure.Once = false
		crossFade(t, figure, "step", 1)
	})
	if x := node.Position()[0]; mgl32.Abs(x-(0.75*8+0.25*3)) > 1e-5 {
		t.Errorf("it is at %v", x)
	}
}

func TestPlayingWeightsAllocatesNothing(t *testing.T) {
	f := newFace(t)
	f.play("straight", 0, 0.1)
	f.play("both", 100, 0.1)
	frame := func() {
		tick(f.scene, 0.1, func() {
			_ = f.SetMorph("age", f.Morph("age")+0.01)
			f.Node.SetMorph(2, 1).SetColor(scene.Black)
		})
		drawFrame(f.scene, 0.5)
	}
	if count := testing.AllocsPerRun(50, frame); count != 0 {
		t.Errorf("a frame allocates %v times", count)
	}
}
