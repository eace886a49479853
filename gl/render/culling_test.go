package render_test

import (
	"image"
	"testing"

	"github.com/takt-engine/takt/scene"
)

// The view ends 5 from the origin. A card whose middle is 9 away reaches 1 into it, if its side is 10.
func TestANodeThatReachesIntoTheViewIsDrawn(t *testing.T) {
	edges := []struct {
		center vec3
		pixel  image.Point
	}{
		{center: vec3{-9, 0, 0}, pixel: image.Pt(5, 50)},
		{center: vec3{9, 0, 0}, pixel: image.Pt(95, 50)},
		{center: vec3{0, 9, 0}, pixel: image.Pt(50, 5)},
		{center: vec3{0, -9, 0}, pixel: image.Pt(50, 95)},
	}
	tests := []struct {
		name        string
		own, parent vec3 // scales
	}{
		{name: "by its own scale", own: vec3{10, 10, 10}, parent: vec3{1, 1, 1}},
		{name: "by its parent's", own: vec3{1, 1, 1}, parent: vec3{10, 10, 10}},
		{name: "by both", own: vec3{2, 2, 2}, parent: vec3{5, 5, 5}},
		{name: "by an uneven one", own: vec3{1, 1, 1}, parent: vec3{10, 10, 0.1}},
		{name: "mirrored", own: vec3{-10, 10, 10}, parent: vec3{1, 1, 1}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			st := newStage(t)
			parent := st.Add(nil).SetScale(test.parent)
			st.card(unlit, 1).SetParent(parent).SetScale(test.own)
			for _, edge := range edges {
				parent.SetPosition(edge.center)
				st.shows(pixels{edge.pixel: scene.White, middle: scene.Black})
			}
		})
	}
}

func TestANodeThatGrowsIntoTheViewAppears(t *testing.T) {
	st := newStage(t)
	card := st.card(unlit, 1).SetPosition(vec3{9, 0, 0})
	st.shows(pixels{{95, 50}: scene.Black})

	card.SetScale(vec3{10, 10, 10})
	st.shows(pixels{{95, 50}: scene.White})
}
