package gltf_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// withJointSets returns a file whose first vertex has those weights, for joints counted from 1.
// The other two vertices follow joint 1 alone.
func withJointSets(weights []float32) string {
	b := newBuilder(triangle)
	attributes := `"POSITION":0`
	for set := range len(weights) / 4 {
		first := uint8(4*set + 1)
		joints := [4]uint8{first, first + 1, first + 2, first + 3}
		others := vec4{}
		if set == 0 {
			others[0] = 1
		}
		attributes += fmt.Sprintf(`,"JOINTS_%d":%d,"WEIGHTS_%[1]d":%[3]d`, set,
			add(b, [][4]uint8{joints, joints, joints}), add(b, []vec4{vec4(weights[4*set:]), others, others}))
	}
	return b.withPrimitive(`"attributes":{%s}`, attributes)
}

func TestAVertexKeepsItsEightHeaviestJoints(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		count := 4 * rapid.IntRange(1, 4).Draw(t, "sets")
		weights := make([]float32, count)
		for i := range rapid.IntRange(1, count).Draw(t, "used") {
			weights[i] = float32(i + 1)
		}
		weights = rapid.Permutation(weights).Draw(t, "weights")
		heaviest := slices.SortedFunc(slices.Values(weights), func(a, b float32) int { return cmp.Compare(b, a) })
		used := int(heaviest[0])
		heaviest = heaviest[:min(used, 8)]
		var sum float32
		for _, weight := range heaviest {
			sum += weight
		}

		var warnings []string
		if used > 8 {
			warnings = []string{"more than eight joints"}
		}
		g := geometryOf(loadWarning(t, withJointSets(weights), warnings...))
		if hasMore := len(g.MoreJoints) > 0; hasMore != (used > 4) {
			t.Fatalf("with %d joints, the further ones are %v", used, g.MoreJoints)
		}
		got := make([]float32, count+1)
		for k := range 4 {
			got[g.Joints[0][k]] += g.Weights[0][k]
			if used > 4 {
				got[g.MoreJoints[0][k]] += g.MoreWeights[0][k]
			}
		}
		want := make([]float32, count+1)
		for _, weight := range heaviest {
			want[1+slices.Index(weights, weight)] = weight / sum
		}
		if !slices.EqualFunc(got, want, near) || g.Weights[1] != (vec4{1}) || g.Joints[1] != [4]uint16{1} {
			t.Errorf("by joint, the weights are %v, want %v; the next vertex has %v", got, want, g.Weights[1])
		}
	})
}

func TestAVertexWithNoWeightFollowsItsFirstJoint(t *testing.T) {
	g := geometryOf(loadWhole(t, withJointSets(make([]float32, 8))))
	if g.Joints[0] != [4]uint16{1} || g.Weights[0] != (vec4{1}) {
		t.Error(g.Joints[0], g.Weights[0])
	}
}

func TestPrimitivesThatShareVerticesKeepTheirJoints(t *testing.T) {
	b := newBuilder(make([]vec3, 4))
	primitive := fmt.Sprintf(`"attributes":{"POSITION":0,"JOINTS_0":%d,"WEIGHTS_0":%d},"indices":%d`,
		add(b, [][4]uint8{{5}, {6}, {7}, {8}}), add(b, []vec4{{1}, {1}, {1}, {1}}), add(b, []uint8{1, 2, 3}))
	g := geometryOf(loadWhole(t, b.withPrimitive("%s},{%[1]s", primitive)))
	if !slices.Equal(g.Joints, [][4]uint16{{6}, {7}, {8}}) {
		t.Error(g.Joints)
	}
}

func TestStoredTangentsAreKeptWhereTheyAreUsable(t *testing.T) {
	b := newBuilder(append([]vec3{{9, 9, 9}}, triangle...))
	tangents := []vec4{{0, 0, 1, 1}, {1, 0, 0, 1}, {0, 1, 0, -1}, {-1, 0, 0, 1}}
	floats := add(b, tangents)
	quantised := add(b, [][4]int8{{0, 0, 127, 127}, {127, 0, 0, 127}, {0, 127, 0, -127}, {-127, 0, 0, 127}}, normalised)
	broken := add(b, []vec4{{}, {}, {float32(math.NaN())}, {}})
	const form = `"attributes":{"POSITION":0,"NORMAL":0,"TANGENT":%d}`
	lastThree := fmt.Sprintf(form+`,"indices":%d`, floats, add(b, []uint8{1, 2, 3}))

	tests := map[string]struct {
		text     string
		want     []vec4
		warnings []string
	}{
		"floats":     {text: b.withPrimitive(form, floats), want: tangents},
		"quantised":  {text: b.withPrimitive(form, quantised), want: tangents},
		"shared":     {text: b.withPrimitive("%s},{%[1]s", lastThree), want: tangents[1:]},
		"no normals": {text: b.withPrimitive(`"attributes":{"POSITION":0,"TANGENT":%d}`, floats)},
		"NaN":        {text: b.withPrimitive(form, broken), warnings: []string{"tangents"}},
	}
	for name, test := range tests {
		if got := geometryOf(loadWarning(t, test.text, test.warnings...)).Tangents; !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}
