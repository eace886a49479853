package render_test

import (
	"bytes"
	"testing"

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
