package view

import (
	"path/filepath"
	"strings"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/internal/cli"
)

// An exhibit is a file, as the game that shows it.
type exhibit struct {
	engine.Game
	kind     kind
	lighting *lighting // nil unless an environment can light it
}

// A kind of file decides which flags make sense.
type kind string

const (
	unknownKind     kind = ""
	imageKind       kind = "an image"
	mapKind         kind = "a map"
	modelKind       kind = "a model"
	environmentKind kind = "an environment"
	shaderKind      kind = "a shader" // for passes or sprites, or one that has not been read yet
	ballShaderKind  kind = "a shader for meshes or effects"
	shadertoyKind   kind = "a shader in Shadertoy's form"
)

const knownExtensions = ".png, .jpg, .webp, .gif, .tmx, .tmj, .gltf, .glb, .obj, .hdr or .frag"

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// kindOf goes by a file's name.
func kindOf(path string) kind {
	switch extension(path) {
	case ".png", ".jpg", ".jpeg", ".webp", ".gif":
		return imageKind
	case ".tmx", ".tmj", ".json": // Tiled before 1.8 saves the last
		return mapKind
	case ".gltf", ".glb", ".obj":
		return modelKind
	case ".hdr":
		return environmentKind
	case ".frag", ".glsl":
		return shaderKind
	}
	return unknownKind
}

// open loads a file. It passes over the options that are not for its kind.
func open(path string, o *options) (*exhibit, error) {
	switch kindOf(path) {
	case imageKind:
		return picture(path)
	case mapKind:
		return tiledMap(path)
	case modelKind:
		return model(path, o)
	case environmentKind:
		return panorama(path, o)
	case shaderKind:
		return shader(path, o)
	}
	return nil, cli.Usagef("cannot tell what %s is: view shows a %s file", path, knownExtensions)
}
