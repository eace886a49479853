package tweak_test

import (
	"fmt"
	"go/format"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/engine/tweak"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/scene"
)

// printing starts a game, which keeps its tweaks as Go in code.
func printing(t *testing.T, code *string, declare func(*engine.Tick)) hand {
	t.Helper()
	return start(t, engine.Game{Start: hook(declare), Frame: hook(func(t *engine.Tick) { *code = tweak.Go(t) })})
}

func TestChangesArePrintedAsAssignmentsToTheirVariables(t *testing.T) {
	s := defaults()
	var grip [2]float32
	var code string
	h := printing(t, &code, func(t *engine.Tick) {
		tweak.Number(t, "front grip", &grip[1], 0, 1)
		s.declare(t)
	})
	expect(t, "with no change", code, "")

	h.click(along(0, 0.1))
	h.click(along(2, 0.2))
	h.click(along(3, 0.5))
	h.click(along(4, 0.5))
	h.drag(along(5, 0.5), along(5, 2))
	const want = `// "front grip" at print_test.go:N
grip[1] = 0.1
// "lives" at tweak_test.go:N
s.lives = -3
// "god mode" at tweak_test.go:N
s.god = true
// "sky" at tweak_test.go:N
s.sky = scene.RGB(0xff4060)
`
	expect(t, "the code", regexp.MustCompile(`:\d+`).ReplaceAllString(code, ":N"), want)
}

func TestAnyNameIsPrintedAsValidGo(t *testing.T) {
	names := map[string]string{
		"Jump speed (max)":    "jumpSpeedMax",
		"a\nos.Exit(1) // */": "aOsExit1",
		"2 players":           "_2Players",
		"range":               "_range",
		"\xff\ufeff\x1b":      "_",
		"größe":               "größe",
	}
	for name, variable := range names {
		var on bool
		var code string
		printing(t, &code, func(t *engine.Tick) { tweak.Switch(t, name, &on) }).click(along(0, 0.5))
		formatted, err := format.Source([]byte(code))
		lines := strings.Split(code, "\n")
		if err != nil || string(formatted) != code || len(lines) != 3 || lines[1] != variable+" = true" {
			t.Errorf("%q: %v, in:\n%s", name, err, code)
		}
	}
}

func TestEveryAlphaIsPrintedSoThatItComesBack(t *testing.T) {
	veil := scene.RGB(0x102030)
	var code string
	h := printing(t, &code, func(t *engine.Tick) { tweak.Color(t, "veil", &veil) })
	h.click(along(0, 0.5))
	h.MoveCursor(along(4, 0.5))
	h.Press(input.MouseLeft)

	alphas := map[uint8]string{}
	for step := range 300 {
		h.MoveCursor(along(4, float32(step)/300))
		h.Run(1)
		var text string
		if _, err := fmt.Sscanf(code[strings.LastIndex(code, ".With")+1:], "WithAlpha(%s", &text); err != nil {
			continue
		}
		alphas[veil.A] = strings.TrimSuffix(text, ")")
		alpha, _ := strconv.ParseFloat(alphas[veil.A], 32)
		expect(t, code, scene.RGB(0x102030).WithAlpha(float32(alpha)), veil)
	}
	expect(t, "the alphas that were printed", len(alphas), 255)
	expect(t, "some of them", [3]string{alphas[0], alphas[128], alphas[64]}, [3]string{"0", "0.5", "0.25"})
}
