package engine

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/takt-engine/takt/input/recording"
	"github.com/takt-engine/takt/internal/cli"
)

const (
	// clipboardSetting is the name under which a recording holds what ticks have pasted.
	clipboardSetting = "takt/clipboard"
	maxPaste         = 1 << 20 // bytes
)

// Clipboard returns the text on the system's clipboard, with \n for the ends of lines. It is empty if there is
// none, or more than 1 MiB. Asking can take a while, so ask when the player pastes.
//
// What Start and Update read goes into any recording. A replay gets that, and never the real clipboard.
func (t *Tick) Clipboard() string {
	s := t.session
	switch {
	case s.inFrame && s.replaying():
		return s.tape.clipboard.replayed
	case s.inFrame:
		return s.paste()
	}

	pasted := &s.tape.clipboard
	if !pasted.known {
		if s.replaying() {
			pasted.text = s.tape.replayPaste()
		} else {
			pasted.text = s.paste()
		}
		pasted.known = true
		s.tape.recordPaste(pasted.text)
	}
	return pasted.text
}

// SetClipboard puts text on the system's clipboard, unless this is a replay.
func (t *Tick) SetClipboard(text string) {
	s := t.session
	text = plainText(text)
	if !s.replaying() {
		s.host.SetClipboard(text)
	}
	if !s.inFrame {
		s.tape.clipboard.text = text
		s.tape.clipboard.known = true
	}
}

// Clipboard returns the text on the session's clipboard. With no window, that is one of its own.
func (s *Session) Clipboard() string { return s.host.Clipboard() }

// SetClipboard puts text there, as another program would.
func (s *Session) SetClipboard(text string) { s.host.SetClipboard(text) }

// paste reads the real clipboard.
func (s *Session) paste() string {
	text := s.host.Clipboard()
	if len(text) > maxPaste {
		cli.Warn(fmt.Sprintf("the clipboard holds more than %d MiB, and is taken as empty: copy less", maxPaste>>20))
		return ""
	}
	return plainText(text)
}

// plainText returns text as every system's clipboard, and JSON, hand it back.
func plainText(text string) string {
	text = strings.ToValidUTF8(text, "\uFFFD")
	text = strings.ReplaceAll(text, "\x00", "")
	return strings.ReplaceAll(text, "\r\n", "\n")
}

// A tapedClipboard is the clipboard as ticks see it. A tick looks at most once, and only a change is recorded.
type tapedClipboard struct {
	text  string
	known bool // the tick in progress has read or set the text

	replayed string // the latest in the recording that is played
	written  string // and in the one that is made
}

// replay takes in a recorded text. One that is no JSON comes from a damaged file, which the verdict tells.
func (c *tapedClipboard) replay(setting recording.Setting) {
	_ = json.Unmarshal(setting.Value, &c.replayed)
}

// replayPaste returns what the tick in progress pasted when it was recorded.
func (t *tape) replayPaste() string {
	if due, found := t.settings.take(clipboardSetting); found {
		t.clipboard.replay(due)
	}
	return t.clipboard.replayed
}

func (t *tape) recordPaste(text string) {
	if t.writer == nil || text == t.clipboard.written {
		return
	}
	t.clipboard.written = text
	data, _ := json.Marshal(text) // text cannot fail
	t.writer.WriteSetting(recording.Setting{Name: clipboardSetting, Value: data})
}
