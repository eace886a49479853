package main

import (
	"image"
	"os"
	"strings"
	"testing"

	"github.com/takt-engine/takt/rigs/desktop"
)

// cornerMap has three by two cells, the first of which is empty. Its tile set lies in another folder.
const cornerMap = `<map orientation="orthogonal" width="3" height="2" tilewidth="10" tileheight="10">
<tileset firstgid="1" source="../art/set.tsj"/>
<layer parallaxx="0.5"><data encoding="csv">0,1,1,0,1,1</data></layer></map>`

func (s *shell) saveMap() {
	for _, folder := range []string{"art", "maps"} {
		if err := os.Mkdir(s.path(folder), 0o700); err != nil {
			s.t.Fatal(err)
		}
	}
	s.savePicture("art/red.png", plainPicture(0xff0000))
	s.savePicture("art/blue.png", plainPicture(0x0000ff))
	s.save("art/set.tsj", `{"image": "red.png", "tilewidth": 10, "tileheight": 10}`)
	s.save("maps/a.TMX", cornerMap)
}

func TestViewShowsAMapAsItShowsAnImage(t *testing.T) {
	s := newShell(t)
	s.saveMap()
	want := image.Rect(70, 20, 190, 140)
	if got := desktop.Find(s.view("maps/a.TMX"), 0xff0000); got != want {
		t.Errorf("the tiles cover %v, want %v", got, want)
	}

	s.save("maps/odd.tmx", strings.Replace(cornerMap, "0,1,1", "999,1,1", 1))
	output, err := s.command("view -frames 1 maps/odd.tmx").CombinedOutput()
	if err != nil || !strings.Contains(string(output), "the tile 999") {
		t.Errorf("there is no warning in %q: %v", output, err)
	}
	s.save("maps/hex.tmx", strings.Replace(cornerMap, "orthogonal", "hexagonal", 1))
	s.refuses("view maps/hex.tmx", 1, "orientation is hexagonal")
}

func TestViewReloadsAMapItsTileSetAndItsImages(t *testing.T) {
	s := newShell(t)
	s.saveMap()
	s.Start(s.command("view -size 300x200 maps/a.TMX"))
	left, right := image.Rect(0, 150, 100, 200), image.Rect(100, 150, 300, 200)
	s.awaitColor(right, 0xff0000)

	s.savePicture("art/red.png", plainPicture(0x00ff00))
	s.awaitColor(right, 0x00ff00)
	s.save("art/set.tsj", `{"image": "blue.png", "tilewidth": 10, "tileheight": 10}`)
	s.awaitColor(right, 0x0000ff)

	s.save("maps/a.TMX", cornerMap[:150])
	s.awaitColor(image.Rect(0, 0, 300, 4), errorBanner)
	s.awaitColor(right, 0x0000ff)
	s.save("maps/a.TMX", strings.ReplaceAll(cornerMap, "0,1,1", "1,1,0"))
	s.awaitColor(left, 0x0000ff)
	s.awaitColor(image.Rect(200, 0, 300, 200), 0x000000)
}

func TestViewZoomsAndDragsAMap(t *testing.T) {
	s := newShell(t)
	s.saveMap()
	s.Start(s.command("view -size 300x200 maps/a.TMX"))
	window := image.Rect(0, 0, 300, 200)
	awaitTiles := func(want image.Rectangle) {
		t.Helper()
		desktop.Await(t, "the tiles covered "+want.String(), func() bool {
			return desktop.Find(s.Screen(window), 0xff0000) == want
		})
	}
	awaitTiles(image.Rect(100, 0, 300, 200))
	s.Do("xdotool mousemove 200 100 sleep 0.2 click 5")
	awaitTiles(image.Rect(120, 20, 280, 180))
	s.Do("xdotool mousedown 1 sleep 0.2 mousemove 150 110")
	awaitTiles(image.Rect(70, 30, 230, 190))
	s.Do("xdotool mouseup 1 key space")
	awaitTiles(image.Rect(100, 0, 300, 200))
}
