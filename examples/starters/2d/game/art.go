package game

import (
	"embed"

	"github.com/takt-engine/takt/scene"
)

//go:embed assets
var assets embed.FS

// tileSize is the side of a tile, and of most frames, in pixels.
const tileSize = 16

// Art is the images of all that moves, cut into frames.
type Art struct {
	Idle, Walk, Jump, Fall, Coin, Slime, Flag scene.Animation
}

// LoadArt reads the images that are embedded in the program.
func LoadArt() (*Art, error) {
	images := map[string]*scene.Image{}
	for _, name := range []string{"hero", "coin", "slime", "flag"} {
		image, err := scene.LoadImage(assets, "assets/"+name+".png")
		if err != nil {
			return nil, err
		}
		images[name] = image.WithFilter(scene.Nearest)
	}

	hero := images["hero"].Sheet(tileSize, tileSize)
	return &Art{
		Idle:  scene.Animation{Frames: hero[0:2], Rate: 2},
		Walk:  scene.Animation{Frames: hero[2:6], Rate: 12},
		Jump:  scene.Animation{Frames: hero[6:7]},
		Fall:  scene.Animation{Frames: hero[7:8]},
		Coin:  scene.Animation{Frames: images["coin"].Sheet(tileSize, tileSize), Rate: 8},
		Slime: scene.Animation{Frames: images["slime"].Sheet(tileSize, tileSize), Rate: 4},
		Flag:  scene.Animation{Frames: images["flag"].Sheet(tileSize, 2*tileSize), Rate: 6},
	}, nil
}
