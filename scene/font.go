package scene

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"sync"

	"golang.org/x/image/font/gofont/gomedium"

	"github.com/takt-engine/takt/internal/digest"
	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/scene/internal/typeset"
)

const maxFontFile = 128 << 20

// A Font is a typeface, and any that it falls back on. A character that they all lack is drawn as its placeholder.
// A nil Font is the built-in one. Fonts never change, and may be used on any goroutine.
type Font struct{ fontPart }

type fontPart = private.Part[typeset.Asset]

func (f *Font) data() *typeset.Asset { return private.Of(f) }

func newFont(font *typeset.Font, content digest.Digest) *Font {
	f := &Font{}
	*f.data() = typeset.Asset{Font: font, Content: content}
	return f
}

// LoadFont reads a TTF, OTF or OTB file, or the first font of a TTC. Its glyphs may be outlines, bitmaps or
// layers of colour.
func LoadFont(fsys fs.FS, name string) (*Font, error) {
	data, err := files.Read(fsys, name, maxFontFile)
	if err != nil {
		return nil, err
	}
	face, err := typeset.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s is not a usable TTF or OTF font: %w", name, explainFont(data, err))
	}
	return newFont(typeset.NewFont(face), digest.Of(data)), nil
}

// explainFont words the commonest failures for people.
func explainFont(data []byte, err error) error {
	switch {
	case bytes.HasPrefix(data, []byte("wOF2")):
		return errors.New("it is WOFF2, which is for the web: use the font's TTF or OTF")
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("it is empty or cut off")
	}
	return err
}

// DefaultFont returns the built-in font, Go Medium, which covers Latin, Greek and Cyrillic.
func DefaultFont() *Font { return builtinFont() }

var builtinFont = sync.OnceValue(func() *Font {
	face, err := typeset.Parse(gomedium.TTF)
	if err != nil {
		panic(err)
	}
	return newFont(typeset.NewFont(face), 0)
})

// orBuiltin stands in for nil, and for a Font that was never loaded.
func (f *Font) orBuiltin() *Font {
	if f == nil || f.data().Font == nil {
		return builtinFont()
	}
	return f
}

// WithFallback returns a font that takes each character from the first of these that has it, f being the first.
// An emoji comes from the first that has it in colour. Lines keep the height of f's. Make it once, not for each text.
func (f *Font) WithFallback(fallbacks ...*Font) *Font {
	chain := *f.orBuiltin().data()
	for _, fallback := range fallbacks {
		next := fallback.orBuiltin().data()
		chain.Font = chain.Font.Then(next.Font)
		chain.Content = chain.Content.And(next.Content)
	}
	return newFont(chain.Font, chain.Content)
}
