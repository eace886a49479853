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

// modelOf returns a model of one node that shows a surface.
func modelOf(surface scene.Surface) *scene.Model {
	node := scene.ModelNode{Parent: -1, Pose: scene.RestPose(), Surfaces: []scene.Surface{surface}}
	return &scene.Model{Nodes: []scene.ModelNode{node}}
}

func TestARemovedHandleCannotTouchItsSlotsNextOwner(t *testing.T) {
	s := scene.New()
	node := s.Add(nil)
	child := node.Add(nil)
	sprite := s.World.Add(dot())
	node.Remove()
	sprite.Remove()
	newNode := s.Add(nil)
	newSprite := s.World.Add(dot())

	node.Remove()
	child.Remove()
	sprite.Remove()
	misuses := []func(){
		func() { child.Move(vec3{1}) },
		func() { sprite.Move(vec2{1}) },
		func() { scene.Sprite{}.SetZ(1) },
	}
	for _, misuse := range misuses {
		if message := panicOf(misuse); !strings.Contains(message, "removed") {
			t.Errorf("got %q", message)
		}
	}
	if !newNode.Alive() || !newSprite.Alive() || newSprite.Position() != (vec2{}) {
		t.Error("the new owners were touched")
	}

	grandchild := newNode.Add(nil).Add(nil)
	message := panicOf(func() { newNode.SetParent(grandchild) })
	if !strings.Contains(message, "parent") {
		t.Errorf("a cycle gave %q", message)
	}
}

func TestPosesComposeAsMatricesDo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := func() float32 { return float32(rapid.IntRange(-300, 300).Draw(t, "n")) / 100 }
		vector := func() vec3 { return vec3{number(), number(), number()} }

		s := scene.New()
		node := s.Add(nil)
		want := mgl32.Ident4()
		for range 3 {
			at := vector()
			axis := vector()
			angle := number() * number()
			scale := vector()
			node = node.Add(nil).SetPosition(at).Rotate(axis, angle).SetScale(scale)

			want = want.Mul4(mgl32.Translate3D(at.Elem()))
			if axis != (vec3{}) {
				want = want.Mul4(mgl32.HomogRotate3D(angle, axis.Normalize()))
			}
			want = want.Mul4(mgl32.Scale3D(scale.Elem()))
		}

		for i, value := range node.World() {
			if !(mgl32.Abs(value-want[i]) < 1e-3) {
				t.Fatalf("got %v, want %v", node.World(), want)
			}
		}
		// Where these four go settles the whole of a pose.
		for _, point := range []vec3{{}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}} {
			marker := node.Add(nil).SetPosition(point)
			checkDrawnHalfway(t, s, marker, mgl32.TransformCoordinate(point, want), 1e-3)
		}
	})
}

func TestAMillionSmallTurnsAddUp(t *testing.T) {
	node := scene.New().Add(nil)
	for range 1_000_000 {
		node.Rotate(vec3{0, 2, 0}, 1.0/64)
	}
	q := node.Pose().Rotation
	want := math.Cos(1e6 / 128) // of half the angle
	if math.Abs(float64(q.Len())-1) > 1e-5 || math.Abs(float64(q.W)-want) > 0.01 {
		t.Errorf("%v, want a W of %v", q, want)
	}
}

func TestBuiltInMeshesFaceOutwardsAndAreOneAcross(t *testing.T) {
	meshes := map[string]*scene.Mesh{
		"cube":     scene.Cube(),
		"sphere":   scene.Sphere(),
		"plane":    scene.Plane(),
		"cylinder": scene.Cylinder(),
		"torus":    scene.Torus(),
	}
	for name, mesh := range meshes {
		g := mesh.Geometry()
		for i := 0; i < len(g.Indices); i += 3 {
			a := g.Positions[g.Indices[i]]
			b := g.Positions[g.Indices[i+1]]
			c := g.Positions[g.Indices[i+2]]
			front := b.Sub(a).Cross(c.Sub(a))
			if front.Dot(g.Normals[g.Indices[i]]) < -1e-7 {
				t.Fatalf("%s: triangle %d faces inwards", name, i/3)
			}
		}

		low, high := modelOf(scene.Surface{Mesh: mesh}).Bounds()
		if mgl32.Abs(high[0]-0.5) > 1e-6 || high.Add(low).Len() > 1e-6 {
			t.Errorf("%s spans %v to %v", name, low, high)
		}
	}
}

func TestBadGeometryIsRefused(t *testing.T) {
	one := []vec3{{}}
	for want, g := range map[string]scene.Geometry{
		"index 0 is 1":    {Positions: one, Indices: []uint32{1}},
		"2 normals for 1": {Positions: one, Normals: make([]vec3, 2)},
		"not finite":      {Positions: []vec3{{float32(math.Inf(1))}}},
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
		far := s.Add(scene.Cube()).SetPosition(vec3{4, 1, 0}).SetScale(vec3{2, 2, 2})
		near := s.Add(scene.Torus()).SetPosition(vec3{4, 1, 1.5})

		onCube := vec3{4.25, 1, 1}
		at, inFront := s.Project(onCube)
		if hit, ok := s.Pick(at); !inFront || !ok || hit.Node != near {
			t.Errorf("at %v: %+v", at, hit)
		}
		near.SetHidden(true)
		if hit, _ := s.Pick(at); hit.Node != far || hit.Point.Sub(onCube).Len() > 1e-4 {
			t.Errorf("at %v: %+v", at, hit)
		}

		if _, ok := s.Pick(vec2{5, 5}); ok {
			t.Error("the sky was picked")
		}
		if _, inFront := s.Project(vec3{3, 0, 11}); inFront {
			t.Error("what is behind the camera is in front")
		}
	}
}

func TestASpriteAnimationLoopsOrEnds(t *testing.T) {
	s := scene.New()
	frames := []*scene.Image{dot(), dot(), dot()}
	loop := &scene.Animation{Frames: frames, Rate: 4}
	removed := s.World.Add(dot()).Play(loop)
	looping := s.World.Add(dot())
	once := s.World.Add(dot()).Play(&scene.Animation{Frames: frames, Rate: 4, Once: true})
	removed.Remove()

	for i := 1; i < 8; i++ {
		tick(s, 0.25, func() { looping.Play(loop) })
		if looping.Image() != frames[i%3] || once.Image() != frames[min(i, 2)] || once.Finished() != (i >= 3) {
			t.Fatalf("wrong after %d ticks", i)
		}
	}

	once.Rewind()
	if once.Finished() || once.Image() != frames[0] {
		t.Error("it was not rewound")
	}
}

// slide returns a clip of two keys, 2 seconds apart, that moves a model's first node.
func slide(name string, interpolation scene.Interpolation, values ...mgl32.Vec4) scene.Clip {
	channel := scene.Channel{Interpolation: interpolation, Times: []float32{0, 2}, Values: values}
	return scene.Clip{Name: name, Duration: 2, Channels: []scene.Channel{channel}}
}

// slidingModel returns a model of one node, "n", with a clip of each kind.
func slidingModel() *scene.Model {
	thirdOfATurn := mgl32.Vec4{0, 0, -0.8660254, -0.5} // written the long way
	turn := slide("turn", scene.Straight, mgl32.Vec4{0, 0, 0, 1}, thirdOfATurn)
	turn.Channels[0].Property = scene.Rotation

	// Each key has the slope before it, its value, and the slope after it.
	cubicKeys := []mgl32.Vec4{{9}, {0}, {4}, {-2}, {8}, {9}}
	return &scene.Model{
		Nodes: []scene.ModelNode{{Name: "n", Parent: -1, Pose: scene.RestPose()}},
		Clips: []scene.Clip{
			slide("straight", scene.Straight, mgl32.Vec4{}, mgl32.Vec4{8}),
			slide("step", scene.Step, mgl32.Vec4{3}, mgl32.Vec4{8}),
			slide("cubic", scene.Cubic, cubicKeys...),
			turn,
		},
	}
}

func TestClipsInterpolateLoopAndCrossFade(t *testing.T) {
	s := scene.New()
	figure := s.Place(slidingModel())
	node, _ := figure.Find("n")

	// step plays a clip for a tick, and checks where that takes the node's own point (1, 0, 0).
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
	checkDrawnHalfway(t, s, node, vec3{4}, 1e-4)

	// It does not streak back to its start when it loops.
	step("straight", 0, 0.75, vec3{1 + 1})
	checkDrawnHalfway(t, s, node, vec3{1}, 1e-4)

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

	// These are places in a PNG file.
	const headerAt, sizeAt, checksumAt = 12, 16, 29
	huge := bytes.Clone(good.Bytes())
	binary.BigEndian.PutUint64(huge[sizeAt:], 60000<<32|60000)
	binary.BigEndian.PutUint32(huge[checksumAt:], crc32.ChecksumIEEE(huge[headerAt:checksumAt]))

	for want, data := range map[string][]byte{
		"60000x60000":       huge,
		"damaged":           good.Bytes()[:45],
		"not a PNG or JPEG": []byte("hello"),
	} {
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
		drawFrame(s, blend)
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
		shown := shownAt(s, s.Add(nil), 0.5)
		if !(shown.Sub(s.ScreenSize().Mul(0.5)).Len() < 1e-3) {
			t.Errorf("%v: the camera's pivot is shown at %v of %v", size, shown, s.ScreenSize())
		}

		origin, direction := s.Ray(vec2{})
		text := fmt.Sprint(origin, direction, s.ToWorld(vec2{}))
		if strings.Contains(text, "NaN") || strings.Contains(text, "Inf") {
			t.Errorf("%v: the corner's ray and its point in the world are %s", size, text)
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

	a := s.World.AddRect(vec2{}, vec2{10, 10}, scene.White)
	b := s.World.AddRect(vec2{10, 0}, vec2{5, 5}, scene.White)
	if a.Overlaps(b) {
		t.Error("touching counts")
	}
	b.SetFlip(true, false)
	if !a.Overlaps(b) {
		t.Error("a flip does not move the bounds")
	}
}

func TestAFigureKnowsItsNodesAndTakesAMaterialOrAShader(t *testing.T) {
	own, other := &scene.Material{}, &scene.Material{}
	model := modelOf(scene.Surface{Mesh: scene.Cube(), Material: own})
	shader, err := scene.LoadShader(fstest.MapFS{"a.frag": {}}, "a.frag")
	if err != nil {
		t.Fatal(err)
	}
	model.SetShader(shader)
	if own.Shader != shader {
		t.Fatal("the material has no shader")
	}

	s := scene.New()
	figure := s.Place(model).SetMaterial(other)
	hit, _ := s.Pick(s.ScreenSize().Mul(0.5))
	drawFrame(s, 1)
	if !figure.Has(hit.Node) || figure.Has(s.Add(nil)) {
		t.Error("it does not know its node")
	}
	if hit.Node.Material() != other {
		t.Error("its node kept its material")
	}
}
