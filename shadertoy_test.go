package main

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/rigs/desktop"
)

func TestViewRunsAShaderInShadertoysForm(t *testing.T) {
	s := newShell(t)
	s.copyIn("testdata/main-image.frag", "rings.frag")
	s.run("view rings.frag -size 100x80 -frames 2 -screenshot shown.png")

	// Its rings are blue, and centred on the window.
	shown := s.picture("shown.png")
	left := shown.NRGBAAt(30, 40)
	if left != shown.NRGBAAt(69, 40) || left == shown.NRGBAAt(5, 40) || left.B <= left.G || left.G <= left.R {
		t.Errorf("the rings have %v, %v and %v", shown.NRGBAAt(5, 40), left, shown.NRGBAAt(69, 40))
	}
}

func TestViewGivesAShaderItsChannelsTheRightWayUp(t *testing.T) {
	s := newShell(t)
	source := image.NewNRGBA(image.Rect(0, 0, 3, 2))
	for x := range 3 {
		source.SetNRGBA(x, 0, color.NRGBA{R: 255, A: 255})
		source.SetNRGBA(x, 1, color.NRGBA{G: 255, A: 255})
	}
	if err := files.WritePNG(s.path("flag.png"), source); err != nil {
		t.Fatal(err)
	}
	s.save("toy.frag", `uniform highp float iTime, uOwn;
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    fragColor = texelFetch(iChannel2, ivec2(0, fragCoord.y / iResolution.y * 2.0), 0);
    fragColor.b = iChannelResolution[2].x / 255.0;
}`)

	out, err := s.command("view toy.frag -frames 1").CombinedOutput()
	if err == nil || !strings.Contains(string(out), "-channel2 FILE") {
		t.Errorf("with no image: %v, %s", err, out)
	}
	s.run("view toy.frag -channel2 flag.png -size 100x80 -frames 2 -screenshot shown.png")
	if top := desktop.Find(s.picture("shown.png"), 0xff0003); top != image.Rect(0, 0, 100, 40) {
		t.Errorf("the image's top row covers %v", top)
	}
}

func TestViewGivesAShaderAll16BitsOfAChannel(t *testing.T) {
	s := newShell(t)
	heights := image.NewGray16(image.Rect(0, 0, 1, 2))
	heights.SetGray16(0, 0, color.Gray16{Y: 0x80c0})
	heights.SetGray16(0, 1, color.Gray16{Y: 0x8020})
	s.savePicture("heights.png", heights)
	// Red is the high byte, and green the low one.
	s.save("toy.frag", `void mainImage(out vec4 color, in vec2 at) {
    float height = round(texelFetch(iChannel0, ivec2(0, at.y / iResolution.y * 2.0), 0).r * 65535.0);
    color = vec4(floor(height / 256.0), mod(height, 256.0), 0.0, 255.0) / 255.0;
}`)

	shown := s.view("toy.frag -channel0 heights.png")
	top := shown.NRGBAAt(50, 10)
	bottom := shown.NRGBAAt(50, 150)
	if top.R != 0x80 || top.G != 0xc0 || bottom.R != 0x80 || bottom.G != 0x20 {
		t.Errorf("the heights are %v above and %v below", top, bottom)
	}
}

func TestViewGivesAShaderTheMouseAsShadertoyDoes(t *testing.T) {
	s := newShell(t)
	// Red is where the button was last held, green where it went down, and blue whether it is held.
	s.save("toy.frag", `void mainImage(out vec4 color, in vec2 at) {
    color = vec4(iMouse.y / 255.0, abs(iMouse.z) / 255.0, iMouse.z > 0.0 ? 1.0 : 0.2, 1.0);
}`)
	s.Start(s.command("view toy.frag -size 100x80"))
	area := image.Rect(0, 0, 100, 80)
	s.awaitColor(area, 0x000033)
	s.Do("xdotool mousemove 32 16 mousedown 1")
	s.awaitColor(area, 0x4020ff)
	s.Do("xdotool mousemove 5 64")
	s.awaitColor(area, 0x1020ff)
	s.Do("xdotool mouseup 1 mousemove 9 9")
	s.awaitColor(area, 0x102033)
}
