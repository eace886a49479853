package render

import (
	"unsafe"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/tables"
)

// lines is those that scenes have drawn for this frame, on the GPU. It is empty until there are any.
type lines struct {
	ends  *gl.Buffer[tables.LineEnd]
	array *gl.VertexArray
}

func (r *Renderer) drawLines(v *view) error {
	if !v.showsLines {
		return nil
	}
	r.lapOf(v, linesLap)
	p, err := r.programs.get(lineKind, linearLight.when(v.linear), nil)
	if err != nil {
		return err
	}
	p.Use()
	p.Uniform("uToClip").SetMat4(v.resolved.Lens.ToClip())
	r.setState(gl.State{Blend: gl.AlphaBlend, Depth: gl.Depth{Test: gl.LessOrEqual, ReadOnly: true}})
	for _, ends := range [...][]tables.LineEnd{v.world.tables.TickLines, v.world.tables.FrameLines} {
		if len(ends) > 0 {
			r.lines.draw(ends)
			r.draws++
		}
	}
	return nil
}

func (l *lines) draw(ends []tables.LineEnd) {
	if l.ends == nil {
		stride := int(unsafe.Sizeof(ends[0]))
		l.ends = gl.NewBuffer[tables.LineEnd](nil)
		l.array = gl.NewVertexArray()
		l.array.Attribute(0, l.ends, gl.Layout{Floats: 3, Stride: stride})
		l.array.Attribute(1, l.ends, gl.Layout{Bytes: 4, Stride: stride, Offset: int(unsafe.Offsetof(ends[0].Color))})
	}
	l.ends.Set(ends)
	l.array.Draw(gl.Lines, len(ends))
}

func (l *lines) delete() {
	if l.ends != nil {
		l.ends.Delete()
		l.array.Delete()
	}
}
