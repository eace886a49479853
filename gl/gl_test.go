package gl_test

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/shaders"
	"github.com/takt-engine/takt/window"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

// withContext also checks that f leaves no error and no object behind.
func withContext(t *testing.T, f func() error) {
	t.Helper()
	enginetest.OnMain(t, func() error {
		w, err := window.Open(window.Config{Hidden: true})
		if err != nil {
			return err
		}
		defer w.Close()
		if _, err := gl.Init(); err != nil {
			return err
		}
		if err = errors.Join(f(), gl.Check()); err == nil && gl.Live() != 0 {
			return fmt.Errorf("%d objects are left", gl.Live())
		}
		return err
	})
}

func program(files ...string) (*gl.Program, error) {
	fsys := fstest.MapFS{}
	for i := 0; i < len(files); i += 2 {
		fsys[files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
	fragment, err := shaders.Load(fsys, files[0])
	if err != nil {
		return nil, err
	}
	return gl.NewProgram(shaders.Builtin("pass.vert"), fragment)
}

func panicOf(f func()) (message string) {
	defer func() { message = fmt.Sprint(recover()) }()
	f()
	return ""
}

func TestUniformsTexturesAndTargets(t *testing.T) {
	withContext(t, func() error {
		p, err := program("a.frag", "uniform sampler2D uImage; uniform vec3 uTint; in vec2 vUV; out vec4 c; void main() { c = texture(uImage, vUV) * vec4(uTint, 1); }")
		if err != nil {
			return err
		}
		defer p.Delete()
		texture, sampler, triangle := gl.NewTexture(image.Pt(1, 2), gl.RGBA, 1), gl.NewSampler(gl.Sampling{Nearest: true}), gl.NewVertexArray()
		defer texture.Delete()
		defer sampler.Delete()
		defer triangle.Delete()
		texture.Update(0, image.Rect(0, 0, 1, 2), []byte{200, 0, 0, 255, 0, 200, 0, 255})
		for _, samples := range []int{0, 4} {
			target, err := gl.NewTarget(image.Pt(4, 4), samples)
			if err != nil {
				return err
			}
			target.Bind()
			texture.Bind(2)
			sampler.Bind(2)
			p.Uniform("uImage").SetUnit(2)
			p.Uniform("uTint").SetVec3(mgl32.Vec3{0.5, 1, 1})
			p.Uniform("uUnused").SetFloat(1)
			p.Use()
			triangle.Draw(gl.Triangles, 3)
			picture := target.Read()
			if target.Delete(); picture.At(0, 0) != (color.NRGBA{0, 200, 0, 255}) || picture.At(3, 3) != (color.NRGBA{100, 0, 0, 255}) {
				t.Errorf("%d samples: top %v, bottom %v", samples, picture.At(0, 0), picture.At(3, 3))
			}
		}
		if message := panicOf(func() { p.Uniform("uTint").SetFloat(1) }); !strings.Contains(message, "vec3") {
			t.Errorf("the wrong type gave %q", message)
		}
		return nil
	})
}

func TestAMistakeNamesItsFileAndLine(t *testing.T) {
	withContext(t, func() error {
		const main = "#version 410 core\n#include \"lib.glsl\"\nout vec4 c;\n\nvoid main() {\n\n  c = %s;\n}"
		for want, files := range map[string][]string{
			"my a.frag:7:":            {"my a.frag", fmt.Sprintf(main, "oops"), "lib.glsl", "\n\n\n"},
			"lib.glsl:3:":             {"my a.frag", fmt.Sprintf(main, "vec4(1)"), "lib.glsl", "\r\n\r\nfloat x = oops;"},
			"my a.frag does not link": {"my a.frag", "float noMain;"},
		} {
			if _, err := program(files...); err == nil || !strings.HasPrefix(err.Error(), want) {
				t.Errorf("got %v, want %s", err, want)
			}
		}
		return nil
	})
}

func TestATimerGivesEachFrameInOrder(t *testing.T) {
	withContext(t, func() error {
		timer, throttle, screen := gl.NewTimer(), gl.NewThrottle(1), gl.Screen(image.Pt(64, 64))
		defer timer.Delete()
		defer throttle.Delete()
		for frame := range int64(20) { // more than it can hold
			timer.Begin(frame)
			gl.Clear(1, 0, 0)
			timer.End()
			throttle.Wait()
		}
		screen.Read()
		last := int64(-1)
		for frame, gpu, ok := timer.Next(); ok; frame, gpu, ok = timer.Next() {
			if frame <= last || frame >= 8 || gpu <= 0 {
				t.Errorf("frame %d took %v", frame, gpu)
			}
			last = frame
		}
		if last < 0 {
			t.Error("no frame was measured")
		}
		return nil
	})
}

func TestFinishWaitsForTheGPU(t *testing.T) {
	withContext(t, func() error {
		timer := gl.NewTimer()
		defer timer.Delete()
		timer.Begin(7)
		gl.Clear(1, 0, 0)
		timer.End()
		gl.Finish(time.Minute)
		if frame, _, ok := timer.Next(); !ok || frame != 7 {
			t.Error("the frame is not done")
		}
		gl.Finish(-time.Second)
		return gl.Check()
	})
}

func TestMisusePanicsWithTheRule(t *testing.T) {
	if message := panicOf(func() { gl.Clear(0, 0, 0) }); !strings.Contains(message, "main goroutine") {
		t.Errorf("another goroutine: %q", message)
	}
	withContext(t, func() error {
		buffer := gl.NewBuffer([]float32{})
		if message := panicOf(func() { buffer.Update(0, []float32{1}) }); !strings.Contains(message, "within the buffer") {
			t.Errorf("past the end: %q", message)
		}
		buffer.Delete()
		if buffer.Delete(); !strings.Contains(panicOf(func() { buffer.Set(nil) }), "deleted") {
			t.Error("a deleted buffer was used")
		}
		return nil
	})
}

// The bindings also expose newer functions, which work on Mesa and are missing on macOS.
func TestEveryCallIsInOpenGL41Core(t *testing.T) {
	header, err := os.ReadFile("/usr/include/GL/glcorearb.h")
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("Khronos's header is not installed")
	}
	core, _, found := strings.Cut(string(header), "#endif /* GL_VERSION_4_1 */")
	if !found {
		t.Fatal("the header does not mark the end of 4.1: ", err)
	}
	root, uses := os.DirFS(".."), 0
	err = fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, err error) error {
		text, _ := fs.ReadFile(root, name)
		imported := regexp.MustCompile(`\t(\w*) ?"github.com/go-gl/gl/v4.1-core/gl"`).FindSubmatch(text)
		if imported == nil || !strings.HasSuffix(name, ".go") {
			return err
		}
		for _, use := range regexp.MustCompile(`\b`+max(string(imported[1]), "gl")+`\.([A-Z]\w+)`).FindAllSubmatch(text, -1) {
			symbol := strings.TrimSuffix(string(use[1]), "WithOffset")
			helper := slices.Contains([]string{"Init", "Str", "Strs", "GoStr", "Ptr"}, symbol)
			if uses++; !helper && !strings.Contains(core, " gl"+symbol+" (") && !strings.Contains(core, "#define GL_"+symbol+" ") {
				t.Errorf("%s uses %s", name, symbol)
			}
		}
		return err
	})
	if err != nil || uses < 200 {
		t.Errorf("only %d uses were found: %v", uses, err)
	}
}
