package tiled_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/takt-engine/takt/rigs/allocs"
	"github.com/takt-engine/takt/scene/tiled"
)

func TestImagesThatTogetherWouldNotFitUnderACapAreRefused(t *testing.T) {
	if allocs.HasRaceDetector() {
		t.Skip("the race detector's own memory counts against the cap")
	}
	var picture bytes.Buffer
	check(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 2048, 2048))))
	var layers string
	var pairs []string
	for i := range 60 {
		name := fmt.Sprint(i, ".png")
		layers += `<imagelayer><image source="` + name + `"/></imagelayer>`
		pairs = append(pairs, name, picture.String())
	}
	folder := folderOf(append(pairs, "map.tmx", tmx("", layers))...)

	status, err := os.ReadFile("/proc/self/status")
	check(t, err)
	_, used, _ := strings.Cut(string(status), "VmData:")
	var kibibytes uint64
	_, err = fmt.Sscan(used, &kibibytes)
	check(t, err)
	var old syscall.Rlimit
	check(t, syscall.Getrlimit(syscall.RLIMIT_DATA, &old))
	capped := syscall.Rlimit{Cur: min(kibibytes<<10+400<<20, old.Cur), Max: old.Max}
	check(t, syscall.Setrlimit(syscall.RLIMIT_DATA, &capped))

	_, err = tiled.Load(folder, "map.tmx")
	check(t, syscall.Setrlimit(syscall.RLIMIT_DATA, &old))
	wantError(t, err, "map.tmx", "the map's images are too large", "left of its cap")
}
