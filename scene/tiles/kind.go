package tiles

import (
	"cmp"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

// A Kind is what a tile looks like, and which of it is solid. It must not change once a map has it.
// A tile stands in the bottom left corner of its cell, and may be larger than that.
type Kind struct {
	Image  *scene.Image
	Frames []Frame // if there are any, they are shown in turn in place of Image

	Size   mgl32.Vec2 // at which it is drawn; zero means that of Image
	Offset mgl32.Vec2 // from where it would stand

	// Boxes are what stops a sweep if the tile is solid, measured from its top left corner as it is drawn.
	// They are flipped with it. If there are none, its cell does.
	Boxes []Box
}

// A Frame is a step of a tile's animation.
type Frame struct {
	Image    *scene.Image
	Duration time.Duration
}

// ImageAt returns what the tile shows after that many seconds of a scene's game time.
func (k *Kind) ImageAt(seconds float64) *scene.Image {
	var length time.Duration
	for _, frame := range k.Frames {
		length += frame.Duration
	}
	if length <= 0 {
		return k.Image
	}
	// Game time is a sum of rounded steps, and may fall just short of a frame that a tick should begin.
	const rounding = 1e-4
	left := math.Mod(seconds+rounding, length.Seconds())
	for _, frame := range k.Frames {
		left -= frame.Duration.Seconds()
		if left < 0 {
			return frame.Image
		}
	}
	return k.Frames[0].Image
}

func (k *Kind) size() mgl32.Vec2 { return cmp.Or(k.Size, k.Image.Size()) }
