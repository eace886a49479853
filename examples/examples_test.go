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

var update = flag.Bool("update", false, "write the tutorial's pictures and listings anew")

const (
	navy              = 0x1a334d
	orange            = 0xff8033
	heroCoat          = 0xf08a3c
	grassGreen        = 0x5cb050
	defaultBackground = 0x14161c
	overlayUpdateBlue = 0x4fb0f0
	paddleBlue        = 0x70c8ff
	brickGreen        = 0x5cc878
)

var view = image.Rect(0, 0, 480, 300)

func middle(area image.Rectangle) image.Point { return area.Min.Add(area.Max).Div(2) }

// A check reports whether a picture shows what it should.
type check func(*image.NRGBA) bool

func filledWith(hex int) check {
	return func(p *image.NRGBA) bool { return desktop.Find(p, hex) == view }
}

// drawn returns the smallest area that holds all that is not navy in a part of the picture.
func drawn(p *image.NRGBA, part image.Rectangle) (area image.Rectangle) {
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for x := part.Min.X; x < part.Max.X; x++ {
			if c := p.NRGBAAt(x, y); c.R > 0x20 || c.G > 0x40 {
				area = area.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return area
}

func isTriangleSized(area image.Rectangle) bool {
	return area.Dx() >= 117 && area.Dx() <= 121 && area.Dy() >= 102 && area.Dy() <= 106
}

// triangleAt looks for a triangle whose middle lies between two columns.
func triangleAt(from, to int) check {
	return func(p *image.NRGBA) bool {
		area := drawn(p, view)
		x := middle(area).X
		return desktop.Find(p, navy) == view && isTriangleSized(area) && x >= from && x <= to
	}
}

func orangeTriangle(p *image.NRGBA) bool {
	return triangleAt(239, 241)(p) && isTriangleSized(desktop.Find(p, orange))
}

func triangleOfThreeColors(p *image.NRGBA) bool {
	left, right, top := p.NRGBAAt(186, 200), p.NRGBAAt(294, 200), p.NRGBAAt(240, 104)
	red := left.R > 240 && left.G < 80
	yellow := right.R > 240 && right.G > 180
	blue := top.B > 230 && top.R < 130
	return triangleAt(239, 241)(p) && red && yellow && blue
}

// A tick takes the triangle 34 pixels at most, and the blended one lags by a part of that.
func twoTrianglesWithinATick(p *image.NRGBA) bool {
	latest := drawn(p, image.Rect(0, 0, 480, 150))
	blended := drawn(p, image.Rect(0, 150, 480, 300))
	lag := latest.Min.X - blended.Min.X
	return isTriangleSized(latest) && isTriangleSized(blended) && lag >= 15 && lag <= 35
}

func crateWithItsBrace(p *image.NRGBA) bool {
	onBrace, offBrace := p.NRGBAAt(202, 126), p.NRGBAAt(202, 173) // it falls to the right
	square := drawn(p, view) == image.Rect(120, 75, 360, 225)
	return desktop.Find(p, navy) == view && square && onBrace.R > 235 && offBrace.R < 205
}

func pileOfCrates(p *image.NRGBA) bool {
	pile := drawn(p, view)
	darkEdge := p.NRGBAAt(288, 222) // of the nearest crate; with no depth test, the pale floor would cover it
	return desktop.Find(p, navy) == view && pile.Dx() > 250 && pile.Dy() > 200 && darkEdge.R > 110 && darkEdge.R < 140
}

func cratesInSunAndShade(p *image.NRGBA) bool {
	sunny := count(p, func(r, _, _ int) bool { return r > 170 })
	shady := count(p, func(r, _, b int) bool { return r > 40 && r < 85 && b < r })
	return desktop.Find(p, navy) == view && sunny > 10_000 && shady > 2000
}

func cratesOnAMonitor(p *image.NRGBA) bool {
	black := count(p, func(r, g, b int) bool { return r+g+b == 0 })
	sunny := count(p, func(r, _, _ int) bool { return r > 170 })
	darkLines := count(p, func(r, _, b int) bool { return r < 30 && b > 60 && b < 72 })
	return black > 10_000 && black < 40_000 && sunny > 8000 && darkLines > 10_000
}

// wallWith looks for the paddle, and for so many bricks of the lowest row.
func wallWith(least, most int) check {
	const brickPixels = 42 * 14
	return func(p *image.NRGBA) bool {
		green := count(p, func(r, g, b int) bool { return r<<16|g<<8|b == brickGreen })
		bricks := green / brickPixels
		whole := p.NRGBAAt(479, 299).B != 0 // the first frame reaches the screen from the top down
		return whole && desktop.Find(p, paddleBlue).Dx() >= 71 && bricks >= least && bricks <= most
	}
}

// count returns how many pixels pass a test of their red, green and blue.
func count(p *image.NRGBA, is func(r, g, b int) bool) (n int) {
	for y := p.Rect.Min.Y; y < p.Rect.Max.Y; y++ {
		for x := p.Rect.Min.X; x < p.Rect.Max.X; x++ {
			if c := p.NRGBAAt(x, y); is(int(c.R), int(c.G), int(c.B)) {
				n++
			}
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
	red := count(p, func(r, g, b int) bool { return r > 2*g+20 && b > g })
	white := count(p, func(r, g, b int) bool { return min(r, g, b) > 170 })
	return red > 4000 && white > 3000 && windmillOnGrass(p)
}

func ballAndHitches(p *image.NRGBA) bool {
	overBudget := p.SubImage(image.Rect(0, 0, 480, 80)).(*image.NRGBA)
	hitches := desktop.Find(overBudget, overlayUpdateBlue)
	if *update && hitches.Dx() <= 170 { // the page should show several
		return false
	}
	return !hitches.Empty() && middle(desktop.Find(p, orange)) == image.Pt(80, 240)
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
		{folder: "tutorial/01-window", shows: filledWith(navy)},
		{folder: "tutorial/02-triangle", shows: triangleOfThreeColors},
		{folder: "tutorial/03-game-loop", shows: triangleAt(330, 410)},
		{folder: "tutorial/04-fixed-step", shows: triangleAt(70, 150)},
		{folder: "tutorial/05-blending", shows: twoTrianglesWithinATick},
		{folder: "tutorial/06-loop", shows: triangleAt(290, 370)},
		{folder: "tutorial/07-input", key: "Right", shows: triangleAt(382, 386)},
		{folder: "tutorial/08-texture", shows: crateWithItsBrace},
		{folder: "tutorial/09-camera", shows: pileOfCrates},
		{folder: "tutorial/10-light", shows: cratesInSunAndShade},
		{folder: "tutorial/11-target", shows: cratesOnAMonitor},
		{folder: "tutorial/12-scene", args: sized, key: "Right", shows: heroWalkedRightOnGrass},
		{folder: "tutorial/13-model", args: sized + " -msaa 4", shows: windmillOnGrass},
		{folder: "tutorial/14-shader", args: sized + " -msaa 4", shows: stripedBall},
		{folder: "tutorial/15-stutter", args: sized + " -overlay", shows: ballAndHitches},
		{folder: "tutorial/16-game", args: sized, key: "space", shows: wallWith(1, 9)},
		{folder: "tutorial/17-test", args: sized + " -replay testdata/round.rec -seek 25s", shows: wallWith(0, 5)},
		{folder: "tutorial/raw-gl", shows: orangeTriangle},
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

// saveForPage writes the picture of a step of the tutorial, for the page of the same name.
func saveForPage(t *testing.T, folder string, picture *image.NRGBA) {
	t.Helper()
	name, inTutorial := strings.CutPrefix(folder, "tutorial/")
	if !inTutorial {
		return
	}
	if err := files.WritePNG("../docs/tutorial/"+name+".png", picture); err != nil {
		t.Fatal(err)
	}
}
