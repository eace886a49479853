package gltf

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"path"
	"strings"

	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/internal/files/memory"
)

func isDataURI(uri string) bool { return strings.HasPrefix(uri, "data:") }

// fetch returns the content of a data URI or of a file beside the model.
func (l *loader) fetch(uri string) ([]byte, error) {
	if isDataURI(uri) {
		return decodeDataURI(uri)
	}
	name, err := l.fileName(uri)
	if err != nil {
		return nil, err
	}
	if data := l.external[name]; data != nil {
		return data, nil
	}

	data, err := files.Read(l.fsys, name, maxFileSize)
	if err != nil {
		return nil, err
	}
	l.external[name] = data
	l.allowance += allowancePerByte * len(data)
	return data, nil
}

func decodeDataURI(uri string) ([]byte, error) {
	_, encoded, found := strings.Cut(uri, ";base64,")
	if err := memory.Take(base64.RawStdEncoding.DecodedLen(len(encoded))); err != nil {
		return nil, err
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
	if !found || err != nil {
		return nil, errors.New("its data URI is not valid base64")
	}
	return data, nil
}

// fileName returns the name in the file system that a URI stands for.
func (l *loader) fileName(uri string) (string, error) {
	if unescaped, err := url.PathUnescape(uri); err == nil { // some exporters write a bare % all the same
		uri = unescaped
	}
	uri = strings.ReplaceAll(uri, `\`, "/")
	if uri == "" || path.IsAbs(uri) || strings.Contains(uri, ":") {
		return "", fmt.Errorf("its URI %q is not a relative path: keep the file beside the model", uri)
	}
	return path.Join(l.folder, uri), nil
}
