package game

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

const fullVolume = 10

// A Save is what is kept from one run to the next.
type Save struct {
	Best           int
	Music, Effects int // volumes
	Fullscreen     bool
	Keys           Keys
}

// loadSave returns a new player's if there is no such file yet. A damaged one is an error, and is left as it is.
func loadSave(path string) (Save, error) {
	save := Save{Music: 7, Effects: fullVolume, Keys: usualKeys()}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return save, nil
	}
	if err == nil {
		data = bytes.TrimPrefix(data, []byte("\uFEFF")) // an editor may add a byte order mark
		err = json.Unmarshal(data, &save)
	}
	if err != nil {
		return save, fmt.Errorf("cannot read the saved game: mend or delete %s: %w", path, err)
	}
	save.Music = withinVolume(save.Music)
	save.Effects = withinVolume(save.Effects)
	return save, nil
}

func withinVolume(volume int) int { return min(max(volume, 0), fullVolume) }

// write puts a draft in the file's place once that is whole and on the disk, so a crash cannot leave half a file.
func (s *Save) write(path string) error {
	data, err := json.MarshalIndent(s, "", "\t")
	if err != nil {
		return err
	}
	folder := filepath.Dir(path)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	draft, err := os.CreateTemp(folder, "draft-*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name()) // unless it has been renamed

	_, err = draft.Write(data)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}
