package render_test

import (
	"bytes"
	"encoding/json"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/rigs/desktop"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/tiles"
	"github.com/takt-engine/takt/window"
)

var corner = vec2{}

func TestASpriteIsUprightAndTurnsAndFlips(t *testing.T) {
	st := newStage(t)
	sprite := st.World.Add(picture(2, red, green, blue, scene.White).WithFilter(scene.Nearest)).SetPosition(vec2{50, 50}).SetScale(vec2{20, 20})
	st.shows(pixels{{30, 30}: red, {69, 30}: green, {30, 69}: blue, {29, 30}: scene.Black, {70, 69}: scene.Black})
	sprite.SetRotation(math.Pi / 2)
	st.shows(pixels{{60, 40}: red, {40, 40}: blue})
	sprite.SetRotation(0).SetFlip(true, false).SetColor(scene.RGB(0x80ffff))
	st.shows(pixels{{60, 40}: scene.RGB(0x800000), {40, 40}: green})
	sprite.SetHidden(true)
	st.shows(pixels{{60, 40}: scene.Black})
}

func TestTransparencyLeavesNoDarkFringe(t *testing.T) {
	st := newStage(t)
	st.Background = scene.White
	st.World.Add(picture(1, scene.White.WithAlpha(0.5))).SetOrigin(corner).SetScale(vec2{100, 50})
	st.World.Add(picture(2, scene.White, scene.Color{})).SetOrigin(corner).SetPosition(vec2{0, 50}).SetScale(vec2{50, 50})
	if darkest := slices.Min(st.Picture().Pix); darkest < 254 {
		t.Errorf("white over white gave %d", darkest)
	}
	st.Background = blue
	st.shows(pixels{{50, 20}: scene.RGB(0x8080ff)})
}

func TestEveryKindOfImageHasItsExactColours(t *testing.T) {
	area := image.Rect(7, 9, 12, 12)
	for _, source := range []draw.Image{
		image.NewGray(area), image.NewGray16(area), image.NewRGBA64(area), image.NewCMYK(area),
		image.NewPaletted(area, color.Palette{color.Black, color.NRGBA{200, 30, 90, 255}}),
		image.NewNRGBA(image.Rect(0, 0, 20, 20)).SubImage(area).(*image.NRGBA),
	} {
		st, want := newStage(t), pixels{}
		for i := range 15 {
			source.Set(7+i%5, 9+i/5, color.NRGBA{uint8(17 * i), 30, uint8(250 - 9*i), 255})
			want[image.Pt(i%5, i/5)] = scene.Color(color.NRGBAModel.Convert(source.At(7+i%5, 9+i/5)).(color.NRGBA))
		}
		st.World.Add(scene.NewImage(source)).SetOrigin(corner)
		st.shows(want)
	}
}

func TestEXIFTurnsAJPEGUpright(t *testing.T) {
	lying := image.NewGray(image.Rect(0, 0, 32, 16))
	draw.Draw(lying, image.Rect(0, 0, 16, 16), image.White, image.Point{}, draw.Src)
	var file bytes.Buffer
	if err := jpeg.Encode(&file, lying, nil); err != nil {
		t.Fatal(err)
	}
	const orientation6 = "\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00"
	upright, err := scene.DecodeImage(slices.Insert(file.Bytes(), 2, []byte(orientation6)...))
	if err != nil || upright.Size() != (vec2{16, 32}) {
		t.Fatal(upright, err)
	}
	st := newStage(t)
	st.World.Add(upright).SetOrigin(corner)
	st.shows(pixels{{8, 4}: scene.White, {8, 28}: scene.Black})
}

func TestNothingBleedsIntoAPartOfAnImage(t *testing.T) {
	ringed := slices.Repeat([]scene.Color{magenta}, 16)
	ringed[5], ringed[6], ringed[9], ringed[10] = green, green, green, green
	for _, filter := range []scene.Filter{scene.Linear, scene.Nearest} {
		st := newStage(t)
		st.World.Add(picture(4, ringed...)).SetHidden(true)
		tile := picture(4, ringed...).WithFilter(filter).Sub(image.Rect(1, 1, 3, 3))
		st.World.Add(tile).SetOrigin(corner).SetPosition(vec2{10.25, 10.25}).SetScale(vec2{1.5, 1.5})
		st.World.Add(tile).SetPosition(vec2{60, 60}).SetScale(vec2{20, 20}).SetRotation(1)
		got := st.Picture()
		for i := 0; i < len(got.Pix); i += 4 {
			if got.Pix[i] != 0 {
				t.Fatalf("filter %d: pixel %d is %v", filter, i/4, got.Pix[i:i+3])
			}
		}
		st.want(got, pixels{{11, 11}: green, {60, 60}: green})
	}
}

// Random sprites come, go and change, and each picture is that of painting them one by one.
func TestSpritesAreDrawnInOrderWhateverHappens(t *testing.T) {
	type painted struct {
		scene.Sprite
		color scene.Color
	}
	st, random := newStage(t), rand.New(rand.NewPCG(1, 2))
	var all []painted
	paint := func(p *painted) {
		side := []int{1, 4, 50, 200}[random.IntN(4)]
		p.color = scene.RGB(random.Uint32())
		p.SetImage(picture(side, slices.Repeat([]scene.Color{p.color}, side*side)...).WithFilter(scene.Filter(random.IntN(2))))
		p.SetOrigin(corner).SetScale(vec2{20, 20}.Mul(1 / float32(side))).SetPosition(vec2{float32(random.IntN(90)), float32(random.IntN(90))})
	}
	for round := range 40 {
		st.tick(func() {
			for range 30 {
				switch at := random.IntN(len(all) + 1); {
				case at == len(all) || random.IntN(5) < 2:
					all = append(all, painted{Sprite: st.World.Add(picture(1, red))})
					paint(&all[len(all)-1])
				case random.IntN(2) == 0:
					all[at].Remove()
					all = slices.Delete(all, at, at+1)
				case round > 20:
					all[at].SetZ(float32(random.IntN(3) - 1))
				default:
					paint(&all[at])
				}
			}
		})
		st.World.SortByY = round%10 > 7
		order, want := slices.Clone(all), image.NewNRGBA(image.Rect(0, 0, 100, 100))
		depth := func(p painted) int {
			return int(1000*p.Z() + map[bool]float32{true: p.Position()[1]}[st.World.SortByY])
		}
		slices.SortStableFunc(order, func(a, b painted) int { return depth(a) - depth(b) })
		draw.Draw(want, want.Rect, image.Black, image.Point{}, draw.Src)
		for _, p := range order {
			draw.Draw(want, image.Rect(0, 0, 20, 20).Add(image.Pt(int(p.Position()[0]), int(p.Position()[1]))), image.NewUniform(p.color), image.Point{}, draw.Src)
		}
		if !bytes.Equal(st.Picture().Pix, want.Pix) || st.World.Len() != len(all) {
			t.Fatalf("round %d differs", round)
		}
	}
}

func TestSpritesGlideButNeverStreak(t *testing.T) {
	st := newStage(t)
	var mover, jumper, turner scene.Sprite
	st.tick(func() {
		mover, jumper = st.World.AddRect(corner, vec2{10, 10}, red), st.World.AddRect(vec2{0, 20}, vec2{10, 10}, green)
		turner = st.World.AddLine(vec2{50, 80}, vec2{90, 80}, 2, blue).SetRotation(170 * math.Pi / 180)
	})
	st.want(st.PictureAt(0), pixels{{5, 25}: green})
	st.tick(func() {
		mover.Move(vec2{80, 0})
		jumper.Teleport(vec2{80, 20})
		turner.SetRotation(-170 * math.Pi / 180)
		st.World.AddRect(corner, vec2{10, 10}, magenta).SetPosition(vec2{80, 40})
	})
	st.want(st.PictureAt(0.5), pixels{{40, 5}: red, {39, 5}: scene.Black, {85, 25}: green, {85, 45}: magenta, {12, 80}: blue, {70, 80}: scene.Black})
	st.tick(func() {})
	st.want(st.PictureAt(0.5), pixels{{80, 5}: red, {79, 5}: scene.Black})
	st.World.Positions()[mover.Index()] = vec2{0, 50}
	st.want(st.PictureAt(0), pixels{{0, 50}: red})
}

func TestTheCameraScrollsZoomsAndLetterboxes(t *testing.T) {
	st := newStage(t)
	st.Background, st.Size, st.WholePixels = blue, vec2{40, 20}, true
	far := st.AddLayer(-1)
	far.Parallax = vec2{0.5, 0}
	far.AddRect(vec2{10, 0}, vec2{1, 1}, green)
	st.World.AddRect(vec2{20, 10}, vec2{100, 1}, red)
	st.Screen.AddRect(corner, vec2{1, 1}, magenta)
	st.tick(func() { st.Camera2D.Scroll[0] = 20 })
	st.want(st.PictureAt(0.5), pixels{{9, 50}: scene.Black, {50, 29}: scene.Black, {10, 30}: magenta, {20, 31}: green, {29, 50}: blue, {30, 51}: red, {89, 50}: red, {90, 50}: scene.Black})
	st.Camera2D.Zoom = 4
	st.shows(pixels{{10, 57}: red, {10, 58}: blue})
	if got := st.ToWorld(st.FromWindow(vec2{58, 58})); got.Sub(vec2{41, 11}).Len() > 1e-4 {
		t.Errorf("the cursor is at %v", got)
	}
}

func TestACircleHasItsArea(t *testing.T) {
	st := newStage(t)
	st.World.AddCircle(vec2{50.3, 50}, 30, red)
	area, got := 0.0, st.Picture()
	for i := 0; i < len(got.Pix); i += 4 {
		area += float64(got.Pix[i]) / 255
	}
	if math.Abs(area-math.Pi*900) > 8 {
		t.Errorf("it covers %.0f pixels", area)
	}
}

func TestATileMapShowsOnlyWhatIsInView(t *testing.T) {
	st := newStage(t)
	layer := st.AddLayer(1)
	level := tiles.New(layer, picture(20, slices.Repeat(append(slices.Repeat([]scene.Color{red}, 10), slices.Repeat([]scene.Color{green}, 10)...), 10)...).Sheet(10, 10), 2000, 2000)
	for i := range 2000 * 2000 {
		level.Set(image.Pt(i%2000, i/2000), 1)
	}
	st.Camera2D.Scroll = vec2{9000.3, 9000}
	st.shows(pixels{{0, 0}: red, {9, 9}: red, {99, 99}: red})
	level.Set(image.Pt(901, 900), 2)
	level.Set(image.Pt(902, 900), tiles.Empty)
	if st.shows(pixels{{15, 5}: green, {25, 5}: scene.Black}); layer.Len() > 150 {
		t.Errorf("%d sprites", layer.Len())
	}
	st.Camera2D.Zoom = 0.01
	if st.shows(pixels{{0, 0}: red, {99, 99}: red}); layer.Len() > 3000 {
		t.Errorf("%d sprites when zoomed out", layer.Len())
	}
}

func TestTextIsWhereItWasMeasured(t *testing.T) {
	style := scene.TextStyle{Size: 20}
	ink := func(text string, style scene.TextStyle, at vec2) image.Rectangle {
		st := newStage(t)
		st.Screen.AddText("before", style).At(at).SetText(text)
		return desktop.Find(st.Picture(), 0xffffff)
	}
	const odd = "A\U0010FFFD\xff"
	if b, alone := ink(odd+"B", style, corner), ink("B", style, vec2{style.Measure(odd)[0], 0}); b.Max.X-alone.Max.X > 1 || alone.Max.X-b.Max.X > 1 {
		t.Errorf("B ends at %d, and alone at %d", b.Max.X, alone.Max.X)
	}
	if style.Measure(odd)[0] < style.Measure("A")[0]+10 || style.Measure("a\r\nb\nc")[1] != 3*style.Measure("")[1] {
		t.Error("placeholders or lines take no room")
	}
	style.Align, style.Width = scene.Right, 45
	if wrapped := ink("HH HH HH", style, vec2{90, 0}); wrapped.Max.X > 90 || wrapped.Max.X < 86 || wrapped.Dx() > 45 || wrapped.Dy() < 55 {
		t.Errorf("wrapped text covers %v", wrapped)
	}
}

func TestTextIsSharpWhenTheViewIsEnlarged(t *testing.T) {
	small, large := newStage(t), newStage(t)
	small.Size = vec2{25, 25}
	small.Screen.AddText("Rg", scene.TextStyle{Size: 12})
	large.Screen.AddText("Rg", scene.TextStyle{Size: 48})
	if got := small.Picture(); !bytes.Equal(got.Pix, large.Picture().Pix) || desktop.Find(got, 0xffffff).Dx() < 40 {
		t.Error("it differs from text of that size")
	}
}

func TestTextIsKerned(t *testing.T) {
	font, err := scene.LoadFont(os.DirFS("/usr/share/fonts/truetype/dejavu"), "DejaVuSans.ttf")
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("the built-in font has no kerning, and DejaVu is not installed")
	}
	style := scene.TextStyle{Font: font, Size: 100}
	if pair, apart := style.Measure("AV")[0], style.Measure("A")[0]+style.Measure("V")[0]; err != nil || pair > apart-3 {
		t.Errorf("AV is %v wide, and A and V are %v: %v", pair, apart, err)
	}
}

func samples(t *testing.T, pattern string) []string {
	t.Helper()
	if os.Getenv("TAKT_SAMPLES") == "" {
		t.Skip("TAKT_SAMPLES is not set")
	}
	paths, _ := filepath.Glob(filepath.Join(os.Getenv("TAKT_SAMPLES"), pattern))
	if len(paths) == 0 {
		t.Fatal("there is no ", pattern)
	}
	return paths
}

func TestSamplePNGs(t *testing.T) {
	paths, st := samples(t, "png/*.png"), newStage(t)
	sprite := st.World.Add(picture(1, red)).SetOrigin(corner)
	for _, path := range paths {
		var want []int
		text, _ := os.ReadFile(strings.TrimSuffix(path, ".png") + ".json")
		loaded, err := scene.LoadImage(files.Split(path))
		if err != nil || json.Unmarshal(text, &want) != nil || len(want) != len(loaded.Pixels().Pix) {
			t.Fatalf("%s: %v", path, err)
		}
		sprite.SetImage(loaded)
		for _, behind := range []int{0, 255} {
			st.Background = scene.RGB(uint32(behind * 0x010101))
			got, width := st.Picture(), int(loaded.Size()[0])
			for i := 0; i < len(want); i += 4 {
				over := func(c int) uint8 { return uint8((want[i+c]*want[i+3] + behind*(255-want[i+3]) + 127) / 255) }
				if at := got.NRGBAAt(i/4%width, i/4/width); apart(at, scene.Color{R: over(0), G: over(1), B: over(2)}) > 1+behind/255 {
					t.Fatalf("%s: pixel %d over %d is %v, from %v", path, i/4, behind, at, want[i:i+4])
				}
			}
		}
	}
}

func TestSampleJPEGs(t *testing.T) {
	paths := samples(t, "jpeg/*.jpg")
	st := newStageWith(t, engine.Game{Config: engine.Config{Window: window.Config{Width: 1800, Height: 1200}}})
	sprite := st.World.Add(picture(1, red)).SetOrigin(corner)
	var first *image.NRGBA
	for _, path := range paths {
		loaded, err := scene.LoadImage(files.Split(path))
		if err != nil || loaded.Size() != (vec2{1800, 1200}) {
			t.Fatalf("%s: %v", path, err)
		}
		sprite.SetImage(loaded)
		got, strays := st.Picture(), 0
		if first == nil {
			first = got
		}
		for i := range got.Pix {
			if max(got.Pix[i], first.Pix[i])-min(got.Pix[i], first.Pix[i]) > 40 {
				strays++
			}
		}
		if strays > len(got.Pix)/100 || !bytes.Equal(got.Pix, loaded.Pixels().Pix) {
			t.Errorf("%s: %d strays, or it is not shown exactly", path, strays)
		}
	}
}
