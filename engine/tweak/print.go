package tweak

import (
	"fmt"
	"go/token"
	"os"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/takt-engine/takt/loop/timing"
	"github.com/takt-engine/takt/scene"
)

// Unsaved returns nothing for changes that only a recording has made.
func (p *panel) Unsaved() string {
	if !p.unsaved {
		return ""
	}
	return p.asGo()
}

// asGo puts each comment on a line of its own, so that gofmt has nothing to line up.
func (p *panel) asGo() string {
	var code strings.Builder
	for _, tw := range p.tweaks {
		if tw.changed {
			fmt.Fprintf(&code, "// %q at %s\n", tw.name, timing.Printable(tw.place()))
			fmt.Fprintf(&code, "%s = %s\n", tw.expression(), tw.kind.literal(tw.value))
		}
	}
	return code.String()
}

// addressed matches the argument after a tweak's name, if that is as plain as &w.heroes[0].speed.
const addressed = `,\s*&([\pL_][\pL\d_]*(?:\.[\pL_][\pL\d_]*|\[\w+\])*)\s*[,)]`

// expression returns the variable as the call has it. Away from the game's code it makes one of the tweak's name.
func (tw *tweak) expression() string {
	source, _ := os.ReadFile(tw.file)
	call := regexp.MustCompile(regexp.QuoteMeta(strconv.Quote(tw.name)) + addressed)
	if found := call.FindSubmatch(source); found != nil {
		return string(found[1])
	}
	return identifier(tw.name)
}

// identifier makes jumpSpeed of "Jump speed".
func identifier(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	var joined strings.Builder
	for i, word := range words {
		letters := []rune(word)
		if i == 0 {
			letters[0] = unicode.ToLower(letters[0])
		} else {
			letters[0] = unicode.ToUpper(letters[0])
		}
		joined.WriteString(string(letters))
	}
	if token.IsIdentifier(joined.String()) {
		return joined.String()
	}
	return "_" + joined.String()
}

// literal returns a value as a game would write it.
func (k kind) literal(v value) string {
	if k.form != color {
		return k.format(v)
	}
	c := v.color()
	opaque := fmt.Sprintf("scene.RGB(0x%06x)", uint64(v>>8))
	if c.A == 0xff {
		return opaque
	}
	if c == (scene.Color{}) {
		return "scene.Color{}"
	}
	alpha := 0.0
	for _, digit := range []int{-3, -2, -1} { // three places tell any two alphas apart
		rounded := roundTo(float64(c.A)/0xff, digit)
		if c.WithAlpha(float32(rounded)) == c {
			alpha = rounded
		}
	}
	return fmt.Sprintf("%s.WithAlpha(%v)", opaque, alpha)
}
