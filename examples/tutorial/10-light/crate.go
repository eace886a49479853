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
		mesh:    newMesh(cube()),
		wood:    newWoodTexture(),
	}, nil
}

func (c *crate) draw(model mgl32.Mat4, cam camera) {
	c.program.Uniform("uModel").SetMat4(model)
	c.program.Uniform("uView").SetMat4(cam.view)
	c.program.Uniform("uProjection").SetMat4(cam.projection)
	c.program.Uniform("uEye").SetVec3(cam.eye)
	c.program.Use()
	c.wood.Bind(woodUnit)
	c.mesh.draw()
}

func (c *crate) delete() {
	c.wood.Delete()
	c.mesh.delete()
	c.program.Delete()
}
