package tables

import (
	"image"
	"math"
	"sync"

	"github.com/takt-engine/takt/internal/digest"
	"github.com/takt-engine/takt/internal/raster"
)

// A summary is what is known of a bitmap as a whole. It is worked out when it is first asked for, and from
// then on a change to a part costs only that part.
type summary struct {
	mutex sync.Mutex // those who only read a bitmap may do so on any goroutine

	given        digest.Digest // by SetContent
	isGiven      bool
	pixels, deep digest.Digest
	isDigested   bool

	mayHaveHoles image.Rectangle // outside it, all is opaque
	hole         image.Point     // the last that was found
}

func (s *summary) forget(whole image.Rectangle) {
	s.isGiven = false
	s.isDigested = false
	s.mayHaveHoles = whole
}

// toggle takes an area out of the digests, or puts it back in.
func (s *summary) toggle(b *Bitmap, area image.Rectangle) {
	s.isGiven = false
	if !s.isDigested {
		return
	}
	s.pixels ^= shareOf(raster.Of(b.Pixels), area)
	if b.Deep != nil {
		s.deep ^= shareOf(*b.Deep, area)
	}
}

func shareOf[T raster.Channel](r raster.Raster[T], area image.Rectangle) digest.Digest {
	first := area.Min.Y*r.Stride + area.Min.X*r.Channels
	return digest.Share(r.Values, first, area.Dx()*r.Channels, r.Stride, area.Dy())
}

// Content returns a digest of the pixels.
func (b *Bitmap) Content() digest.Digest {
	s := &b.summary
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.isGiven || b.Pixels == nil {
		return s.given
	}
	if !s.isDigested {
		s.pixels = digest.Of(b.Pixels.Pix)
		if b.Deep != nil {
			s.deep = digest.Of(b.Deep.Values)
		}
		s.isDigested = true
	}
	content := s.pixels.Int(b.Pixels.Rect.Dx())
	if b.Deep != nil {
		content = content.And(s.deep)
	}
	return content
}

// SetContent is for a bitmap whose pixels do not say what it shows, as those of a canvas or a shape do not.
func (b *Bitmap) SetContent(content digest.Digest) {
	b.summary.given = content
	b.summary.isGiven = true
}

// Opaque reports whether every pixel is.
func (b *Bitmap) Opaque() bool {
	s := &b.summary
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if b.Pixels == nil || s.hole.In(s.mayHaveHoles) && b.Pixels.NRGBAAt(s.hole.X, s.hole.Y).A != math.MaxUint8 {
		return false
	}
	hole, found := raster.FindHole(b.Pixels, s.mayHaveHoles)
	if found {
		s.hole = hole
		s.mayHaveHoles.Min.Y = hole.Y
	} else {
		s.mayHaveHoles = image.Rectangle{}
	}
	return !found
}
