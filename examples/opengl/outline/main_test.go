package main

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/examples/opengl/stage/stagetest"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

func nameOf(c color.NRGBA) string {
	switch {
	case c.R > 240 && c.G > 190 && c.B < 70:
		return "line"
	case c.G/2 > c.R:
		return "green"
	case c.R/2 > c.G:
		return "red"
	}
	return "other"
}

// crossed names what lies along a straight path, but for a single pixel that mixes two things at an edge.
func crossed(picture *image.NRGBA, from, step image.Point, length int) string {
	var names []string
	last := ""
	for i := range length {
		at := from.Add(step.Mul(i))
		name := nameOf(picture.NRGBAAt(at.X, at.Y))
		if name == last || name == "line" {
			names = append(names, name)
		}
		last = name
	}
	return strings.Join(slices.Compact(names), " ")
}

var (
	right = image.Pt(1, 0)
	left  = image.Pt(-1, 0)
	up    = image.Pt(0, -1)
	down  = image.Pt(0, 1)
)

func TestTheLineSurroundsAShapeAndDoesNotCoverIt(t *testing.T) {
	picture := stagetest.Photograph(t, show, 1.4)
	ballMiddle := image.Pt(113, 152)
	ringMiddle := image.Pt(343, 187)
	for _, way := range []image.Point{right, left, up, down} {
		if got := crossed(picture, ballMiddle, way, 60); got != "green line other" {
			t.Errorf("from the ball towards %v: %s", way, got)
		}
	}
	if got := crossed(picture, ringMiddle, down, 90); got != "other line red line other" {
		t.Errorf("from the hole in the ring: %s", got)
	}
	stagetest.Publish(t, "outline", picture)
}

func TestAHiddenShapeShowsItsLineAlone(t *testing.T) {
	const ballBehindPillar = 10 * math.Pi / 3 // seconds
	picture := stagetest.Photograph(t, show, ballBehindPillar)
	if got := crossed(picture, image.Pt(240, 60), down, 100); got != "other line other line other" {
		t.Errorf("down the pillar: %s", got)
	}
}

func TestSteadyFramesAllocateNothing(t *testing.T) { stagetest.CheckSteadyFrames(t, show) }
