package render

import (
	ogl "github.com/go-gl/gl/v4.1-core/gl"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/scene"
)

// passes holds the targets that full-screen shaders read: the scene's, and two to go back and forth.
type passes struct {
	targets  [3]*gl.Target
	triangle *gl.VertexArray
}

// first returns what the scene itself is to be drawn on.
func (p *passes) first(s *scene.Scene, last *gl.Target, samples int) (*gl.Target, error) {
	if p.targets[0] != nil && (len(s.Passes) == 0 || p.targets[0].Size() != last.Size()) {
		p.delete()
	}
	if len(s.Passes) == 0 {
		return last, nil
	}
	for i := range min(len(s.Passes), len(p.targets)) {
		if p.targets[i] == nil {
			var err error
			if p.targets[i], err = gl.NewTarget(last.Size(), samples); err != nil {
				return nil, err
			}
		}
		samples = 0
	}
	if p.triangle == nil {
		p.triangle = gl.NewVertexArray()
	}
	return p.targets[0], nil
}

func (r *Renderer) drawPasses(list []*scene.Shader) error {
	from := r.passes.targets[0]
	for i, shader := range list {
		p, err := r.programs.get(passStages, 0, shader)
		if err == nil {
			err = r.use(p, shader)
		}
		if err != nil {
			return err
		}
		to := r.passes.targets[1+i%2]
		if i == len(list)-1 {
			to = r.frame.Target
		}
		from.Texture().Bind(unitImage)
		ogl.BindSampler(unitImage, 0)
		to.Bind()
		r.passes.triangle.Draw(gl.Triangles, 3)
		r.draws++
		from = to
	}
	return nil
}

func (p *passes) delete() {
	for _, target := range p.targets {
		if target != nil {
			target.Delete()
		}
	}
	if p.triangle != nil {
		p.triangle.Delete()
	}
	*p = passes{}
}
