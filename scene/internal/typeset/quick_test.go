package typeset

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-text/typesetting/font"

	"github.com/takt-engine/takt/rigs/fonts"
)

// A comparison shapes each run both as a block does and with HarfBuzz alone, which is given the whole paragraph.
type comparison struct {
	setter
	runs, quick int
}

func (c *comparison) check(t testing.TB, face *Face, text string) {
	t.Helper()
	f := NewFont(face)
	c.decode(text)
	level, _ := firstStrong(text)
	c.resolver.resolve(text, c.characters, level)
	for start := 0; start < len(c.runes); {
		r := c.runFrom(start, f)
		want := c.shapeFully(r, 0, len(c.runes))
		for i := range want {
			want[i].cluster += int32(r.start)
			want[i].level = r.level
		}
		got := c.shape(nil, r)
		if !slices.Equal(got, want) {
			t.Fatalf("%q of %q is\n%v, and by HarfBuzz\n%v", string(c.runes[r.start:r.end]), text, got, want)
		}
		c.runs++
		_, isQuick := c.shapeQuickly(nil, r)
		if isQuick {
			c.quick++
		}
		start = r.end
	}
}

var scraps = strings.Fields(`f ff fi ffi fl fj ft st Th AV To Wa Y. r, L' P. -> => != :: ... www 1/2 3x4 12:30
	0 1 7 11 47 1,000 -5% (j) [Q] "A" Score é ÄV í ij l·l ß ĳ “T” — € ™ Γά ΑΥ ς ГА Ту бг
	山 田 の カ 、 。 （ 한 글 점수`)

// hardScraps need HarfBuzz.
var hardScraps = []string{
	"e\u0301", "i\u0307", "f\u200ci", "f\u200di", "f\u00adi", "1\u20442", "\u2009", "\t", "\xff",
	"\U0010fffd", "\u1112\u1161",
	"שלום", "سلام", "لا", "ب", "ـ", "\u064e", "٣", "\u202d", "\u202c", "\u200d", "नमस्ते", "😀",
}

func randomText(random *rand.Rand) string {
	var text strings.Builder
	isHard := random.IntN(4) == 0
	for range 1 + random.IntN(8) {
		switch kind := random.IntN(10); {
		case kind < 4:
			text.WriteString(scraps[random.IntN(len(scraps))])
		case kind < 7 && isHard:
			text.WriteString(hardScraps[random.IntN(len(hardScraps))])
		case kind < 8:
			text.WriteByte(byte(' ' + random.IntN('~'-' '+1)))
		case kind < 9:
			text.WriteString(strconv.Itoa(random.IntN(10_000)))
		default:
			text.WriteByte(' ')
		}
	}
	return text.String()
}

func TestTextIsShapedAsHarfBuzzShapesIt(t *testing.T) {
	names := []string{fonts.DejaVu, fonts.NotoSans, fonts.NotoSerif, fonts.Devanagari, fonts.CJK, fonts.Terminus}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			face := installed(t, name)
			random := rand.New(rand.NewPCG(1, 2))
			var c comparison
			for range 3000 {
				c.check(t, face, randomText(random))
			}
			if c.quick < c.runs/20 {
				t.Errorf("only %d of %d runs went the quick way", c.quick, c.runs)
			}
		})
	}
}

func TestTheOlderKernTableIsAppliedAsHarfBuzzDoes(t *testing.T) {
	face := installed(t, fonts.DejaVu)
	face.GPOS = font.GPOS{}
	face, _ = NewFace(face.Font)
	random := rand.New(rand.NewPCG(3, 4))
	var c comparison
	for range 2000 {
		c.check(t, face, randomText(random))
	}
	pair, one, other := set("AV", 1, 0, face), set("A", 1, 0, face), set("V", 1, 0, face)
	if c.quick < c.runs/4 || pair.Width >= one.Width+other.Width {
		t.Errorf("%d of %d runs went the quick way, and AV is %v wide", c.quick, c.runs, pair.Width)
	}
}

func TestScoresAndNamesGoTheQuickWay(t *testing.T) {
	labels := []string{
		"Score 1234567890", "Office staff: 3/10", "12:05.7", "-35%", "Zoë Ångström", "Очки: 9,876", "Ζωή 4",
	}
	for _, name := range []string{"", fonts.DejaVu, fonts.NotoSans, fonts.NotoSerif, fonts.CJK} {
		t.Run(name, func(t *testing.T) {
			face, labels := goMedium(t), labels
			if name != "" {
				face = installed(t, name)
			}
			if name == fonts.CJK {
				labels = []string{"Score 1234567890", "山田のスコア：120点", "점수 340"}
			}
			for _, label := range labels {
				var c comparison
				c.check(t, face, label)
				if c.quick != c.runs {
					t.Errorf("%q needs HarfBuzz", label)
				}
			}
		})
	}
}

// The width is that of HarfBuzz itself. go-text's port alone skips the lookup.
func TestCyrillicIsKernedBesideAnAccentToo(t *testing.T) {
	face := installed(t, fonts.NotoSans)
	for _, text := range []string{"Ту", "Ту и\u0301"} {
		got := set(text, 1000, 0, face).paragraphs[0].glyphs[0].advance
		if nearest(float64(got)*1000/em) != 516 {
			t.Errorf("Т of %q is %d wide", text, got)
		}
	}
}
