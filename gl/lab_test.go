package gl_test

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/shaders"
	"github.com/takt-engine/takt/window"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

var (
	black  = mgl32.Vec4{0, 0, 0, 1}
	red    = mgl32.Vec4{1, 0, 0, 1}
	green  = mgl32.Vec4{0, 1, 0, 1}
	blue   = mgl32.Vec4{0, 0, 1, 1}
	yellow = mgl32.Vec4{1, 1, 0, 1}
	white  = mgl32.Vec4{1, 1, 1, 1}

	onePixel = image.Pt(1, 1)
	strip    = image.Pt(4, 1)
	square   = image.Pt(4, 4)
)

// letters are what a picture is spelled in.
var letters = map[color.NRGBA]rune{
	{A: 255}:                         '.',
	{R: 255, A: 255}:                 'R',
	{G: 255, A: 255}:                 'G',
	{B: 255, A: 255}:                 'B',
	{R: 255, G: 255, A: 255}:         'Y',
	{R: 255, G: 255, B: 255, A: 255}: 'W',
}

// A lab is a fresh context for one test, and what the test has made in it.
type lab struct {
	t       *testing.T
	made    []deleter
	size    image.Point // of the target that is bound
	empty   *gl.VertexArray
	painter *gl.Program
}

type deleter interface{ Delete() }

// abandoned ends a test, as t.Fatal cannot on the main thread.
type abandoned struct{ error }

// inLab runs a test on the main thread, and checks that it leaves no error and no object behind.
func inLab(t *testing.T, test func(*lab)) {
	t.Helper()
	enginetest.OnMain(t, func() error {
		w, err := window.Open(window.Config{Width: 64, Height: 64, Hidden: true})
		if err != nil {
			return err
		}
		defer w.Close()
		if _, err := gl.Init(); err != nil {
			return err
		}
		before := gl.Live()
		l := &lab{t: t}
		l.run(test)
		if left := gl.Live() - before; left != 0 {
			t.Errorf("%d objects are left", left)
		}
		return gl.Check()
	})
}

func (l *lab) run(test func(*lab)) {
	defer func() {
		for _, object := range l.made {
			object.Delete()
		}
		switch cause := recover().(type) {
		case nil:
		case abandoned:
			l.t.Error(cause.error)
		default:
			panic(cause)
		}
	}()
	l.empty = keep(l, gl.NewVertexArray())
	test(l)
}

func (l *lab) must(err error) {
	if err != nil {
		panic(abandoned{error: err})
	}
}

// keep has an object deleted when the test ends.
func keep[T deleter](l *lab, object T) T {
	l.made = append(l.made, object)
	return object
}

func (l *lab) source(name, text string) *shaders.Source {
	source, err := shaders.Parse(name, text)
	l.must(err)
	return source
}

func (l *lab) link(stages gl.Stages) *gl.Program {
	program, err := gl.NewProgramWith(stages)
	l.must(err)
	program.Use()
	return keep(l, program)
}

// program links two shaders, and uses them.
func (l *lab) program(vertex, fragment string) *gl.Program {
	return l.link(gl.Stages{Vertex: l.source("a.vert", vertex), Fragment: l.source("a.frag", fragment)})
}

// pass uses a program that covers the target with the value of an expression.
func (l *lab) pass(declarations, expression string) *gl.Program {
	text := fmt.Sprintf("in vec2 vUV;\nout vec4 color;\n%s\nvoid main() { color = %s; }", declarations, expression)
	return l.link(gl.Stages{Vertex: shaders.Builtin("pass.vert"), Fragment: l.source("pass.frag", text)})
}

// cover draws a pass.
func (l *lab) cover() { l.empty.Draw(gl.Triangles, 3) }

func (l *lab) bind(target *gl.Target) {
	target.Bind()
	l.size = target.Size()
}

// targetWith returns a target that is bound and black.
func (l *lab) targetWith(config gl.TargetConfig) *gl.Target {
	target, err := gl.NewTargetWith(config)
	l.must(err)
	l.bind(target)
	gl.Clear(0, 0, 0)
	return keep(l, target)
}

// target is targetWith for depth, stencil and colours in those formats.
func (l *lab) target(size image.Point, colors ...gl.Format) *gl.Target {
	return l.targetWith(gl.TargetConfig{Size: size, Colors: colors, Depth: gl.Depth24Stencil8})
}

// targetOn returns a target that is bound, and draws on those slices.
func (l *lab) targetOn(colors ...gl.Slice) *gl.Target {
	target, err := gl.NewTargetOn(gl.Attachments{Colors: colors})
	l.must(err)
	l.bind(target)
	return keep(l, target)
}

// A patch is a rectangle of one colour.
type patch struct {
	color mgl32.Vec4
	area  image.Rectangle // zero for the whole target
	depth float32         // at its left edge, from 0 to 1
	tilt  float32         // how much deeper its right edge is
	back  bool            // its corners run clockwise
}

// columns returns an area of a target that is one pixel high.
func columns(from, to int) image.Rectangle { return image.Rect(from, 0, to, 1) }

func whole(size image.Point) image.Rectangle { return image.Rectangle{Max: size} }

const patchVertex = `
uniform vec4 uArea;
uniform vec2 uSize, uDepth;
uniform bool uBack;
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    corner = uBack ? corner.yx : corner;
    vec3 place = vec3(mix(uArea.xy, uArea.zw, corner) / uSize, uDepth.x + uDepth.y * corner.x);
    gl_Position = vec4(place * 2.0 - 1.0, 1.0);
}`

const flatFragment = "uniform vec4 uColor; out vec4 color; void main() { color = uColor; }"

func (l *lab) paint(p patch) {
	if l.painter == nil {
		l.painter = l.program(patchVertex, flatFragment)
	}
	if p.area.Empty() {
		p.area = whole(l.size)
	}
	low := p.area.Min
	high := p.area.Max
	l.painter.Uniform("uArea").SetFloats(float32(low.X), float32(low.Y), float32(high.X), float32(high.Y))
	l.painter.Uniform("uSize").SetFloats(float32(l.size.X), float32(l.size.Y))
	l.painter.Uniform("uDepth").SetFloats(p.depth, p.tilt)
	l.painter.Uniform("uBack").SetBool(p.back)
	l.painter.Uniform("uColor").SetVec4(p.color)
	l.painter.Use()
	l.empty.Draw(gl.TriangleStrip, 4)
}

// spell returns a target's rows from the top, with a letter for each pixel.
func spell(target *gl.Target) []string {
	picture := target.Read()
	rows := make([]string, picture.Rect.Dy())
	for y := range rows {
		for x := range picture.Rect.Dx() {
			letter, known := letters[picture.NRGBAAt(x, y)]
			if !known {
				letter = '?'
			}
			rows[y] += string(letter)
		}
	}
	return rows
}

// shows checks a target's picture, top row first.
func (l *lab) shows(what string, target *gl.Target, want ...string) {
	l.t.Helper()
	if got := spell(target); !slices.Equal(got, want) {
		l.t.Errorf("%s: the picture is %q, want %q", what, got, want)
	}
}

// tolerance allows for a step of a channel of one byte.
const tolerance = 0.005

func (l *lab) near(what string, got []float32, want ...float32) {
	l.t.Helper()
	alike := func(a, b float32) bool { return mgl32.Abs(a-b) <= tolerance }
	if !slices.EqualFunc(got, want, alike) {
		l.t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func floatsOf(target *gl.Target, index int) []float32 {
	return target.ReadFloats(index, whole(target.Size()))
}

// evaluate draws a pass on one pixel of floats, and returns that.
func (l *lab) evaluate(pass *gl.Program) []float32 {
	target := l.target(onePixel, gl.RGBA32F)
	pass.Use()
	l.cover()
	return floatsOf(target, 0)
}

// bytesOf returns pixels of the format RGBA.
func bytesOf(colors ...mgl32.Vec4) []byte {
	var pixels []byte
	for _, c := range colors {
		for _, channel := range c {
			pixels = append(pixels, byte(channel*255))
		}
	}
	return pixels
}

func panicOf(f func()) (message string) {
	defer func() { message = fmt.Sprint(recover()) }()
	f()
	return ""
}

// refuses checks that a misuse panics with a message that has those words.
func (l *lab) refuses(words string, misuse func()) {
	l.t.Helper()
	if message := panicOf(misuse); !strings.Contains(message, words) {
		l.t.Errorf("the panic is %q, want one with %q", message, words)
	}
}
