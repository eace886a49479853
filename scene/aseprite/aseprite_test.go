package aseprite_test

import (
	"embed"
	"encoding/json"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/aseprite"
)

// The sample has 12 frames of 8 by 8. Frame i lasts 100+10i ms, and is trimmed to a block of 5 by 4
// at (i%3, i%4), whose red is 10+20i.
//
//go:embed testdata
var embedded embed.FS

func sample(name string) string {
	data, _ := embedded.ReadFile("testdata/" + name)
	return string(data)
}

// edited returns the sample as a hash, with each first text of the pairs replaced by the second.
func edited(t *testing.T, pairs ...string) string {
	t.Helper()
	text := sample("hash.json")
	for pair := range slices.Chunk(pairs, 2) {
		if !strings.Contains(text, pair[0]) {
			t.Fatalf("the sample has no %s", pair[0])
		}
		text = strings.Replace(text, pair[0], pair[1], 1)
	}
	return text
}

func load(text string) (*aseprite.Sheet, error) {
	return aseprite.Load(fstest.MapFS{
		"art/hero.json": {Data: []byte(text)},
		"art/hero.png":  {Data: []byte(sample("hero.png"))},
	}, "art/hero.json")
}

func mustLoad(t *testing.T, text string) *aseprite.Sheet {
	t.Helper()
	sheet, err := load(text)
	if err != nil {
		t.Fatal(err)
	}
	return sheet
}

func animationOf(t *testing.T, sheet *aseprite.Sheet, tag string) *scene.Animation {
	t.Helper()
	animation, err := sheet.Animation(tag)
	if err != nil {
		t.Fatal(err)
	}
	return animation
}

// played returns the frames of an animation, by their pixels.
func played(t *testing.T, a *scene.Animation) (frames []int) {
	t.Helper()
	for step, picture := range a.Frames {
		pixels := picture.Pixels()
		frame := int(pixels.NRGBAAt(pixels.Rect.Min.X, pixels.Rect.Min.Y).R-10) / 20
		if want := time.Duration(100+10*frame) * time.Millisecond; a.Durations[step] != want {
			t.Errorf("frame %d lasts %v, want %v", frame, a.Durations[step], want)
		}
		frames = append(frames, frame)
	}
	return frames
}

func withSortedKeys(t *testing.T, text string) string {
	var document map[string]map[string]json.RawMessage
	if err := json.Unmarshal([]byte(text), &document); err != nil {
		t.Fatal(err)
	}
	sorted, _ := json.Marshal(document)
	return string(sorted)
}

func withFirstFrameMoved(text string) string {
	first := text[strings.Index(text, `"hero 0.`):strings.Index(text, `"hero 1.`)]
	text = strings.Replace(text, first, "", 1)
	return strings.Replace(text, `"hero 11.`, first+`"hero 11.`, 1)
}

func TestBothFormsGiveTheFramesInTheFilesOrder(t *testing.T) {
	forms := map[string]string{
		"hash":              sample("hash.json"),
		"with sorted keys":  withSortedKeys(t, sample("hash.json")),
		"with a key moved":  withFirstFrameMoved(sample("hash.json")),
		"array":             sample("array.json"),
		"saved by Notepad":  "\uFEFF" + strings.ReplaceAll(sample("hash.json"), "\n", "\r\n"),
		"names that repeat": edited(t, "hero 1.", "hero 0.", "hero 2.", "hero 0."),
		"other numbers":     edited(t, `"duration": 100`, `"duration": 1.0e2`, `"repeat": "1"`, `"repeat": 1`),
	}
	for name, text := range forms {
		t.Run(name, func(t *testing.T) {
			sheet := mustLoad(t, text)
			if got := played(t, sheet.All); !slices.Equal(got, []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}) {
				t.Errorf("the frames are %v", got)
			}
			if !slices.Equal(sheet.Tags(), []string{"idle", "walk", "épée"}) || sheet.Warnings != nil {
				t.Errorf("the tags are %q, and the warnings %q", sheet.Tags(), sheet.Warnings)
			}
			for i, frame := range sheet.Frames {
				if frame.Size() != (mgl32.Vec2{8, 8}) || frame.Filter() != scene.Nearest {
					t.Errorf("frame %d has the size %v and the filter %v", i, frame.Size(), frame.Filter())
				}
			}
		})
	}
}

func TestATagPlaysInItsDirectionAsOftenAsItSays(t *testing.T) {
	tests := []struct {
		direction  string
		to, repeat int
		want       []int
	}{
		{direction: "forward", to: 4, want: []int{2, 3, 4}},
		{direction: "reverse", to: 4, want: []int{4, 3, 2}},
		{direction: "pingpong", to: 5, want: []int{2, 3, 4, 5, 4, 3}},
		{direction: "pingpong_reverse", to: 5, want: []int{5, 4, 3, 2, 3, 4}},
		{direction: "pingpong", to: 3, want: []int{2, 3}},
		{direction: "pingpong", to: 2, want: []int{2}},
		{direction: "forward", to: 3, repeat: 2, want: []int{2, 3, 2, 3}},
		{direction: "reverse", to: 4, repeat: 1, want: []int{4, 3, 2}},
		{direction: "pingpong", to: 4, repeat: 1, want: []int{2, 3, 4}},
		{direction: "pingpong", to: 4, repeat: 2, want: []int{2, 3, 4, 3, 2}},
		{direction: "pingpong_reverse", to: 4, repeat: 3, want: []int{4, 3, 2, 3, 4, 3, 2}},
		{direction: "pingpong", to: 2, repeat: 2, want: []int{2, 2}},
	}
	for _, test := range tests {
		tag := fmt.Sprintf(`"to": %d, "direction": %q, "repeat": "%d"`, test.to, test.direction, test.repeat)
		walk := animationOf(t, mustLoad(t, edited(t, `"to": 5, "direction": "pingpong"`, tag)), "walk")
		if got := played(t, walk); !slices.Equal(got, test.want) || walk.Once != (test.repeat > 0) {
			t.Errorf("%s plays %v, and Once is %t", tag, got, walk.Once)
		}
	}
}

func run(s *scene.Scene, ticks int, update func()) {
	for range ticks {
		s.BeginTick()
		update()
		s.EndTick(0.01)
	}
}

func TestPlayingATagInEachTickGoesOn(t *testing.T) {
	sheet := mustLoad(t, sample("array.json"))
	s := scene.New()
	hero := s.World.Add(sheet.Frames[0])
	run(s, 12+13, func() {
		if err := sheet.Play(hero, "walk"); err != nil {
			t.Fatal(err)
		}
	})
	if got := slices.Index(sheet.Frames, hero.Image()); got != 4 {
		t.Errorf("it shows frame %d", got)
	}
	err := sheet.Play(hero, "Walk")
	if fmt.Sprint(err) != `art/hero.json has no tag "Walk": it has "idle", "walk", "épée"` {
		t.Errorf("a misspelt tag gives %v", err)
	}
}

func TestASheetNeedsNoTags(t *testing.T) {
	sheet := mustLoad(t, edited(t, "frameTags", "ignored"))
	_, err := sheet.Animation("walk")
	if len(played(t, sheet.All)) != 12 || sheet.All.Once || !strings.HasSuffix(fmt.Sprint(err), "it has none") {
		t.Errorf("it plays %v, and a tag gives %v", played(t, sheet.All), err)
	}
}

func TestTheImageIsFoundHoweverItsPathIsWritten(t *testing.T) {
	paths := []string{`C:\\Users\\Ann Lee\\game\\hero.png`, "/home/ann/hero.png", `..\\art\\Hero.PNG`, "./hero.png", ""}
	for _, path := range paths {
		if _, err := load(edited(t, "hero.png", path)); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}

// named returns a sheet of the sample's first frames, under those names.
func named(tags string, names ...string) string {
	var frames []string
	for i, name := range names {
		const form = `"%s.aseprite": {"frame": {"x": %d, "y": 0, "w": 5, "h": 4}, "duration": %d}`
		frames = append(frames, fmt.Sprintf(form, name, 8*i, 100+10*i))
	}
	return fmt.Sprintf(`{"frames": {%s}, "meta": {"frameTags": [%s]}}`, strings.Join(frames, ","), tags)
}

func TestTagsAreFoundInASheetThatIsSplitByThem(t *testing.T) {
	const tags = `{"name": "idle", "from": 3, "to": 3}, {"name": "walk on", "from": 7, "to": 8}`
	tests := map[string][]int{
		named(tags, "hero #idle", "hero #walk on 0", "hero #walk on 1"): {1, 2},
		named(tags, "hero #walk on 0", "hero #walk on 1"):               {0, 1},

		named(`{"name": "walk on", "from": 1, "to": 1}`, "bat #2 0", "bat #2 1"): {1},
	}
	for text, want := range tests {
		if got := played(t, animationOf(t, mustLoad(t, text), "walk on")); !slices.Equal(got, want) {
			t.Errorf("%s plays %v", text, got)
		}
	}
}

func TestWhatIsLeftOutIsNamed(t *testing.T) {
	warnings := map[string]string{
		named("", "hero (body) 0", "hero (hat) 0"):             `"hero (body)", "hero (hat)", one after the other`,
		named("", "hero 0", "hero 1", "slime"):                 `"hero", "slime", one after the other`,
		edited(t, `"name": "walk"`, `"name": "idle"`):          `a second tag named "idle"`,
		edited(t, `"to": 5`, `"to": 1`):                        `the tag "walk" has no frames`,
		edited(t, `"name": "panel"`, `"name": "blade"`):        `a second slice named "blade"`,
		edited(t, `{ "frame": 0, "bo`, `{ "frame": 12, "bo`):   `the slice "panel" is in none of the frames`,
		named(`{"name": "a"}, {"name": "b"}`, "one tag of #a"): `the tag "b" has no frames`,
	}
	for text, want := range warnings {
		if got := mustLoad(t, text).Warnings; len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("the warnings are %q, want %s", got, want)
		}
	}
}

func TestABadSheetIsRefusedWithItsCause(t *testing.T) {
	causes := map[string]string{
		"":                         "not valid JSON: line 1",
		sample("hash.json")[:300]:  "not valid JSON: line 11",
		"[]":                       "it is a JSON array",
		`{"layers": []}`:           "it has no frames",
		`{"frames": 3}`:            "neither a hash nor an array",
		"\x00\x01\x00\x00\xe0\xa5": "Export Sprite Sheet",
		`{"frames": [` + strings.Repeat("{},", 600_000) + "{}]}": "limit of 500000 values",
		strings.Repeat(" ", 17<<20):                              "limit of 16 MiB",
		named("", "a 1", "a 10", "a 2", "b 0"):                   "sorted by name",

		edited(t, `"rotated": false`, `"rotated": true`):  `frame 0, "hero 0.aseprite": it is rotated`,
		edited(t, `"x": 56`, `"x": 60`):                   `frame 7, "hero 7.aseprite": it lies at (60,0)-(65,4)`,
		edited(t, `"x": 56`, `"x": -1`):                   "outside the image of 64x16",
		edited(t, `"x": 56`, `"x": 5.5`):                  "frame 7: frame.x is 5.5, and not a whole number",
		edited(t, `"x": 56`, `"x": 1e99`):                 "frame 7: frame.x is 1e99",
		edited(t, `"w": 5`, `"w": -5`):                    "its size is negative",
		edited(t, `"w": 5`, `"w": 6`):                     "it is 6x4 in the image, but 5x4 in the sprite",
		edited(t, `"w": 8`, `"w": 99999`):                 "its size is 99999x8",
		edited(t, `"duration": 110`, `"duration": 0`):     `frame 1, "hero 1.aseprite": it needs a duration`,
		edited(t, `"w": 64`, `"w": 128`):                  "an image of 128x16, but that is 64x16",
		edited(t, "hero.png", "gone.png"):                 `cannot find its image, "gone.png"`,
		edited(t, `"x": 56`, "\"x\": [\n5]"):              "frame 7: frame.x is [ 5], and",
		edited(t, "hero.png", "hero.json"):                "art/hero.json: art/hero.json: ",
		edited(t, `"to": 11`, `"to": 12`):                 `tag "épée": it is of the frames 9 to 12, but`,
		edited(t, "pingpong", "sideways"):                 `tag "walk": its direction is "sideways"`,
		edited(t, `"repeat": "1"`, `"repeat": "-1"`):      "its repeat is negative",
		edited(t, `"repeat": "1"`, `"repeat": "9999999"`): "limit of 1000000 frames",
		edited(t, `"name": "walk"`, `"name": 7`):          "meta.frametags.name cannot be a JSON number",
	}
	for text, want := range causes {
		_, err := load(text)
		if message := fmt.Sprint(err); !strings.Contains(message, "art/hero.json") || !strings.Contains(message, want) {
			t.Errorf("the error is %q, want %s", message, want)
		}
	}
}

func TestASliceIsAsItsLastKeySays(t *testing.T) {
	sheet := mustLoad(t, sample("hash.json"))
	want := map[int]aseprite.Slice{
		8:  {},
		9:  {Bounds: image.Rect(2, 0, 5, 4), Pivot: image.Pt(3, 2)},
		10: {Bounds: image.Rect(4, 4, 6, 6), Pivot: image.Pt(4, 4)},
		11: {},
	}
	for frame, want := range want {
		if got, err := sheet.Slice("blade", sheet.Frames[frame]); got != want || err != nil {
			t.Errorf("in frame %d it is %v, %v", frame, got, err)
		}
	}
	if got, _ := sheet.Slice("panel", sheet.Frames[7]); got.Bounds != image.Rect(0, 0, 5, 4) {
		t.Errorf("a slice with one key is %v in a later frame", got)
	}
	if _, err := sheet.SliceImage("hilt"); !strings.Contains(fmt.Sprint(err), `it has "blade", "panel"`) {
		t.Errorf("a misspelt slice gives %v", err)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(sample("hash.json"))
	f.Add(sample("array.json"))
	f.Add(named(`{"name": "a", "from": 3, "to": 4, "direction": "pingpong", "repeat": 3}`, "h (l) #a 0", "h (l) #a 1"))
	f.Add(`{"frames": [{"frame": {"w": 3, "h": 3}, "spriteSourceSize": {"x": -1, "w": 1, "h": 1}, "sourceSize": {"w": 2,
		"h": 2}, "duration": 1}],
		"meta": {"slices": [{"keys": [{"bounds": {"w": 3, "h": 3}, "center": {"w": 1, "h": 1}}]}]}}`)
	f.Fuzz(func(t *testing.T, text string) {
		sheet, err := load(text)
		if err != nil {
			return
		}
		s := scene.New()
		s.World.Add(sheet.Frames[0]).Play(sheet.All)
		for _, tag := range sheet.Tags() {
			s.World.Add(sheet.Frames[0]).Play(animationOf(t, sheet, tag))
		}
		for _, name := range []string{"", "blade", "panel"} {
			_, _ = sheet.Slice(name, sheet.Frames[0])
			_, _ = sheet.SliceImage(name)
		}
		run(s, 3, func() {})
	})
}
