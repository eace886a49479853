package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
)

const woodUnit = 0 // the texture unit that carries the wood to the shader

// A crate is a mesh, a texture, and the program that lays one on the other.
type crate struct {
	program *gl.Program
	mesh    *mesh
	wood    *gl.Texture
}

func newCrate() (*crate, error) {
	program, err := loadProgram("crate")
	if err != nil {
		return nil, err
	}
	program.Uniform("uWood").SetUnit(woodUnit)

	return &crate{
		program: program,
		mesh:    newMesh(squareVertices, squareIndices),
		wood:    newWoodTexture(),
	}, nil
}

func (c *crate) draw(offset mgl32.Vec2) {
	c.program.Uniform("uOffset").SetVec2(offset)
	c.program.Use()
	c.wood.Bind(woodUnit)
	c.mesh.draw()
}

func (c *crate) delete() {
	c.wood.Delete()
	c.mesh.delete()
	c.program.Delete()
}
