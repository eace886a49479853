package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
)

// A Filler makes a layer's sprites on demand, for only as much as is in sight. A tile map is one.
// It must be comparable, as a pointer is.
type Filler interface {
	// NewPatch returns what fills a layer for one view. Each view is given its own.
	NewPatch(into *Layer) Patch
	// Content stands for all that it could make, in the scene's checksum: it returns a number that
	// changes whenever that does, and the images that it is made of.
	Content() (sum uint64, images []*Image)
}

// A Patch is the sprites that a [Filler] has made for one view.
type Patch interface {
	// Fill is called before each frame.
	Fill(Sight)
}

// A Sight is what one view shows of a layer in one frame.
type Sight struct {
	Low, High mgl32.Vec2 // its corners, in the layer; if it shows nothing, High is below Low
	Pixel     float32    // the size of one of the view's pixels there
	Time      float64    // the scene's game time that the frame pictures, in seconds
}

// patches is what a layer's filler has made. For a single view that is in the layer itself.
// Several each have a layer to themselves, which is drawn beneath it.
type patches struct {
	filler Filler
	own    Patch
	apart  []separatePatch
	shared bool // there are several views in this frame
	used   int  // of those apart
}

type separatePatch struct {
	Patch
	layer *Layer
}

// begin starts a frame in which that many views draw the layer.
func (p *patches) begin(l *Layer, views int) {
	if l.Filler != p.filler {
		p.emptyOwn()
		*p = patches{filler: l.Filler}
		if l.Filler != nil {
			p.own = l.Filler.NewPatch(l)
		}
	}
	p.used = 0
	p.shared = views > 1
	if p.shared {
		p.emptyOwn()
	}
}

func (p *patches) emptyOwn() {
	if p.own != nil {
		p.own.Fill(Sight{High: mgl32.Vec2{-1, -1}, Pixel: 1})
	}
}

// fill makes what a view shows of the layer.
func (p *patches) fill(v *View, placed tables.PlacedLayer[*Layer], pixel float32) {
	if p.filler == nil {
		return
	}
	view := v.resolved()
	sight := Sight{Pixel: pixel, Time: placed.Layer.scene.backstage().Tables.Time}
	sight.Low, sight.High = placed.Seen(view.Size)
	if !p.shared {
		p.own.Fill(sight)
		return
	}

	if p.used == len(p.apart) {
		into := newUnwatchedLayer(placed.Layer.scene)
		p.apart = append(p.apart, separatePatch{Patch: p.filler.NewPatch(into), layer: into})
	}
	patch := p.apart[p.used]
	p.used++
	patch.Fill(sight)
	patch.layer.SortByY = placed.Layer.SortByY
	var seen layerSight
	seen.add(v, &placed)
	patch.layer.prepare(&seen)
	placed.Sprites = &patch.layer.data
	view.Layers = append(view.Layers, placed)
}
