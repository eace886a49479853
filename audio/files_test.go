package audio_test

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"io/fs"
	"math"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/takt-engine/takt/audio"
	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/rigs/wav"
)

// The files of testdata/make that can be played.
var encoded = []string{
	"stereo-44100.ogg", "stereo-late.ogg", "mono-8000.ogg", "stereo-44100.mp3", "mono-22050.mp3", "mono-11025.mp3",
}

var loaders = map[string]func(fs.FS, string) (*audio.Sound, error){"Load": audio.Load, "Stream": audio.Stream}

func testFile(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func only(name string, data []byte) fs.FS { return fstest.MapFS{name: {Data: data}} }

// zipped returns a file system whose file cannot be read from the middle.
func zipped(t *testing.T, name string, data []byte) fs.FS {
	t.Helper()
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	if err := w.AddFS(only(name, data)); err != nil {
		t.Fatal(err)
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	r, err := zip.NewReader(bytes.NewReader(archive.Bytes()), int64(archive.Len()))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestEncodedFilesLoopWithNoGapFromAnyPoint(t *testing.T) {
	for _, name := range encoded {
		data := testFile(t, name)
		for how, fsys := range map[string]fs.FS{"Load": only(name, data), "Stream": zipped(t, name, data)} {
			sound, err := loaders[how](fsys, name)
			if err != nil {
				t.Fatal(err)
			}
			near(t, name+": the length", sound.Length(), 1.6, 1e-9)
			for _, from := range cases(1.5, 0, 0.9) {
				what := fmt.Sprintf("%s of %s from %v s", how, name, from)
				left, right := playOnce(t, moment, func(m *audio.Mixer) {
					m.Music.Play(sound).SetLoop(true).SetTime(from)
				})
				rightTone := 440.0
				if strings.HasPrefix(name, "stereo") {
					rightTone = 660
				}
				for tone, samples := range map[float64][]float32{rightTone: right, 440: left} {
					amplitude, worst := fit(samples[rate/50:][:rate*3/20], tone)
					near(t, what+": the amplitude", amplitude, 0.5, 0.03)
					near(t, what+": the noise", worst, 0, 0.09) // the encoder's, at the file's ends
				}
			}
		}
	}
}

func TestAStreamPlaysWhatLoadingGives(t *testing.T) {
	for _, name := range []string{"stereo-44100.ogg", "stereo-late.ogg", "stereo-44100.mp3", "mono-22050.mp3"} {
		for _, from := range cases(0.77, 0, 1.55) {
			var heard [][]float32
			for _, load := range loaders {
				sound, err := load(os.DirFS("testdata"), name)
				if err != nil {
					t.Fatal(err)
				}
				left, _ := listen(t, 2*time.Second, func(tick int, _ *engine.Tick, m *audio.Mixer) {
					if tick == atStart {
						m.Music.Play(sound).SetLoop(true).SetTime(from)
					}
				})
				heard = append(heard, left)
			}
			for i := range heard[0] {
				if difference := heard[0][i] - heard[1][i]; max(difference, -difference) > 0.01 {
					t.Fatalf("%s from %v s differs by %v in frame %d", name, from, difference, i)
				}
			}
		}
	}
}

func TestEveryKindOfWAV(t *testing.T) {
	const extensible = 0xFFFE
	format := func(encoding, bits int, more ...byte) []byte { return wav.Format(encoding, 1, rate, bits, more...) }
	data := func(samples ...byte) []byte { return wav.Chunk("data", samples) }
	sixteen := data(0, 0x40, 0, 0xE0)
	junk := wav.Chunk("JUNK", []byte{1})
	doubles, _ := binary.Append(nil, binary.LittleEndian, []float64{0.5, -0.25})
	subformat := append([]byte{22, 0, 16, 0, 4, 0, 0, 0, wav.Integers, 0}, make([]byte, 14)...)
	piped := func(size string) []byte { return slices.Concat([]byte("data"+size), sixteen[8:]) }

	for name, file := range map[string][]byte{
		"8 bits":       wav.File(format(wav.Integers, 8), data(0xC0, 0x60)),
		"16 bits":      wav.File(format(wav.Integers, 16), sixteen),
		"24 bits":      wav.File(format(wav.Integers, 24), data(0, 0, 0x40, 0, 0, 0xE0)),
		"32 bits":      wav.File(format(wav.Integers, 32), data(0, 0, 0, 0x40, 0, 0, 0, 0xE0)),
		"floats":       wav.Float(rate, []float32{0.5, -0.25}),
		"doubles":      wav.File(format(wav.Floats, 64), data(doubles...)),
		"extensible":   wav.File(format(extensible, 16, subformat...), sixteen),
		"other chunks": wav.File(junk, format(wav.Integers, 16), sixteen, junk),
		"no size":      wav.File(format(wav.Integers, 16), piped("\x00\x00\x00\x00")),
		"a huge size":  wav.File(format(wav.Integers, 16), piped("\xff\xff\xff\xff")),
	} {
		sound, err := audio.Load(only("A Sound.MP3", file), "A Sound.MP3") // the content decides
		if err != nil {
			t.Fatal(name, err)
		}
		left, _ := playOnce(t, moment, func(m *audio.Mixer) { m.Effects.Play(sound) })
		if !slices.Equal(left[:3], []float32{0.5, -0.25, 0}) {
			t.Errorf("%s gives %v", name, left[:3])
		}
	}
}

func TestABadFileIsAnErrorThatNamesIt(t *testing.T) {
	ogg, mp3 := testFile(t, "stereo-44100.ogg"), testFile(t, "stereo-44100.mp3")
	tone := wav.Float(rate, sine(440, rate, 1))
	samples := wav.Chunk("data", make([]byte, 48))
	damaged := slices.Clone(ogg)
	damaged[len(damaged)-2000]++

	for _, c := range []struct {
		file []byte
		want string
	}{
		{[]byte{}, "it is empty"},
		{[]byte("fLaC and so on"), "not a WAV, Ogg Vorbis or MP3"},
		{bytes.Repeat([]byte("\xff\xfb\x90 text"), 20000), "not a WAV, Ogg Vorbis or MP3"},
		{tone[:len(tone)-5], "cut off"},
		{tone[:30], "cut off"},
		{slices.Concat([]byte("RF64"), tone[4:]), "RF64"},
		{ogg[:len(ogg)-5], "cut off"},
		{mp3[:len(mp3)*3/4], "cut off"},
		{damaged, "damaged"},
		{slices.Concat(ogg, ogg), "several streams"},
		{bytes.Replace(ogg, []byte("\x01vorbis\x00"), []byte("OpusHead"), 1), "Opus"},
		{testFile(t, "mono-8000.mp3"), "8000 Hz"},
		{slices.Concat(mp3[:len(mp3)-128], testFile(t, "mono-22050.mp3")), "its rate changes"},
		{wav.File(wav.Format(wav.Integers, 6, rate, 16), samples), "6 channels"},
		{wav.File(wav.Format(wav.Integers, 1, 0, 16), samples), "0 Hz"},
		{wav.File(wav.Format(2, 1, rate, 4), samples), "export it as PCM"},
		{wav.File(wav.Format(wav.Integers, 1, rate, 16), wav.Chunk("data", nil)), "no sound"},
		{wav.Float(rate, []float32{float32(math.NaN())}), "not a usable number"},
	} {
		for how, load := range loaders {
			_, err := load(only("sfx/bad.snd", c.file), "sfx/bad.snd")
			if err == nil || !strings.Contains(err.Error(), "sfx/bad.snd") || !strings.Contains(err.Error(), c.want) {
				t.Errorf("%s says %v, want the name and %q", how, err, c.want)
			}
		}
	}
	if _, err := audio.Load(fstest.MapFS{}, "gone.wav"); err == nil || !strings.Contains(err.Error(), "gone.wav") {
		t.Errorf("a missing file gives %v", err)
	}
}

func TestALongFileMustBeStreamed(t *testing.T) {
	long := only("long.wav", wav.File(wav.Format(wav.Integers, 1, 8000, 8), wav.Chunk("data", make([]byte, 1<<24+1))))
	if _, err := audio.Load(long, "long.wav"); err == nil || !strings.Contains(err.Error(), "audio.Stream") {
		t.Errorf("Load says %v", err)
	}
	if _, err := audio.Stream(long, "long.wav"); err != nil {
		t.Error(err)
	}
}

func TestAStreamThatBreaksIsNamedOnce(t *testing.T) {
	samples := sine(440, rate, 3)
	samples[2*rate] = float32(math.Inf(1))
	song := streamOf(t, rate, samples)
	text := printed(t, func() {
		left, _ := playOnce(t, 3*time.Second, func(m *audio.Mixer) {
			m.Music.Play(song)
			m.Music.Play(song)
		})
		near(t, "the peak before the damage", slices.Max(left[rate:]), 1, 0.01)
		near(t, "the roughness", roughness(left, 440), 0, 0.005)
		near(t, "the peak after it", slices.Max(left[2*rate:]), 0, 0)
	})
	if strings.Count(text, "\n") != 1 || !strings.Contains(text, "song.wav") {
		t.Errorf("it printed %q", text)
	}
}

// countingFS counts its files that are open.
type countingFS struct {
	fs.FS
	open atomic.Int32
}

type countedFile struct {
	*os.File
	owner *countingFS
}

func (c *countingFS) Open(name string) (fs.File, error) {
	file, err := c.FS.Open(name)
	if err != nil {
		return nil, err
	}
	c.open.Add(1)
	return countedFile{File: file.(*os.File), owner: c}, nil
}

func (f countedFile) Close() error {
	f.owner.open.Add(-1)
	return f.File.Close()
}

func TestAStreamsFileIsOpenOnlyWhileItPlays(t *testing.T) {
	fsys := &countingFS{FS: os.DirFS("testdata")}
	song, err := audio.Stream(fsys, "stereo-44100.ogg")
	if err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		expect := func(when string, want int32) {
			synctest.Wait()
			if open := fsys.open.Load(); open != want {
				t.Errorf("%s, %d files are open, want %d", when, open, want)
			}
		}
		var s studio
		s.start(t, engine.Game{})
		s.mixer.Music.Play(song)
		s.mixer.Music.Play(song).SetLoop(true)
		s.mixer.Music.Play(song).SetLoop(true).FadeOut(2)
		s.run(moment)
		expect("with three voices", 3)
		s.run(5 * time.Second)
		expect("with one left", 1)
		s.close()
		expect("after the run", 0)
	})
}

func FuzzLoad(f *testing.F) {
	for _, name := range encoded {
		f.Add(testFile(f, name))
	}
	f.Add(wav.Float(8000, []float32{1, 0}, []float32{0, 1}))
	f.Fuzz(func(t *testing.T, data []byte) {
		sound, err := audio.Load(only("fuzzed", data), "fuzzed")
		switch {
		case err != nil && !strings.Contains(err.Error(), "fuzzed"):
			t.Errorf("the error does not name the file: %v", err)
		case err == nil && !(sound.Length() > 0):
			t.Errorf("its length is %v", sound.Length())
		}
	})
}
