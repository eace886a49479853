package render_test

import (
	"bytes"
	"cmp"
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
	quarters := picture(2, red, green, blue, scene.White).WithFilter(scene.Nearest)
	sprite := st.World.Add(quarters).SetPosition(vec2{50, 50}).SetScale(vec2{20, 20})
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
	fading := picture(2, scene.White, scene.Color{})
	st.World.Add(fading).SetOrigin(corner).SetPosition(vec2{0, 50}).SetScale(vec2{50, 50})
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
		image.NewPaletted(area, color.Palette{color.Black, color.NRGBA{R: 200, G: 30, B: 90, A: 255}}),
		image.NewNRGBA(image.Rect(0, 0, 20, 20)).SubImage(area).(*image.NRGBA),
	} {
		st := newStage(t)
		want := pixels{}
		for i := range 15 {
			shownAt := image.Pt(i%5, i/5)
			at := area.Min.Add(shownAt)
			source.Set(at.X, at.Y, color.NRGBA{R: uint8(17 * i), G: 30, B: uint8(250 - 9*i), A: 255})
			stored := color.NRGBAModel.Convert(source.At(at.X, at.Y)).(color.NRGBA)
			want[shownAt] = scene.Color(stored)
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

	const orientation6 = "\xff\xe1\x00\x22Exif\x00\x00" + // the segment
		"MM\x00\x2a\x00\x00\x00\x08" + // its TIFF header
		"\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00" + // one entry: the orientation is 6
		"\x00\x00\x00\x00" // and no more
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
	for _, inner := range []int{5, 6, 9, 10} {
		ringed[inner] = green
	}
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

// A paintedSquare is a sprite of one colour, 20 pixels across.
type paintedSquare struct {
	scene.Sprite
	color scene.Color
}

// repaint gives the square another colour, size of image, filter and place.
func (p *paintedSquare) repaint(random *rand.Rand) {
	side := []int{1, 4, 50, 200}[random.IntN(4)]
	p.color = scene.RGB(random.Uint32())
	plain := picture(side, slices.Repeat([]scene.Color{p.color}, side*side)...)
	p.SetImage(plain.WithFilter(scene.Filter(random.IntN(2))))
	p.SetOrigin(corner)
	p.SetScale(vec2{20, 20}.Mul(1 / float32(side)))
	p.SetPosition(vec2{float32(random.IntN(90)), float32(random.IntN(90))})
}

// paintSquares paints them one by one: by Z, then by y if it is asked to, and then as they come.
func paintSquares(squares []paintedSquare, byY bool) *image.NRGBA {
	order := slices.Clone(squares)
	slices.SortStableFunc(order, func(a, b paintedSquare) int {
		if byY && a.Z() == b.Z() {
			return cmp.Compare(a.Position()[1], b.Position()[1])
		}
		return cmp.Compare(a.Z(), b.Z())
	})

	painting := image.NewNRGBA(image.Rect(0, 0, 100, 100))
	draw.Draw(painting, painting.Rect, image.Black, image.Point{}, draw.Src)
	for _, p := range order {
		topLeft := image.Pt(int(p.Position()[0]), int(p.Position()[1]))
		area := image.Rect(0, 0, 20, 20).Add(topLeft)
		draw.Draw(painting, area, image.NewUniform(p.color), image.Point{}, draw.Src)
	}
	return painting
}

// Random sprites come, go and change, and each picture is that of painting them one by one.
func TestSpritesAreDrawnInOrderWhateverHappens(t *testing.T) {
	st := newStage(t)
	random := rand.New(rand.NewPCG(1, 2))
	var all []paintedSquare
	for round := range 40 {
		st.tick(func() {
			for range 30 {
				at := random.IntN(len(all) + 1)
				switch {
				case at == len(all) || random.IntN(5) < 2:
					all = append(all, paintedSquare{Sprite: st.World.Add(picture(1, red))})
					all[len(all)-1].repaint(random)
				case random.IntN(2) == 0:
					all[at].Remove()
					all = slices.Delete(all, at, at+1)
				case round > 20:
					all[at].SetZ(float32(random.IntN(3) - 1))
				default:
					all[at].repaint(random)
				}
			}
		})
		st.World.SortByY = round%10 > 7

		want := paintSquares(all, st.World.SortByY)
		if !bytes.Equal(st.Picture().Pix, want.Pix) || st.World.Len() != len(all) {
			t.Fatalf("round %d differs", round)
		}
	}
}

func TestLayersOfOneOrderAreDrawnAsAddedWhateverOrderTheyHadBefore(t *testing.T) {
	st := newStage(t)
	st.AddLayer(-1).AddRect(corner, vec2{100, 100}, red)
	later := st.AddLayer(-2)
	later.AddRect(corner, vec2{100, 100}, green)
	st.shows(pixels{middle: red})

	later.Order = -1
	st.shows(pixels{middle: green})
}

func TestSpritesGlideButNeverStreak(t *testing.T) {
	st := newStage(t)
	var mover, jumper, turner scene.Sprite
	st.tick(func() {
		mover = st.World.AddRect(corner, vec2{10, 10}, red)
		jumper = st.World.AddRect(vec2{0, 20}, vec2{10, 10}, green)
		turner = st.World.AddLine(vec2{50, 80}, vec2{90, 80}, 2, blue).SetRotation(170 * math.Pi / 180)
	})
	st.want(st.PictureAt(0), pixels{{5, 25}: green})
	st.tick(func() {
		mover.Move(vec2{80, 0})
		jumper.Teleport(vec2{80, 20})
		turner.SetRotation(-170 * math.Pi / 180)
		st.World.AddRect(corner, vec2{10, 10}, magenta).SetPosition(vec2{80, 40})
	})
	st.want(st.PictureAt(0.5), pixels{
		{40, 5}: red, {39, 5}: scene.Black,
		{85, 25}: green,
		{85, 45}: magenta,
		{12, 80}: blue, {70, 80}: scene.Black,
	})

	st.tick(func() {})
	st.want(st.PictureAt(0.5), pixels{{80, 5}: red, {79, 5}: scene.Black})
	st.World.Positions()[mover.Index()] = vec2{0, 50}
	st.want(st.PictureAt(0), pixels{{0, 50}: red})
}

func TestAChangeBetweenTicksShowsAtOnceAndLeavesTheRestOfASpriteGliding(t *testing.T) {
	st := newStage(t)
	var hero scene.Sprite
	other := st.World.AddRect(corner, vec2{}, red)
	place := func(s scene.Sprite) *vec2 { return &st.World.Positions()[s.Index()] }

	// Left alone, the hero is drawn at (30, 40), with a scale of (28, 7) and a rotation of 0.4.
	tests := []struct {
		name      string
		change    func()
		at, scale vec2 // each is zero if it goes on gliding
		rotation  float32
	}{
		{name: "reading positions", change: func() { st.World.Positions() }},
		{name: "writing another's", change: func() { place(other)[0] = 5 }},
		{name: "writing its y", change: func() { place(hero)[1] = 25 }, at: vec2{30, 25}},
		{name: "the same position", change: func() { hero.SetPosition(hero.Position()) }},
		{name: "another position", change: func() { hero.SetPosition(vec2{10, 15}) }, at: vec2{10, 15}},
		{
			name: "a step",
			change: func() {
				st.World.Positions()
				hero.Move(vec2{5, 0})
			},
			at: vec2{35, 40},
		},
		{name: "a scale", change: func() { hero.SetSize(vec2{60, 15}) }, scale: vec2{60, 15}},
		{name: "a rotation", change: func() { hero.SetRotation(2) }, rotation: 2},
		{name: "the same rotation", change: func() { hero.SetRotation(1) }},
	}
	for _, test := range tests {
		hero = st.World.AddRect(vec2{20, 20}, vec2{20, 5}, red)
		st.tick(func() { hero.SetPosition(vec2{45, 70}).SetSize(vec2{40, 10}).SetRotation(1) })
		test.change()
		got := st.PictureAt(0.4)
		hero.Remove()

		still := st.World.AddRect(cmp.Or(test.at, vec2{30, 40}), cmp.Or(test.scale, vec2{28, 7}), red)
		still.SetRotation(cmp.Or(test.rotation, 0.4))
		want := st.Picture()
		still.Remove()

		const roundingStrays = 2
		strays := countStrayValues(got, want, 1)
		if strays > roundingStrays || desktop.Find(got, 0xff0000).Empty() {
			t.Errorf("%s: it covers %v, and %d pixels are wrong", test.name, desktop.Find(got, 0xff0000), strays)
		}
	}
}

// countStrayValues returns how many channels of pixels differ by more than the tolerance.
func countStrayValues(a, b *image.NRGBA, tolerance uint8) (strays int) {
	for i := range a.Pix {
		if max(a.Pix[i], b.Pix[i])-min(a.Pix[i], b.Pix[i]) > tolerance {
			strays++
		}
	}
	return strays
}

func TestASpriteThatTheCameraFollowsStandsStillOnScreen(t *testing.T) {
	st := newStage(t)
	hero := st.World.AddRect(corner, vec2{10, 10}, red)
	st.Camera2D.Follow = hero
	st.Camera2D.Offset = vec2{0, -20}
	for _, step := range []vec2{{16, 0}, {24, 8}, {-8, 16}} {
		st.tick(func() { hero.Move(step) })
		for _, blend := range []float32{0, 0.25, 0.6, 1} {
			area := desktop.Find(st.PictureAt(blend), 0xff0000)
			if area != image.Rect(50, 70, 60, 80) {
				t.Errorf("%v through a step of %v, it covers %v", blend, step, area)
			}
		}
	}
}

func TestTheCameraScrollsZoomsAndLetterboxes(t *testing.T) {
	st := newStage(t)
	st.Background = blue
	st.Size = vec2{40, 20}
	st.WholePixels = true
	far := st.AddLayer(-1)
	far.Parallax = vec2{0.5, 0}
	far.AddRect(vec2{10, 0}, vec2{1, 1}, green)
	st.World.AddRect(vec2{20, 10}, vec2{100, 1}, red)
	st.Screen.AddRect(corner, vec2{1, 1}, magenta)
	st.tick(func() { st.Camera2D.Scroll[0] = 20 })
	st.want(st.PictureAt(0.5), pixels{
		{9, 50}: scene.Black, {50, 29}: scene.Black, {90, 50}: scene.Black, // the bars
		{10, 30}: magenta,
		{20, 31}: green,
		{29, 50}: blue, {30, 51}: red, {89, 50}: red,
	})

	st.Camera2D.Zoom = 4
	st.shows(pixels{{10, 57}: red, {10, 58}: blue})
	if got := st.ToWorld(st.FromWindow(vec2{58, 58})); got.Sub(vec2{41, 11}).Len() > 1e-4 {
		t.Errorf("the cursor is at %v", got)
	}
}

func TestACircleHasItsArea(t *testing.T) {
	st := newStage(t)
	st.World.AddCircle(vec2{50.3, 50}, 30, red)
	got := st.Picture()
	area := 0.0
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
	row := append(slices.Repeat([]scene.Color{red}, 10), slices.Repeat([]scene.Color{green}, 10)...)
	sheet := picture(20, slices.Repeat(row, 10)...)
	level := tiles.New(layer, sheet.Sheet(10, 10), 2000, 2000)
	for i := range 2000 * 2000 {
		level.Set(image.Pt(i%2000, i/2000), 1)
	}
	st.Camera2D.Scroll = vec2{9000.3, 9000}
	st.shows(pixels{{0, 0}: red, {9, 9}: red, {99, 99}: red})
	level.Set(image.Pt(901, 900), 2)
	level.Set(image.Pt(902, 900), tiles.Empty)
	st.shows(pixels{{15, 5}: green, {25, 5}: scene.Black})
	if layer.Len() > 150 {
		t.Errorf("%d sprites", layer.Len())
	}

	st.Camera2D.Zoom = 0.01
	st.shows(pixels{{0, 0}: red, {99, 99}: red})
	if layer.Len() > 3000 {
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
	b := ink(odd+"B", style, corner)
	alone := ink("B", style, vec2{style.Measure(odd)[0], 0})
	if b.Max.X-alone.Max.X > 1 || alone.Max.X-b.Max.X > 1 {
		t.Errorf("B ends at %d, and alone at %d", b.Max.X, alone.Max.X)
	}
	if style.Measure(odd)[0] < style.Measure("A")[0]+10 || style.Measure("a\r\nb\nc")[1] != 3*style.Measure("")[1] {
		t.Error("placeholders or lines take no room")
	}

	style.Align = scene.Right
	style.Width = 45
	wrapped := ink("HH HH HH", style, vec2{90, 0})
	if wrapped.Max.X > 90 || wrapped.Max.X < 86 || wrapped.Dx() > 45 || wrapped.Dy() < 55 {
		t.Errorf("wrapped text covers %v", wrapped)
	}
}

func TestTextIsSharpWhenTheViewIsEnlarged(t *testing.T) {
	small := newStage(t)
	large := newStage(t)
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
	pair := style.Measure("AV")[0]
	apart := style.Measure("A")[0] + style.Measure("V")[0]
	if err != nil || pair > apart-3 {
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
	paths := samples(t, "png/*.png")
	st := newStage(t)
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
			got := st.Picture()
			width := int(loaded.Size()[0])
			tolerance := 1 + behind/255
			for i := range len(want) / 4 {
				source := want[4*i : 4*i+4]
				alpha := source[3]
				over := func(value int) uint8 { return uint8((value*alpha + behind*(255-alpha) + 127) / 255) }
				blended := scene.Color{R: over(source[0]), G: over(source[1]), B: over(source[2])}
				shown := got.NRGBAAt(i%width, i/width)
				if apart(shown, blended) > tolerance {
					t.Fatalf("%s: pixel %d over %d is %v, from %v", path, i, behind, shown, source)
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
		got := st.Picture()
		if first == nil {
			first = got
		}
		strays := countStrayValues(got, first, 40)
		if strays > len(got.Pix)/100 || !bytes.Equal(got.Pix, loaded.Pixels().Pix) {
			t.Errorf("%s: %d strays, or it is not shown exactly", path, strays)
		}
	}
}
