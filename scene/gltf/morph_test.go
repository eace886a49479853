package gltf_test

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/gltf"
)

// Two primitives each take a stretch of one list of vertices, whose targets are stored in any form.
func TestEveryFormOfTargetMovesTheSameVertices(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		count := rapid.IntRange(3, 9).Draw(t, "vertices")
		step := rapid.Custom(func(t *rapid.T) [3]int8 {
			return [3]int8(rapid.SliceOfN(rapid.Int8Min(-127), 3, 3).Draw(t, "step"))
		})
		steps := rapid.SliceOfN(rapid.OneOf(rapid.Just([3]int8{}), step), count, count).Draw(t, "steps")
		var offsets, sparseOffsets []vec3
		var moved []uint32
		var sparseSteps [][3]int8
		for i, s := range steps {
			offsets = append(offsets, vec3{float32(s[0]), float32(s[1]), float32(s[2])}.Mul(1.0/127))
			if s != [3]int8{} || i == 0 {
				moved = append(moved, uint32(i))
				sparseSteps = append(sparseSteps, s)
				sparseOffsets = append(sparseOffsets, offsets[i])
			}
		}

		b := newBuilder(make([]vec3, count))
		var targets []string
		for _, form := range []int{
			add(b, offsets),
			add(b, steps, normalised),
			addSparse(b, count, moved, sparseOffsets),
			addSparse(b, count, moved, sparseSteps, normalised),
		} {
			targets = append(targets, fmt.Sprintf(`{"POSITION":%d,"NORMAL":%[1]d}`, form))
		}
		indices := rapid.SliceOfN(rapid.Uint32Max(uint32(count-1)), 3, 3).Draw(t, "indices")
		primitive := fmt.Sprintf(`"attributes":{"POSITION":0,"NORMAL":0},"indices":%d,"targets":[%s]`,
			add(b, indices), strings.Join(targets, ","))
		g := geometryOf(loadWhole(t, b.withPrimitive("%s},{%[1]s", primitive)))

		if len(g.Morphs) != len(targets) {
			t.Fatalf("it has %d morphs", len(g.Morphs))
		}
		for _, morph := range g.Morphs {
			for _, list := range [][]vec3{morph.Positions, morph.Normals} {
				list = append(slices.Clone(list), make([]vec3, count)...) // an empty one moves nothing
				for corner, index := range g.Indices {
					got, want := list[index], offsets[indices[corner]]
					if got.Sub(want).Len() > 1e-6 {
						t.Errorf("%s moves corner %d by %v, want %v", morph.Name, corner, got, want)
					}
				}
			}
		}
	})
}

// twoMorphs returns a file whose triangle has two targets, with those members in its node and mesh.
func twoMorphs(b *builder, node, mesh, more string) string {
	up := add(b, []vec3{{}, {}, {0, 1, 0}})
	right := addSparse(b, 3, []uint32{1}, []vec3{{2, 0, 0}})
	return b.file(fmt.Sprintf(`%s"nodes":[{%s"name":"it","mesh":0}],"meshes":[{%s"primitives":[
		{"attributes":{"POSITION":0},"targets":[{"POSITION":%d},{"POSITION":%d}]}]}]`, more, node, mesh, up, right))
}

func TestEachMorphHasANameOfItsOwn(t *testing.T) {
	for extras, want := range map[string][]string{
		`{"targetNames":["Smile","Left brow"]}`: {"Smile", "Left brow"},
		`{"targetNames":["Smile"]}`:             {"Smile", "morph 1"},
		`{"targetNames":["a","b","c"]}`:         {"a", "b"},
		`{"targetNames":["Key","Key"]}`:         {"Key", "Key 1"},
		`{"targetNames":[7,"b"]}`:               {"morph 0", "b"},
		`{"targetNames":"Smile"}`:               {"morph 0", "morph 1"},
		`"made on Tuesday"`:                     {"morph 0", "morph 1"},
	} {
		inMesh := twoMorphs(newBuilder(triangle), "", `"extras":`+extras+",", "")
		inPrimitive := newBuilder(triangle).withPrimitive(
			`"attributes":{"POSITION":0},"targets":[{},{}],"extras":%s`, extras)
		for _, text := range []string{inMesh, inPrimitive} {
			morphs := geometryOf(loadWhole(t, text)).Morphs
			if got := []string{morphs[0].Name, morphs[1].Name}; !slices.Equal(got, want) {
				t.Errorf("%s gives %q, want %q", extras, got, want)
			}
		}
	}
}

func TestWeightsComeFromTheNodeOrElseTheMesh(t *testing.T) {
	tests := []struct {
		node, mesh string
		want       []float32
	}{
		{want: []float32{0, 0}},
		{mesh: `"weights":[0.5,-1],`, want: []float32{0.5, -1}},
		{node: `"weights":[0,2],`, mesh: `"weights":[0.5,-1],`, want: []float32{0, 2}},
		{mesh: `"weights":[1,2,3],`, want: []float32{1, 2}},
	}
	for _, test := range tests {
		m := loadWhole(t, twoMorphs(newBuilder(triangle), test.node, test.mesh, ""))
		if got := m.Nodes[0].Morphs; !slices.Equal(got, test.want) {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}

// animatedWeights is the member that animates node 0, with keys at 0 and 2 seconds.
func animatedWeights(b *builder, interpolation string, output int) string {
	return fmt.Sprintf(`"animations":[{"samplers":[{"input":%d,"output":%d,"interpolation":%q}],
		"channels":[{"sampler":0,"target":{"node":0,"path":"weights"}}]}],`,
		add(b, []float32{0, 2}), output, interpolation)
}

// playedFor returns a figure whose first clip has played for that long.
func playedFor(t *testing.T, s *scene.Scene, m *scene.Model, seconds float32) *scene.Figure {
	t.Helper()
	figure := s.Place(m)
	s.BeginTick()
	if err := figure.Play(m.Clips[0].Name); err != nil {
		t.Fatal(err)
	}
	s.EndTick(seconds)
	return figure
}

func TestWeightsAreAnimatedInEveryForm(t *testing.T) {
	b := newBuilder(triangle)
	floats := add(b, []float32{0, 1, 1, 0.2})
	tests := []struct {
		interpolation string
		output        int
		want          [2]float32 // a quarter of the way
	}{
		{interpolation: "LINEAR", output: floats, want: [2]float32{0.25, 0.8}},
		{interpolation: "STEP", output: floats, want: [2]float32{0, 1}},
		{interpolation: "LINEAR", output: add(b, []uint8{0, 255, 255, 51}, normalised), want: [2]float32{0.25, 0.8}},
		{interpolation: "LINEAR", output: add(b, []int8{0, 127, -128, 0}, normalised), want: [2]float32{-0.25, 0.75}},
		{interpolation: "STEP", output: add(b, []uint16{13107, 65535, 0, 0}, normalised), want: [2]float32{0.2, 1}},
		{interpolation: "STEP", output: add(b, []int16{-32767, 32767, 0, 0}, normalised), want: [2]float32{-1, 1}},
		{
			// Each key has both slopes in, both values, and both slopes out.
			interpolation: "CUBICSPLINE",
			output:        add(b, []float32{9, 9, 0, 1, 1, 0, 0, 2, 1, 0, 9, 9}),
			want:          [2]float32{2*9.0/64 + 10.0/64, 54.0/64 - 2*2*3.0/64},
		},
	}
	for i, test := range tests {
		m := loadWhole(t, twoMorphs(b, "", "", animatedWeights(b, test.interpolation, test.output)))
		figure := playedFor(t, scene.New(), m, 0.5)
		first, second := figure.Morph("morph 0"), figure.Morph("morph 1")
		if !near(first, test.want[0]) || !near(second, test.want[1]) || m.Clips[0].Duration != 2 {
			t.Errorf("form %d: %v and %v, want %v, in a clip of %v s", i, first, second, test.want, m.Clips[0].Duration)
		}
	}
}

func TestBrokenMorphsNameThePart(t *testing.T) {
	b := newBuilder(triangle)
	target := func(accessor int) string {
		return b.withPrimitive(`"attributes":{"POSITION":0},"targets":[{},{"POSITION":%d}]`, accessor)
	}
	for want, text := range map[string]string{
		"morph target 1: POSITION has 2 elements for 3": target(add(b, triangle[:2])),
		"morph target 1: POSITION: accessor 99 is out":  target(99),
		`has the type "VEC4", where 3`:                  target(add(b, make([]vec4, 3))),
		"sparse index 3 is out of range":                target(addSparse(b, 3, []uint32{3}, triangle[1:2])),
		"primitive 1 has 1 morph targets": b.withPrimitive(
			`"attributes":{"POSITION":0},"targets":[{},{}]},{"attributes":{"POSITION":0},"targets":[{}]`),
		"channel 0: sampler 0: it has 3 weights for 2 times and 2 morph targets": twoMorphs(
			b, "", "", animatedWeights(b, "STEP", add(b, []float32{0, 0, 0}))),
	} {
		checkRefused(t, text, want)
	}
}

// manyTargets returns a .glb of that many vertices, with a target for each accessor that next returns.
func manyTargets(vertices, targets int, next func(b *builder) int) string {
	b := newBuilder(make([]vec3, vertices))
	var list []string
	for range targets {
		list = append(list, fmt.Sprintf(`{"POSITION":%d}`, next(b)))
	}
	return b.glb(`"nodes":[{"mesh":0}],"meshes":[{"primitives":[{"attributes":{"POSITION":0},"targets":[` +
		strings.Join(list, ",") + `]}]}]`)
}

// allocatedBy returns how many MiB were allocated while f ran.
func allocatedBy(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return (after.TotalAlloc - before.TotalAlloc) >> 20
}

func TestTargetsDoNotMultiplyASmallFile(t *testing.T) {
	const vertices, targets = 30_000, 3000 // over a gigabyte, if each took its full size
	sparse := func(offset vec3) func(*builder) int {
		return func(b *builder) int { return addSparse(b, vertices, []uint32{7}, []vec3{offset}) }
	}
	one := func(b *builder) int {
		if len(b.accessors) == 1 {
			sparse(vec3{1})(b)
		}
		return 1
	}
	tests := []struct {
		name    string
		next    func(*builder) int
		refusal string
		mostMiB uint64
	}{
		{name: "sparse zeros", next: sparse(vec3{}), mostMiB: 30},
		{name: "no data", next: func(b *builder) int { return b.accessor(typeOf[vec3](vertices)) }, mostMiB: 30},
		{name: "one vertex each", next: sparse(vec3{1}), refusal: "far more memory", mostMiB: 200},
		{name: "one accessor for all", next: one, refusal: "the morphs together have more than the limit", mostMiB: 30},
	}
	for _, test := range tests {
		text := manyTargets(vertices, targets, test.next)
		allocated := allocatedBy(func() {
			if test.refusal != "" {
				checkRefused(t, text, test.refusal)
			} else if got := len(geometryOf(loadWhole(t, text)).Morphs); got != targets {
				t.Errorf("%s: it has %d morphs", test.name, got)
			}
		})
		if allocated > test.mostMiB {
			t.Errorf("%s: %d MiB were allocated", test.name, allocated)
		}
	}
}

func TestManyNodesDoNotMultiplyTheWeights(t *testing.T) {
	const many = 20_000
	text := newBuilder(triangle).file(`"nodes":[` + strings.Repeat(`{"mesh":0},`, many) + `{}],
		"meshes":[{"primitives":[{"attributes":{"POSITION":0},"targets":[` + strings.Repeat("{},", many) + `{}]}]}]`)
	checkRefused(t, text, "far more memory")
}

// BenchmarkLoadMorphs loads faces whose sparse targets each move a tenth of the vertices.
func BenchmarkLoadMorphs(b *testing.B) {
	for _, size := range [][2]int{{10_000, 50}, {100_000, 50}, {10_000, 500}} {
		vertices, targets := size[0], size[1]
		var moved []uint32
		for i := range vertices / 10 {
			moved = append(moved, uint32(10*i))
		}
		offsets := slices.Repeat([]vec3{{1, 2, 3}}, len(moved))
		text := manyTargets(vertices, targets, func(b *builder) int { return addSparse(b, vertices, moved, offsets) })
		files := fstest.MapFS{"face.glb": {Data: []byte(text)}}
		b.Run(fmt.Sprintf("%dx%d", vertices, targets), func(b *testing.B) {
			for b.Loop() {
				if _, err := gltf.Load(files, "face.glb"); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// morphed is the specification's formula: the base, plus each target times its weight.
func morphed(base []vec3, targets [][]vec3, weights ...float32) []vec3 {
	sum := slices.Clone(base)
	for k, offsets := range targets {
		for i, offset := range offsets {
			sum[i] = sum[i].Add(offset.Mul(weights[k]))
		}
	}
	return sum
}

// A morphSample is one of Khronos's, with its numbers taken from its buffers without the loader.
type morphSample struct {
	model                     *scene.Model
	positions, normals        []vec3
	moves, turns              [][]vec3 // the targets' offsets to those
	rest, times, keyedWeights []float32
}

func numbersAt[T any](t *testing.T, data []byte, offset, count int) []T {
	t.Helper()
	values := make([]T, count)
	if _, err := binary.Decode(data[offset:], binary.LittleEndian, values); err != nil {
		t.Fatal(err)
	}
	return values
}

func morphSamples(t *testing.T) map[string]morphSample {
	t.Helper()
	if os.Getenv("TAKT_SAMPLES") == "" {
		t.Skip("TAKT_SAMPLES is not set")
	}
	root := filepath.Join(os.Getenv("TAKT_SAMPLES"), "morph")
	read := func(name string) []byte {
		data, err := os.ReadFile(filepath.Join(root, name))
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	model := func(name string) *scene.Model {
		m, err := gltf.Load(os.DirFS(root), name+"/"+name+".gltf")
		if err != nil || len(m.Warnings) > 0 {
			t.Fatal(err, m)
		}
		return m
	}

	cube := read("AnimatedMorphCube/AnimatedMorphCube.bin")
	corners := func(offset int) []vec3 { return numbersAt[vec3](t, cube, offset, 24) }
	return map[string]morphSample{
		"cube": {
			model:        model("AnimatedMorphCube"),
			positions:    corners(672),
			normals:      corners(0),
			moves:        [][]vec3{corners(1248), corners(2112)},
			turns:        [][]vec3{corners(960), corners(1824)},
			rest:         []float32{0, 0},
			times:        numbersAt[float32](t, cube, 2760, 127),
			keyedWeights: numbersAt[float32](t, cube, 3268, 254),
		},
		"triangle": { // as the glTF tutorial prints them
			model:        model("SimpleMorph"),
			positions:    []vec3{{0, 0, 0}, {1, 0, 0}, {0.5, 0.5, 0}},
			moves:        [][]vec3{{{}, {}, {-1, 1, 0}}, {{}, {}, {1, 1, 0}}},
			rest:         []float32{0.5, 0.5},
			times:        []float32{0, 1, 2, 3, 4},
			keyedWeights: []float32{0, 0, 0, 1, 1, 1, 1, 0, 0, 0},
		},
	}
}

// halfWay returns the time and the weights between a key and the next.
func (s *morphSample) halfWay(key int) (time float32, weights []float32) {
	w := s.keyedWeights[2*key:]
	return (s.times[key] + s.times[key+1]) / 2, []float32{(w[0] + w[2]) / 2, (w[1] + w[3]) / 2}
}

func TestTheMorphSamplesFollowTheFormula(t *testing.T) {
	for name, sample := range morphSamples(t) {
		g := geometryOf(sample.model)
		check := func(figure *scene.Figure, want []float32) {
			t.Helper()
			got := []float32{figure.Morph("morph 0"), figure.Morph("morph 1")}
			positions := morphed(g.Positions, [][]vec3{g.Morphs[0].Positions, g.Morphs[1].Positions}, got...)
			normals := morphed(g.Normals, [][]vec3{g.Morphs[0].Normals, g.Morphs[1].Normals}, got...)
			if !slices.EqualFunc(got, want, near) ||
				!nearPoints(positions, morphed(sample.positions, sample.moves, want...)) ||
				!nearPoints(normals, morphed(sample.normals, sample.turns, want...)) {
				t.Errorf("%s: the weights are %v, want %v, and give %v and %v", name, got, want, positions, normals)
			}
		}
		check(scene.New().Place(sample.model), sample.rest)
		for key := range len(sample.times) - 1 {
			time, weights := sample.halfWay(key)
			check(playedFor(t, scene.New(), sample.model, time), weights)
		}
	}
}
