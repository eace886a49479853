package engine

import (
	"cmp"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

const (
	watchBannerOrder = 20
	watchBannerInset = 12
	maxBannerLetters = 1000
)

var adviceColor = scene.RGB(0xf3c9c9)

// A watchBanner shows why the latest build has failed, or else why the game has halted, and what follows from that.
// The overlay's own banner would print that too, which has been done.
type watchBanner struct {
	bannerNews

	layer      *scene.Layer
	back       scene.Sprite
	text, hint scene.Text
	written    bannerNews
	width      float32
}

type bannerNews struct {
	message       string // the tool's: the errors of a build
	fault, advice string
}

// outlook says how the game stands.
func (n bannerNews) outlook() string {
	switch {
	case n.message == "":
		return n.advice
	case n.fault == "":
		return "The build failed. The old game plays on."
	}
	reason, _, _ := strings.Cut(n.fault, "\n")
	return "The build failed. The old game is still halted: " + shorten(reason) + "\n" + n.advice
}

func (b *watchBanner) visible() bool { return b.message != "" || b.fault != "" }

func (b *watchBanner) show(over *scene.Scene) {
	if b.layer != nil {
		b.layer.Hidden = !b.visible()
		over.Screen.Offset[1] = 0
	}
	if !b.visible() {
		return
	}
	if b.layer == nil {
		b.build(over)
	}
	if width := over.ScreenSize()[0]; b.bannerNews != b.written || width != b.width {
		b.written, b.width = b.bannerNews, width
		b.write()
	}
	over.Screen.Offset[1] = b.back.Size()[1] // the overlay's own banner goes below
}

func (b *watchBanner) build(over *scene.Scene) {
	b.layer = over.AddLayer(watchBannerOrder)
	b.layer.Fixed = true
	b.back = addEmptyRect(b.layer, bannerColor)
	b.text = b.layer.AddText("", scene.TextStyle{})
	b.text.At(mgl32.Vec2{watchBannerInset, padding})
	b.hint = b.layer.AddText("", scene.TextStyle{})
	b.hint.SetColor(adviceColor)
}

func (b *watchBanner) write() {
	room := max(b.width-2*watchBannerInset, 1)
	b.text.SetText(shorten(cmp.Or(b.message, b.fault))).SetStyle(scene.TextStyle{Size: messageTextSize, Width: room})
	height := b.text.Size()[1] + 2*padding

	b.hint.SetText(b.outlook()).SetStyle(scene.TextStyle{Size: figuresTextSize, Width: room})
	b.hint.SetPosition(mgl32.Vec2{watchBannerInset, height})
	height += b.hint.Size()[1] + padding
	b.back.SetSize(mgl32.Vec2{b.width, height})
}

// shorten keeps as much of a message as leaves the game in sight.
func shorten(text string) string {
	text = strings.ReplaceAll(strings.TrimSpace(text), "\t", "    ")
	text = firstLines(text)
	if letters := []rune(text); len(letters) > maxBannerLetters {
		text = string(letters[:maxBannerLetters]) + "…"
	}
	return text
}
