// Package gltf loads glTF 2.0 models, as .gltf or .glb.
//
//	model, err := gltf.Load(os.DirFS("assets"), "knight.glb")
//	if err != nil {
//		return err
//	}
//	knight := s.Place(model)
//	return knight.Play("Walk")
//
// It needs no window, and may run on any goroutine. docs/3d.md lists what is supported.
package gltf

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/scene"
)

// Limits, so that a small file cannot ask for unbounded memory.
const (
	maxFileSize = 512 << 20
	maxValues   = 4_000_000
	maxObjects  = 500_000 // of each kind in the JSON, and again surfaces in the model
	maxPixels   = 1 << 29 // of all images together

	baseAllowance    = 128 << 20 // bytes of geometry and keys,
	allowancePerByte = 32        // and this many more for each byte that is read
)

var supported = []string{"KHR_materials_unlit", "KHR_texture_transform", "KHR_materials_emissive_strength", "KHR_mesh_quantization"}

// Load reads a model's default scene, and the files beside it that it names. An error names the
// part that is wrong.
func Load(fsys fs.FS, name string) (*scene.Model, error) {
	data, err := files.Read(fsys, name, maxFileSize)
	if err != nil {
		return nil, err
	}
	l := &loader{
		fsys: fsys, folder: path.Dir(name), allowance: baseAllowance + allowancePerByte*len(data), external: map[string][]byte{},
		buffers: map[number][]byte{}, floats: map[number][]float32{}, images: map[number]*[2]*scene.Image{}, pictures: map[string]*scene.Image{},
		materials: map[number]*scene.Material{}, meshes: map[number][]scene.Surface{}, skins: map[number]*scene.Skin{},
	}
	if err = l.parse(data); err == nil {
		err = l.loadNodes()
	}
	if err == nil {
		err = l.loadClips()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	model := l.model // a copy, or the model would keep all that was read alive
	return &model, nil
}

// A loader turns a document into a model. Each part is loaded once, when it is first needed.
type loader struct {
	document
	fsys      fs.FS
	folder    string
	binary    []byte // a .glb's own buffer
	allowance int
	pixels    int

	external  map[string][]byte
	buffers   map[number][]byte
	floats    map[number][]float32
	images    map[number]*[2]*scene.Image // by filter
	pictures  map[string]*scene.Image     // by file name
	materials map[number]*scene.Material
	meshes    map[number][]scene.Surface
	skins     map[number]*scene.Skin
	sharers   map[number]int // the primitives that take their positions from each accessor
	placed    []int          // each node's index in the model, or -1

	model scene.Model
}

func (l *loader) parse(data []byte) (err error) {
	if bytes.HasPrefix(data, []byte("glTF")) {
		data, l.binary, err = splitBinary(data)
	}
	if err == nil {
		data, err = files.Text(data)
	}
	if err != nil {
		return err
	}
	if !bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		return errors.New("not a glTF model: export it as glTF 2.0 (.glb or .gltf)")
	}
	if bytes.Count(data, []byte(",")) > maxValues {
		return fmt.Errorf("it has more than the limit of %d JSON values", maxValues)
	}
	if err := files.CheckArrays(data, maxObjects); err != nil {
		return err
	}
	err = json.Unmarshal(bytes.TrimRight(data, "\x00"), &l.document)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("the JSON is cut off or damaged on line %d: %w", 1+bytes.Count(data[:syntax.Offset], []byte("\n")), err)
	}
	if !strings.HasPrefix(l.Asset.Version, "2.") || l.Asset.MinVersion > "2.0" {
		return fmt.Errorf("asset.version is %q, and only glTF 2.0 is supported", max(l.Asset.Version, l.Asset.MinVersion))
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s cannot be a JSON %s", mismatch.Field, mismatch.Value)
	}
	for _, extension := range l.ExtensionsRequired {
		if !slices.Contains(supported, extension) {
			return fmt.Errorf("it requires the extension %q, which is not supported: export it without that", extension)
		}
	}
	return err
}

// splitBinary returns the JSON and the buffer of a .glb.
func splitBinary(data []byte) (text, buffer []byte, err error) {
	const header, chunkHeader = 12, 8
	if len(data) < header || int(binary.LittleEndian.Uint32(data[8:])) > len(data) {
		return nil, nil, errors.New("the file is cut off: it is shorter than its GLB header says")
	}
	if version := binary.LittleEndian.Uint32(data[4:]); version != 2 {
		return nil, nil, fmt.Errorf("its GLB version is %d, and only 2 is supported", version)
	}
	for rest := data[header:max(binary.LittleEndian.Uint32(data[8:]), header)]; len(rest) >= chunkHeader; {
		end := chunkHeader + int(binary.LittleEndian.Uint32(rest))
		if end > len(rest) {
			return nil, nil, fmt.Errorf("the GLB chunk %q runs past the end of the file", rest[4:chunkHeader])
		}
		if kind := string(rest[4:chunkHeader]); kind == "JSON" && text == nil {
			text = rest[chunkHeader:end]
		} else if kind == "BIN\x00" && buffer == nil {
			buffer = rest[chunkHeader:end]
		}
		rest = rest[end:]
	}
	return text, buffer, nil
}

// fetch returns the content of a data URI or of a file beside the model.
func (l *loader) fetch(uri string) ([]byte, error) {
	if rest, isData := strings.CutPrefix(uri, "data:"); isData {
		_, encoded, found := strings.Cut(rest, ";base64,")
		data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
		if !found || err != nil {
			return nil, errors.New("its data URI is not valid base64")
		}
		return data, nil
	}
	name, err := l.fileName(uri)
	if err == nil && l.external[name] == nil {
		l.external[name], err = files.Read(l.fsys, name, maxFileSize)
		l.allowance += allowancePerByte * len(l.external[name])
	}
	return l.external[name], err
}

func (l *loader) fileName(uri string) (string, error) {
	if unescaped, err := url.PathUnescape(uri); err == nil { // some exporters write a bare % all the same
		uri = unescaped
	}
	if uri = strings.ReplaceAll(uri, `\`, "/"); uri == "" || path.IsAbs(uri) || strings.Contains(uri, ":") {
		return "", fmt.Errorf("its URI %q is not a relative path: keep the file beside the model", uri)
	}
	return path.Join(l.folder, uri), nil
}

// spend counts memory against what the size of the files allows.
func (l *loader) spend(size int) error {
	if l.allowance -= size; l.allowance < 0 {
		return errors.New("it needs far more memory than the size of the model's files accounts for")
	}
	return nil
}

func (l *loader) warn(warning string) {
	if !slices.Contains(l.model.Warnings, warning) {
		l.model.Warnings = append(l.model.Warnings, warning)
	}
}

// load makes the part at that index of a list, once, and names it in any error.
func load[Source, Made any](made map[number]Made, list []Source, kind string, index number, build func(*Source) (Made, error)) (Made, error) {
	result, done := made[index]
	if done {
		return result, nil
	}
	if int(index) >= len(list) {
		return result, fmt.Errorf("%s %d is out of range: there are %d", kind, index, len(list))
	}
	result, err := build(&list[index])
	if err != nil {
		return result, fmt.Errorf("%s %d: %w", kind, index, err)
	}
	if made != nil {
		made[index] = result
	}
	return result, nil
}
