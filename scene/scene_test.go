package scene_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/takt-engine/takt/internal/private"
	_ "github.com/takt-engine/takt/rigs/seeded"
	"github.com/takt-engine/takt/scene"
)

type (
	vec2 = mgl32.Vec2
	vec3 = mgl32.Vec3
)

func tick(s *scene.Scene, dt float32, update func()) {
	s.BeginTick()
	update()
	s.EndTick(dt)
}

func panicOf(f func()) (message string) {
	defer func() { message = fmt.Sprint(recover()) }()
	f()
	return ""
}

func dot() *scene.Image { return scene.NewImage(image.NewGray(image.Rect(0, 0, 2, 2))) }

func TestARemovedHandleCannotTouchItsSlotsNextOwner(t *testing.T) {
	s := scene.New()
	node, sprite := s.Add(nil), s.World.Add(dot())
	child := node.Add(nil)
	node.Remove()
	sprite.Remove()
	newNode, newSprite := s.Add(nil), s.World.Add(dot())
	node.Remove()
	child.Remove()
	sprite.Remove()
	for _, misuse := range []func(){func() { child.Move(vec3{1}) }, func() { sprite.Move(vec2{1}) }, func() { scene.Sprite{}.SetZ(1) }} {
		if message := panicOf(misuse); !strings.Contains(message, "removed") {
			t.Errorf("got %q", message)
		}
	}
	if !newNode.Alive() || !newSprite.Alive() || newSprite.Position() != (vec2{}) {
		t.Error("the new owners were touched")
	}
	if message := panicOf(func() { newNode.SetParent(newNode.Add(nil).Add(nil)) }); !strings.Contains(message, "parent") {
		t.Errorf("a cycle gave %q", message)
	}
}

func TestPosesComposeAsMatricesDo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := func() float32 { return float32(rapid.IntRange(-300, 300).Draw(t, "n")) / 100 }
		vector := func() vec3 { return vec3{number(), number(), number()} }
		s, want := scene.New(), mgl32.Ident4()
		node := s.Add(nil)
		for range 3 {
			at, axis, angle, scale := vector(), vector(), number()*number(), vector()
			node = node.Add(nil).SetPosition(at).Rotate(axis, angle).SetScale(scale)
			if want = want.Mul4(mgl32.Translate3D(at.Elem())); axis != (vec3{}) {
				want = want.Mul4(mgl32.HomogRotate3D(angle, axis.Normalize()))
			}
			want = want.Mul4(mgl32.Scale3D(scale.Elem()))
		}
		private.Of(s).Resolve(0.5)
		drawn := private.Of(s).Tables.Nodes.World.Values[3].Mat4()
		for i, value := range node.World() {
			if !(mgl32.Abs(value-want[i]) < 1e-3 && mgl32.Abs(drawn[i]-want[i]) < 1e-3) {
				t.Fatalf("got %v and %v, want %v", node.World(), drawn, want)
			}
		}
	})
}

func TestAMillionSmallTurnsAddUp(t *testing.T) {
	node := scene.New().Add(nil)
	for range 1_000_000 {
		node.Rotate(vec3{0, 2, 0}, 1.0/64)
	}
	q := node.Pose().Rotation
	if want := math.Cos(1e6 / 128); math.Abs(float64(q.Len())-1) > 1e-5 || math.Abs(float64(q.W)-want) > 0.01 {
		t.Errorf("%v, want a W of %v", q, want)
	}
}

func TestBuiltInMeshesFaceOutwardsAndAreOneAcross(t *testing.T) {
	for name, mesh := range map[string]*scene.Mesh{"cube": scene.Cube(), "sphere": scene.Sphere(), "plane": scene.Plane(), "cylinder": scene.Cylinder(), "torus": scene.Torus()} {
		g := mesh.Geometry()
		for i := 0; i < len(g.Indices); i += 3 {
			a, b, c := g.Positions[g.Indices[i]], g.Positions[g.Indices[i+1]], g.Positions[g.Indices[i+2]]
			if b.Sub(a).Cross(c.Sub(a)).Dot(g.Normals[g.Indices[i]]) < -1e-7 {
				t.Fatalf("%s: triangle %d faces inwards", name, i/3)
			}
		}
		low, high := (&scene.Model{Nodes: []scene.ModelNode{{Parent: -1, Pose: scene.RestPose(), Surfaces: []scene.Surface{{Mesh: mesh}}}}}).Bounds()
		if mgl32.Abs(high[0]-0.5) > 1e-6 || high.Add(low).Len() > 1e-6 {
			t.Errorf("%s spans %v to %v", name, low, high)
		}
	}
}

func TestBadGeometryIsRefused(t *testing.T) {
	one := []vec3{{}}
	for want, g := range map[string]scene.Geometry{
		"index 0 is 1": {Positions: one, Indices: []uint32{1}}, "2 normals for 1": {Positions: one, Normals: make([]vec3, 2)},
		"not finite": {Positions: []vec3{{float32(math.Inf(1))}}},
	} {
		if _, err := scene.NewMesh(g); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestPickingFindsTheNearestShownTriangle(t *testing.T) {
	for _, height := range []float32{0, 8} {
		s := scene.New()
		s.Camera.LookAt(vec3{3, 0, 10}, vec3{3, 0, 0})
		s.Camera.Height = height
		far, near := s.Add(scene.Cube()).SetPosition(vec3{4, 1, 0}).SetScale(vec3{2, 2, 2}), s.Add(scene.Torus()).SetPosition(vec3{4, 1, 1.5})
		at, inFront := s.Project(vec3{4.25, 1, 1})
		if hit, ok := s.Pick(at); !inFront || !ok || hit.Node != near {
			t.Errorf("at %v: %+v", at, hit)
		}
		near.SetHidden(true)
		if hit, _ := s.Pick(at); hit.Node != far || hit.Point.Sub(vec3{4.25, 1, 1}).Len() > 1e-4 {
			t.Errorf("at %v: %+v", at, hit)
		}
		_, ok := s.Pick(vec2{5, 5})
		if _, inFront = s.Project(vec3{3, 0, 11}); ok || inFront {
			t.Error("the sky was picked, or what is behind is in front")
		}
	}
}

func TestASpriteAnimationLoopsOrEnds(t *testing.T) {
	s, frames := scene.New(), []*scene.Image{dot(), dot(), dot()}
	loop := &scene.Animation{Frames: frames, Rate: 4}
	removed, looping, once := s.World.Add(dot()).Play(loop), s.World.Add(dot()), s.World.Add(dot()).Play(&scene.Animation{Frames: frames, Rate: 4, Once: true})
	removed.Remove()
	for i := 1; i < 8; i++ {
		tick(s, 0.25, func() { looping.Play(loop) })
		if looping.Image() != frames[i%3] || once.Image() != frames[min(i, 2)] || once.Finished() != (i >= 3) {
			t.Fatalf("wrong after %d ticks", i)
		}
	}
	if once.Rewind().Finished() || once.Image() != frames[0] {
		t.Error("it was not rewound")
	}
}

func slide(name string, interpolation scene.Interpolation, values ...mgl32.Vec4) scene.Clip {
	return scene.Clip{Name: name, Duration: 2, Channels: []scene.Channel{{Interpolation: interpolation, Times: []float32{0, 2}, Values: values}}}
}

func TestClipsInterpolateLoopAndCrossFade(t *testing.T) {
	turn := slide("turn", scene.Straight, mgl32.Vec4{0, 0, 0, 1}, mgl32.Vec4{0, 0, -0.8660254, -0.5}) // 120°, written the long way
	turn.Channels[0].Property = scene.Rotation
	model := &scene.Model{Nodes: []scene.ModelNode{{Name: "n", Parent: -1, Pose: scene.RestPose()}}, Clips: []scene.Clip{
		slide("straight", scene.Straight, mgl32.Vec4{}, mgl32.Vec4{8}), slide("step", scene.Step, mgl32.Vec4{3}, mgl32.Vec4{8}),
		slide("cubic", scene.Cubic, mgl32.Vec4{9}, mgl32.Vec4{}, mgl32.Vec4{4}, mgl32.Vec4{-2}, mgl32.Vec4{8}, mgl32.Vec4{9}), turn,
	}}
	s := scene.New()
	figure := s.Place(model)
	node, _ := figure.Find("n")
	step := func(clip string, fade, dt float32, want vec3) {
		t.Helper()
		tick(s, dt, func() {
			if err := figure.CrossFade(clip, fade); err != nil {
				t.Fatal(err)
			}
		})
		if got := node.World().Mul4x1(mgl32.Vec4{1, 0, 0, 1}).Vec3(); got.Sub(want).Len() > 1e-4 {
			t.Errorf("%s: %v, want %v", clip, got, want)
		}
	}
	step("step", 0, 0.5, vec3{1 + 3})
	step("cubic", 0, 0.5, vec3{1 + 0.140625*2*4 + 0.15625*8 - 0.046875*2*-2}) // Hermite's weights at a quarter
	step("turn", 0, 0.5, vec3{0.8660254, 0.5})
	step("straight", 0, 0.5, vec3{1 + 2})
	step("straight", 0, 1, vec3{1 + 6})
	drawn := func() float32 { private.Of(s).Resolve(0.5); return private.Of(s).Tables.Nodes.World.Values[1][3] }
	if drawn() != 4 {
		t.Errorf("between ticks it is at %v", drawn())
	}
	if step("straight", 0, 0.75, vec3{1 + 1}); drawn() != 1 {
		t.Errorf("it streaks back to its start, through %v", drawn())
	}
	step("step", 1, 0.25, vec3{1 + 0.75*2 + 0.25*3})
	step("straight", 0, 1, vec3{1 + 4})
	figure.Rewind()
	step("straight", 0, 0.5, vec3{1 + 2})
	if err := figure.Play("dance"); err == nil || !strings.Contains(err.Error(), `"cubic"`) {
		t.Error(err)
	}
}

func TestBadImagesAreRefusedBeforeTheyAreDecoded(t *testing.T) {
	var good bytes.Buffer
	if err := png.Encode(&good, image.NewGray(image.Rect(0, 0, 9, 9))); err != nil {
		t.Fatal(err)
	}
	huge := bytes.Clone(good.Bytes())
	binary.BigEndian.PutUint64(huge[16:], 60000<<32|60000)
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))
	for want, data := range map[string][]byte{"60000x60000": huge, "damaged": good.Bytes()[:45], "not a PNG or JPEG": []byte("hello")} {
		_, err := scene.LoadImage(fstest.MapFS{"a b.png": {Data: data}}, "./a b.png")
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "a b.png") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := scene.LoadFont(fstest.MapFS{"a.ttf": {Data: huge}}, "a.ttf"); err == nil {
		t.Error("an image was taken for a font")
	}
}

func TestColoursSurviveLinearLight(t *testing.T) {
	for code := range uint32(256) {
		if c := scene.RGB(code * 0x010101); scene.LinearColor(c.Linear()) != c {
			t.Errorf("%v came back as %v", c, scene.LinearColor(c.Linear()))
		}
	}
}

func TestWhatATickPicksDoesNotDependOnTheFrames(t *testing.T) {
	pick := func(blend float32) vec3 {
		s := scene.New()
		s.Add(scene.Cube()).Rotate(vec3{1, 2, 3}, 0.7)
		tick(s, 1, func() {})
		private.Of(s).Resolve(blend)
		hit, _ := s.Pick(s.ScreenSize().Mul(0.51))
		return hit.Point
	}
	for blend := float32(0); blend < 1; blend += 0.07 {
		if pick(blend) != pick(1) || pick(1) == (vec3{}) {
			t.Fatalf("%v after a blend of %v, and %v without", pick(blend), blend, pick(1))
		}
	}
}

func TestAWindowWithNoAreaLeavesTheViewFinite(t *testing.T) {
	s := scene.New()
	s.Camera.LookAt(vec3{0, 5, 0}, vec3{})
	for _, size := range []vec2{{0, 0}, {800, 1}, {800, 600}} {
		s.Resize(size, 2)
		private.Of(s).Resolve(0.5)
		if text := fmt.Sprint(private.Of(&s.View).Lens, s.ToWorld(vec2{})); strings.ContainsAny(text, "NI") || private.Of(&s.View).Area.Empty() {
			t.Errorf("%v: %v in %v", size, text, private.Of(&s.View).Area)
		}
	}
}

func TestTheCameraCentresAndSpritesOverlapByTheirBounds(t *testing.T) {
	s := scene.New()
	s.Camera2D.Zoom = 2
	s.CenterOn(vec2{100, 50})
	if got := s.FromWorld(vec2{110, 50}); got != (vec2{500, 300}) {
		t.Errorf("it is shown at %v", got)
	}
	a, b := s.World.AddRect(vec2{}, vec2{10, 10}, scene.White), s.World.AddRect(vec2{10, 0}, vec2{5, 5}, scene.White)
	if touching := a.Overlaps(b); touching || !a.Overlaps(b.SetFlip(true, false)) {
		t.Error("touching counts, or a flip does not move the bounds")
	}
}

func TestAFigureKnowsItsNodesAndTakesAMaterialOrAShader(t *testing.T) {
	own, other := &scene.Material{}, &scene.Material{}
	model := &scene.Model{Nodes: []scene.ModelNode{{Parent: -1, Pose: scene.RestPose(), Surfaces: []scene.Surface{{Mesh: scene.Cube(), Material: own}}}}}
	shader, err := scene.LoadShader(fstest.MapFS{"a.frag": {}}, "a.frag")
	if model.SetShader(shader); err != nil || own.Shader != shader {
		t.Fatal("the material has no shader: ", err)
	}
	s := scene.New()
	figure := s.Place(model).SetMaterial(other)
	hit, _ := s.Pick(s.ScreenSize().Mul(0.5))
	if private.Of(s).Resolve(1); !figure.Has(hit.Node) || figure.Has(s.Add(nil)) || hit.Node.Material() != other {
		t.Error("it does not know its node, or that kept its material")
	}
}
