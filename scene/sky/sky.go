// Package sky loads environments: the light from all round, as a panorama or as six faces.
//
//	environment, err := sky.Load(os.DirFS("assets"), "meadow.hdr")
//	if err != nil {
//		return err
//	}
//	s.Environment = environment
//
// It needs no window, and may run on any goroutine.
package sky

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/internal/srgb"
	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/scene"
)

const (
	maxFileSize = 3 << 30   // room for the largest Radiance picture, not compressed
	bufferSize  = 256 << 10 // and so the longest line of a header
)

// The largest pictures that are kept. Larger ones are shrunk as they are read.
var (
	largestPanorama = image.Pt(4096, 2048)
	largestFace     = image.Pt(1024, 1024)
)

// Load reads one panorama, or six square faces in the order +x, -x, +y, -y, +z, -z.
// [scene.NewEnvironment] says which way they face. A panorama is stretched all round, whatever its
// shape: one that is twice as wide as it is high keeps its proportions.
//
// Each file is a Radiance picture (.hdr), whose EXPOSURE is ignored, or an image in sRGB that
// [scene.LoadImage] takes, whose alpha is ignored. A panorama of more than 4096x2048, or a face of
// more than 1024x1024, is shrunk by a whole factor.
func Load(fsys fs.FS, names ...string) (*scene.Environment, error) {
	switch len(names) {
	case 1:
		panorama, err := read(fsys, names[0], largestPanorama)
		if err != nil {
			return nil, err
		}
		return scene.NewEnvironment(panorama.shrunk)
	case tables.CubeFaces:
		return loadFaces(fsys, names)
	}
	return nil, fmt.Errorf("an environment is one panorama or six faces, not %d files", len(names))
}

func loadFaces(fsys fs.FS, names []string) (*scene.Environment, error) {
	var faces []scene.HDRImage
	var side int
	for i, name := range names {
		face, err := read(fsys, name, largestFace)
		if err != nil {
			return nil, err
		}
		size := face.fullSize
		if i == 0 {
			side = size.X
		}
		if size != image.Pt(side, side) {
			return nil, fmt.Errorf("%s is %dx%d, but the faces must be squares of one size, and the first is %d wide",
				name, size.X, size.Y, side)
		}
		faces = append(faces, face.shrunk)
	}
	return scene.NewEnvironment(faces...)
}

// read tells the kind of a file by its content.
func read(fsys fs.FS, name string, largest image.Point) (*picture, error) {
	file, err := files.Open(fsys, name, maxFileSize)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	in := bufio.NewReaderSize(file, bufferSize)

	var p *picture
	switch {
	case startsWith(in, radianceMagic):
		p, err = readRadiance(in, file.Size(), largest)
	case startsWith(in, "\x76\x2f\x31\x01"):
		err = errors.New("it is an OpenEXR picture: save it as Radiance (.hdr)")
	default:
		return readImage(fsys, name, largest)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return p, nil
}

func startsWith(in *bufio.Reader, magic string) bool {
	head, _ := in.Peek(len(magic)) // a file that is too short does not
	return string(head) == magic
}

func readImage(fsys fs.FS, name string, largest image.Point) (*picture, error) {
	loaded, err := scene.LoadImage(fsys, name)
	if err != nil && strings.EqualFold(path.Ext(name), ".hdr") {
		return nil, fmt.Errorf("%s: not a Radiance picture, which starts with #?RADIANCE or #?RGBE", name)
	}
	if err != nil {
		return nil, err
	}

	pixels := loaded.Pixels()
	bounds := pixels.Rect
	p, err := newPicture(bounds.Size(), largest, scanOrder{})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	row := make([]mgl32.Vec3, bounds.Dx())
	for y := range bounds.Dy() {
		for x := range row {
			c := pixels.NRGBAAt(bounds.Min.X+x, bounds.Min.Y+y)
			row[x] = mgl32.Vec3{srgb.Decode(c.R), srgb.Decode(c.G), srgb.Decode(c.B)}
		}
		p.addScanline(y, row)
	}
	return p, nil
}
