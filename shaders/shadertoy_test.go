package shaders_test

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/takt-engine/takt/rigs/desktop"
)

const toy = `void mainImage(out vec4 color, in vec2 pixel) {
    color = texture(iChannel0, pixel / iResolution.xy) * iTime * iTimeDelta * iFrameRate * iSampleRate;
    color += iMouse + iDate + float(iFrame) + iChannelTime[3] + iChannelResolution[3].x;
}`

// portedHead is what a port to another host often starts with.
const portedHead = `uniform vec3 iResolution;
uniform   float iTime ; uniform sampler2D iChannel0;
uniform float iChannelTime[ 4 ];
`

func TestAShaderInShadertoysFormIsCompleted(t *testing.T) {
	desktop.Need(t, "glslangValidator")
	for name, text := range map[string]string{
		"as it is":               toy,
		"with its inputs":        portedHead + toy,
		"with main in a comment": "// the main part\n" + toy,
	} {
		command := exec.Command("glslangValidator", "--stdin", "-l", "-S", "frag") // only a link asks for a main
		command.Stdin = strings.NewReader(parse(t, text).Text())
		out, err := command.CombinedOutput()
		if err != nil {
			t.Errorf("%s: %v\n%s", name, err, out)
		}
	}
}

func TestAShaderWithItsOwnMainIsLeftAlone(t *testing.T) {
	text := portedHead + toy + "\nvoid main() {}"
	if got := parse(t, text).Text(); got != "#version 410 core\n"+text+"\n" {
		t.Errorf("the text is %q", got)
	}
}

func TestAMistakeInShadertoysFormNamesYourOwnLine(t *testing.T) {
	source, err := load(map[string]string{
		"fx/a.frag": portedHead + "#include \"common\"\n" + toy + "\nlast",
		"fx/common": "\nshared",
	})
	if err != nil {
		t.Fatal(err)
	}
	for word, want := range map[string]string{"shared": "fx/common:2: error: no", "last": "fx/a.frag:9: error: no"} {
		log := fmt.Sprintf("0:%d(1): error: no", lineOf(source.Text("X"), word))
		if got := source.Explain(log, "X"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
