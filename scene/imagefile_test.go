package scene_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/jpeg"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/takt-engine/takt/scene"
)

// Beside each WebP is a PNG of what libwebp's dwebp makes of it.
var webpFiles = os.DirFS("testdata/webp")

func pixelsOfWebPFile(t *testing.T, name string) *image.NRGBA {
	t.Helper()
	picture, err := scene.LoadImage(webpFiles, name)
	if err != nil {
		t.Fatal(err)
	}
	return picture.Pixels()
}

func contentOfWebPFile(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/webp/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestWebPHasTheColoursThatLibwebpGives(t *testing.T) {
	for name, tolerance := range map[string]int{"lossless": 0, "lossy": 2, "lossy-alpha": 2} {
		got := pixelsOfWebPFile(t, name+".webp")
		want := pixelsOfWebPFile(t, name+".png")
		if got.Rect != want.Rect {
			t.Fatalf("%s is %v, want %v", name, got.Rect, want.Rect)
		}
		for i := range want.Pix {
			if off := int(got.Pix[i]) - int(want.Pix[i]); max(off, -off) > tolerance {
				t.Fatalf("%s: byte %d is %d, want %d", name, i, got.Pix[i], want.Pix[i])
			}
		}
	}
}

func TestAWebPIsTurnedUpright(t *testing.T) {
	stored := pixelsOfWebPFile(t, "lossy-alpha.webp")
	turned := pixelsOfWebPFile(t, "turned.webp") // to be turned clockwise
	if turned.Rect != image.Rect(0, 0, 19, 33) || turned.NRGBAAt(18, 14) != stored.NRGBAAt(14, 0) {
		t.Errorf("it is %v, with %v where the red bar should be", turned.Rect, turned.NRGBAAt(18, 14))
	}
}

func TestABadWebPIsRefusedWithTheCause(t *testing.T) {
	const sizeAt = 26 // in a plain lossy file
	lossy := contentOfWebPFile(t, "lossy.webp")
	huge := bytes.Clone(lossy)
	binary.LittleEndian.PutUint32(huge[sizeAt:], 16000<<16|16000)

	for want, data := range map[string][]byte{
		"animated":    contentOfWebPFile(t, "animated.webp"),
		"16000x16000": huge,
		"damaged":     lossy[:len(lossy)/2],
		"nor a WebP":  []byte("RIFF\x04\x00\x00\x00WAVEfmt "),
	} {
		if _, err := scene.DecodeImage(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// exifOf returns big-endian EXIF data that has the maker's name, and then the orientation.
func exifOf(orientation byte) []byte {
	return slices.Concat(
		[]byte("MM\x00*\x00\x00\x00\x08\x00\x02"),
		[]byte("\x01\x0f\x00\x02\x00\x00\x00\x04abc\x00"),
		[]byte("\x01\x12\x00\x03\x00\x00\x00\x01"), []byte{0, orientation, 0, 0},
		[]byte("\x00\x00\x00\x00"))
}

func pngWithExif(t testing.TB, picture image.Image, exif []byte) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	const afterHeader = 33
	return slices.Insert(file.Bytes(), afterHeader, pngChunk("eXIf", exif)...)
}

func pngChunk(name string, content []byte) []byte {
	named := append([]byte(name), content...)
	length := binary.BigEndian.AppendUint32(nil, uint32(len(content)))
	checksum := binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(named))
	return slices.Concat(length, named, checksum)
}

func TestEachOrientationIsTurnedUpright(t *testing.T) {
	stored := &image.Gray{Pix: []byte("abcdef"), Stride: 3, Rect: image.Rect(0, 0, 3, 2)}
	rows := []string{"abc def", "abc def", "cba fed", "fed cba", "def abc",
		"ad be cf", "da eb fc", "fc eb da", "cf be ad", "abc def"}
	for orientation, want := range rows {
		picture, err := scene.DecodeImage(pngWithExif(t, stored, exifOf(byte(orientation))))
		if err != nil {
			t.Fatal(err)
		}
		var got []byte
		pixels := picture.Pixels()
		for y := range pixels.Rect.Dy() {
			for x := range pixels.Rect.Dx() {
				got = append(got, pixels.NRGBAAt(x, y).R)
			}
			got = append(got, ' ')
		}
		if string(got) != want+" " {
			t.Errorf("orientation %d gives %q, want %q", orientation, got, want)
		}
	}
}

func TestAJPEGIsTurnedUpright(t *testing.T) {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, image.NewGray(image.Rect(0, 0, 3, 2)), nil); err != nil {
		t.Fatal(err)
	}
	content := append([]byte("Exif\x00\x00"), exifOf(6)...)
	segment := append([]byte{0xff, 0xe1, 0, byte(len(content) + 2)}, content...)
	picture, err := scene.DecodeImage(slices.Insert(file.Bytes(), 2, segment...))
	if err != nil {
		t.Fatal(err)
	}
	if size := picture.Pixels().Rect.Size(); size != image.Pt(2, 3) {
		t.Errorf("it is %v, want 2 by 3", size)
	}
}
