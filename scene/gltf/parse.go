package gltf

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/internal/files/memory"
)

// parse reads the document out of a .gltf or a .glb.
func (l *loader) parse(data []byte) (err error) {
	if bytes.HasPrefix(data, []byte("glTF")) {
		data, l.binary, err = splitBinary(data)
		if err != nil {
			return err
		}
	}
	text, err := files.Text(data)
	if err != nil {
		return err
	}
	if err := checkJSON(text); err != nil {
		return err
	}
	return l.unmarshal(text)
}

// checkJSON refuses what is no JSON object, or would take too much memory to decode.
func checkJSON(text []byte) error {
	if !bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return errors.New("not a glTF model: export it as glTF 2.0 (.glb or .gltf)")
	}
	values := bytes.Count(text, []byte(","))
	if values > maxValues {
		return fmt.Errorf("it has more than the limit of %d JSON values", maxValues)
	}
	objects := bytes.Count(text, []byte("{"))
	if err := memory.Take(len(text) + valueCost*values + objectCost*objects); err != nil {
		return err
	}
	return files.CheckArrays(text, maxObjects)
}

// unmarshal reports a wrong version before a wrong type, since it may be the cause of that.
func (d *document) unmarshal(text []byte) error {
	text = bytes.TrimRight(text, "\x00")
	err := json.Unmarshal(text, d)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(text[:syntax.Offset], []byte("\n"))
		return fmt.Errorf("the JSON is cut off or damaged on line %d: %w", line, err)
	}
	if err != nil { // a bad number ends the decoding, perhaps before the version
		_ = json.Unmarshal(text, &struct{ Asset *asset }{Asset: &d.Asset})
	}
	if !strings.HasPrefix(d.Asset.Version, "2.") || d.Asset.MinVersion > "2.0" {
		version := max(d.Asset.Version, d.Asset.MinVersion)
		return fmt.Errorf("asset.version is %q, and only glTF 2.0 is supported", version)
	}
	return plainly(err)
}

// plainly words an error of decoding in the terms of the file, not of Go.
func plainly(err error) error {
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s cannot be a JSON %s", cmp.Or(mismatch.Field, "it"), mismatch.Value)
	}
	return err
}

// A .glb starts with "glTF", its version and its length. Each chunk starts with its length and kind.
const (
	versionOffset = 4
	lengthOffset  = 8
	headerSize    = 12

	kindOffset      = 4
	chunkHeaderSize = 8
)

// splitBinary returns the JSON and the buffer of a .glb.
func splitBinary(data []byte) (text, buffer []byte, err error) {
	rest, err := chunksOf(data)
	if err != nil {
		return nil, nil, err
	}
	for len(rest) >= chunkHeaderSize {
		end := chunkHeaderSize + int(binary.LittleEndian.Uint32(rest))
		kind := string(rest[kindOffset:chunkHeaderSize])
		switch {
		case end > len(rest):
			return nil, nil, fmt.Errorf("the GLB chunk %q runs past the end of the file", kind)
		case kind == "JSON" && text == nil:
			text = rest[chunkHeaderSize:end]
		case kind == "BIN\x00" && buffer == nil:
			buffer = rest[chunkHeaderSize:end]
		}
		rest = rest[end:]
	}
	return text, buffer, nil
}

// chunksOf checks the header of a .glb, and returns what follows it.
func chunksOf(data []byte) ([]byte, error) {
	length := headerSize
	if len(data) >= headerSize {
		length = max(int(binary.LittleEndian.Uint32(data[lengthOffset:])), headerSize)
	}
	if length > len(data) {
		return nil, errors.New("the file is cut off: it is shorter than its GLB header says")
	}
	if version := binary.LittleEndian.Uint32(data[versionOffset:]); version != 2 {
		return nil, fmt.Errorf("its GLB version is %d, and only 2 is supported", version)
	}
	return data[headerSize:length], nil
}
