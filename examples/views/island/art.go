package island

import (
	"image"
	"image/color"
	"strings"

	"github.com/takt-engine/takt/scene"
)

var palette = map[rune]scene.Color{
	'g': scene.RGB(0x68b050), 'G': scene.RGB(0x84c860), // grass
	's': scene.RGB(0xe8d098), 'S': scene.RGB(0xd4b87c), // sand
	't': scene.RGB(0x286848), 'T': scene.RGB(0x3c8c50), // leaves
	'w': scene.RGB(0x3078b8), 'W': scene.RGB(0x68a8dc), // water
	'b': scene.RGB(0x704830), 'k': scene.RGB(0x282838),
	'r': scene.RGB(0xe04840), 'y': scene.RGB(0xffd860),
	'f': scene.RGB(0xffd0a8), 'p': scene.RGB(0xf8f4ec),
}

// Each letter is a pixel in a colour of the palette. A dot is transparent.
const (
	grassArt  = "gggggggg ggGggggg gggggggg gggggggg ggggggGg gggggggg gGgggggg gggggggg"
	flowerArt = "gggggggg ggpggggg gpypgggg ggpggggg gggggggg ggggggyg gggggggg gggggggg"
	sandArt   = "ssssssss sSssssss ssssssss sssssSss ssssssss ssssssss ssSsssss ssssssss"
	treeArt   = "ggTTTtgg gTTGTTtg TTGTTTtt TTTTTttt gtTTtttg ggttttgg gggbbggg gggbbggg"
	waveArt   = ".WW.... W..W..W ....WW."
	fireArt   = "...r... ..rr... ..ryr.. .ryyrr. .rypyr. .rypyr. bbbbbbb .b...b."
	flagArt   = "kyyyy. kyyyyy kyyyy. k..... k..... k..... k....."
	heroArt   = "..rrr.. .rrrrrr .ffkfk. .fffff. .ppppp. fpppppf .kkkkk. "
	standArt  = heroArt + ".k...k."
	strideArt = heroArt + "..k.k.."
)

// paint turns rows of letters into an image with hard pixels.
func paint(art string) *scene.Image {
	rows := strings.Fields(art)
	picture := image.NewNRGBA(image.Rect(0, 0, len(rows[0]), len(rows)))
	for y, row := range rows {
		for x, letter := range row {
			picture.SetNRGBA(x, y, color.NRGBA(palette[letter]))
		}
	}
	return scene.NewImage(picture).WithFilter(scene.Nearest)
}
