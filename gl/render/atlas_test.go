package render_test

import (
	"image"
	"image/draw"
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"testing"
	"time"

	ogl "github.com/go-gl/gl/v4.1-core/gl"

	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/gl/render"
	"github.com/takt-engine/takt/scene"
)

// textureBytes returns how much all the plain textures of the context hold, without their mipmaps.
func textureBytes(t *testing.T) (total int) {
	const spareUnit, mostTextures = 47, 20_000
	enginetest.OnMain(t, func() error {
		ogl.ActiveTexture(ogl.TEXTURE0 + spareUnit)
		for id := range uint32(mostTextures) {
			if !ogl.IsTexture(id) {
				continue
			}
			ogl.BindTexture(ogl.TEXTURE_2D, id)
			if ogl.GetError() != ogl.NO_ERROR { // it is of another kind
				continue
			}
			var width, height int32
			ogl.GetTexLevelParameteriv(ogl.TEXTURE_2D, 0, ogl.TEXTURE_WIDTH, &width)
			ogl.GetTexLevelParameteriv(ogl.TEXTURE_2D, 0, ogl.TEXTURE_HEIGHT, &height)
			total += 4 * int(width) * int(height)
		}
		return nil
	})
	return total
}

func withIdleCollector(t *testing.T) {
	percent := debug.SetGCPercent(-1)
	t.Cleanup(func() { debug.SetGCPercent(percent) })
}

func filled(size image.Point, c scene.Color) *image.NRGBA {
	p := image.NewNRGBA(image.Rectangle{Max: size})
	for x := range size.X {
		copy(p.Pix[4*x:], []uint8{c.R, c.G, c.B, c.A})
	}
	for y := range size.Y {
		copy(p.Pix[y*p.Stride:], p.Pix[:p.Stride])
	}
	return p
}

func striped(side, apart int) *scene.Image {
	return patterned(side, side, func(x, _ int) scene.Color {
		if x%apart == 0 {
			return scene.White
		}
		return scene.Black
	})
}

// wantEven checks the middle row, wherever the sprite stands within a pixel.
func (p *playing) wantEven(name string, sprite scene.Sprite, want scene.Color) {
	p.t.Helper()
	for _, x := range []float32{50, 50.13, 50.5, 50.94} {
		sprite.SetPosition(vec2{x, 50})
		got := p.picture()
		for column := 45; column < 55; column++ {
			if pixel := got.NRGBAAt(column, 50); apart(pixel, want) > 2 {
				p.t.Fatalf("%s at %v: pixel %d is %v, want %v", name, x, column, pixel, want)
			}
		}
	}
}

func TestShrunkenSpritesAreFiltered(t *testing.T) {
	eighth := scene.RGB(0x202020)
	images := map[string]*scene.Image{
		"a shared image":     striped(1024, 8),
		"one of its own":     striped(1500, 8),
		"an odd part":        striped(1024, 8).Sub(image.Rect(3, 5, 900, 801)),
		"hard pixels":        striped(256, 8).WithFilter(scene.Nearest),
		"the edge of a pane": striped(1024, 8).NineSlice(0, 500, 0, 500),
	}
	for name, picture := range images {
		loadedAndInPlay(t, func(_ *testing.T, p *playing) {
			sprite := p.World.Add(picture)
			p.picture() // it gains its mipmaps later
			p.wantEven(name, sprite.SetScale(vec2{0.125, 0.125}), eighth)
		})
	}
}

func TestSpritesAreFilteredWhateverShrinksThem(t *testing.T) {
	shrinkers := map[string]func(p *playing, sprite scene.Sprite){
		"the zoom": func(p *playing, _ scene.Sprite) { p.Camera2D.Zoom = 0.25 },
		"a size":   func(_ *playing, sprite scene.Sprite) { sprite.SetSize(vec2{64, 64}) },
		"a parent": func(p *playing, sprite scene.Sprite) {
			sprite.SetParent(p.World.AddCircle(vec2{37.5, 37.5}, 0, red).SetScale(vec2{0.25, 0.25}))
		},
		"large pixels": func(p *playing, _ scene.Sprite) { p.PixelSize = 4 },
		"its scale for a new image": func(_ *playing, sprite scene.Sprite) {
			sprite.SetScale(vec2{0.25, 0.25}).SetImage(striped(256, 4))
		},
		"its scale for a canvas": func(p *playing, sprite scene.Sprite) {
			canvas, painter := addPainter(p.stage, scene.CanvasConfig{Width: 256, Height: 256})
			painter.Sees().World.Add(sprite.Image()).SetOrigin(corner)
			sprite.SetScale(vec2{0.25, 0.25}).SetImage(canvas.Image)
		},
	}
	for name, shrink := range shrinkers {
		p := newPlaying(t, render.Config{})
		sprite := p.World.Add(striped(256, 4))
		shrink(p, sprite)
		p.wantEven(name, sprite, scene.RGB(0x404040))
	}
}

func TestASpriteIsFilteredByTheMipmapsThatAnotherLayerAskedFor(t *testing.T) {
	p := newPlaying(t, render.Config{})
	shared := striped(256, 4)
	p.AddLayer(-1).Add(shared).SetScale(vec2{0.1, 0.1})
	sprite := p.World.Add(shared)
	p.picture()
	p.wantEven("the second", sprite.SetScale(vec2{0.25, 0.25}), scene.RGB(0x404040))
}

func TestNothingBleedsIntoAShrunkenPart(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	st := newStage(t)
	for range 20 {
		area := image.Rect(0, 0, 1+random.IntN(90), 1+random.IntN(90)).Add(image.Pt(random.IntN(30), random.IntN(30)))
		sheet := filled(image.Pt(128, 128), red)
		draw.Draw(sheet, area, image.NewUniform(green), image.Point{}, draw.Src)
		part := scene.NewImage(sheet).Sub(area)
		for range 10 {
			scale := 0.02 + random.Float32()*random.Float32()
			at := vec2{100 * random.Float32(), 100 * random.Float32()}
			st.World.Add(part).SetPosition(at).SetScale(vec2{scale, scale}).SetRotation(random.Float32())
		}
	}
	got := st.Picture()
	for i := 0; i < len(got.Pix); i += 4 {
		if isPure := got.Pix[i] == 0 && (got.Pix[i+1] == 0 || got.Pix[i+1] == 255); !isPure {
			t.Fatalf("pixel %d is %v", i/4, got.Pix[i:i+3])
		}
	}
}

func TestAPartOfAnImageThatIsUpdatedReachesItsSpritesAndTheirMipmaps(t *testing.T) {
	for _, side := range []int{400, 1600} {
		p := newPlaying(t, render.Config{})
		painting := scene.NewImage(filled(image.Pt(side, side), red))
		paint := func(area image.Rectangle, c scene.Color) {
			painting.Overwrite(area, image.NewUniform(c), image.Point{})
		}
		p.World.Add(painting).SetOrigin(corner).SetSize(vec2{50, 50})
		p.Screen.Add(painting).SetOrigin(vec2{1, 1}).SetPosition(vec2{100, 100})
		p.Screen.Clip = &scene.Rect{Low: vec2{50, 50}, High: vec2{100, 100}}
		p.shows(pixels{{49, 49}: red, {99, 99}: red})

		paint(image.Rect(0, 0, 2, 2).Add(image.Pt(side-2, side-2)), green)
		paint(image.Rect(0, 0, side/4, side/4).Add(image.Pt(side/4, side/4)), blue)
		p.shows(pixels{{99, 99}: green, {97, 99}: red, {18, 18}: blue, {5, 18}: red})
		paint(image.Rect(0, 0, side/4, side/4).Add(image.Pt(0, side/4)), green)
		p.shows(pixels{{18, 18}: blue, {5, 18}: green, {5, 5}: red})
		painting.Set(filled(image.Pt(side, side), magenta))
		p.shows(pixels{{18, 18}: magenta, {99, 99}: magenta})
	}
}

func TestANewPartInEachFrameTakesNoMemoryOnTheGPU(t *testing.T) {
	withIdleCollector(t)
	p := newPlaying(t, render.Config{})
	backdrop := patterned(1400, 800, func(x, _ int) scene.Color { return scene.Color{R: uint8(x), A: 255} })
	canvas, painter := addPainter(p.stage, scene.CanvasConfig{Width: 1400, Height: 800})
	painter.Background = green
	painter.Sees().World.AddRect(corner, vec2{200, 800}, blue)
	scrolling := p.World.Add(backdrop).SetOrigin(corner)
	cropped := p.World.Add(canvas.Image).SetOrigin(corner).SetPosition(vec2{0, 50})

	var atFirst int
	for frame := range 150 {
		scrolling.SetImage(backdrop.Sub(image.Rect(frame, 0, frame+1000, 700)))
		cropped.SetImage(canvas.Sub(image.Rect(frame, 0, frame+1000, 700)))
		p.shows(pixels{{3, 3}: {R: uint8(frame + 3)}, {min(199-frame, 99), 60}: blue})
		if frame == 0 {
			atFirst = textureBytes(t)
		}
	}
	p.shows(pixels{{51, 60}: green})
	if grown := textureBytes(t) - atFirst; grown > 0 {
		t.Errorf("textures have grown by %d bytes", grown)
	}
}

func TestDroppedCanvasesAndMapsDoNotWaitOnAnIdleCollector(t *testing.T) {
	withIdleCollector(t)
	p := newPlaying(t, render.Config{})
	backdrop := scene.NewImage(filled(image.Pt(1100, 1000), green))
	material := &scene.Material{Unlit: true}
	p.Add(scene.Cube()).SetMaterial(material)
	_, painter := addPainter(p.stage, scene.CanvasConfig{})
	atFirst := textureBytes(t)
	for frame := range 40 { // 8 MB each
		material.ColorMap.Image = backdrop.Sub(image.Rect(frame, 0, frame+1000, 1000))
		painter.Canvas = p.NewCanvas(scene.CanvasConfig{Width: 700, Height: 700})
		p.shows(pixels{middle: green})
	}
	const most = 80 << 20
	for range 200 {
		if textureBytes(t)-atFirst < most {
			return
		}
		time.Sleep(20 * time.Millisecond)
		p.picture()
	}
	t.Errorf("textures have grown by %d MB", (textureBytes(t)-atFirst)>>20)
}

func TestTheAtlasReusesTheRoomOfImagesThatAreReplaced(t *testing.T) {
	withIdleCollector(t)
	const count, columns = 400, 20
	p := newPlaying(t, render.Config{})
	random := rand.New(rand.NewPCG(5, 6))
	sprites := make([]scene.Sprite, count)
	want := pixels{}
	replace := func(i int) {
		at := image.Pt(i%columns, i/columns).Mul(5)
		color := scene.RGB(random.Uint32())
		size := image.Pt(4+random.IntN(120), 4+random.IntN(120))
		sprites[i].Remove()
		sprites[i] = p.World.Add(scene.NewImage(filled(size, color))).SetOrigin(corner).SetSize(vec2{5, 5})
		sprites[i].SetPosition(vec2{float32(at.X), float32(at.Y)})
		want[at] = color
		want[at.Add(image.Pt(4, 4))] = color
	}
	empty := textureBytes(t)
	for i := range sprites {
		replace(i)
	}
	p.shows(want)
	atFirst := textureBytes(t) - empty

	for range 150 {
		for range 20 {
			replace(random.IntN(count))
		}
		p.shows(want)
	}
	p.takesDraws(1)
	if now := textureBytes(t) - empty; now > atFirst*3/2 {
		t.Errorf("textures have grown from %d to %d bytes", atFirst, now)
	}
}

func TestAnImageThatHasLostItsRoomComesBack(t *testing.T) {
	p := newPlaying(t, render.Config{})
	first := scene.NewImage(filled(image.Pt(200, 200), green))
	hidden := p.AddLayer(1)
	hidden.Add(scene.NewImage(filled(image.Pt(20, 20), blue)))
	hidden.AddText("|", scene.TextStyle{Size: 60}).SetPosition(vec2{80, 0})
	p.Screen.AddText("Still here", scene.TextStyle{}).SetPosition(vec2{0, 70})
	sprite := p.World.Add(first)
	before := p.picture()

	hidden.Hidden = true
	for range 20 {
		sprite.SetImage(scene.NewImage(filled(image.Pt(200, 200), red)))
		p.shows(pixels{middle: red})
	}
	hidden.Hidden = false
	sprite.SetImage(first)
	if strays := countStrayValues(p.picture(), before, 0); strays > 0 {
		t.Errorf("%d values differ", strays)
	}
}

func TestTextFindsRoomInAnAtlasThatPicturesHaveFilled(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes over half a gigabyte")
	}
	p := newPlaying(t, render.Config{})
	add := func(side int, c scene.Color) {
		p.World.Add(scene.NewImage(filled(image.Pt(side, side), c))).SetOrigin(vec2{1, 1}).SetPosition(vec2{2, 2})
	}
	for range 56 {
		add(1000, red)
	}
	text := p.Screen.AddText("The quick brown fox jumps\nOVER THE LAZY DOG", scene.TextStyle{}).At(vec2{9, 9})
	for frame := range 150 {
		if frame < 60 {
			add(500, []scene.Color{green, blue}[frame%2])
		}
		size := 1 + float32(frame)*2
		text.SetStyle(scene.TextStyle{Size: size}).SetScale(vec2{1 / size, 1})
		p.picture()
		runtime.GC() // which frees rooms at once, and so scatters those that are left
	}
	p.shows(pixels{{1, 1}: blue})
}
