package gl_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/takt-engine/takt/gl"
)

// A screen ignores the alpha that a shader leaves behind, so a screenshot must not have holes there.
func TestATargetIsReadAsOpaque(t *testing.T) {
	withContext(t, func() error {
		faint, err := program("faint.frag", "out vec4 color; void main() { color = vec4(0.2, 0.4, 0.8, 0.25); }")
		if err != nil {
			return err
		}
		defer faint.Delete()
		triangle := gl.NewVertexArray()
		defer triangle.Delete()

		for _, samples := range []int{0, 4} {
			target, err := gl.NewTarget(image.Pt(3, 2), samples)
			if err != nil {
				return err
			}
			target.Bind()
			faint.Use()
			triangle.Draw(gl.Triangles, 3)
			picture := target.Read()
			target.Delete()

			want := color.NRGBA{R: 51, G: 102, B: 204, A: 255}
			for _, at := range []image.Point{{0, 0}, {2, 1}} {
				got := picture.NRGBAAt(at.X, at.Y)
				if got != want {
					t.Errorf("with %d samples, pixel %v is %v, want %v", samples, at, got, want)
				}
			}
		}
		return nil
	})
}
