package examples

import (
	"flag"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/rigs/desktop"
)

var update = flag.Bool("update", false, "write the tutorial's pictures anew")

const (
	navy   = 0x1a334d
	orange = 0xff8033
)

var view = image.Rect(0, 0, 480, 300)

func middle(area image.Rectangle) image.Point { return area.Min.Add(area.Max).Div(2) }

func triangleAt(from, to int) func(*image.NRGBA) bool {
	return func(p *image.NRGBA) bool {
		area := desktop.Find(p, orange)
		return desktop.Find(p, navy) == view && area.Dx() >= 117 && area.Dx() <= 121 && area.Dy() > 100 && middle(area).X >= from && middle(area).X <= to
	}
}

// count returns how many pixels pass a test of their red, green and blue.
func count(p *image.NRGBA, is func(r, g, b int) bool) (n int) {
	for i := 0; i < len(p.Pix); i += 4 {
		if is(int(p.Pix[i]), int(p.Pix[i+1]), int(p.Pix[i+2])) {
			n++
		}
	}
	return n
}

func TestEachProgramShowsWhatItsPageSays(t *testing.T) {
	desktop.Need(t, "Xvfb", "xdotool")
	programs := t.TempDir()
	desktop.Output(t, exec.Command("go", "build", "-o", programs, "./tutorial/...", "./smallest/..."))
	const coat, sized = 0xf08a3c, "-size 480x300"
	for _, step := range []struct {
		folder, args, key string
		shows             func(*image.NRGBA) bool
	}{
		{"tutorial/1-window", "", "", func(p *image.NRGBA) bool { return desktop.Find(p, navy) == view }},
		{"tutorial/2-raw-gl", "", "", triangleAt(239, 241)},
		{"tutorial/2-triangle", "", "", triangleAt(239, 241)},
		{"tutorial/3-game-loop", "", "", triangleAt(330, 410)},
		{"tutorial/4-by-hand", "", "", triangleAt(70, 150)},
		{"tutorial/4-fixed-step", "", "", triangleAt(70, 150)},
		{"tutorial/5-input", "", "Right", triangleAt(406, 410)},
		{"tutorial/6-sprite", sized, "Right", func(p *image.NRGBA) bool {
			return middle(desktop.Find(p, coat)).X > 210 && desktop.Find(p, 0x5cb050) == image.Rect(0, 228, 480, 300)
		}},
		{"tutorial/7-model", sized + " -msaa 4", "", func(p *image.NRGBA) bool {
			roof, grass := func(r, g, b int) bool { return r > 110 && g < r/2 && b > g*3/4 }, func(r, g, b int) bool { return g > r+40 && g > b+40 }
			return count(p, roof) > 300 && count(p, grass) > 20_000
		}},
		{"tutorial/8-shader", sized + " -msaa 4", "", func(p *image.NRGBA) bool {
			return count(p, func(r, g, _ int) bool { return r > 2*g+20 }) > 6000 && count(p, func(r, g, _ int) bool { return min(r, g) > 150 }) > 4000
		}},
		{"tutorial/9-stutter", sized + " -overlay", "", func(p *image.NRGBA) bool {
			hitch := desktop.Find(p.SubImage(image.Rect(0, 0, 480, 80)).(*image.NRGBA), 0x4fb0f0) // update, over the budget line
			return middle(desktop.Find(p, orange)) == image.Pt(80, 220) && !hitch.Empty() && (!*update || hitch.Dx() > 170)
		}},
		{"smallest/window", sized, "", func(p *image.NRGBA) bool { return desktop.Find(p, 0x14161c) == view }},
		{"smallest/sprite", sized, "Down", func(p *image.NRGBA) bool { return middle(desktop.Find(p, coat)).Y > 170 }},
		{"smallest/cube", sized, "", func(p *image.NRGBA) bool { return count(p, func(r, _, _ int) bool { return r > 100 }) > 5000 }},
	} {
		t.Run(step.folder, func(t *testing.T) {
			d := desktop.New(t)
			program := d.Command(filepath.Join(programs, filepath.Base(step.folder)), strings.Fields(step.args)...)
			program.Dir, program.Stderr = step.folder, os.Stderr
			if d.Start(program); step.key != "" {
				desktop.Await(t, "it drew", func() bool { return d.Screen(view).Pix[2] != 0 })
				d.Do("xdotool mousemove 5 5 keydown " + step.key)
			}
			var picture *image.NRGBA
			desktop.Await(t, "it showed the right picture", func() bool { picture = d.Screen(view); return step.shows(picture) })
			if name, found := strings.CutPrefix(step.folder, "tutorial/"); found && *update && name != "2-raw-gl" && name != "4-by-hand" {
				if err := files.WritePNG("../docs/tutorial/"+name+".png", picture); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}

func TestTheThreeSmallestProgramsTake45Lines(t *testing.T) {
	lines := 0
	for _, name := range []string{"window", "sprite", "cube"} {
		text, err := os.ReadFile("smallest/" + name + "/main.go")
		if err != nil {
			t.Fatal(err)
		}
		lines += strings.Count(string(text), "\n")
	}
	if lines > 45 {
		t.Errorf("%d lines, blank ones counted", lines)
	}
}
