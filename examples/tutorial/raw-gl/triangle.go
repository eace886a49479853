package main

import "github.com/go-gl/gl/v4.1-core/gl"

// uploadTriangle puts the corners in a vertex buffer, with a vertex array that says how to read it.
func uploadTriangle() (array, buffer uint32) {
	const (
		cornerLocation  = 0 // of aCorner in triangle.vert
		floatsPerCorner = 2
		bytesPerFloat   = 4
	)
	corners := []float32{
		-0.25, -0.35,
		0.25, -0.35,
		0, 0.35,
	}

	gl.GenBuffers(1, &buffer)
	gl.BindBuffer(gl.ARRAY_BUFFER, buffer)
	gl.BufferData(gl.ARRAY_BUFFER, bytesPerFloat*len(corners), gl.Ptr(corners), gl.STATIC_DRAW)

	gl.GenVertexArrays(1, &array)
	gl.BindVertexArray(array)
	gl.VertexAttribPointerWithOffset(cornerLocation, floatsPerCorner, gl.FLOAT, false, 0, 0)
	gl.EnableVertexAttribArray(cornerLocation)
	return array, buffer
}
