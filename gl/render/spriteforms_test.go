package render_test

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/gl/render"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/window"
)

func patterned(width, height int, at func(x, y int) scene.Color) *scene.Image {
	p := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			p.SetNRGBA(x, y, color.NRGBA(at(x, y)))
		}
	}
	return scene.NewImage(p)
}

// redArea returns how many pixels' worth of red there are, and how many pixels have only some.
func redArea(picture *image.NRGBA) (area float64, partial int) {
	for i := 0; i < len(picture.Pix); i += 4 {
		area += float64(picture.Pix[i]) / 255
		if picture.Pix[i] != 0 && picture.Pix[i] != 255 {
			partial++
		}
	}
	return area, partial
}

func TestLinesRectanglesAndDiscsHaveTheirAreaAndSmoothEdges(t *testing.T) {
	line := func(to vec2, width float32) func(*scene.Layer) scene.Sprite {
		return func(l *scene.Layer) scene.Sprite { return l.AddLine(vec2{10, 10}, to, width, red) }
	}
	rect := func(l *scene.Layer) scene.Sprite { return l.AddRect(vec2{40.3, 9.3}, vec2{20, 30}, red) }
	disc := func(l *scene.Layer) scene.Sprite { return l.AddCircle(vec2{50, 50}, 20, red) }
	tests := []struct {
		name   string
		add    func(*scene.Layer) scene.Sprite
		scale  vec2
		turn   float32
		area   float64
		smooth bool
	}{
		{name: "a slanted line", add: line(vec2{90, 70}, 3), area: 300, smooth: true},
		{name: "a hair", add: line(vec2{90, 70}, 0.25), area: 25, smooth: true},
		{name: "a level hair", add: line(vec2{90, 10}, 0.25), area: 20, smooth: true},
		{name: "an upright line", add: line(vec2{10, 90}, 1), area: 80},
		{name: "no line", add: line(vec2{10, 10}, 4)},
		{name: "a rectangle", add: rect, area: 600},
		{name: "a turned one", add: rect, turn: 0.4, area: 600, smooth: true},
		{name: "a scaled one", add: rect, scale: vec2{2, 2}, area: 2400},
		{name: "a scaled disc", add: disc, scale: vec2{1.2, 1.2}, area: math.Pi * 24 * 24, smooth: true},
		{name: "an ellipse", add: disc, scale: vec2{2, 0.25}, turn: 1, area: math.Pi * 40 * 5, smooth: true},
	}
	for _, test := range tests {
		st := newStage(t)
		sprite := test.add(st.World)
		sprite.SetScale(cmp.Or(test.scale, vec2{1, 1})).SetRotation(sprite.Rotation() + test.turn)
		area, partial := redArea(st.Picture())
		if math.Abs(area-test.area) > 0.02*test.area || partial > 0 != test.smooth {
			t.Errorf("%s covers %.1f pixels, %d of them in part; want %.1f", test.name, area, partial, test.area)
		}
	}
}

// frame is 8 by 8, with borders of 1, 2, 3 and 4 pixels: red corners, green sides and a blue middle.
func frame() *scene.Image {
	return patterned(8, 8, func(x, y int) scene.Color {
		across := x >= 1 && x < 5
		down := y >= 2 && y < 4
		switch {
		case across && down:
			return blue
		case across || down:
			return green
		}
		return red
	}).NineSlice(1, 2, 3, 4)
}

func TestANineSliceKeepsItsBordersAtAnySizeAndScalesThem(t *testing.T) {
	for _, filter := range []scene.Filter{scene.Linear, scene.Nearest} {
		loadedAndInPlay(t, func(_ *testing.T, p *playing) {
			panel := p.World.Add(frame().WithFilter(filter)).SetOrigin(corner).SetPosition(vec2{10, 10})
			p.shows(pixels{{10, 11}: red, {11, 12}: blue, {17, 17}: red, {18, 18}: scene.Black})

			panel.SetSize(vec2{60, 40})
			p.shows(pixels{
				{10, 11}: red, {11, 11}: green, {10, 12}: green, {11, 12}: blue, {66, 45}: blue,
				{67, 45}: green, {66, 46}: green, {67, 46}: red, {69, 49}: red, {70, 50}: scene.Black,
			})

			panel.SetSize(vec2{20, 20}).SetScale(vec2{4, 4})
			p.shows(pixels{{11, 15}: red, {14, 18}: blue, {77, 73}: blue, {80, 76}: red, {89, 89}: red})

			panel.SetSize(vec2{2, 3}) // too small for its borders
			p.shows(pixels{{10, 10}: red, {17, 21}: red, {18, 21}: scene.Black, {17, 22}: scene.Black})
		})
	}
}

func TestANineSlicesSizeGlidesWhileItsBordersStay(t *testing.T) {
	st := newStage(t)
	panel := st.World.Add(frame()).SetOrigin(corner).SetSize(vec2{20, 20})
	st.tick(func() { panel.SetSize(vec2{80, 20}) })
	st.want(st.PictureAt(0.5), pixels{{46, 5}: blue, {47, 5}: green, {49, 5}: green, {50, 5}: scene.Black})
}

func TestAShrunkenNineSliceKeepsTheColorOfItsMiddle(t *testing.T) {
	for _, border := range []int{5, 6, 20} {
		st := newStage(t)
		side := 2*border + 1 + border/5
		panel := patterned(side, side, func(x, y int) scene.Color {
			if min(x, y) >= border && max(x, y) < side-border {
				return green
			}
			return red
		})
		st.World.Add(panel.NineSlice(border, border, border, border)).SetPosition(vec2{50, 50}).SetSize(vec2{400, 400})
		for _, zoom := range []float32{0.9, 0.4, 0.2, 0.06} {
			st.Camera2D.Zoom = zoom
			st.shows(pixels{middle: green})
		}
	}
}

func TestASpriteKeepsItsSizeWhileItsImageChanges(t *testing.T) {
	st := newStage(t)
	slot := st.World.Add(scene.NewImage(filled(image.Pt(16, 16), red))).SetOrigin(corner).SetSize(vec2{48, 48})
	st.tick(func() { slot.SetImage(scene.NewImage(filled(image.Pt(128, 64), green))) })
	st.want(st.PictureAt(0.1), pixels{{47, 47}: green, {48, 47}: scene.Black, {47, 48}: scene.Black})
	st.tick(func() { slot.SetImage(picture(1, blue)).SetSize(vec2{88, 48}) })
	st.want(st.PictureAt(0.5), pixels{{67, 47}: blue, {68, 47}: scene.Black})
}

func TestTextFollowsAChangeToItsLengthOrScaleAlone(t *testing.T) {
	p := newPlaying(t, render.Config{})
	text := p.World.AddText("a", scene.TextStyle{Size: 9})
	p.World.AddRect(vec2{0, 90}, vec2{10, 10}, red)
	for i, change := range []func(){
		func() {},
		func() { text.SetText("a longer one") },
		func() { text.SetScale(vec2{4, 4}) },
	} {
		change()
		got := p.picture()
		twin := p.Screen.AddText(text.Text(), text.Style()).SetScale(text.Scale())
		p.World.Hidden = true
		p.Screen.AddRect(vec2{0, 90}, vec2{10, 10}, red)
		if strays := countStrayValues(got, p.picture(), 1); strays > 0 {
			t.Errorf("after change %d, %d values differ", i, strays)
		}
		twin.Remove()
		p.World.Hidden = false
	}
}

func TestPaddingCountsForTheOriginAndFlips(t *testing.T) {
	loadedAndInPlay(t, func(_ *testing.T, p *playing) {
		trimmed := patterned(4, 2, func(int, int) scene.Color { return red }).Padded(1, 2, 15, 16)
		sprite := p.World.Add(trimmed).SetPosition(vec2{50, 50})
		p.shows(pixels{{41, 42}: red, {44, 43}: red, {40, 42}: scene.Black, {45, 43}: scene.Black})
		sprite.SetFlip(true, false)
		p.shows(pixels{{41, 42}: scene.Black, {58, 42}: red, {55, 43}: red, {59, 42}: scene.Black})
	})
}

func TestACarriedSpriteMovesTurnsScalesFlipsAndHidesWithItsParent(t *testing.T) {
	loadedAndInPlay(t, func(_ *testing.T, p *playing) {
		hero := p.World.AddCircle(vec2{50, 50}, 4, blue)
		arm := p.AddLayer(1).AddCircle(vec2{10, 0}, 3, red).SetParent(hero)
		p.World.AddCircle(vec2{10, 0}, 3, green).SetParent(arm)
		p.shows(pixels{{50, 50}: blue, {60, 50}: red, {64, 50}: scene.Black, {70, 50}: green})

		hero.SetRotation(math.Pi / 2).SetScale(vec2{2, 2})
		p.shows(pixels{{50, 70}: red, {54, 70}: red, {50, 90}: green})
		hero.SetFlip(true, false)
		p.shows(pixels{{50, 30}: red, {50, 10}: green})
		hero.SetHidden(true)
		p.shows(pixels{{50, 30}: scene.Black, {50, 10}: scene.Black})
		arm.SetParent(scene.Sprite{}).SetPosition(vec2{10, 10})
		p.shows(pixels{{10, 10}: red, {20, 10}: green})
		arm.Remove()
		p.World.AddCircle(vec2{80, 80}, 3, green)
		p.shows(pixels{{10, 10}: scene.Black, {20, 10}: scene.Black, {80, 80}: green})
	})
}

func TestAnUprightSpriteOnlyGoesAlongWithItsParent(t *testing.T) {
	st := newStage(t)
	hub := st.World.AddCircle(vec2{50, 30}, 1, blue).SetRotation(math.Pi / 2)
	hero := st.World.AddCircle(vec2{20, 0}, 1, blue).SetParent(hub).SetScale(vec2{3, 3}).SetFlip(true, false)
	bar := st.World.AddRect(vec2{10, -20}, vec2{20, 4}, red).SetParent(hero).SetUpright(true)
	st.World.AddRect(vec2{20, 0}, vec2{4, 4}, green).SetParent(bar)
	st.shows(pixels{{60, 30}: red, {79, 33}: red, {80, 30}: green, {60, 34}: scene.Black})
	if low, high := bar.Bounds(); low.Sub(vec2{60, 30}).Len()+high.Sub(vec2{80, 34}).Len() > 1e-3 {
		t.Errorf("its bounds are %v to %v", low, high)
	}
}

func TestACarriedSpriteGlidesAlongItsOrbit(t *testing.T) {
	st := newStage(t)
	hub := st.World.AddCircle(vec2{20, 20}, 1, blue)
	moon := st.World.AddCircle(vec2{60, 0}, 3, red).SetParent(hub)
	st.tick(func() { hub.SetRotation(math.Pi / 2) })
	st.want(st.PictureAt(0.5), pixels{{62, 62}: red, {50, 50}: scene.Black})
	if at := moon.DrawnPosition(); at.Sub(vec2{62.43, 62.43}).Len() > 0.01 {
		t.Errorf("it is said to be drawn at %v", at)
	}

	st.tick(func() { moon.SetParent(scene.Sprite{}).SetPosition(vec2{20, 80}) })
	st.want(st.PictureAt(0.25), pixels{{20, 80}: red})
}

func TestACarriedSpriteIsSortedByYWithItsParent(t *testing.T) {
	st := newStage(t)
	st.World.SortByY = true
	st.World.AddRect(vec2{0, 30}, vec2{100, 70}, green)
	hero := st.World.AddRect(vec2{40, 60}, vec2{20, 20}, blue)
	st.World.AddRect(vec2{0, -50}, vec2{10, 60}, red).SetParent(hero)
	st.shows(pixels{{45, 40}: red, {45, 65}: red, {55, 65}: blue})
}

func TestMixedFiltersAreEachTheirOwnInOneDrawCall(t *testing.T) {
	p := newPlaying(t, render.Config{})
	pair := picture(2, scene.Black, red)
	p.World.Add(pair).SetOrigin(corner).SetScale(vec2{50, 10})
	p.World.Add(pair.WithFilter(scene.Nearest)).SetOrigin(corner).SetPosition(vec2{0, 10}).SetScale(vec2{50, 10})
	p.shows(pixels{{49, 5}: scene.RGB(0x7d0000), {49, 15}: scene.Black, {50, 15}: red})
	p.takesDraws(1)
}

// The hero's middle is that of the view, and so of a pixel.
func TestATagOverAFollowedHeroStandsStillInAnOddView(t *testing.T) {
	for _, zoom := range []float32{1, 2, 3} {
		checkFollowedHero(t, zoom)
	}
}

func checkFollowedHero(t *testing.T, zoom float32) {
	st := newStageWith(t, engine.Game{Config: engine.Config{Window: window.Config{Width: 321, Height: 201}}})
	checks := patterned(16, 16, func(x, y int) scene.Color { return []scene.Color{red, green}[(x+y)%2] })
	hero := st.World.Add(checks.WithFilter(scene.Nearest))
	loose := st.AddLayer(1).AddText("Ada", scene.TextStyle{Size: 8}).At(vec2{-10, -16})
	st.World.AddText("Lv 3", scene.TextStyle{Size: 8}).SetParent(hero).SetPosition(vec2{0, 6})
	st.Camera2D = scene.Camera2D{Follow: hero, Zoom: zoom}

	var first *image.NRGBA
	for tick := range 30 {
		st.tick(func() {
			hero.SetPosition(vec2{1.37, 0.61}.Mul(float32(tick * tick)))
			loose.SetPosition(hero.Position().Sub(vec2{10, 16}))
		})
		got := st.PictureAt(float32(tick%7+1) / 7.3)
		if first == nil {
			first = got
		}
		if !bytes.Equal(got.Pix, first.Pix) {
			t.Fatalf("at a zoom of %v, tick %d differs", zoom, tick)
		}
	}
}

func TestTextAsAMaterialsMapIsRefusedWithTheCure(t *testing.T) {
	p := newPlaying(t, render.Config{})
	sign := p.Screen.AddText("Exit", scene.TextStyle{})
	p.Add(scene.Quad()).SetMaterial(&scene.Material{ColorMap: scene.Map{Image: sign.Image()}})
	_, err := p.draw()
	if err == nil || !strings.Contains(err.Error(), "draw them on a canvas") {
		t.Error(err)
	}
}

func (p *playing) pictureOfANewRenderer() *image.NRGBA {
	fresh := *p
	enginetest.OnMain(p.t, func() (err error) {
		fresh.renderer, err = render.New(render.Config{})
		return err
	})
	defer enginetest.OnMain(p.t, func() error {
		fresh.renderer.Close()
		return nil
	})
	return fresh.picture()
}

// A renderer that has followed every change draws what a new one does.
func TestTextShapesAndPanelsAreDrawnRightWhateverHappens(t *testing.T) {
	p := newPlaying(t, render.Config{})
	random := rand.New(rand.NewPCG(7, 8))
	point := func() vec2 { return vec2{float32(random.IntN(100)), float32(random.IntN(100))} }
	words := func() string { return strings.Repeat("Takt 7\n"[random.IntN(7):], random.IntN(1+random.IntN(40))) }
	arc := func() []vec2 { return scene.AppendArc(nil, vec2{}, 15, 0, 6*random.Float32()) }
	shapes := []*scene.Shape{scene.NewPolygon(arc()), scene.NewStroke(arc(), 2, scene.StrokeStyle{})}
	images := []*scene.Image{shapes[0].Image(), shapes[1].Image(), frame(), picture(1, green)}

	var texts []scene.Text
	var others []scene.Sprite
	changes := []func(){
		func() { texts = append(texts, p.World.AddText(words(), scene.TextStyle{Size: 9}).At(point())) },
		func() { others = append(others, p.World.Add(images[random.IntN(4)]).SetPosition(point())) },
		func() { texts[random.IntN(len(texts))].SetText(words()) },
		func() { texts[random.IntN(len(texts))].SetHidden(random.IntN(2) == 0).SetZ(float32(random.IntN(3))) },
		func() { others[random.IntN(len(others))].SetImage(images[random.IntN(4)]) },
		func() { shapes[random.IntN(2)].SetPoints(arc()) },
		func() {
			texts[0].Remove()
			others[0].Remove()
			texts = slices.Delete(texts, 0, 1)
			others = slices.Delete(others, 0, 1)
		},
	}
	for round := range 150 {
		for range 6 {
			for len(texts) < 2 || len(others) < 2 {
				changes[random.IntN(2)]()
			}
			changes[random.IntN(len(changes))]()
		}
		followed := p.picture()
		if round%10 != 9 {
			continue
		}
		if strays := countStrayValues(followed, p.pictureOfANewRenderer(), 1); strays > 0 {
			t.Fatalf("round %d: %d values differ", round, strays)
		}
	}
}
