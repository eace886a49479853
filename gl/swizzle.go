package gl

import ogl "github.com/go-gl/gl/v4.1-core/gl"

// ReadAsGrey has shaders find the red channel in green and blue too. OpenGL calls that a swizzle.
func (t *Texture) ReadAsGrey() {
	t.edit()
	ogl.TexParameteri(t.kind, ogl.TEXTURE_SWIZZLE_G, ogl.RED)
	ogl.TexParameteri(t.kind, ogl.TEXTURE_SWIZZLE_B, ogl.RED)
}
