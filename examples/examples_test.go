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
	navy              = 0x1a334d
	orange            = 0xff8033
	heroCoat          = 0xf08a3c
	grassGreen        = 0x5cb050
	defaultBackground = 0x14161c
	overlayUpdateBlue = 0x4fb0f0
)

var view = image.Rect(0, 0, 480, 300)

func middle(area image.Rectangle) image.Point { return area.Min.Add(area.Max).Div(2) }

// A check reports whether a picture shows what it should.
type check func(*image.NRGBA) bool

func filledWith(hex int) check {
	return func(p *image.NRGBA) bool { return desktop.Find(p, hex) == view }
}

// triangleAt looks for a triangle whose middle lies between two columns.
func triangleAt(from, to int) check {
	return func(p *image.NRGBA) bool {
		area := desktop.Find(p, orange)
		rightSize := area.Dx() >= 117 && area.Dx() <= 121 && area.Dy() > 100
		x := middle(area).X
		return desktop.Find(p, navy) == view && rightSize && x >= from && x <= to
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

func heroWalkedRightOnGrass(p *image.NRGBA) bool {
	hero := middle(desktop.Find(p, heroCoat))
	return hero.X > 210 && desktop.Find(p, grassGreen) == image.Rect(0, 228, 480, 300)
}

func heroMovedDown(p *image.NRGBA) bool {
	return middle(desktop.Find(p, heroCoat)).Y > 170
}

func windmillOnGrass(p *image.NRGBA) bool {
	roof := count(p, func(r, g, b int) bool { return r > 110 && g < r/2 && b > g*3/4 })
	grass := count(p, func(r, g, b int) bool { return g > r+40 && g > b+40 })
	return roof > 300 && grass > 20_000
}

func stripedBall(p *image.NRGBA) bool {
	red := count(p, func(r, g, _ int) bool { return r > 2*g+20 })
	white := count(p, func(r, g, _ int) bool { return min(r, g) > 150 })
	return red > 6000 && white > 4000
}

func ballAndHitches(p *image.NRGBA) bool {
	overBudget := p.SubImage(image.Rect(0, 0, 480, 80)).(*image.NRGBA)
	hitches := desktop.Find(overBudget, overlayUpdateBlue)
	if *update && hitches.Dx() <= 170 { // the page should show several
		return false
	}
	return !hitches.Empty() && middle(desktop.Find(p, orange)) == image.Pt(80, 220)
}

func litCube(p *image.NRGBA) bool {
	return count(p, func(r, _, _ int) bool { return r > 100 }) > 5000
}

func TestEachProgramShowsWhatItsPageSays(t *testing.T) {
	desktop.Need(t, "Xvfb", "xdotool")
	programs := t.TempDir()
	desktop.Output(t, exec.Command("go", "build", "-o", programs, "./tutorial/...", "./smallest/..."))

	const sized = "-size 480x300"
	tests := []struct {
		folder, args string
		key          string // to hold down
		shows        check
	}{
		{folder: "tutorial/1-window", shows: filledWith(navy)},
		{folder: "tutorial/2-raw-gl", shows: triangleAt(239, 241)},
		{folder: "tutorial/2-triangle", shows: triangleAt(239, 241)},
		{folder: "tutorial/3-game-loop", shows: triangleAt(330, 410)},
		{folder: "tutorial/4-by-hand", shows: triangleAt(70, 150)},
		{folder: "tutorial/4-fixed-step", shows: triangleAt(70, 150)},
		{folder: "tutorial/5-input", key: "Right", shows: triangleAt(406, 410)},
		{folder: "tutorial/6-sprite", args: sized, key: "Right", shows: heroWalkedRightOnGrass},
		{folder: "tutorial/7-model", args: sized + " -msaa 4", shows: windmillOnGrass},
		{folder: "tutorial/8-shader", args: sized + " -msaa 4", shows: stripedBall},
		{folder: "tutorial/9-stutter", args: sized + " -overlay", shows: ballAndHitches},
		{folder: "smallest/window", args: sized, shows: filledWith(defaultBackground)},
		{folder: "smallest/sprite", args: sized, key: "Down", shows: heroMovedDown},
		{folder: "smallest/cube", args: sized, shows: litCube},
	}
	for _, test := range tests {
		t.Run(test.folder, func(t *testing.T) {
			d := desktop.New(t)
			program := d.Command(filepath.Join(programs, filepath.Base(test.folder)), strings.Fields(test.args)...)
			program.Dir = test.folder
			program.Stderr = os.Stderr
			d.Start(program)

			if test.key != "" {
				desktop.Await(t, "it drew", func() bool { return d.Screen(view).NRGBAAt(0, 0).B != 0 })
				d.Do("xdotool mousemove 5 5 keydown " + test.key)
			}

			var picture *image.NRGBA
			desktop.Await(t, "it showed the right picture", func() bool {
				picture = d.Screen(view)
				return test.shows(picture)
			})
			if *update {
				saveForPage(t, test.folder, picture)
			}
		})
	}
}

// saveForPage writes the picture of a program that has a page of the tutorial named after it.
func saveForPage(t *testing.T, folder string, picture *image.NRGBA) {
	t.Helper()
	name, inTutorial := strings.CutPrefix(folder, "tutorial/")
	if !inTutorial || name == "2-raw-gl" || name == "4-by-hand" {
		return
	}
	if err := files.WritePNG("../docs/tutorial/"+name+".png", picture); err != nil {
		t.Fatal(err)
	}
}
