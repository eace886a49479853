// Package examples holds programs to copy: the tutorial, the smallest ones, the starter games, the
// demo's scenes, a 2D arena, shapes, a tool, a film, the loop alone, and one for each idea of views, of package gl,
// and of extending the renderer.
package examples
