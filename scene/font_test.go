package scene_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/takt-engine/takt/scene"
)

func TestABadFontIsRefusedInPlainWords(t *testing.T) {
	tests := []struct{ content, want string }{
		{content: "", want: "it is empty or cut off"},
		{content: "wOF2" + strings.Repeat("\x00", 60), want: "it is WOFF2"},
	}
	for _, test := range tests {
		_, err := scene.LoadFont(fstest.MapFS{"a.ttf": {Data: []byte(test.content)}}, "a.ttf")
		if message := fmt.Sprint(err); !strings.HasPrefix(message, "a.ttf") || !strings.Contains(message, test.want) {
			t.Errorf("for %d bytes the error is %q, want %q", len(test.content), message, test.want)
		}
	}
}
