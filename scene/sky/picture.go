package sky

import (
	"image"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/files/memory"
	"github.com/takt-engine/takt/scene"
)

// A scanOrder is the order of the pixels in a file. Its zero value is row by row, from the top left.
type scanOrder struct {
	byColumns  bool
	fromRight  bool
	fromBottom bool
}

// A picture takes a file's scanlines one at a time, and holds only the mean light of each square of
// pixels, the right way up.
type picture struct {
	shrunk   scene.HDRImage
	fullSize image.Point // as in the file

	scanlines []place // for each of the file's
	along     []place // for each pixel of a scanline
}

// A place is where a row or a column of the file goes.
type place struct {
	offset int     // in the shrunk pixels
	weight float32 // one over the number of rows or columns that go there
}

// newPicture returns a black one, shrunk by the least whole factor that makes it fit.
func newPicture(size, largest image.Point, order scanOrder) (*picture, error) {
	factor := max(divideUp(size.X, largest.X), divideUp(size.Y, largest.Y))
	width := divideUp(size.X, factor)
	height := divideUp(size.Y, factor)
	if err := memory.Take(width * height * int(unsafe.Sizeof(mgl32.Vec3{}))); err != nil {
		return nil, err
	}

	columns := places(size.X, factor, 1)
	if order.fromRight {
		slices.Reverse(columns)
	}
	rows := places(size.Y, factor, width)
	if order.fromBottom {
		slices.Reverse(rows)
	}

	p := &picture{fullSize: size, scanlines: rows, along: columns}
	if order.byColumns {
		p.scanlines, p.along = columns, rows
	}
	p.shrunk = scene.HDRImage{Width: width, Height: height, Pixels: make([]mgl32.Vec3, width*height)}
	return p, nil
}

// places puts count rows or columns into groups of factor, which lie stride apart. The last may be smaller.
func places(count, factor, stride int) []place {
	list := make([]place, count)
	for i := range list {
		group := i / factor
		members := min(factor, count-group*factor)
		list[i] = place{offset: group * stride, weight: 1 / float32(members)}
	}
	return list
}

func divideUp(a, b int) int { return (a + b - 1) / b }

// addScanline adds the light of the file's scanline with that index.
func (p *picture) addScanline(index int, light []mgl32.Vec3) {
	scanline := p.scanlines[index]
	pixels := p.shrunk.Pixels[scanline.offset:]
	for i, at := range p.along {
		weight := scanline.weight * at.weight
		sum := &pixels[at.offset]
		// The conversions keep a processor from fusing the steps, so that all get the same sums.
		sum[0] += float32(light[i][0] * weight)
		sum[1] += float32(light[i][1] * weight)
		sum[2] += float32(light[i][2] * weight)
	}
}
