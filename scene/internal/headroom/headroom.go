// Package headroom tells whether an asset can be shown under the caps on the process's memory. It counts the
// window, and what is given to OpenGL, since some drivers keep that in the program's memory.
package headroom

import (
	"io/fs"

	"github.com/takt-engine/takt/internal/files/memory"
	"github.com/takt-engine/takt/internal/raster"
)

// A Need is the memory that a job takes.
type Need = memory.Need

// Check returns an error if the need is more than a cap leaves. The root is that of the file system.
func Check(root fs.FS, need Need) error {
	return memory.Check(root, need, Need{Resident: memory.WindowUse, Mapped: memory.WindowUse})
}

// Lighting is the bytes of the shadow maps and the environment that any model brings with it.
const Lighting = 48 << 20

// Texture returns the bytes of one with that many pixels. Its mipmaps, a third as many, count twice: they are
// worked out on the heap.
func Texture(pixels int) int { return pixels * raster.RGBA * 5 / 3 }
