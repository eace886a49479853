package scene

import (
	"io/fs"
	"runtime"

	"github.com/takt-engine/takt/internal/tables"
)

// An Asset takes up memory on the GPU: it is an [*Image], a [*Canvas], a [*Mesh], a [*Material], a [*Model]
// or an [*Environment]. It is uploaded when it is first drawn, and freed once the program can no longer reach it.
type Asset interface{ isAsset() }

func (*Image) isAsset()       {}
func (*Mesh) isAsset()        {}
func (*Material) isAsset()    {}
func (*Model) isAsset()       {}
func (*Environment) isAsset() {}

// Preload uploads assets before they are drawn: an image as sprites need it, a material's maps, and
// a model with its shaders. While a game is playing, all but images are spread over several frames.
func (s *Scene) Preload(assets ...Asset) { s.request(assets, false) }

// Release frees the assets' GPU memory at the next frame, and that of an image's parts. Remove
// what shows them first: they are uploaded again if still drawn, and a canvas is left empty.
func (s *Scene) Release(assets ...Asset) {
	s.request(assets, true)
	s.released = true
}

// dropReleased keeps an image that only removed sprites have shown from being uploaded again.
func (s *Scene) dropReleased() {
	if !s.released {
		return
	}
	s.released = false
	for l := range s.allLayers {
		l.dropUnusedImages()
	}
}

func (s *Scene) request(assets []Asset, release bool) {
	t := &s.backstage().Tables
	for _, asset := range assets {
		if canvas, ok := asset.(*Canvas); ok {
			asset = canvas.Image
		}
		request := tables.Request[Asset]{Asset: asset, Release: release}
		if len(t.Requests) == 0 || t.Requests[len(t.Requests)-1] != request {
			t.Requests = append(t.Requests, request)
		}
	}
}

// newFiles is to be called by a loader itself, since it notes who called that.
func newFiles(fsys fs.FS) *tables.Files {
	const loadersCaller = 2
	_, caller, _, _ := runtime.Caller(loadersCaller)
	return &tables.Files{System: fsys, Caller: caller}
}
