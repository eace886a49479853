package tiled_test

import (
	"compress/gzip"
	"image"
	"image/draw"
	"image/png"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/tiled"
)

// These tests compare with Tiled's own programs, and are skipped without them.

const examples = "/usr/share/doc/tiled/examples" // of Debian's package

func runTiled(t *testing.T, program string, arguments ...string) {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		t.Skipf("%s is not installed", program)
	}
	home := t.TempDir()
	command := exec.Command(program, arguments...)
	command.Env = append(os.Environ(), "QT_QPA_PLATFORM=offscreen",
		"HOME="+home, "XDG_CONFIG_HOME="+home, "XDG_RUNTIME_DIR="+home)
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s %s: %v\n%s", program, arguments, err, output)
	}
}

// rasterize returns tmxrasterizer's picture of a map, over the background that it leaves out.
func rasterize(t *testing.T, path string, background scene.Color, flags ...string) *image.NRGBA {
	t.Helper()
	out := filepath.Join(t.TempDir(), "reference.png")
	runTiled(t, "tmxrasterizer", append(flags, "--no-smoothing", path, out)...)
	file, err := os.Open(out)
	check(t, err)
	defer file.Close()
	layers, err := png.Decode(file)
	check(t, err)
	picture := image.NewNRGBA(layers.Bounds())
	draw.Draw(picture, picture.Rect, image.NewUniform(background), image.Point{}, draw.Src)
	draw.Draw(picture, picture.Rect, layers, image.Point{}, draw.Over)
	return picture
}

// A difference is that of two pictures.
type difference struct {
	mean    float64 // of a channel, from 0 to 255
	differ  float64 // the share of pixels that differ by more than blending rounds
	strays  int     // of those, how many are not explained by a shift of up to a pixel
	largest int
}

// rounding is by how much Qt and a GPU can differ after blending a few layers.
const rounding = 3

func channels(picture *image.NRGBA, at image.Point) [3]int {
	c := picture.NRGBAAt(at.X, at.Y)
	return [3]int{int(c.R), int(c.G), int(c.B)}
}

// compare goes over got, which may be the smaller.
func compare(got, want *image.NRGBA) (d difference) {
	count := got.Rect.Dx() * got.Rect.Dy()
	for i := range count {
		at := image.Pt(i%got.Rect.Dx(), i/got.Rect.Dx())
		wanted := channels(want, at)
		largest := 0
		for channel, value := range channels(got, at) {
			gap := max(value-wanted[channel], wanted[channel]-value)
			d.mean += float64(gap) / float64(3*count)
			largest = max(largest, gap)
		}
		d.largest = max(d.largest, largest)
		if largest > rounding {
			d.differ += 1 / float64(count)
		}
		if largest > rounding && !liesBetween(channels(got, at), want, at) {
			d.strays++
		}
	}
	return d
}

// liesBetween reports whether a colour is within the range of a pixel and its eight neighbours.
func liesBetween(color [3]int, picture *image.NRGBA, at image.Point) bool {
	for channel, value := range color {
		var around []int
		for n := range 9 {
			if near := at.Add(image.Pt(n%3-1, n/3-1)); near.In(picture.Rect) {
				around = append(around, channels(picture, near)[channel])
			}
		}
		if value < slices.Min(around)-rounding || value > slices.Max(around)+rounding {
			return false
		}
	}
	return true
}

var objectTag = regexp.MustCompile(`<object [^>]*>`)

// hideShapes hides what tmxrasterizer outlines, and a game does not show.
func hideShapes(text string) string {
	return objectTag.ReplaceAllStringFunc(text, func(tag string) string {
		if strings.Contains(tag, "gid=") || strings.Contains(tag, "template=") || strings.Contains(tag, "visible=") {
			return tag
		}
		return strings.Replace(tag, "<object ", `<object visible="0" `, 1)
	})
}

// unpackExamples returns a folder with all of them, and the names of the maps.
func unpackExamples(t *testing.T) (folder string, maps []string) {
	if _, err := os.Stat(examples); err != nil {
		t.Skip("Tiled's examples are not installed")
	}
	folder = t.TempDir()
	check(t, os.CopyFS(folder, os.DirFS(examples)))
	check(t, fs.WalkDir(os.DirFS(folder), ".", func(name string, _ fs.DirEntry, err error) error {
		plain := strings.TrimSuffix(name, ".gz")
		isMap := filepath.Ext(plain) == ".tmx" || filepath.Ext(plain) == ".json"
		if isMap {
			maps = append(maps, plain)
		}
		if isMap || plain != name {
			text := hideShapes(readUnpacked(t, filepath.Join(folder, name)))
			check(t, os.WriteFile(filepath.Join(folder, plain), []byte(text), 0o600))
		}
		return err
	}))
	return folder, maps
}

func readUnpacked(t *testing.T, path string) string {
	file, err := os.Open(path)
	check(t, err)
	defer file.Close()
	var reader io.Reader = file
	if filepath.Ext(path) == ".gz" {
		reader, err = gzip.NewReader(file)
		check(t, err)
	}
	data, err := io.ReadAll(reader)
	check(t, err)
	return string(data)
}

// export has Tiled save a map again, in the format of that extension, and returns the new name.
func export(t *testing.T, folder, name, extension string, flags ...string) string {
	t.Helper()
	format := map[string]string{".tmx": "tmx", ".tmj": "json"}[extension]
	saved := name + strings.Join(flags, "") + extension
	flags = append(flags, "--export-map", format, filepath.Join(folder, name), filepath.Join(folder, saved))
	runTiled(t, "tiled", flags...)
	return saved
}

// Run it with -v for the error of each map.
func TestTiledsExamplesLookAsTmxrasterizerDrawsThem(t *testing.T) {
	folder, maps := unpackExamples(t)
	if len(maps) < 20 {
		t.Fatalf("only %d maps were found", len(maps))
	}
	for _, name := range maps {
		t.Run(name, func(t *testing.T) {
			m, err := tiled.Load(os.DirFS(folder), name)
			if strings.Contains(name, "isometric") || strings.Contains(name, "hexagonal") {
				wantError(t, err, "only orthogonal")
				return
			}
			check(t, err)
			if len(m.Warnings) > 0 {
				t.Error(m.Warnings)
			}
			st := newStage(t, m, image.Point{}, tiled.Options{})
			got := st.Picture()

			// The tmxrasterizer of Tiled 1.8 reads no templates.
			reference := name
			if strings.Contains(readUnpacked(t, filepath.Join(folder, name)), "template=") {
				reference = export(t, folder, name, ".tmx", "--detach-templates")
			}
			want := rasterize(t, filepath.Join(folder, reference), st.Background)
			if got.Rect != want.Rect {
				t.Fatalf("the map covers %v, want %v", got.Rect, want.Rect)
			}
			d := compare(got, want)
			t.Logf("%s: mean error %.4f, largest %d; %.3f%% of the pixels differ, and %d by more than a shift",
				name, d.mean, d.largest, 100*d.differ, d.strays)

			// An object between two pixels, or one that is stretched, is rounded to either.
			hasSprites := strings.Contains(name, "sticker-knight") || strings.Contains(name, "outside")
			if !hasSprites && d.largest > 1 || d.differ > 0.005 || d.strays*10_000 > len(got.Pix)/4 {
				t.Errorf("it differs by %+v", d)
			}
		})
	}
}

func TestTiledsExamplesAreTheSameOnceItHasSavedThemAsJSON(t *testing.T) {
	folder, _ := unpackExamples(t)
	for _, name := range []string{"orthogonal-outside.tmx", "rpg/island.tmx", "sticker-knight/map/sandbox.tmx"} {
		saved := export(t, folder, name, ".tmx") // which gives all layers an ID
		original, err := tiled.Load(os.DirFS(folder), saved)
		check(t, err)
		exported, err := tiled.Load(os.DirFS(folder), export(t, folder, saved, ".tmj", "--embed-tilesets"))
		check(t, err)
		wantSame(t, describe(t, exported), describe(t, original))
	}
}

func TestAllThatTilesCanDoLooksAsTmxrasterizerDrawsIt(t *testing.T) {
	for _, order := range []string{"right-down", "right-up", "left-down", "left-up"} {
		t.Run(order, func(t *testing.T) {
			folder := t.TempDir()
			check(t, os.CopyFS(folder, showcase(order)))
			want := rasterize(t, filepath.Join(folder, showcaseName), scene.Black)
			for _, name := range []string{showcaseName, export(t, folder, showcaseName, ".tmj")} {
				m, err := tiled.Load(os.DirFS(folder), name)
				check(t, err)
				got := newStage(t, m, image.Point{}, tiled.Options{}).Picture()
				if d := compare(got, want); d.differ > 0 || len(m.Warnings) > 0 {
					t.Errorf("%s differs by %+v, with the warnings %q", name, d, m.Warnings)
				}
			}
		})
	}
}
