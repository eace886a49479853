package limits_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomedium"

	"github.com/takt-engine/takt/audio"
	"github.com/takt-engine/takt/input/recording"
	"github.com/takt-engine/takt/internal/files/memory"
	"github.com/takt-engine/takt/rigs/wav"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/gltf"
	"github.com/takt-engine/takt/scene/obj"
	"github.com/takt-engine/takt/scene/sky"
	"github.com/takt-engine/takt/scene/tiled"
	"github.com/takt-engine/takt/shaders"
	"github.com/takt-engine/takt/tools/report"
	"github.com/takt-engine/takt/tools/view"
)

// The MiB that a test leaves under its cap.
const (
	little   = 100
	toShowIn = 350 // for a model or a map, which keeps room for a window
)

// A trial is a file that is within its format's limits.
type trial struct {
	name  string
	room  uint64
	write func(f folder, name string)
	load  func(f folder, name string) error
}

// keeping loads a file that many times, and holds on to all that it gets.
func keeping[T any](times int, load func(fs.FS, string) (T, error)) func(folder, string) error {
	return func(f folder, name string) error {
		var kept []T
		for range times {
			loaded, err := load(os.DirFS(f.root), name)
			if err != nil {
				return err
			}
			kept = append(kept, loaded)
		}
		runtime.KeepAlive(kept)
		return nil
	}
}

func model(name string, members func() string) trial {
	write := func(f folder, name string) { f.write(name, `{"asset":{"version":"2.0"},`, members(), `}`) }
	return trial{name: name, room: toShowIn, write: write, load: keeping(1, gltf.Load)}
}

func level(name string, content func() string) trial {
	write := func(f folder, name string) {
		f.write(name, `<map width="8192" height="8192" tilewidth="1" tileheight="1">`, content(), `</map>`)
	}
	return trial{name: name, room: toShowIn, write: write, load: keeping(1, tiled.Load)}
}

func timingFile(name string, copies int, worst func() string) trial {
	write := func(f folder, name string) {
		f.write(name, `{"format":"takt-timing","version":1,"summary":{"figures":{},"worst":[`, worst(), `]}}`)
	}
	load := func(f folder, name string) error {
		return report.Main(slices.Repeat([]string{f.path(name)}, copies), io.Discard)
	}
	return trial{name: name, room: little, write: write, load: load}
}

// font adds what change returns to the end of one. That may move tables there.
func font(name string, change func(file []byte, move func(table string, at, length int)) []byte) trial {
	write := func(f folder, name string) {
		file := slices.Clone(gomedium.TTF)
		move := func(table string, at, length int) {
			const checksumSize = 4
			_, entry, _ := bytes.Cut(file, []byte(table))
			binary.BigEndian.PutUint64(entry[checksumSize:], uint64(at)<<32|uint64(length))
		}
		more := change(file, move)
		f.write(name, string(file), string(more))
	}
	return trial{name: name, room: little, write: write, load: keeping(1, scene.LoadFont)}
}

// crowdedGlyphs gives the first hundreds 65,280 points each, in two bytes for every 256.
func crowdedGlyphs(file []byte, move func(table string, at, length int)) (more []byte) {
	const crowded, all = 600, 1000
	glyph := "\x00\x01" + strings.Repeat("\x00", 8) + "\xfe\xff\x00\x00" + strings.Repeat("\x39\xff", 255)
	more = []byte(strings.Repeat(glyph, crowded))
	move("glyf", len(file), len(more))
	move("loca", len(file)+len(more), 4*all)
	for i := range all {
		more = binary.BigEndian.AppendUint32(more, uint32(min(i, crowded)*len(glyph)))
	}
	return more
}

func tooLarge() []trial {
	const primitive = `{"attributes":{"POSITION":0}}`
	const triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
	return []trial{
		timingFile("stack.json", 1, func() string { return `{"stack":[` + strings.Repeat("{},", 1<<20) + `{}]}` }),
		timingFile("worst.json", 40, func() string {
			return numbered(100, `{"stack":[`+strings.Repeat("{},", 1023)+`{}]}`, ",")
		}),
		model("objects.gltf", func() string { return shown("3", strings.Repeat("{},", 1<<20)+"{}") }),
		model("surfaces.gltf", func() string { return shown("3", numbered(50_000, primitive, ",")) }),
		model("buffers.gltf", func() string {
			// The mesh holds the one list six times on the GPU, and the long title allows it that much.
			return shown("3000000", numbered(6, primitive, ",")) + `,"title":"` + strings.Repeat("x", 8<<20) + `"`
		}),
		model("images.gltf", func() string {
			uri := "data:image/png;base64," + base64.StdEncoding.EncodeToString(greyPNG(512))
			primitives := numbered(400, `{"attributes":{"POSITION":0},"material":#}`, ",")
			return shown("3", primitives) + "," + textured(400, `{"uri":"`+uri+`"}`)
		}),
		level("cells.tmx", func() string { return `<layer><data encoding="csv">0</data></layer>` }),
		level("layers.tmx", func() string {
			picture := base64.StdEncoding.EncodeToString(greyPNG(1))
			chunk := `<chunk width="256" height="256">` + strings.Repeat("1,", 256*256) + `</chunk>`
			return `<tileset tilewidth="1" tileheight="1"><image><data>` + picture + `</data></image></tileset>` +
				strings.Repeat(`<layer><data encoding="csv">`+chunk+`</data></layer>`, 20)
		}),
		level("properties.tmx", func() string {
			return `<group><properties>` + numbered(1000, `<property name="#"/>`, "") + `</properties>` +
				strings.Repeat(`<imagelayer><properties><property/></properties></imagelayer>`, 4000) + `</group>`
		}),
		font("length.ttf", func(_ []byte, move func(string, int, int)) []byte {
			move("glyf", 0, 1<<30)
			return nil
		}),
		font("points.ttf", crowdedGlyphs),
		{
			name: "parts.obj", room: toShowIn, load: keeping(1, obj.Load),
			write: func(f folder, name string) { f.write(name, triangle, numbered(100_000, "g #\nf 1 2 3", "\n")) },
		},
		{
			name: "many.png", room: little, load: keeping(1000, scene.LoadImage),
			write: func(f folder, name string) { f.writeGreyPNG(name, 512) },
		},
		{
			name: "long.png", room: little, load: keeping(1, scene.LoadImage),
			write: func(f folder, name string) {
				f.writeGreyPNG(name, 1)
				f.pad(name, 256<<20)
			},
		},
		{
			name: "many.wav", room: little, load: keeping(100, audio.Load),
			write: func(f folder, name string) { f.write(name, string(wav.Float(48000, make([]float32, 1<<20)))) },
		},
		{
			name: "lines.frag", room: little, load: keeping(1, shaders.Load),
			write: func(f folder, name string) { f.write(name, strings.Repeat("\n", 4<<20)) },
		},
		{
			name: "wide.hdr", room: little,
			load: keeping(1, func(fsys fs.FS, name string) (*scene.Environment, error) { return sky.Load(fsys, name) }),
			write: func(f folder, name string) {
				f.write(name, "#?RADIANCE\n\n-Y 2048 +X 4096\n")
				f.pad(name, 33<<20)
			},
		},
	}
}

func TestWhatDoesNotFitUnderACapIsRefusedInOneLine(t *testing.T) {
	for _, c := range tooLarge() {
		t.Run(c.name, func(t *testing.T) {
			alone(t, func() {
				f := newFolder(t)
				c.write(f, c.name)
				leave(t, c.room)
				err := c.load(f, c.name)
				_, isShort := errors.AsType[memory.Shortage](err)
				if !isShort || !strings.Contains(err.Error(), c.name) || strings.Contains(err.Error(), "\n") {
					t.Errorf("got %.300v", err)
				}
			})
		})
	}
}

func TestGarbageIsNoReasonToRefuse(t *testing.T) {
	alone(t, func() {
		f := newFolder(t)
		f.writeGreyPNG("a.png", 1024)
		leave(t, little)
		for range 50 {
			check(t, keeping(1, scene.LoadImage)(f, "a.png"))
		}
	})
}

func TestInfoKeepsNoRoomForAWindow(t *testing.T) {
	alone(t, func() {
		f := newFolder(t)
		model("a.gltf", func() string { return shown("1000000", `{"attributes":{"POSITION":0}}`) }).write(f, "a.gltf")
		leave(t, little)
		wantError(t, keeping(1, gltf.Load)(f, "a.gltf"), "left of its cap")
		check(t, view.Main([]string{"-info", f.path("a.gltf")}))
	})
}

func TestAnOBJLeavesOutTheTexturesThatDoNotFit(t *testing.T) {
	alone(t, func() {
		const count = 100
		f := newFolder(t)
		f.writeGreyPNG("a.png", 1024)
		for name := range strings.FieldsSeq(numbered(count, "#.png", " ")) {
			check(t, os.Link(f.path("a.png"), f.path(name)))
		}
		f.write("a.mtl", numbered(count, "newmtl #\nmap_Kd #.png", "\n"))
		f.write("a.obj", "mtllib a.mtl\nv 0 0 0\nvt 0 0\n", numbered(count, "usemtl #\nf 1/1 1/1 1/1", "\n"))
		leave(t, toShowIn)
		m, err := obj.Load(os.DirFS(f.root), "a.obj")
		check(t, err)
		first := m.Nodes[0].Surfaces[0].Material
		if len(m.Warnings) != 1 || !strings.Contains(m.Warnings[0], "left of its cap") || first.ColorMap.Image == nil {
			t.Errorf("the warnings are %q, and the first texture is %v", m.Warnings, first.ColorMap.Image)
		}
	})
}

func TestARecordingIsHeldOnlyOnce(t *testing.T) {
	alone(t, func() {
		const pathSize = 200 << 20
		header := "TAKTREC\n\x02\x00" + strings.Repeat("\x00", 8+3*4+2)
		start := binary.AppendUvarint([]byte(header+"\x10\x01\x07"), pathSize) // a tick with one dropped file
		f := newFolder(t)
		f.write("a.rec", string(start))
		f.pad("a.rec", int64(len(start)+pathSize))
		leave(t, pathSize>>20+little)
		tape, err := recording.Open(f.path("a.rec"))
		check(t, err)
		if got := len(tape.Next().Events[0].Path); got != pathSize {
			t.Errorf("the path has %d bytes", got)
		}
	})
}
