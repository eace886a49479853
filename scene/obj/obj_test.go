package obj_test

import (
	"encoding/csv"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"testing/iotest"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/text/encoding/unicode"

	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/obj"
)

// A folder is files by their names. Its model is models/m.obj.
type folder map[string]string

func (f folder) files() fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range f {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

func (f folder) load(t *testing.T) *scene.Model {
	t.Helper()
	m, err := obj.Load(f.files(), "models/m.obj")
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func loadText(text string) (*scene.Model, error) {
	return obj.Load(folder{"m.obj": text}.files(), "m.obj")
}

func load(t *testing.T, text string) *scene.Model {
	t.Helper()
	return folder{"models/m.obj": text}.load(t)
}

func geometry(m *scene.Model) *scene.Geometry { return m.Nodes[0].Surfaces[0].Mesh.Geometry() }

// drawn returns the values in the order that they are drawn.
func drawn[T any](g *scene.Geometry, values []T) (list []T) {
	for _, index := range g.Indices {
		list = append(list, values[index])
	}
	return list
}

func expectWarnings(t *testing.T, m *scene.Model, want ...string) {
	t.Helper()
	if !slices.EqualFunc(m.Warnings, want, strings.Contains) {
		t.Errorf("the warnings are %q, want %q", m.Warnings, want)
	}
}

const (
	corners  = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"
	triangle = corners + "f 1 2 3\n"
)

func TestCornersTakeTheirOwnPositionsCoordinatesAndNormals(t *testing.T) {
	g := geometry(load(t, corners+`vt 0.25 0.125
vt 0.5
vn 0 0 2
vn 0 -3 0
f 1/1/1 2/2/1 3/1/2
v 5 5 5 0.5
f -5/-2/-2 -3/-1/-1 -1//-1`))
	wantPositions := []mgl32.Vec3{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 0, 0}, {1, 1, 0}, {5, 5, 5}}
	wantUVs := []mgl32.Vec2{{0.25, 0.875}, {0.5, 1}, {0.25, 0.875}, {0.25, 0.875}, {0.5, 1}, {}}
	wantNormals := []mgl32.Vec3{{0, 0, 1}, {0, 0, 1}, {0, -1, 0}, {0, 0, 1}, {0, -1, 0}, {0, -1, 0}}
	if !slices.Equal(drawn(g, g.Positions), wantPositions) || !slices.Equal(drawn(g, g.UVs), wantUVs) ||
		!slices.Equal(drawn(g, g.Normals), wantNormals) || len(g.Positions) != 5 || g.Colors != nil {
		t.Errorf("got %+v, want 5 vertices with %v, %v and %v", g, wantPositions, wantUVs, wantNormals)
	}
}

func TestSmoothingGroupsMakeTheNormalsThatAreMissing(t *testing.T) {
	// A wall that faces +z meets one that faces +x, along the edge from 2 to 3.
	const (
		places = corners + "v 1 0 -9\nv 1 1 -9\nvn 0 0 0\nvn -nan -1.#IND00 NaN\n"
		front  = "f 1 2 3\nf 1 3 4\n"
		side   = "f 2 5 6 3\n"
	)
	between := mgl32.Vec3{1, 0, 1}.Normalize()
	for text, want := range map[string]mgl32.Vec3{
		"s 1\n" + front + side:                      between,
		"s on\n" + front + "g other\n" + side:       between,
		"s 4294967295\n" + front + side:             between,
		"s 1\n" + front + "f 2//1 5//1 6//2 3//2\n": between,
		"s 1\n" + front + "s 2\n" + side:            {1, 0, 0},
		"s 1\n" + front + "s OFF\n" + side:          {0, 0, 1},
		"s 2\nf 3 2 1\ns 1\n" + front + side:        between,
	} {
		g := geometry(load(t, places+text))
		last := len(g.Positions) - 1
		for g.Positions[last] != (mgl32.Vec3{1, 1, 0}) {
			last--
		}
		if got := g.Normals[last]; got.Sub(want).Len() > 1e-6 {
			t.Errorf("%q: the edge has %v, want %v", text, got, want)
		}
	}
	for _, text := range []string{"", "s 0\n", "s 1\ns off\n"} {
		if g := geometry(load(t, places+text+front+side)); g.Normals != nil || len(g.Positions) != 6 {
			t.Errorf("%q: got %+v, want six vertices that are lit flat", text, g)
		}
	}
}

func TestVertexColoursGoUpTo1Or255(t *testing.T) {
	want := []scene.Color{scene.White, scene.RGB(0xff3300), scene.White, scene.Black}
	for _, orange := range []string{"1 0.2 0", "1.001 0.2 -0.1 1", "255 51 0"} {
		g := geometry(load(t, "v 0 0 0\nv 1 0 0 "+orange+"\nv 1 1 0 1\nv 0 1 0 0 0 0\nf 1 2 3 4"))
		if !slices.Equal(g.Colors, want) {
			t.Errorf("%s: got %v, want %v", orange, g.Colors, want)
		}
	}
}

// outline has a line for each node: its name, its parent, and the primitive and indices of each surface.
func outline(m *scene.Model) (lines []string) {
	for _, node := range m.Nodes {
		line := fmt.Sprintf("%s<%d", node.Name, node.Parent)
		for _, surface := range node.Surfaces {
			g := surface.Mesh.Geometry()
			line += fmt.Sprintf(" %s%v", [...]string{"f", "l", "p"}[g.Primitive], g.Indices)
		}
		lines = append(lines, line)
	}
	return lines
}

func TestObjectsAndGroupsAreNodesThatHoldFacesLinesAndPoints(t *testing.T) {
	m := load(t, triangle+`o Old barn
g door #2
f 1 2 3
g never used
g roof
l 1 2 3 1
p 4 1
g door #2
f 1 3 4
o T`+"\xfcr"+`
f 1 2 3
o`)
	want := []string{"<-1 f[0 1 2]", "Old barn<-1", "door #2<1 f[0 1 2 0 2 3]", "roof<1 l[0 1 1 2 2 0] p[0 1]",
		"Tür<-1 f[0 1 2]"}
	if got := outline(m); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := outline(load(t, corners)); !slices.Equal(got, []string{"<-1 p[0 1 2 3]"}) {
		t.Errorf("vertices alone give %q, want points", got)
	}
}

// slowFiles gives a byte for each read, so that every line ends at the end of a buffer.
type slowFiles struct{ fstest.MapFS }

type slowFile struct{ fs.File }

func (s slowFiles) Open(name string) (fs.File, error) {
	file, err := s.MapFS.Open(name)
	return slowFile{file}, err
}

func (s slowFile) Read(room []byte) (int, error) { return iotest.OneByteReader(s.File).Read(room) }

func TestFilesAsPeopleSaveThemGiveTheSameModel(t *testing.T) {
	const (
		model   = "mtllib m.mtl\n" + corners + "vt 0 1\nusemtl 1\nf 1/1 2/1 3/1 4/1\n"
		library = "newmtl 1\nKd 1 0.2 0\n"
	)
	replace := func(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	ways := map[string]func(string) string{
		"CRLF":          replace("\n", "\r\n"),
		"CR":            replace("\n", "\r"),
		"tabs and gaps": replace(" ", " \t ", "\n", " \n\n\t"),
		"from the web":  replace(" ", "\u00a0"),
		"continued":     replace(" ", " \\\r\n", "\n", "\\ \n\n"),
		"comments":      replace("\n", " # a note\n# in C:\\models\\\n"),
		"capitals":      strings.ToUpper,
		"other numbers": replace(" 0 ", " +0.0E+00 ", "0.2", ".2", "2/", "+2/"),
		"BOM":           func(text string) string { return "\ufeff" + text },
		"no last end":   strings.TrimSpace,
		"padding":       func(text string) string { return text + "\x1a\x00\x00" },
		"UTF-16": func(text string) string {
			encoded, _ := utf16.NewEncoder().String(text)
			return encoded
		},
	}
	want := folder{"models/m.obj": model, "models/m.mtl": library}.load(t)
	for name, save := range ways {
		saved := folder{"m.obj": save(model), "m.mtl": save(library)}
		got, err := obj.Load(slowFiles{saved.files()}, "m.obj")
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		if !reflect.DeepEqual(geometry(got), geometry(want)) || material(got).Color != orange || got.Warnings != nil {
			t.Errorf("%s: got %+v in %v, with %q", name, geometry(got), material(got).Color, got.Warnings)
		}
	}
}

func TestWhatIsLeftOutIsAWarning(t *testing.T) {
	m := load(t, corners+"f 1/1/1 2/2/2 3/0/0\nf 1 2\nl 1\ncstype bspline\ncurv 0 1 1 2\nend\nlod 3\nlod 4\nvt nan 0")
	expectWarnings(t, m, "none come before", "fewer than three", "fewer than two", "curves", `"lod"`, "not numbers")
	if m.Triangles() != 1 {
		t.Errorf("%d triangles are left, want 1", m.Triangles())
	}

	text := triangle
	for i := range 500 {
		text += fmt.Sprintln("unknown" + fmt.Sprint(i))
	}
	if got := load(t, text).Warnings; len(got) != 101 || !strings.Contains(got[100], "more warnings") {
		t.Errorf("500 faults give %d warnings", len(got))
	}
}

// badFiles is what the error says of each.
var badFiles = map[string]string{
	"":                                   "no vertices",
	"\x4c\x01\x03\x00.text":              "it is not text",
	"v 1 2":                              "line 1: v has 2 of the 3 numbers",
	"\r\n\r\nv 1 2 x":                    `line 3: "x" is not a finite number`,
	"v 1 2 1.#INF":                       `"1.#INF" is not a finite number`,
	"v 1 2 nan":                          `"nan" is not a finite number`,
	"v 1 2 1e39":                         `"1e39" is not a finite number`,
	"v 0,5 1 1":                          "a decimal point, not a comma",
	"vn 1 2":                             "vn has 2 of the 3",
	"vt":                                 "vt has 0 of the 1",
	corners + "f 1 2 5":                  "line 5: vertex 5 is out of range: there are 4",
	corners + "l 1 -5":                   "vertex -5 is out of range",
	corners + "f 0 1 2":                  `"0" is not a corner`,
	corners + "p 1.5":                    `"1.5" is not a corner`,
	corners + "f 1/1/1/1":                "is not a corner",
	corners + "f 1 2 99999999999999":     "is not a corner",
	corners + "vt 0 0\nf 1/1 2/1 3/2":    "texture coordinate 2 is out of range",
	corners + "vn 0 0 1\nf 1//2 2//1 3 ": "normal 2 is out of range",
}

func TestBadFilesAreRefusedByTheirLine(t *testing.T) {
	for text, want := range badFiles {
		_, err := loadText(text)
		if err == nil || !strings.HasPrefix(err.Error(), "m.obj: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestFilesPastALimitAreRefused(t *testing.T) {
	var groups strings.Builder
	for i := range 100_001 {
		fmt.Fprintf(&groups, "g %d\np 1\n", i)
	}
	for want, text := range map[string]string{
		"line 5: it has more than the limit of 250000 corners": "f" + strings.Repeat(" 1", 250_001),
		"line 5: it is longer than the limit of 16 MiB":        strings.Repeat("a", 17<<20),
		"it is longer than the limit of 16 MiB":                strings.Repeat(strings.Repeat("a", 1<<20)+"\\\n", 17),
		"the limit of 100000 parts":                            groups.String(),
	} {
		if _, err := loadText(corners + text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// terrain returns a square of quads, with coordinates and normals.
func terrain(side int) string {
	var text strings.Builder
	for i := range side * side {
		x, z := float32(i%side)/7, float32(i/side)/7
		fmt.Fprintf(&text, "v %f %f %f\nvt %f %f\nvn 0.267261 0.534522 0.801784\n", x, x*z, z, x, z)
	}
	for i := 1; i < side*(side-1); i++ {
		if i%side != 0 {
			fmt.Fprintf(&text, "f %d/%[1]d/%[1]d %d/%[2]d/%[2]d %d/%[3]d/%[3]d %d/%[4]d/%[4]d\n",
				i, i+side, i+side+1, i+1)
		}
	}
	return text.String()
}

func TestALineOfGeometryAllocatesNothing(t *testing.T) {
	fsys := folder{"m.obj": terrain(100) + strings.Repeat("s 1\nf 1 3 102 202\ns off\nl 1 2\n", 2000)}.files()
	allocations := testing.AllocsPerRun(1, func() {
		if _, err := obj.Load(fsys, "m.obj"); err != nil {
			t.Fatal(err)
		}
	})
	if allocations > 500 {
		t.Errorf("48,000 lines took %v allocations", allocations)
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, side := range []int{240, 750} { // about 10 and 100 MB
		fsys := folder{"m.obj": terrain(side)}.files()
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			b.SetBytes(int64(len(fsys["m.obj"].Data)))
			for b.Loop() {
				if _, err := obj.Load(fsys, "m.obj"); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestSampleModels(t *testing.T) {
	if os.Getenv("TAKT_SAMPLES") == "" {
		t.Skip("TAKT_SAMPLES is not set")
	}
	fsys := os.DirFS(filepath.Join(os.Getenv("TAKT_SAMPLES"), "obj"))
	text, _ := fs.ReadFile(fsys, "expected.tsv")
	table := csv.NewReader(strings.NewReader(string(text)))
	table.Comma = '\t'
	rows, err := table.ReadAll()
	if err != nil || len(rows) < 2 {
		t.Fatal("no rows: ", err)
	}
	for _, row := range rows[1:] {
		m, err := obj.Load(fsys, row[0])
		if err != nil {
			t.Fatal(err)
		}
		var triangles int
		var from, to mgl32.Vec3
		_, err = fmt.Sscan(strings.Join(row[1:], " "), &triangles, &from[0], &from[1], &from[2], &to[0], &to[1], &to[2])
		low, high := m.Bounds()
		if err != nil || m.Triangles() != triangles || low.Sub(from).Len()+high.Sub(to).Len() > 1e-3 {
			t.Errorf("%d triangles from %v to %v, want %q (%v)", m.Triangles(), low, high, row, err)
		}
	}
}

func TestTheSampleModelsFindTheirMaterials(t *testing.T) {
	if os.Getenv("TAKT_SAMPLES") == "" {
		t.Skip("TAKT_SAMPLES is not set")
	}
	sample := func(name string, warnings int) *scene.Model {
		m, err := obj.Load(os.DirFS(filepath.Join(os.Getenv("TAKT_SAMPLES"), "obj")), name)
		if err != nil {
			t.Fatal(err)
		}
		if len(m.Warnings) != warnings {
			t.Errorf("%s: %q", name, m.Warnings)
		}
		return m
	}

	sample("cube_usemtl.obj", 1) // it uses a material that its library lacks
	if got := material(sample("box_mat_with_spaces.obj", 0)).Color; got != scene.RGB(0x333333) {
		t.Errorf("the box is %v", got)
	}
	if got := geometry(sample("cube_with_vertexcolors.obj", 0)).Colors[0]; got != scene.RGB(0x7c6e78) {
		t.Errorf("the cube's first corner is %v", got)
	}
	for _, node := range sample("spider.obj", 0).Nodes {
		for _, surface := range node.Surfaces {
			if surface.Material.ColorMap.Image == nil {
				t.Errorf("the spider's %s has no texture", node.Name)
			}
		}
	}
}

// Whatever loads can also be measured, placed, picked and readied for drawing.
func FuzzLoad(f *testing.F) {
	for text := range badFiles {
		f.Add(text, "")
	}
	f.Add("mtllib m.mtl\no a\ng b\nusemtl a\ns 1\nv 2 2 0 1 0 0\nvt 0 1\nvn 0 0 1\n"+corners+
		"f 1/1/1 2 3 \\\n4 5 3 -1\nl 1 2\np 3",
		"newmtl a\nKd 1 0 0\nNs 9\nd 0.5\nmap_Kd -s 2 2 -clamp on A.png\nmap_d -imfchan r a.png\nbump a.png -bm 2\n"+
			"map_Pr C:\\x\\a.png\nmap_Ke ../a.png\nTf 1\nillum 3")
	picture := pngOf(f, 2, scene.White, scene.Color{R: 9}, scene.Black, orange)
	f.Fuzz(func(t *testing.T, model, library string) {
		m, err := obj.Load(folder{"m.obj": model, "m.mtl": library, "a.png": picture}.files(), "m.obj")
		if err != nil {
			return
		}
		if low, high := m.Bounds(); low[0] > high[0] {
			t.Error(low, high)
		}
		s := scene.New()
		s.Place(m)
		s.Pick(s.ScreenSize().Mul(0.5))
		private.Of(s).Resolve(0.5)
	})
}
