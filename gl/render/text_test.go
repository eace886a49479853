package render_test

import (
	"bytes"
	"image"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/gl/render"
	"github.com/takt-engine/takt/rigs/allocs"
	"github.com/takt-engine/takt/rigs/fonts"
	"github.com/takt-engine/takt/scene"
)

func TestRestyledTextLooksAsIfItWasAddedInThatStyle(t *testing.T) {
	const words = "Up and on"
	tests := []struct {
		name  string
		style scene.TextStyle
	}{
		{name: "smaller", style: scene.TextStyle{Size: 10}},
		{name: "wrapped", style: scene.TextStyle{Width: 40}},
		{name: "shadowed", style: scene.TextStyle{Shadow: true}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			st := newStage(t)
			st.Background = blue // for a shadow to show against
			text := st.Screen.AddText(words, scene.TextStyle{})
			plain := st.Picture()

			text.SetStyle(test.style)
			restyled := st.Picture()

			text.Remove()
			st.Screen.AddText(words, test.style)
			added := st.Picture()

			if bytes.Equal(added.Pix, plain.Pix) {
				t.Fatal("the style makes no difference")
			}
			if !bytes.Equal(restyled.Pix, added.Pix) {
				t.Error("it differs from new text in that style")
			}
		})
	}
}

// inkOf counts the pixels that are white, and those that are neither that nor black.
func inkOf(picture *image.NRGBA) (solid, partial int) {
	for i := 0; i < len(picture.Pix); i += 4 {
		switch value := picture.Pix[i]; {
		case value > 245:
			solid++
		case value > 10:
			partial++
		}
	}
	return solid, partial
}

func TestScaledTextLooksAsTextOfThatSizeDoes(t *testing.T) {
	st := newStage(t)
	text := st.Screen.AddText("Rg", scene.TextStyle{Size: 64})
	large := st.Picture()
	text.SetStyle(scene.TextStyle{Size: 16}).SetScale(vec2{4, 4})
	solid, _ := inkOf(large)
	if solid < 500 || !bytes.Equal(st.Picture().Pix, large.Pix) {
		t.Error("they differ")
	}
}

func TestAHugeLetterHasASharpEdge(t *testing.T) {
	st := newStage(t)
	style := scene.TextStyle{Size: 3000}
	st.Screen.AddText("█", style).At(vec2{50, -style.Size / 2})
	solid, partial := inkOf(st.Picture())
	if solid < 3000 || solid > 7000 || partial > 300 {
		t.Errorf("%d pixels are solid, and %d blurred", solid, partial)
	}
}

func TestTheFarEndOfALongTextLooksAsShortTextDoes(t *testing.T) {
	style := scene.TextStyle{Size: 16, Shadow: true}
	tests := map[string]string{
		"2,000 lines":        strings.Repeat("A line\n", 2000) + strings.Repeat("\n", 8),
		"100,000 characters": strings.Repeat("Some word ", 10_000) + strings.Repeat(" ", 30),
	}
	for name, before := range tests {
		t.Run(name, func(t *testing.T) {
			st := newStage(t)
			text := st.World.AddText("The end", style).At(vec2{10, 40})
			want, _ := inkOf(st.Picture())

			text.SetText(before + "The end")
			st.Picture()
			top, _ := text.Caret(len(before))
			st.tick(func() { st.Camera2D.Scroll = top.Sub(vec2{10, 40}) })
			st.tick(func() {})
			got, _ := inkOf(st.Picture())
			if want < 20 || got < want*7/10 || got > want*13/10 {
				t.Errorf("%d pixels are solid, want about %d", got, want)
			}
		})
	}
}

func TestAnEmojiKeepsItsColorsInTintedText(t *testing.T) {
	emoji, err := scene.LoadFont(fonts.File(fonts.Read(t, fonts.Emoji)), "font.ttf")
	if err != nil {
		t.Fatal(err)
	}
	st := newStage(t)
	style := scene.TextStyle{Font: scene.DefaultFont().WithFallback(emoji), Size: 40}
	st.Screen.AddText("█🟥", style).SetColor(blue)
	picture := st.Picture()
	st.want(picture, pixels{{X: 12, Y: 24}: blue})
	got := picture.NRGBAAt(55, 24)
	if got.R < 200 || got.G > 100 || got.B > 100 {
		t.Errorf("the red square is %v", got)
	}
}

func addLabels(layer *scene.Layer, count int) (labels []scene.Text) {
	for i := range count {
		label := layer.AddText("score "+strconv.Itoa(10_000+i), scene.TextStyle{})
		labels = append(labels, label.At(vec2{float32(i % 40), float32(i / 40)}))
	}
	return labels
}

func TestLabelsThatChangeInEachFrameAllocateNothing(t *testing.T) {
	const frames = 20
	s := scene.New()
	labels := addLabels(s.Screen, 100)
	var scores []string
	for i := range 2 * frames * len(labels) {
		scores = append(scores, "score "+strconv.Itoa(20_000+7*i))
	}
	withRenderer(t, s, func(frame func(), _ *gl.Target) {
		allocations := allocs.Of(func() {
			for range frames {
				for _, label := range labels {
					label.SetText(scores[0])
					scores = scores[1:]
				}
				frame()
			}
		})
		if allocations > 0 {
			t.Errorf("%v allocations", allocations)
		}
	})
}

func TestZoomingManyLabelsTakesLittleMemory(t *testing.T) {
	st := newStage(t)
	addLabels(st.World, 1000)
	st.Picture()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for zoom := float32(1); zoom < 8.1; zoom *= 1.25 {
		st.tick(func() { st.Camera2D.Zoom = zoom })
		st.Picture()
	}
	runtime.ReadMemStats(&after)
	bytes := after.TotalAlloc - before.TotalAlloc
	if bytes > 30<<20 {
		t.Errorf("it allocated %d bytes", bytes)
	}
}

func TestManyTextsThatAreZoomedGainTheirSharpGlyphsOverSeveralFrames(t *testing.T) {
	p := newPlaying(t, render.Config{})
	for i := range 200 {
		p.World.AddText(string(rune('\u0400'+i%90)), scene.TextStyle{Size: float32(9 + i%7)}).At(vec2{46, 44})
	}
	p.picture()
	p.Camera2D.Zoom = 8
	first := p.picture()
	for range 100 {
		p.picture()
	}
	settled := p.picture()
	if bytes.Equal(first.Pix, settled.Pix) {
		t.Error("the first frame has drawn them all")
	}
	if strays := countStrayValues(settled, p.pictureOfANewRenderer(), 1); strays > 0 {
		t.Errorf("%d values still differ", strays)
	}
}
