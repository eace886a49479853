package tables

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
)

// A Mosaic is an image that is made of many quads: the glyphs of a text, or the facets of a shape.
// They are drawn in order.
type Mosaic struct {
	Low, High mgl32.Vec2 // the corners of the box around its lines, or its shape
	Version   int        // it changes whenever anything else here does

	Glyphs  []Glyph
	Density float32 // pixels of the glyphs for each of the mosaic's units

	Facets    []Facet
	HalfWidth float32 // about how far the middle of the shape is from its edge
}

// A Glyph is one character's picture, in its place.
type Glyph struct {
	// Bitmap has a clear rim, and never changes. Its bounds count from the glyph's origin.
	Bitmap *Bitmap
	Origin image.Point // in pixels, from the mosaic's (0, 0)
	Ink    Ink
}

// An Ink is what a glyph is drawn with.
type Ink uint8

// The inks.
const (
	TintInk   Ink = iota // the bitmap is white, and takes the sprite's tint
	ShadowInk            // only its alpha counts, in black
	ColorInk             // it has colours of its own, and takes only the tint's alpha
)

// A Facet is the two triangles 0 1 2 and 2 1 3 of a shape. For just one, the last corner repeats the third.
type Facet [4]Corner

// A Corner lies on the edge of a shape, and is drawn half a pixel inside or outside it.
// The facets that have both kinds are the smooth edge.
type Corner struct {
	Position mgl32.Vec2
	Outward  mgl32.Vec2 // how it would move if the shape grew by one unit all round
	Outside  bool       // it is drawn there, and clear
}
