package scene_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"os"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/takt-engine/takt/scene"
)

func TestAnImageThatWouldNotFitUnderACapIsRefused(t *testing.T) {
	// Sixteen bits of RGBA, interlaced, take the most memory. The header is enough to tell.
	size := binary.BigEndian.AppendUint64(nil, 8192<<32|8192)
	file := slices.Concat([]byte("\x89PNG\r\n\x1a\n"), pngChunk("IHDR", append(size, 16, 6, 0, 0, 1)))

	var old syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_DATA, &old); err != nil {
		t.Fatal(err)
	}
	status, err := os.ReadFile("/proc/self/status")
	if err != nil {
		t.Skip(err)
	}
	_, status, _ = bytes.Cut(status, []byte("VmData:"))
	var kibibytes uint64
	if _, err := fmt.Sscan(string(status), &kibibytes); err != nil {
		t.Skip(err)
	}
	capped := syscall.Rlimit{Cur: min(kibibytes<<10+300<<20, old.Cur), Max: old.Max}
	if err := syscall.Setrlimit(syscall.RLIMIT_DATA, &capped); err != nil {
		t.Skip(err)
	}
	_, err = scene.DecodeImage(file)
	if err := syscall.Setrlimit(syscall.RLIMIT_DATA, &old); err != nil {
		t.Fatal(err)
	}
	if err == nil || !strings.Contains(err.Error(), "8192x8192: it needs about") {
		t.Errorf("got %v", err)
	}
}

func TestAColourPNGIsDecodedWithNoSecondCopy(t *testing.T) {
	const side, pixelBytes = 1024, 4 * 1024 * 1024
	for _, alpha := range []byte{255, 100} {
		picture := image.NewNRGBA(image.Rect(0, 0, side, side))
		copy(picture.Pix, bytes.Repeat([]byte{1, 2, 3, alpha}, side*side))
		var file bytes.Buffer
		if err := png.Encode(&file, picture); err != nil {
			t.Fatal(err)
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := scene.DecodeImage(file.Bytes())
		runtime.ReadMemStats(&after)
		if taken := after.TotalAlloc - before.TotalAlloc; err != nil || taken > pixelBytes*5/4 {
			t.Errorf("with an alpha of %d it takes %d bytes for %d: %v", alpha, taken, pixelBytes, err)
		}
	}
}
