package scene

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/takt-engine/takt/internal/files"
)

// An Asset takes up memory on the GPU: it is an [*Image], a [*Mesh], a [*Material] or a [*Model].
// It is uploaded when it is first drawn, and freed once the program can no longer reach it.
type Asset interface{ isAsset() }

func (*Image) isAsset()    {}
func (*Mesh) isAsset()     {}
func (*Material) isAsset() {}
func (*Model) isAsset()    {}

// Preload uploads assets before they are drawn: an image as sprites need it, a material's maps, and
// a model with its shaders. While a game is playing, all but images are spread over several frames.
func (s *Scene) Preload(assets ...Asset) { s.request(assets, false) }

// Release frees the assets' GPU memory at the next frame, and that of an image's parts. Remove
// what shows them first: they are uploaded again if still drawn.
func (s *Scene) Release(assets ...Asset) {
	s.request(assets, true)
	for _, l := range s.layers {
		l.letGo() // or an image that was shown until lately would be uploaded again
	}
	s.Screen.letGo()
}

func (s *Scene) request(assets []Asset, release bool) {
	for _, asset := range assets {
		if r := (Request{asset, release}); len(s.requests) == 0 || s.requests[len(s.requests)-1] != r {
			s.requests = append(s.requests, r)
		}
	}
}

var lastID atomic.Uint64

// identity lets a renderer remember an object without keeping it alive.
type identity struct{ id uint64 }

func newIdentity() identity { return identity{lastID.Add(1)} }

// ID returns a number that nothing else in the program has.
func (i identity) ID() uint64 { return i.id }

// Files is where an image or a shader came from, so that it can be loaded again.
type Files struct {
	fsys   fs.FS
	names  []string
	caller string // the source file that asked for it, beside which embedded files lie
	folder string
	load   func(fs.FS) error
}

func newFiles(fsys fs.FS) *Files {
	_, caller, _, _ := runtime.Caller(2)
	return &Files{fsys: fsys, caller: caller}
}

// Paths returns where the files are on disk, or nil if they cannot be found there.
func (o *Files) Paths() []string {
	if o.folder == "" {
		o.folder = files.Locate(o.fsys, o.names[0], filepath.Dir(o.caller), ".")
	}
	var paths []string
	for _, name := range o.names {
		paths = append(paths, filepath.Join(o.folder, name))
	}
	return slices.DeleteFunc(paths, func(path string) bool {
		_, err := os.Stat(filepath.Dir(path))
		return o.folder == "" || err != nil
	})
}

// Reload reads the files at [Files.Paths] again. If that fails, nothing changes.
func (o *Files) Reload() error { return o.load(os.DirFS(o.folder)) }
