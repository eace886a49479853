// Package tables holds what a scene writes and the renderer reads: plain arrays, laid out as the
// GPU takes them, and the views of a frame as they have been worked out.
//
// It imports neither of the two. Where a table names something of the scene's own, such as a mesh
// with its material, that is a type parameter.
package tables
