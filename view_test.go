package main

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/rigs/desktop"
	"github.com/takt-engine/takt/scene"
)

// The window of these tests, and points in it that a model covers and does not.
var (
	viewWindow = image.Rect(0, 0, 200, 160)
	viewMiddle = image.Pt(100, 100)
	viewCorner = image.Pt(196, 156)
)

// squareOBJ faces +z. It is white unless a material is named before it.
const squareOBJ = `
v -1 -1 0
v 1 -1 0
v 1 1 0
v -1 1 0
vt 0.5 0.5
f -4/1 -3/1 -2/1 -1/1
`

// squareGLTF returns a square with that material, and those further properties of the file.
// Its first camera sees it in the left of the view, and its second in the right. Its lamp is green.
func squareGLTF(material string, more ...string) string {
	corners, _ := binary.Append(nil, binary.LittleEndian, []float32{-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0})
	return `{"asset": {"version": "2.0"}, ` + strings.Join(append(more, ""), ",") + `
"scenes": [{"nodes": [0, 1, 2, 3]}],
"nodes": [
	{"mesh": 0},
	{"camera": 0, "translation": [1.5, 0, 5]},
	{"camera": 0, "translation": [-1.5, 0, 5]},
	{"extensions": {"KHR_lights_punctual": {"light": 0}}}],
"cameras": [{"type": "orthographic", "orthographic": {"xmag": 2.5, "ymag": 2, "znear": 1, "zfar": 9}}],
"extensions": {"KHR_lights_punctual": {"lights": [{"type": "directional", "color": [0, 1, 0], "intensity": 9}]}},
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5, "material": 0}]}],
"materials": [{` + material + `}],
"accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4}],
"bufferViews": [{"buffer": 0, "byteLength": 48}],
"buffers": [{"byteLength": 48, "uri": "data:;base64,` + base64.StdEncoding.EncodeToString(corners) + `"}]}`
}

// Materials for squareGLTF.
const (
	matteMaterial = `"pbrMetallicRoughness": {"metallicFactor": 0}`
	unlitMaterial = `"extensions": {"KHR_materials_unlit": {}}`
)

// evenSky returns a Radiance picture that has the same light all round, from 0 to 1 in each channel.
func evenSky(red, green, blue float64) string {
	const exponentOfOne = 128
	pixel := []byte{byte(255 * red), byte(255 * green), byte(255 * blue), exponentOfOne}
	return "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n" + strings.Repeat(string(pixel), 8)
}

func plainPicture(hex uint32) *image.NRGBA {
	picture := image.NewNRGBA(viewWindow)
	draw.Draw(picture, picture.Rect, image.NewUniform(scene.RGB(hex)), image.Point{}, draw.Src)
	return picture
}

func (s *shell) savePicture(name string, picture image.Image) {
	s.t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		s.t.Fatal(err)
	}
	s.save(name, file.String())
}

// view returns what takt view shows, given those arguments.
func (s *shell) view(arguments string) *image.NRGBA {
	s.t.Helper()
	s.run("view -size 200x160 -frames 2 -screenshot shown.png " + arguments)
	return s.picture("shown.png")
}

// hueOf names the channels that are bright at a point, such as "rg" for yellow.
// It is "" for black, and has a ? for a channel that is neither bright nor dark.
func hueOf(picture *image.NRGBA, at image.Point) (hue string) {
	const dark, bright = 70, 150
	c := picture.NRGBAAt(at.X, at.Y)
	for i, value := range []uint8{c.R, c.G, c.B} {
		if value > bright {
			hue += "rgb"[i : i+1]
		} else if value > dark {
			hue += "?"
		}
	}
	return hue
}

func (s *shell) awaitHue(at image.Point, hue string) {
	s.t.Helper()
	what := fmt.Sprintf("%v had the hue %q", at, hue)
	desktop.Await(s.t, what, func() bool { return hueOf(s.Screen(viewWindow), at) == hue })
}

func TestViewCentresAnImageAndEnlargesItByWholeNumbersOnly(t *testing.T) {
	s := newShell(t)
	tests := []struct {
		name string
		size image.Point
		want image.Rectangle // in a window of 100 by 80
	}{
		{name: "wide, with room for 3.85 times", size: image.Pt(26, 10), want: image.Rect(11, 25, 89, 55)},
		{name: "tall, with room for 2.67 times", size: image.Pt(10, 30), want: image.Rect(40, 10, 60, 70)},
		{name: "too large", size: image.Pt(250, 100), want: image.Rect(0, 20, 100, 60)},
	}
	for _, test := range tests {
		source := image.NewNRGBA(image.Rectangle{Max: test.size})
		draw.Draw(source, source.Rect, image.White, image.Point{}, draw.Src)
		if err := files.WritePNG(s.path("white.png"), source); err != nil {
			t.Fatal(err)
		}
		s.run("view white.png -size 100x80 -frames 2 -screenshot shown.png")

		got := desktop.Find(s.picture("shown.png"), white)
		if got != test.want {
			t.Errorf("%s: it covers %v, want %v", test.name, got, test.want)
		}
	}
}

func TestViewLightsAModelByTheEnvironmentAlone(t *testing.T) {
	s := newShell(t)
	s.save("a.obj", squareOBJ)
	s.save("a.gltf", squareGLTF(matteMaterial))
	s.save("red.hdr", evenSky(1, 0, 0))
	s.save("black.hdr", evenSky(0, 0, 0))
	s.savePicture("blue.png", plainPicture(0x0000ff).SubImage(image.Rect(0, 0, 4, 2)))
	for arguments, want := range map[string]string{
		"a.obj":                       "rgb",
		"a.obj -environment red.hdr":  "r",
		"a.gltf -environment red.hdr": "r",
		"a.obj -environment blue.png": "b",
	} {
		shown := s.view(arguments)
		if got := hueOf(shown, viewMiddle); got != want || hueOf(shown, viewCorner) != "" {
			t.Errorf("%s: the model is %q, want %q, before %q", arguments, got, want, hueOf(shown, viewCorner))
		}
	}
	unlit := s.view("a.gltf -environment black.hdr").NRGBAAt(viewMiddle.X, viewMiddle.Y)
	if unlit != (color.NRGBA{A: 255}) {
		t.Errorf("under a black sky the model is %v", unlit)
	}
}

func TestViewShowsAnEnvironmentAllRoundAndToneMapsIt(t *testing.T) {
	s := newShell(t)
	s.save("white.HDR", evenSky(1, 1, 1))
	greys := map[string]uint8{}
	for _, flag := range []string{"", "-tonemap neutral", "-tonemap Filmic", "-tonemap none"} {
		greys[flag] = s.view("white.HDR "+flag).NRGBAAt(viewCorner.X, viewCorner.Y).G
	}
	neutral := greys["-tonemap neutral"]
	filmic := greys["-tonemap Filmic"]
	if greys["-tonemap none"] != 255 || greys[""] != neutral || filmic == neutral || max(filmic, neutral) > 250 {
		t.Errorf("a light of 1 is shown as %v", greys)
	}
}

func TestViewLooksThroughAModelsNthCamera(t *testing.T) {
	s := newShell(t)
	s.save("a.gltf", squareGLTF(unlitMaterial))
	for camera, want := range map[string]image.Rectangle{
		"1": image.Rect(0, 40, 80, 120),
		"2": image.Rect(120, 40, 200, 120),
	} {
		if got := desktop.Find(s.view("a.gltf -tonemap none -camera "+camera), white); got != want {
			t.Errorf("camera %s has the square at %v, want %v", camera, got, want)
		}
	}
}

func TestViewFacesAFlatModel(t *testing.T) {
	s := newShell(t)
	s.save("z.obj", squareOBJ)
	s.save("x.obj", "v 0 -1 -1\nv 0 1 -1\nv 0 1 1\nv 0 -1 1\nf 1 2 3 4")
	s.save("white.hdr", evenSky(1, 1, 1))
	const flags = " -environment white.hdr -tonemap none"
	acrossZ := desktop.Find(s.view("z.obj"+flags), white)
	acrossX := desktop.Find(s.view("x.obj"+flags), white)
	if acrossZ.Dx() < 80 || acrossZ.Dx() != acrossZ.Dy() || acrossX != acrossZ {
		t.Errorf("squares across z and x cover %v and %v", acrossZ, acrossX)
	}
}

func TestViewFindsATextureAboveTheModelsFolder(t *testing.T) {
	s := newShell(t)
	s.runIn(s.folder, "mkdir models tex")
	s.savePicture("tex/a.png", plainPicture(0x00ff00))
	s.save("models/a.gltf", squareGLTF(
		`"pbrMetallicRoughness": {"metallicFactor": 0, "baseColorTexture": {"index": 0}}`,
		`"textures": [{"source": 0}]`,
		`"images": [{"uri": "../tex/a.png"}]`))
	s.save("models/a.obj", "mtllib a.mtl\nusemtl grass"+squareOBJ)
	s.save("models/a.mtl", "newmtl grass\nmap_Kd ../tex/a.png")
	s.save("models/b.obj", "mtllib b.mtl\nusemtl grass"+squareOBJ)
	s.save("models/b.mtl", "newmtl grass\r\nmap_Kd ..\\Tex\\A.png\r\n")

	for _, name := range []string{"models/a.gltf", "models/a.obj", "models/b.obj"} {
		if got := hueOf(s.view(name), viewMiddle); got != "g" {
			t.Errorf("%s is %q", name, got)
		}
	}
	s.folder = s.path("models")
	if got := hueOf(s.view("a.gltf"), viewMiddle); got != "g" {
		t.Errorf("from within its folder it is %q", got)
	}
}

func TestViewShowsAModelWhoseTextureIsMissingAndSaysSo(t *testing.T) {
	s := newShell(t)
	s.save("a.obj", "mtllib a.mtl\nusemtl paint"+squareOBJ)
	s.save("a.mtl", "newmtl paint\nKd 1 0 0\nmap_Kd gone.png")
	out, err := s.command("view a.obj -size 200x160 -frames 2 -screenshot shown.png").CombinedOutput()
	if err != nil || !strings.Contains(string(out), "a.obj: a texture is left out: cannot find gone.png") {
		t.Fatalf("%v: %s", err, out)
	}
	if got := hueOf(s.picture("shown.png"), viewMiddle); got != "r" {
		t.Errorf("the model is %q", got)
	}
}

func TestViewNamesTheCauseOfAWrongFlagOrFile(t *testing.T) {
	const failure, wrongUsage = 1, 2
	tests := []struct {
		line string
		code int
		want string
	}{
		{line: "a.gltf -camera 0", code: wrongUsage, want: "first camera is 1"},
		{line: "a.gltf -camera front", code: wrongUsage, want: "whole number"},
		{line: "a.gltf -camera 3", code: wrongUsage, want: "cameras in a.gltf is 2"},
		{line: "a.obj -camera 1", code: wrongUsage, want: "cameras in a.obj is 0"},
		{line: "a.hdr -camera 1", code: wrongUsage, want: "-camera is for a model"},
		{line: "a.obj -tonemap aces", code: wrongUsage, want: "neutral, filmic or none"},
		{line: "a.png -tonemap none", code: wrongUsage, want: "-tonemap is for a model"},
		{line: "a.png -environment a.hdr", code: wrongUsage, want: "-environment is for a model"},
		{line: "a.obj -environment a.hdr -info", code: wrongUsage, want: "would do nothing"},
		{line: "a.obj -environment a.png -screenshot a.png", code: wrongUsage, want: "overwrite"},
		{line: "a.fbx", code: wrongUsage, want: ".obj, .hdr"},

		{line: "a.obj -environment gone.hdr", code: failure, want: "gone.hdr"},
		{line: "a.obj -environment cut.hdr", code: failure, want: "cut.hdr: it is cut short"},
		{line: "cut.hdr", code: failure, want: "cut.hdr: it is cut short"},
		{line: "bad.obj", code: failure, want: "bad.obj: line 2: vertex 7 is out of range"},
	}

	s := newShell(t)
	s.save("a.gltf", squareGLTF(matteMaterial))
	s.save("a.obj", squareOBJ)
	s.save("bad.obj", "v 0 0 0\nf 1 1 7")
	s.save("a.hdr", evenSky(1, 1, 1))
	s.save("cut.hdr", "#?RADIANCE\n\n-Y 2 +X 4\n")
	s.savePicture("a.png", plainPicture(white))
	for _, test := range tests {
		s.refuses("view -frames 1 "+test.line, test.code, test.want)
	}
}

func TestViewOpensWhatIsDroppedOnItsWindow(t *testing.T) {
	s := newShell(t)
	s.savePicture("first.png", plainPicture(0xffff00))
	s.savePicture("Été 100%.png", plainPicture(0x00ffff))
	s.save("a.obj", squareOBJ)
	s.save("a.mtl", "")
	s.save("a.gltf", squareGLTF(matteMaterial))
	s.save("red.hdr", evenSky(1, 0, 0))
	s.save("blue.hdr", evenSky(0, 0, 1))
	s.Start(s.command("view first.png -size 200x160"))
	s.awaitHue(viewCorner, "rg")

	// Each drop finds the window by its title, which is the name of what it shows.
	title := "first.png"
	for _, step := range []struct {
		dropped        []string
		title          string
		middle, corner string
	}{
		{dropped: []string{"a.mtl", "a.obj", "first.png"}, title: "a.obj", middle: "rgb"},
		{dropped: []string{"red.hdr"}, title: "a.obj", middle: "r"},
		{dropped: []string{"Été 100%.png"}, title: "100%.png", middle: "gb", corner: "gb"},
		{dropped: []string{"a.gltf"}, title: "a.gltf", middle: "r"},
		{dropped: []string{"first.png"}, title: "first.png", middle: "rg", corner: "rg"},
		{dropped: []string{"blue.hdr"}, title: "blue.hdr", middle: "b", corner: "b"},
		{dropped: []string{"red.hdr", "a.obj"}, title: "a.obj", middle: "r"},
		{dropped: []string{"a.gltf", "blue.hdr"}, title: "a.gltf", middle: "b"},
	} {
		var paths []string
		for _, name := range step.dropped {
			paths = append(paths, s.path(name))
		}
		s.Drop(title, paths...)
		s.awaitHue(viewMiddle, step.middle)
		s.awaitHue(viewCorner, step.corner)
		title = step.title
	}
}

func TestViewKeepsWhatItShowsWhenABadFileIsDropped(t *testing.T) {
	s := newShell(t)
	s.savePicture("first.png", plainPicture(0xffff00))
	s.save("bad.obj", "v 0 0 0\nf 1 1 7")
	s.save("bad.frag", "void mainImage(out vec4 color, in vec2 at) { color = oops; }")
	s.save("notes.txt", "mine")
	s.save("good.obj", squareOBJ)
	log, err := os.Create(s.path("log"))
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	command := s.command("view first.png -size 600x400")
	command.Stderr = log
	running := s.Start(command)
	top := image.Rect(0, 0, 600, 4)
	lowerPart := image.Rect(200, 300, 400, 320)
	s.awaitColor(lowerPart, 0xffff00)

	for name, cause := range map[string]string{
		"bad.obj":   "line 2: vertex 7 is out of range",
		"bad.frag":  "oops",
		"notes.txt": "cannot tell what",
		"gone.glb":  "gone.glb",
	} {
		s.Drop("first.png", s.path(name))
		desktop.Await(t, "it printed "+cause, func() bool { return strings.Contains(s.contents()["log"], cause) })
		s.awaitColor(top, errorBanner)
		s.awaitColor(lowerPart, 0xffff00)
	}

	s.Drop("first.png", s.path("good.obj"))
	s.awaitColor(top, defaultBackground)
	s.Do("xdotool mousemove 9 9 key Escape")
	if err := running.Wait(); err != nil {
		t.Error(err)
	}
}

func TestViewHasKeysForAModelsLightsCamerasAndBackdrop(t *testing.T) {
	s := newShell(t)
	s.save("a.gltf", squareGLTF(matteMaterial))
	s.save("red.hdr", evenSky(1, 0, 0))
	s.Start(s.command("view a.gltf -size 200x160 -environment red.hdr -tonemap none"))
	s.awaitHue(viewMiddle, "r")

	s.Do("xdotool mousemove 9 9 key l")
	s.awaitHue(viewMiddle, "rg")
	s.Do("xdotool key c")
	s.awaitHue(viewMiddle, "")
	s.Do("xdotool key b")
	s.awaitHue(viewMiddle, "r")
	s.Do("xdotool key --delay 100 --repeat 5 minus")
	s.awaitHue(viewMiddle, "?")
}

// meanError compares the 8-bit values where a reference is not black, two pixels in from each outline.
func meanError(got, reference *image.NRGBA) (mean float64, pixels int) {
	const margin = 2
	isInside := func(x, y int) bool {
		for dy := -margin; dy <= margin; dy++ {
			for dx := -margin; dx <= margin; dx++ {
				if c := reference.NRGBAAt(x+dx, y+dy); max(c.R, c.G, c.B) == 0 {
					return false
				}
			}
		}
		return true
	}
	apart := func(a, b uint8) float64 { return float64(max(a, b) - min(a, b)) }

	var sum float64
	for y := range reference.Rect.Dy() {
		for x := range reference.Rect.Dx() {
			if isInside(x, y) {
				a := got.NRGBAAt(x, y)
				b := reference.NRGBAAt(x, y)
				sum += (apart(a.R, b.R) + apart(a.G, b.G) + apart(a.B, b.B)) / 3
				pixels++
			}
		}
	}
	return sum / float64(pixels), pixels
}

// linkSamples gives the shell's folder a link to one that lies at that path from the sample files.
func (s *shell) linkSamples(path, name string) {
	s.t.Helper()
	if os.Getenv("TAKT_SAMPLES") == "" {
		s.t.Skip("TAKT_SAMPLES is not set")
	}
	folder, err := filepath.Abs(filepath.Join(os.Getenv("TAKT_SAMPLES"), path))
	if err != nil {
		s.t.Fatal(err)
	}
	if err := os.Symlink(folder, s.path(name)); err != nil {
		s.t.Fatal(err)
	}
}

func TestViewDrawsTheReferenceSpheresAsThreeJSDoes(t *testing.T) {
	s := newShell(t)
	s.linkSamples("../reference", "reference")
	s.run("view -size 640x400 -camera 1 -tonemap none -environment reference/studio.hdr " +
		"-frames 3 -screenshot ours.png reference/spheres.glb")
	mean, pixels := meanError(s.picture("ours.png"), s.picture("reference/spheres.png"))
	t.Logf("the mean error is %.2f of 255, over %d pixels", mean, pixels)
	if mean > 6 || pixels < 100_000 {
		t.Fail()
	}
}

func TestViewShowsTheConcaveSampleAsARing(t *testing.T) {
	s := newShell(t)
	s.linkSamples("obj", "obj")
	shown := s.view("obj/concave_polygon.obj")
	crossings := 0
	wasOn := false
	for x := range viewWindow.Dx() {
		isOn := shown.NRGBAAt(x, viewWindow.Dy()/2) != shown.NRGBAAt(0, 0)
		if isOn && !wasOn {
			crossings++
		}
		wasOn = isOn
	}
	if crossings != 2 {
		t.Errorf("a line through its middle crosses it %d times", crossings)
	}
}
