package render

import (
	"image"
	"slices"

	"github.com/takt-engine/takt/gl"
)

// lightFormat holds linear light, and whatever else may pass 1.
const lightFormat = gl.RGBA16F

// A targetPool lends the targets that pictures pass through. Views of one size share them, and
// one that a whole frame has not needed is freed.
type targetPool struct{ all []pooledTarget }

type pooledTarget struct {
	*gl.Target
	kind       targetKind
	lent, used bool // now, and in this frame
}

type targetKind struct {
	size         image.Point
	color, depth gl.Format
	samples      int
}

// borrow returns a target of colour alone.
func (p *targetPool) borrow(size image.Point, format gl.Format) (*gl.Target, error) {
	return p.lend(targetKind{size: size, color: format})
}

func (p *targetPool) borrowWithDepth(size image.Point, format gl.Format, samples int) (*gl.Target, error) {
	return p.lend(targetKind{size: size, color: format, depth: gl.Depth24Stencil8, samples: samples})
}

func (p *targetPool) lend(kind targetKind) (*gl.Target, error) {
	for i := range p.all {
		if t := &p.all[i]; t.kind == kind && !t.lent {
			t.lent = true
			t.used = true
			return t.Target, nil
		}
	}
	target, err := kind.newTarget()
	if err != nil {
		return nil, err
	}
	p.all = append(p.all, pooledTarget{Target: target, kind: kind, lent: true, used: true})
	return target, nil
}

func (k targetKind) newTarget() (*gl.Target, error) {
	return gl.NewTargetWith(gl.TargetConfig{
		Size:    k.size,
		Colors:  []gl.Format{k.color},
		Depth:   k.depth,
		Samples: k.samples,
	})
}

// giveBack lets a target be lent again. Its content stays until then.
func (p *targetPool) giveBack(target *gl.Target) {
	for i := range p.all {
		if p.all[i].Target == target {
			p.all[i].lent = false
		}
	}
}

// endFrame takes back whatever is still lent.
func (p *targetPool) endFrame() {
	p.all = slices.DeleteFunc(p.all, func(t pooledTarget) bool {
		if !t.used {
			t.Delete()
		}
		return !t.used
	})
	for i := range p.all {
		p.all[i].lent = false
		p.all[i].used = false
	}
}

func (p *targetPool) delete() {
	for _, t := range p.all {
		t.Delete()
	}
	p.all = nil
}
