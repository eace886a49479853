package scene_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/internal/imagefile"
)

func imageFile(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/images/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// A flawed is a set of files by their flaws.
type flawed map[string][]byte

// showAs checks that each file has the pixels of a picture.
func (f flawed) showAs(t *testing.T, picture image.Image) {
	t.Helper()
	want := image.NewNRGBA(picture.Bounds())
	draw.Draw(want, want.Rect, picture, want.Rect.Min, draw.Src)
	for flaw, data := range f {
		got, err := scene.DecodeImage(data)
		if err != nil {
			t.Errorf("%s: %v", flaw, err)
		} else if got.Pixels().Rect != want.Rect || !bytes.Equal(got.Pixels().Pix, want.Pix) {
			t.Errorf("%s: the pixels differ", flaw)
		}
	}
}

func (f flawed) areDamaged(t *testing.T) {
	t.Helper()
	for flaw, data := range f {
		if _, err := scene.DecodeImage(data); err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("%s: got %v", flaw, err)
		}
	}
}

// decodedByGo takes a clean file.
func decodedByGo(t *testing.T, data []byte) image.Image {
	t.Helper()
	picture, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func inserted(data []byte, at int, more ...[]byte) []byte {
	return slices.Concat(data[:at], slices.Concat(more...), data[at:])
}

// flipped changes one byte, which counts from the end if it is negative.
func flipped(data []byte, at int) []byte {
	data = bytes.Clone(data)
	data[(at+len(data))%len(data)] ^= 0x55
	return data
}

func deflated(data []byte) []byte {
	var packed bytes.Buffer
	writer := zlib.NewWriter(&packed)
	_, _ = writer.Write(data) // a buffer takes it all
	writer.Close()
	return packed.Bytes()
}

func TestPNGsFromPaintProgramsLoad(t *testing.T) {
	exported := imageFile(t, "odd-exif.png")
	flawed{"EXIF": exported, "profile": imageFile(t, "bad-iccp-checksum.png")}.showAs(t, decodedByGo(t, exported))
}

func TestOnlyThePixelsOfAPNGMustBeSound(t *testing.T) {
	const afterHeader = 33
	var plain bytes.Buffer
	if err := png.Encode(&plain, numbered().Pixels()); err != nil {
		t.Fatal(err)
	}
	for _, clean := range [][]byte{plain.Bytes(), imageFile(t, "interlaced.png")} {
		at := bytes.Index(clean, []byte("IDAT"))
		packed := clean[at+4:][:binary.BigEndian.Uint32(clean[at-4:])]
		unpacker, _ := zlib.NewReader(bytes.NewReader(packed))
		rows, _ := io.ReadAll(unpacker)
		pixels := pngChunk("IDAT", packed)
		end := pngChunk("IEND", nil)
		text := pngChunk("tEXt", []byte("a\x00b"))
		file := func(chunks ...[]byte) []byte { return inserted(clean[:afterHeader], afterHeader, chunks...) }
		firstPixel := []byte{0, rows[1], 0, rows[2], 0, rows[3]}

		flawed{
			"a wrong checksum":           file(flipped(text, -1), pixels, flipped(text, -1), flipped(end, -1)),
			"a profile with no name":     file(pngChunk("iCCP", []byte("junk")), pixels, end),
			"a broken animation":         file(pngChunk("acTL", []byte{1}), pngChunk("fcTL", nil), pixels, end),
			"spoilt EXIF":                file(flipped(pngChunk("eXIf", exifOf(6)), -1), pixels, end),
			"spoilt transparency":        file(flipped(pngChunk("tRNS", firstPixel), -1), pixels, end),
			"short transparency":         file(pngChunk("tRNS", []byte{0}), pixels, end),
			"late transparency":          file(pixels, pngChunk("tRNS", firstPixel), end),
			"a bad, needless palette":    file(pngChunk("PLTE", []byte{1}), pixels, end),
			"data after the end":         file(pixels, end, []byte("PK\x03\x04 and an archive")),
			"an end with content":        file(pixels, pngChunk("IEND", []byte("x"))),
			"no end":                     file(pixels),
			"half an end":                file(pixels, end[:5]),
			"junk for an end":            file(pixels, []byte("a line of text\r\n")),
			"no last checksums":          file(pixels[:len(pixels)-6]),
			"spare rows":                 file(pngChunk("IDAT", deflated(slices.Concat(rows, rows))), end),
			"spare bytes in the chunk":   file(pngChunk("IDAT", slices.Concat(packed, make([]byte, 5000))), end),
			"a spare chunk, spoilt":      file(pixels, flipped(pngChunk("IDAT", []byte("x")), -1), end),
			"text in between the pixels": file(pngChunk("IDAT", packed[:9]), text, pngChunk("IDAT", packed[9:]), end),
		}.showAs(t, decodedByGo(t, clean))

		flawed{
			"the header":                   flipped(clean, 19),
			"the chunk's checksum":         file(flipped(pixels, -1), end),
			"a pixel":                      file(flipped(pixels, 30), end),
			"a pixel, under a new sum":     file(pngChunk("IDAT", flipped(packed, 30)), end),
			"the stream's checksum":        file(pngChunk("IDAT", flipped(packed, -1)), end),
			"the same, after spare pixels": file(pngChunk("IDAT", flipped(deflated(slices.Concat(rows, rows)), -1))),
			"a byte too few":               file(pngChunk("IDAT", deflated(rows[:len(rows)-1])), end),
			"cut short":                    file(pixels[:len(pixels)/2]),
			"no pixels":                    file(end),
		}.areDamaged(t)
	}
}

func TestAPaletteMayBeTooLongButNotSpoilt(t *testing.T) {
	header := pngChunk("IHDR", []byte{0, 0, 0, 2, 0, 0, 0, 1, 1, 3, 0, 0, 0})
	palette := pngChunk("PLTE", []byte("abcdefghi"))
	rest := slices.Concat(pngChunk("tRNS", []byte{255, 0}), pngChunk("IDAT", deflated([]byte{0, 0x40})))
	got, err := scene.DecodeImage(slices.Concat([]byte("\x89PNG\r\n\x1a\n"), header, palette, rest))
	if err != nil || string(got.Pixels().Pix) != "abc\xffdef\x00" {
		t.Errorf("got %v and %v", got, err)
	}
	flawed{"palette": slices.Concat([]byte("\x89PNG\r\n\x1a\n"), header, flipped(palette, 9), rest)}.areDamaged(t)
}

func jpegSegment(marker byte, content string) []byte {
	return append(binary.BigEndian.AppendUint16([]byte{0xff, marker}, uint16(len(content)+2)), content...)
}

func TestOnlyThePixelsOfAJPEGMustBeSound(t *testing.T) {
	var plain bytes.Buffer
	if err := jpeg.Encode(&plain, numbered().Pixels(), nil); err != nil {
		t.Fatal(err)
	}
	for _, clean := range [][]byte{plain.Bytes(), imageFile(t, "progressive.jpg")} {
		endless := clean[:len(clean)-2]
		flawed{
			"broken EXIF":            inserted(clean, 2, jpegSegment(0xe1, "Exif\x00\x00MM\x00*\xff\xff\xff\xff")),
			"a thumbnail":            inserted(clean, 2, jpegSegment(0xe1, "Exif\x00\x00"+plain.String())),
			"a broken profile":       inserted(clean, 2, jpegSegment(0xe2, "ICC_PROFILE\x00\x09\x01")),
			"lengths of 0 and 1":     inserted(clean, 2, []byte("\xff\xe0\x00\x00\xff\xed\x00\x01")),
			"bytes between segments": inserted(clean, 2, jpegSegment(0xfe, "hi"), []byte("spare\xff\x00\xff\x01\xff")),
			"bytes after the end":    slices.Concat(clean, []byte("\xff\xd8\xff\xc0 and a film")),
			"no end":                 endless,
			"half an end":            clean[:len(clean)-1],
			"zeros for an end":       slices.Concat(endless, make([]byte, 99)),
			"another for an end":     slices.Concat(endless, clean),
		}.showAs(t, decodedByGo(t, clean))

		lastScan := bytes.LastIndex(clean, []byte("\xff\xda"))
		flawed{
			"cut within a scan": clean[:(lastScan+len(clean))/2],
			"cut before a scan": clean[:lastScan],
			"cut in its header": clean[:30],
		}.areDamaged(t)
	}
}

func TestOnlyThePixelsOfAWebPMustBeSound(t *testing.T) {
	const afterStart, flagsAt, afterHeader = 12, 20, 30
	riff := func(parts ...[]byte) []byte {
		content := slices.Concat(parts...)
		head := binary.LittleEndian.AppendUint32([]byte("RIFF"), uint32(4+len(content)))
		return slices.Concat(head, []byte("WEBP"), content)
	}
	clean := contentOfWebPFile(t, "lossy-alpha.webp")
	header := clean[afterStart:afterHeader]
	rest := clean[afterHeader:]
	withExif := riff(header, rest, []byte("EXIF\x09\x00\x00\x00broken..."))
	flawed{
		"broken EXIF, not padded": withExif,
		"cut in its EXIF":         withExif[:len(clean)+3],
		"a broken profile":        riff(header, []byte("ICCP\x01\x00\x00\x00x\x00"), rest),
		"a stray loop count":      riff(header, []byte("ANIM\x06\x00\x00\x00......"), rest),
		"wrong flags":             flipped(clean, flagsAt),
		"bytes after the end":     slices.Concat(clean, []byte("EXIF\x22\x00\x00\x00"), exifOf(6)),
	}.showAs(t, pixelsOfWebPFile(t, "lossy-alpha.webp"))

	opaque := contentOfWebPFile(t, "lossy.webp")
	flawed{"alpha that is promised": riff(header, opaque[afterStart:])}.showAs(t, pixelsOfWebPFile(t, "lossy.webp"))
	flawed{"cut short": clean[:len(clean)-40], "no pixels": riff(header)}.areDamaged(t)
}

// twoFrames returns a GIF of 6 by 5, whose first frame is 3 by 2 and has a clear pixel, and what that shows.
func twoFrames(t testing.TB) (file []byte, shown *image.NRGBA) {
	t.Helper()
	palette := color.Palette{color.White, color.Transparent, color.RGBA{R: 200, A: 255}, color.Black}
	first := image.NewPaletted(image.Rect(2, 1, 5, 3), palette)
	copy(first.Pix, []byte{0, 1, 2, 3, 2, 0})
	second := image.NewPaletted(image.Rect(0, 0, 6, 5), palette)
	var data bytes.Buffer
	film := &gif.GIF{Image: []*image.Paletted{first, second}, Delay: []int{5, 5}}
	film.Config = image.Config{Width: 6, Height: 5}
	if err := gif.EncodeAll(&data, film); err != nil {
		t.Fatal(err)
	}
	shown = image.NewNRGBA(second.Rect)
	draw.Draw(shown, first.Rect, first, first.Rect.Min, draw.Src)
	return data.Bytes(), shown
}

func TestAGIFShowsItsFirstFrameOnItsScreen(t *testing.T) {
	const screenAt, afterScreen = 6, 13
	clean, shown := twoFrames(t)
	frame := bytes.IndexByte(clean, ',')
	second := bytes.LastIndex(clean, []byte("!\xf9"))
	flawed{
		"none":                 clean,
		"an unknown extension": inserted(clean, afterScreen, []byte("!\x77\x02,;\x00")),
		"an empty control":     inserted(clean, afterScreen, []byte("!\xf9\x00")),
		"stray bytes":          inserted(clean, frame, []byte{0, 0}),
		"spare data":           inserted(clean, second-1, []byte("\x03abc\x03def")),
		"no end to its data":   clean[:second-1],
		"a bad second frame":   clean[:second+20],
		"bytes after the end":  slices.Concat(clean, []byte("spare")),
	}.showAs(t, shown)

	noScreen := bytes.Clone(clean)
	clear(noScreen[screenAt:][:4])
	flawed{"a screen that is too small": noScreen}.showAs(t, shown.SubImage(image.Rect(0, 0, 5, 3)))

	const heightAt = 7 // in a frame
	shorter := bytes.Clone(clean)
	shorter[frame+heightAt]--
	clear(shown.Pix[2*shown.Stride:])
	flawed{"a spare row": shorter}.showAs(t, shown)

	interlaced := imageFile(t, "interlaced.gif")
	flawed{"interlaced": interlaced}.showAs(t, decodedByGo(t, interlaced))
	flawed{"cut short": clean[:second-4], "too tall": flipped(clean, frame+heightAt), "bare": clean[:9]}.areDamaged(t)
}

// A PNG or GIF that loads must have the pixels that Go's own decoder gives, if that takes it too.
func FuzzDecodeImage(f *testing.F) {
	for _, name := range []string{"lossless", "lossy", "lossy-alpha", "turned", "animated"} {
		f.Add(contentOfWebPFile(f, name+".webp"))
	}
	for _, name := range []string{"odd-exif.png", "interlaced.png", "progressive.jpg", "interlaced.gif"} {
		f.Add(imageFile(f, name))
	}
	film, _ := twoFrames(f)
	f.Add(film)
	f.Add(pngWithExif(f, slope(), exifOf(5)))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := imagefile.Open(data)
		if err == nil && (max(file.Size.X, file.Size.Y) > 1<<16 || file.Size.X*file.Size.Y > 1<<16) {
			t.Skip("it would only be slow")
		}
		got, err := scene.DecodeImage(data)
		if err != nil {
			return
		}
		if size := got.Pixels().Rect.Size(); size.X*size.Y != file.Size.X*file.Size.Y {
			t.Errorf("it is %v, though the limits were checked for %v", size, file.Size)
		}
		config, format, _ := image.DecodeConfig(bytes.NewReader(data))
		if format != "png" && format != "gif" || file.Orientation.IsTurned() || config.Width*config.Height > 1<<16 {
			return
		}
		if want, _, err := image.Decode(bytes.NewReader(data)); err == nil {
			part := scene.NewImage(got.Pixels().SubImage(want.Bounds()))
			if !bytes.Equal(part.Pixels().Pix, scene.NewImage(want).Pixels().Pix) {
				t.Error("the pixels are not those that Go's decoder gives")
			}
		}
	})
}
