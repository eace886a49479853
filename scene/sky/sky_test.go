package sky_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/internal/tables"
	_ "github.com/takt-engine/takt/rigs/seeded"
	"github.com/takt-engine/takt/scene/sky"
)

const usualHeader = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n"

// An rgbe is a pixel as it is stored.
type rgbe [4]byte

func (p rgbe) light() mgl32.Vec3 {
	scale := float32(math.Pow(2, float64(p[3])-128) / 255)
	return mgl32.Vec3{float32(p[0]), float32(p[1]), float32(p[2])}.Mul(scale)
}

func flat(line []rgbe) (data []byte) {
	for _, p := range line {
		data = append(data, p[:]...)
	}
	return data
}

func runLength[T comparable](values []T) int {
	count := 1
	for count < len(values) && values[count] == values[0] {
		count++
	}
	return count
}

func oldRuns(line []rgbe) (data []byte) {
	for len(line) > 0 {
		count := runLength(line)
		data = append(data, line[0][:]...)
		for repeats := count - 1; repeats > 0; repeats >>= 8 {
			data = append(data, 1, 1, 1, byte(repeats))
		}
		line = line[count:]
	}
	return data
}

func newRuns(line []rgbe) []byte {
	if len(line) < 8 {
		return flat(line)
	}
	data := []byte{2, 2, byte(len(line) >> 8), byte(len(line))}
	for channel := range 4 {
		var values []byte
		for _, p := range line {
			values = append(values, p[channel])
		}
		for len(values) > 0 {
			count := min(runLength(values), 127)
			if count > 2 {
				data = append(data, byte(128+count), values[0])
			} else {
				count = min(len(values), 128)
				data = append(append(data, byte(count)), values[:count]...)
			}
			values = values[count:]
		}
	}
	return data
}

func load(data []byte) (tables.HDRImage, error) {
	environment, err := sky.Load(fstest.MapFS{"sky.hdr": {Data: data}}, "sky.hdr")
	if err != nil {
		return tables.HDRImage{}, err
	}
	return private.Of(environment).Pictures[0], nil
}

func near(a, b mgl32.Vec3) bool { return a.Sub(b).Len() <= 1e-5*b.Len() }

func TestEveryEncodingAndOrientationGivesThePixelsThatWereWritten(t *testing.T) {
	pixel := rapid.Custom(func(t *rapid.T) rgbe {
		p := rgbe{0, 0, 0, rapid.ByteRange(110, 150).Draw(t, "exponent")}
		copy(p[:], rapid.SliceOfN(rapid.Byte(), 3, 3).Draw(t, "mantissas"))
		p[rapid.IntRange(0, 2).Draw(t, "brightest")] |= 128
		return p
	})
	rapid.Check(t, func(t *rapid.T) {
		count := rapid.IntRange(1, 5).Draw(t, "scanlines")
		length := rapid.SampledFrom([]int{1, 7, 8, 9, 130, 257, 600}).Draw(t, "length")
		byColumns := rapid.Bool().Draw(t, "by columns")
		xSign := rapid.SampledFrom([]string{"+", "-"}).Draw(t, "x")
		ySign := rapid.SampledFrom([]string{"+", "-"}).Draw(t, "y")
		width, height := length, count
		data := fmt.Appendf(nil, "%s%sY %d %sX %d\n", usualHeader, ySign, height, xSign, width)
		if byColumns {
			width, height = count, length
			data = fmt.Appendf(nil, "%s%sX %d %sY %d\n", usualHeader, xSign, width, ySign, height)
		}

		want := make([]mgl32.Vec3, width*height)
		for i := range count {
			var line []rgbe
			for len(line) < length {
				repeats := rapid.SampledFrom([]int{1, 2, 5, 128, 257, 300}).Draw(t, "repeats")
				line = append(line, slices.Repeat([]rgbe{pixel.Draw(t, "pixel")}, repeats)...)
			}
			line = line[:length]
			encode := rapid.SampledFrom([]func([]rgbe) []byte{flat, oldRuns, newRuns}).Draw(t, "encoding")
			data = append(data, encode(line)...)
			for j, p := range line {
				x, y := j, i
				if byColumns {
					x, y = i, j
				}
				if xSign == "-" {
					x = width - 1 - x
				}
				if ySign == "+" {
					y = height - 1 - y
				}
				want[y*width+x] = p.light()
			}
		}

		got, err := load(data)
		if err != nil || got.Width != width || !slices.EqualFunc(got.Pixels, want, near) {
			t.Fatalf("got %dx%d and %v, or other pixels than those of %dx%d", got.Width, got.Height, err, width, height)
		}
	})
}

func TestHeadersAsToolsWriteThemGiveTheSameLight(t *testing.T) {
	headers := []string{
		usualHeader + "-Y 1 +X 1\n",
		"#?RGBE\nGAMMA=2.2\nEXPOSURE=     4.0000\nPRIMARIES=0 0 0 0 0 0 0 0\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n",
		"#?RADIANCE\n#?RADIANCE\n# FORMAT=other\npfilt -x /2 " + strings.Repeat("a", 9000) + "\n\n-Y 1 +X 1\n",
		"#?RADIANCE\r\nFORMAT=32-bit_rle_rgbe\r\n\r\n-Y 1 +X 1\r\n",
		"#?AUTOPANO\nformat = 32-BIT_RLE_RGBE \n-y     1  +x     1 \n",
		"#?RADIANCE\n\n# made by hand\n\nFORMAT=32-bit_rle_rgbe\n\n\n-Y 1 +X 1\n",
	}
	for _, header := range headers {
		got, err := load([]byte(header + "\x0a\x33\xff\x82 and more after the pixels"))
		want := mgl32.Vec3{40.0 / 255, 0.8, 4}
		if err != nil || !near(got.Pixels[0], want) {
			t.Errorf("%.80q: got %v and %v, want %v", header, got.Pixels, err, want)
		}
	}
}

func TestTheDarkestAndBrightestPixelsLoad(t *testing.T) {
	got, err := load([]byte(usualHeader + "-Y 1 +X 2\n\xff\xff\xff\x00\xff\xff\xff\xff"))
	if err != nil || got.Pixels[0] != (mgl32.Vec3{}) || got.Pixels[1][0] < 1e9 {
		t.Errorf("got %v and %v, want black and a very bright white", got.Pixels, err)
	}
}

func TestALargePanoramaIsShrunkAndKeepsItsLight(t *testing.T) {
	grey, sun := rgbe{255, 255, 255, 127}, rgbe{255, 255, 255, 138}
	const width = 3*4095 + 1 // the last square is one pixel wide
	data := fmt.Appendf(nil, "%s-Y 4 +X %d\n", usualHeader, width)
	for y := range 4 {
		line := slices.Repeat([]rgbe{grey}, width)
		if y == 1 {
			line[4] = sun
		}
		data = append(data, newRuns(line)...)
	}
	got, err := load(data)
	if err != nil || got.Width != 4096 || got.Height != 2 {
		t.Fatalf("got %dx%d and %v, want 4096x2", got.Width, got.Height, err)
	}
	want := slices.Repeat([]mgl32.Vec3{grey.light()}, 2*4096)
	want[1] = grey.light().Mul(8).Add(sun.light()).Mul(1.0 / 9)
	if !slices.EqualFunc(got.Pixels, want, near) {
		t.Errorf("the pixels go %v ... %v, want %v and then grey", got.Pixels[:3], got.Pixels[2*4096-1], want[:3])
	}
}

// stripes returns a PNG whose columns are black and red by turns.
func stripes(t *testing.T, width, height int, red uint8) *fstest.MapFile {
	picture := image.NewPaletted(image.Rect(0, 0, width, height),
		color.Palette{color.Black, color.NRGBA{R: red, A: 255}})
	for i := range picture.Pix {
		picture.Pix[i] = uint8(i % 2)
	}
	var data bytes.Buffer
	if err := png.Encode(&data, picture); err != nil {
		t.Fatal(err)
	}
	return &fstest.MapFile{Data: data.Bytes()}
}

func TestFacesKeepTheirOrderAndAreAveragedInLinearLight(t *testing.T) {
	fsys := fstest.MapFS{"bright.png": stripes(t, 1026, 1026, 255), "dim.png": stripes(t, 1026, 1026, 128)}
	environment, err := sky.Load(fsys, "dim.png", "dim.png", "bright.png", "dim.png", "dim.png", "dim.png")
	if err != nil {
		t.Fatal(err)
	}
	for i, face := range private.Of(environment).Pictures {
		want := mgl32.Vec3{0.2158605 / 2, 0, 0}
		if i == 2 {
			want = mgl32.Vec3{0.5, 0, 0}
		}
		if face.Width != 513 || !near(face.Pixels[600], want) {
			t.Errorf("face %d is %d wide and %v, want 513 and %v", i, face.Width, face.Pixels[600], want)
		}
	}
}

func TestWrongListsOfFilesAreRefused(t *testing.T) {
	fsys := fstest.MapFS{"a": stripes(t, 4, 4, 9), "small": stripes(t, 2, 2, 9), "wide": stripes(t, 8, 4, 9)}
	for names, want := range map[string]string{
		"":                "not 0 files",
		"a a":             "not 2 files",
		"a a a small a a": "small is 2x2, but the faces must be squares of one size",
		"wide a a a a a":  "wide is 8x4",
		"a a a a a gone":  "cannot read gone",
	} {
		_, err := sky.Load(fsys, strings.Fields(names)...)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", names, err, want)
		}
	}
}

const (
	eightWide = usualHeader + "-Y 1 +X 8\n"
	white     = "\xff\xff\xff\x80"
)

// badFiles is what the error says of each.
var badFiles = map[string]string{
	"":                   "not a Radiance picture",
	"<html>":             "not a Radiance picture",
	"\x76\x2f\x31\x01..": "OpenEXR",
	usualHeader:          "does not end with a size",

	"#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n-Y 1 +X 1\n" + white: "XYZE",
	"#?RADIANCE\nFORMAT=ascii\n\n-Y 1 +X 1\n" + white:           `its format is "ascii"`,

	usualHeader + "-Y 1 +Y 1\n" + white:            "the Y axis twice",
	usualHeader + "-Y 0 +X 4\n":                    "no pixels",
	usualHeader + "-Y 1 +X 99999999999999999999\n": "the limit is 32768 a side",
	usualHeader + "-Y 30000 +X 30000\n":            "pixels in all",
	usualHeader + "-Y 8192 +X 16384\n" + white:     "cannot hold 16384x8192 pixels",
	eightWide + white + white:                      "cut short, in scanline 1 of 1",
	eightWide + "\x02\x02\x00\x08\x08abc":          "cut short, in scanline 1 of 1",
	eightWide + "\x02\x02\x00\x09":                 "it has 9 pixels, not 8",
	eightWide + "\x02\x02\x00\x08\xff\x00":         "a run goes past its end",
	eightWide + "\x02\x02\x00\x08\x00":             "a run is empty",
	eightWide + "\x01\x01\x01\x02":                 "no pixel to repeat",
	eightWide + white + "\x01\x01\x01\x08":         "a run goes past its end",

	eightWide + white + strings.Repeat("\x01\x01\x01\x00", 9): "a run goes past its end",
}

func TestBadFilesAreRefusedByNameAndCheaply(t *testing.T) {
	for data, want := range badFiles {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := load([]byte(data))
		runtime.ReadMemStats(&after)
		if err == nil || !strings.HasPrefix(err.Error(), "sky.hdr: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", data, err, want)
		}
		if used := after.TotalAlloc - before.TotalAlloc; used > 2<<20 {
			t.Errorf("%q: it took %d bytes", data, used)
		}
	}
}

func FuzzLoad(f *testing.F) {
	for data := range badFiles {
		f.Add([]byte(data))
	}
	line := slices.Repeat([]rgbe{{200, 3, 4, 129}}, 9)
	f.Add(slices.Concat([]byte(usualHeader+"+X 3 -Y 9\n"), flat(line), oldRuns(line), newRuns(line)))
	f.Fuzz(func(t *testing.T, data []byte) {
		got, err := load(data)
		if err != nil && !strings.Contains(err.Error(), "sky.hdr") {
			t.Errorf("the error does not name the file: %v", err)
		}
		if got.Width > 4096 || got.Height > 2048 {
			t.Errorf("it is %dx%d", got.Width, got.Height)
		}
	})
}
