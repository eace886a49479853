package obj

import (
	"cmp"
	"errors"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/files/memory"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/internal/headroom"
)

// tiny stands for a zero that a scene.Map would take as "not set".
const tiny = 1e-12

// A texture is the file and the options of a statement such as map_Kd.
type texture struct {
	file          string
	scale, offset mgl32.Vec3
	strength      [1]float32
	clamps        bool
	channel       string
	leftOut       string // an option that would change the picture
}

// parseTexture takes options before and after the name of the file, which may hold spaces.
func parseTexture(text string) *texture {
	t := &texture{scale: mgl32.Vec3{1, 1, 1}, strength: [1]float32{1}}
	var name string // from its first word to the end of the line
	for text != "" {
		word, rest := cutWord(text)
		rest, isOption := t.readOption(strings.ToLower(word), rest)
		if !isOption {
			name = cmp.Or(name, text)
			t.file = name[:len(name)-len(text)+len(word)]
		}
		text = rest
	}
	if t.file == "" { // as programs write for a slot that is empty
		return nil
	}
	return t
}

func cutWord(text string) (word, rest string) {
	end := strings.IndexAny(text, " \t")
	if end < 0 {
		return text, ""
	}
	return text[:end], strings.TrimLeft(text[end:], " \t")
}

// readOption reads an option's values from the text that follows it.
func (t *texture) readOption(option, text string) (rest string, isOption bool) {
	value, afterValue := cutWord(text)
	switch option {
	case "-s":
		return cutNumbers(text, t.scale[:]), true
	case "-o":
		return cutNumbers(text, t.offset[:]), true
	case "-bm":
		return cutNumbers(text, t.strength[:]), true
	case "-t":
		return t.leaveOut(option, text, mgl32.Vec3{}), true
	case "-mm":
		return t.leaveOut(option, text, mgl32.Vec3{0, 1}), true
	case "-clamp":
		t.clamps = strings.EqualFold(value, "on")
	case "-imfchan":
		t.channel = strings.ToLower(value)
	case "-blendu", "-blendv", "-boost", "-cc", "-colorspace", "-texres", "-type":
	default:
		return text, false
	}
	return afterValue, true
}

// leaveOut skips an option's numbers, and notes it unless they are the ones that do nothing.
func (t *texture) leaveOut(option, text string, neutral mgl32.Vec3) (rest string) {
	numbers := neutral
	rest = cutNumbers(text, numbers[:])
	if numbers != neutral {
		t.leftOut = option
	}
	return rest
}

// cutNumbers reads as many as there are, or as there is room for.
func cutNumbers(text string, room []float32) (rest string) {
	for i := range room {
		word, rest := cutWord(text)
		number, ok := parseNumber(word)
		if !ok {
			break
		}
		room[i] = number
		text = rest
	}
	return text
}

// channelOr returns the channel that -imfchan names, if the texture is there and has that option.
func (t *texture) channelOr(usual channel) channel {
	if t == nil || len(t.channel) != 1 || !strings.Contains(channelLetters, t.channel) {
		return usual
	}
	return channel(strings.Index(channelLetters, t.channel))
}

// textureMap returns a material's texture of that kind, or the zero Map.
func (l *library) textureMap(d *definition, kind int) scene.Map {
	t := d.textures[kind]
	if t == nil {
		return scene.Map{}
	}
	m := scene.Map{Image: l.image(t.file, d.folder)}
	if m.Image == nil {
		return m
	}
	if t.leftOut != "" {
		l.warnings.addf("the option %s of a texture is not supported, and is left out", t.leftOut)
	}
	if t.clamps {
		m.WrapU = scene.Clamp
		m.WrapV = scene.Clamp
	}
	if t.scale.Vec2() != (mgl32.Vec2{1, 1}) {
		m.Scale = cmp.Or(t.scale.Vec2(), mgl32.Vec2{tiny, tiny})
	}
	m.Offset = mgl32.Vec2{t.offset[0], 1 - t.scale[1] - t.offset[1]} // the file's v runs up, and the mesh's down
	if kind == normalTexture || kind == bumpTexture {
		m.Strength = cmp.Or(t.strength[0], tiny)
	}
	return m
}

// image loads each file once. It warns and returns nil if it cannot.
func (l *library) image(written, folder string) *scene.Image {
	name, found := l.finder.Find(written, folder, l.folder)
	if !found {
		l.warnings.addf("a texture is left out: cannot find %.200s", written)
		return nil
	}
	loaded, tried := l.images[name]
	if tried || !l.spend(0) {
		return loaded
	}
	loaded, err := scene.LoadImage(l.fsys, name)
	if err != nil {
		l.warnings.addf("a texture is left out: %v", err)
		_, l.isFull = errors.AsType[memory.Shortage](err)
	} else if !l.spend(cost(loaded)) {
		loaded = nil
	}
	l.images[name] = loaded
	return loaded
}

// spend counts pixels against the limit and any cap on memory, and warns once they are past either.
func (l *library) spend(pixels int) (allowed bool) {
	l.pixels += pixels
	if l.pixels > maxPixels {
		l.warnings.addf("textures past the limit of %d pixels in all are left out", maxPixels)
		return false
	}
	if l.isFull {
		return false
	}
	if err := l.job.Take(0, headroom.Texture(pixels)); err != nil {
		l.warnings.addf("the rest of the textures are left out: %v", err)
		l.isFull = true
	}
	return !l.isFull
}

// cost returns a picture's memory, in pixels of 8 bits. One of 16 bits keeps both.
func cost(picture *scene.Image) int {
	const bytesPerPixel, bytesPerValue = 4, 2
	deep := private.Of(picture).Bitmap.Deep
	if deep == nil {
		return area(picture)
	}
	return area(picture) + len(deep.Values)*bytesPerValue/bytesPerPixel
}

// area is zero for nil.
func area(picture *scene.Image) int {
	if picture == nil {
		return 0
	}
	return picture.Pixels().Rect.Dx() * picture.Pixels().Rect.Dy()
}
