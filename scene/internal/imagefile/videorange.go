package imagefile

import "image"

// fromVideoRange converts a lossy picture. Its luma runs from 16 to 235, as BT.601 has it, where Go's
// own conversion takes JPEG's 0 to 255 and would make black grey. The sums are in fixed point, so that
// each machine gets the same pixels, and a replay the same checksum.
func fromVideoRange(from *image.YCbCr) *image.NRGBA {
	const (
		fromLuma    = one * 255 / 219
		fromChroma  = one * 255 / 224 / chromaWeights
		redFromCr   = fromChroma * 1402 / 1000
		greenFromCb = fromChroma * 344 / 1000
		greenFromCr = fromChroma * 714 / 1000
		blueFromCb  = fromChroma * 1772 / 1000
		lumaOfBlack = 16
	)
	size := from.Rect.Size()
	to := image.NewNRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		near, far := chromaAround(y, size.Y)
		nearCb, farCb := from.Cb[near*from.CStride:], from.Cb[far*from.CStride:]
		nearCr, farCr := from.Cr[near*from.CStride:], from.Cr[far*from.CStride:]
		for x, code := range from.Y[y*from.YStride:][:size.X] {
			near, far := chromaAround(x, size.X)
			cb := blendChroma(nearCb, farCb, near, far)
			cr := blendChroma(nearCr, farCr, near, far)
			luma := fromLuma * (int(code) - lumaOfBlack)

			pixel := to.Pix[to.PixOffset(x, y):][:4]
			pixel[0] = toByte(luma + redFromCr*cr)
			pixel[1] = toByte(luma - greenFromCb*cb - greenFromCr*cr)
			pixel[2] = toByte(luma + blueFromCb*cb)
			pixel[3] = 255
		}
	}
	return to
}

const (
	one           = 1 << 20 // in fixed point
	chromaWeights = 16      // the sum of those in blendChroma
)

// chromaAround returns the two samples that a pixel lies between, along a side of that length. There is
// one sample for each two pixels.
func chromaAround(pixel, length int) (near, far int) {
	near = pixel / 2
	if pixel%2 == 0 {
		return near, max(near-1, 0)
	}
	return near, min(near+1, (length-1)/2)
}

// blendChroma is bilinear. It returns a weighted sum, which is zero for grey.
func blendChroma(nearRow, farRow []uint8, near, far int) int {
	sum := 9*int(nearRow[near]) + 3*int(nearRow[far]) + 3*int(farRow[near]) + int(farRow[far])
	return sum - 128*chromaWeights
}

func toByte(fixed int) uint8 { return uint8(min(max(fixed+one/2, 0)/one, 255)) }

func withAlpha(picture *image.NRGBA, from *image.NYCbCrA) *image.NRGBA {
	size := picture.Rect.Size()
	for y := range size.Y {
		for x, alpha := range from.A[y*from.AStride:][:size.X] {
			picture.Pix[picture.PixOffset(x, y)+3] = alpha
		}
	}
	return picture
}
