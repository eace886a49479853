// Package systemfont loads the computer's own fonts, for text that a game cannot foresee, such as a player's name.
//
//	system, err := systemfont.Load()
//	if err != nil {
//		log.Print(err) // the game can go on without
//	}
//	style := scene.TextStyle{Font: scene.DefaultFont().WithFallback(system)}
//	s.Screen.AddText("山田 🎉", style)
package systemfont

import (
	"errors"
	"fmt"
	"io"
	"log"
	"slices"
	"strings"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"

	"github.com/takt-engine/takt/internal/digest"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/internal/typeset"
)

// These are the characters for which fonts are loaded: a few of each script in wide use, and of each kind of symbol.
const (
	letters = "AőếəΩЖӘ" + "あア働漢们說한" + "אعپےހ" + "աაሀⵣᎠᐃ" + "कকਕકକகకಕകක" + "กກកကཀᠠ"
	symbols = "€₹→∑─■★♞✓⌘①⠿、！𝐀"
	emoji   = "😀"
)

// Load returns the system's fonts for the world's common scripts, for symbols and for emoji, as one font. It first
// takes those for the characters of the samples, which may be rare ones.
//
// It reads all that it needs before it returns, so no frame ever waits for a font. That can take seconds: call it
// once, while the game loads, on any goroutine. It keeps an index of the fonts in the user's cache folder.
func Load(samples ...string) (*scene.Font, error) {
	c := chain{installed: fontscan.NewFontMap(log.New(io.Discard, "", 0))}
	if err := c.installed.UseSystemFonts(""); err != nil {
		return nil, fmt.Errorf("the system's fonts cannot be listed: %w", err)
	}
	c.cover(fontscan.SansSerif, strings.Join(samples, "")+letters)
	c.add(fontscan.Emoji, []rune(emoji)[0]) // even if another has it, without colour
	c.cover(fontscan.SansSerif, symbols)
	if len(c.faces) == 0 {
		return nil, errors.New("the system has no fonts that can be drawn")
	}

	// The checksum is the same on every computer, so that a recording replays on another.
	content := digest.Digest(0).Text("the system's fonts")
	loaded := &scene.Font{}
	*private.Of(loaded) = typeset.Asset{Font: typeset.NewFont(c.faces...), Content: content}
	return loaded, nil
}

// A chain is the faces that have been chosen so far.
type chain struct {
	installed *fontscan.FontMap
	faces     []*typeset.Face
}

// cover adds a face for each character that none has yet.
func (c *chain) cover(family, characters string) {
	for _, r := range characters {
		if !slices.ContainsFunc(c.faces, func(face *typeset.Face) bool { return has(face.Face, r) }) {
			c.add(family, r)
		}
	}
}

// add takes the face that the system prefers for a character, if it has one that can be drawn.
func (c *chain) add(family string, r rune) {
	c.installed.SetQuery(fontscan.Query{Families: []string{family}})
	c.installed.SetScript(language.LookupScript(r))
	found := c.installed.ResolveFace(r)
	if found == nil || !has(found, r) {
		return
	}
	if slices.ContainsFunc(c.faces, func(face *typeset.Face) bool { return face.Font == found.Font }) {
		return
	}
	face, err := typeset.NewFace(found.Font)
	if err == nil {
		c.faces = append(c.faces, face)
	}
}

func has(face *font.Face, r rune) bool {
	_, found := face.NominalGlyph(r)
	return found
}
