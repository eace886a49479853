package scene

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
)

// This file says what is wrong with a geometry.

func (g *Geometry) check() error {
	if g.Primitive > Points {
		return fmt.Errorf("the primitive is %d: it must be Triangles, Lines or Points", g.Primitive)
	}
	if err := g.checkLengths(); err != nil {
		return err
	}
	if err := g.checkNumbers(); err != nil {
		return err
	}
	for i := range g.Morphs {
		if err := g.checkMorph(&g.Morphs[i]); err != nil {
			return fmt.Errorf("morph %d (%q): %w", i, g.Morphs[i].Name, err)
		}
	}
	for i, index := range g.Indices {
		if int(index) >= len(g.Positions) {
			return fmt.Errorf("index %d is %d, out of range for %d positions", i, index, len(g.Positions))
		}
	}
	return nil
}

func (g *Geometry) checkLengths() error {
	err := cmp.Or(
		g.checkLength("normals", len(g.Normals)),
		g.checkLength("tangents", len(g.Tangents)),
		g.checkLength("UVs", len(g.UVs)),
		g.checkLength("second UVs", len(g.SecondUVs)),
		g.checkLength("colours", len(g.Colors)),
		g.checkLength("joints", len(g.Joints)),
		g.checkLength("weights", len(g.Weights)),
		g.checkLength("further joints", len(g.MoreJoints)),
		g.checkLength("further weights", len(g.MoreWeights)),
	)
	switch {
	case err != nil:
		return err
	case len(g.Joints) != len(g.Weights):
		return errors.New("joints and weights must come together")
	case len(g.MoreJoints) != len(g.MoreWeights):
		return errors.New("further joints and further weights must come together")
	case len(g.MoreJoints) > len(g.Joints):
		return errors.New("there are further joints but no joints: give the first four in Joints")
	}
	return nil
}

func (g *Geometry) checkLength(name string, length int) error {
	if length != 0 && length != len(g.Positions) {
		return fmt.Errorf("there are %d %s for %d positions: give one for each, or none",
			length, name, len(g.Positions))
	}
	return nil
}

func (g *Geometry) checkNumbers() error {
	return cmp.Or(
		checkFinite("position", g.Positions),
		checkFinite("tangent", g.Tangents),
		checkFinite("further weight", g.MoreWeights),
	)
}

func (g *Geometry) checkMorph(m *Morph) error {
	return cmp.Or(
		g.checkLength("offsets of positions", len(m.Positions)),
		g.checkLength("offsets of normals", len(m.Normals)),
		checkFinite("the offset of position", m.Positions),
		checkFinite("the offset of normal", m.Normals),
	)
}

func checkFinite[Vector mgl32.Vec3 | mgl32.Vec4](name string, list []Vector) error {
	for i := range list {
		vector := &list[i]
		last := len(*vector) - 1
		sum := (*vector)[0] + (*vector)[1] + (*vector)[2] + (*vector)[last]*0
		if sum*0 != 0 { // NaN or infinity
			return fmt.Errorf("%s %d is %v, which is not finite", name, i, *vector)
		}
	}
	return nil
}
