package systemfont_test

import (
	"testing"

	"github.com/takt-engine/takt/rigs/fonts"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/systemfont"
)

func TestTheSystemsFontsShowWhatTheBuiltInOneLacks(t *testing.T) {
	fonts.Read(t, fonts.NotoSans) // or else the test is skipped
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	const cuneiform = "𒀀"
	system, err := systemfont.Load(cuneiform)
	if err != nil {
		t.Fatal(err)
	}
	plain := scene.TextStyle{}
	style := scene.TextStyle{Font: scene.DefaultFont().WithFallback(system)}
	got, want := style.Measure("Hello"), plain.Measure("Hello")
	if got != want {
		t.Errorf("Latin is %v large, want %v", got, want)
	}

	needs := map[string]string{
		"שלום": fonts.DejaVu, "سلام": fonts.DejaVu, "नमस्ते": fonts.Devanagari, "ไทย": fonts.NotoSans,
		cuneiform: fonts.NotoSans, "山田たろう": fonts.CJK, "안녕": fonts.CJK, "你们": fonts.CJK,
	}
	for text, font := range needs {
		t.Run(text, func(t *testing.T) {
			fonts.Read(t, font)
			placeholders := plain.Measure(text)
			if style.Measure(text) == placeholders {
				t.Error("it is drawn as placeholders")
			}
		})
	}
	t.Run("emoji", func(t *testing.T) {
		inColor, err := scene.LoadFont(fonts.File(fonts.Read(t, fonts.Emoji)), "font.ttf")
		if err != nil {
			t.Fatal(err)
		}
		const emoji = "😀🇯🇵👍🏽"
		got, want := style.Measure(emoji)[0], (scene.TextStyle{Font: inColor}).Measure(emoji)[0]
		if got != want {
			t.Errorf("they are %v wide, and in colour %v", got, want)
		}
	})
}
