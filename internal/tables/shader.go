package tables

import (
	"cmp"

	"github.com/takt-engine/takt/shaders"
)

// A Shader is a game's own GLSL.
type Shader struct {
	ID               ID
	Vertex, Fragment *shaders.Source // one may be nil
	Version          int             // from 1; it changes whenever they do
	Files            *Files
}

// Name returns the file to name in a message.
func (s *Shader) Name() string { return cmp.Or(s.Fragment, s.Vertex).Name() }

// Mentions reports whether the game's own GLSL has a word.
func (s *Shader) Mentions(word string) bool {
	return s.Vertex != nil && s.Vertex.Mentions(word) || s.Fragment != nil && s.Fragment.Mentions(word)
}

// A Uniform is a value that a game has given a shader, as this frame shows it.
type Uniform struct {
	Name    string
	Type    string // as GLSL names it, or its elements; empty if no value has been given yet
	Floats  []float32
	Int     int
	Image   *Image
	Wrap    uint8 // the scene's number for how the image wraps
	HasWrap bool  // that was asked for, and so holds for any image of the sampler
}

// AnyFloats is the Type of a uniform that suits any type, or array, that is made of floats.
const AnyFloats = "floats"
