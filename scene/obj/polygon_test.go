package obj_test

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/takt-engine/takt/rigs/seeded"
)

// A shape is the corners of a face, anticlockwise.
type shape []image.Point

func (s shape) doubleArea() (sum int) {
	for i, a := range s {
		b := s[(i+1)%len(s)]
		sum += a.X*b.Y - a.Y*b.X
	}
	return sum
}

// text lays the shape in the plane across an axis, and turns it over for a side of -1.
func (s shape) text(axis, side int) string {
	var text strings.Builder
	for _, p := range s {
		var place [3]int
		place[(axis+1)%3] = p.X
		place[(axis+2)%3] = p.Y * side
		fmt.Fprintln(&text, "v", place[0], place[1], place[2])
	}
	text.WriteString("f")
	for i := range s {
		fmt.Fprint(&text, " ", i+1)
	}
	return text.String()
}

// fault says how the triangles fail to cover the shape. They cover it exactly if none faces the other way.
func (s shape) fault(axis, side int) error {
	m, err := loadText(s.text(axis, side))
	if err != nil {
		return err
	}
	if m.Triangles() != len(s)-2 || m.Warnings != nil {
		return fmt.Errorf("%d corners gave %d triangles and %q", len(s), m.Triangles(), m.Warnings)
	}
	g := geometry(m)
	covered := 0
	for corners := range slices.Chunk(drawn(g, g.Positions), 3) {
		var piece shape
		for _, p := range corners {
			piece = append(piece, image.Pt(int(p[(axis+1)%3]), int(p[(axis+2)%3])*side))
		}
		if piece.doubleArea() < 0 {
			return fmt.Errorf("the triangle %v faces the other way", piece)
		}
		covered += piece.doubleArea()
	}
	if covered != s.doubleArea() {
		return fmt.Errorf("they cover %d, want %d", covered, s.doubleArea())
	}
	return nil
}

// blob grows a shape a square at a time. It touches itself along slits and at corners, and has holes.
func blob(random *rand.Rand, steps int) shape {
	s := shape{{0, 0}, {1, 0}, {1, 1}, {0, 1}}
	filled := map[image.Point]bool{{1, 1}: true} // by twice their centres
	for range steps {
		i := random.IntN(len(s))
		from, to := s[i], s[(i+1)%len(s)]
		out := image.Pt(to.Y-from.Y, from.X-to.X)
		if centre := from.Add(to).Add(out); !filled[centre] {
			filled[centre] = true
			s = slices.Insert(s, i+1, from.Add(out), to.Add(out))
		}
	}
	return s
}

func TestConcaveFacesThatTouchThemselvesAreCoveredExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		for range 10 {
			s := blob(random, rapid.IntRange(0, 150).Draw(t, "steps"))
			for range rapid.IntRange(0, 200).Draw(t, "straight corners to drop") {
				i := random.IntN(len(s))
				before, after := s[(i+len(s)-1)%len(s)], s[(i+1)%len(s)]
				if before != after && (shape{before, s[i], after}).doubleArea() == 0 && isBetween(before, s[i], after) {
					s = slices.Delete(s, i, i+1)
				}
			}
			for range rapid.IntRange(0, 3).Draw(t, "corners to repeat") {
				i := random.IntN(len(s))
				s = slices.Insert(s, i, s[i])
			}
			if err := s.fault(random.IntN(3), 2*random.IntN(2)-1); err != nil {
				t.Fatalf("%v: %v", s, err)
			}
		}
	})
}

func TestAFaceWhoseEveryEarIsTouchedIsCoveredExactly(t *testing.T) {
	s := shape{{-1, 0}, {2, -4}, {2, -3}, {3, 0}, {2, 0}, {2, -2}, {1, -2}, {1, -1}, {2, -1}, {2, 1}}
	for range s {
		s = append(s[1:], s[0])
		if err := s.fault(2, 1); err != nil {
			t.Errorf("%v: %v", s, err)
		}
	}
}

func isBetween(a, b, c image.Point) bool { return (b.X-a.X)*(c.X-b.X)+(b.Y-a.Y)*(c.Y-b.Y) > 0 }

func polar(radius, turns float64) image.Point {
	sin, cos := math.Sincos(2 * math.Pi * turns)
	return image.Pt(int(radius*cos), int(radius*sin))
}

// hardShapes returns some of about that many corners.
func hardShapes(count int) map[string]shape {
	const size = 8e6 // whole numbers of that size are exact in a float32
	random := rand.New(rand.NewPCG(1, 1))
	var star, outer, inner, comb, flower, spiral, back shape
	for i := range count / 2 {
		share := float64(i) / float64(count/2)
		next := share + 1/float64(count)
		star = append(star, polar(size, share), polar(size*(0.2+0.7*random.Float64()), next))
		outer = append(outer, polar(size, share))
		inner = append(inner, polar(0.9*size, -share))
		comb = append(comb, image.Pt(-2*i, 1000), image.Pt(-2*i-1, 1))
		flower = append(flower, image.Point{}, polar(size, share), polar(size, next))
		spiral = append(spiral, polar(size*(0.1+0.9*share), 20*share))
		back = append(back, polar(size*(0.98-0.9*share), 20*(1-share)))
	}
	return map[string]shape{
		"star":   star,
		"ring":   slices.Concat(outer, outer[:1], inner, inner[:1]),
		"comb":   append(comb, image.Pt(-count, 0), image.Pt(1, 0)),
		"flower": flower,
		"spiral": slices.Concat(spiral, back),
	}
}

// The search for ears has a budget in proportion to the corners, past which there is a warning.
func TestLargeConcaveFacesAreCoveredExactly(t *testing.T) {
	for name, s := range hardShapes(10_000) {
		if err := s.fault(2, 1); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAnyFaceGivesTwoTrianglesFewerThanItHasCorners(t *testing.T) {
	point := rapid.Custom(func(t *rapid.T) image.Point {
		return image.Pt(rapid.IntRange(0, 4).Draw(t, "x"), rapid.IntRange(0, 4).Draw(t, "y"))
	})
	rapid.Check(t, func(t *rapid.T) {
		s := shape(rapid.SliceOfN(point, 3, 60).Draw(t, "corners"))
		m, err := loadText(s.text(2, 1))
		if err != nil || m.Triangles() != len(s)-2 {
			t.Fatalf("got %v, or another count", err)
		}
	})
}

func BenchmarkConcave(b *testing.B) {
	for _, count := range []int{10_000, 100_000} {
		for name, s := range hardShapes(count) {
			text := s.text(2, 1)
			b.Run(fmt.Sprint(name, count), func(b *testing.B) {
				for b.Loop() {
					if m, err := loadText(text); err != nil || m.Warnings != nil {
						b.Fatal(err, m.Warnings)
					}
				}
			})
		}
	}
}
