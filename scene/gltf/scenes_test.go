package gltf_test

import (
	"slices"
	"testing"
)

func TestOnlyTheNodesOfTheDefaultSceneAreLoaded(t *testing.T) {
	const (
		nodes  = `"nodes":[{"name":"house","mesh":0},{"name":"tree","children":[2]},{"name":"leaf","mesh":0}]`
		scenes = `"scenes":[{"nodes":[0]},{"nodes":[1]}],`
	)
	tests := []struct {
		name   string
		scenes string
		want   []string
	}{
		{name: "the one that the file names", scenes: `"scene":1,` + scenes, want: []string{"leaf", "tree"}},
		{name: "the first if it names none", scenes: scenes, want: []string{"house"}},
		{name: "all if it has no scenes", want: []string{"house", "leaf", "tree"}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			model, err := load(edit(`"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}]`, test.scenes+nodes))
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			for _, node := range model.Nodes {
				got = append(got, node.Name)
			}
			slices.Sort(got)
			if !slices.Equal(got, test.want) {
				t.Errorf("the nodes are %q, want %q", got, test.want)
			}
		})
	}
}
