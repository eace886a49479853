package input_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/takt-engine/takt/input"
)

const (
	guid     = "03000000cdab00003412000001000000"
	aMapping = guid + ",Brick Pad,a:b1,b:b0,dpup:h0.1,leftx:a0,lefty:a1~,lefttrigger:+a2,platform:Linux,\n"
)

func loadMappings(text string) (string, error) {
	mappings, err := input.LoadPadMappings(fstest.MapFS{"pads.txt": {Data: []byte(text)}}, "pads.txt")
	return mappings.String(), err
}

func TestMappingsAreReadAsPeopleSaveThem(t *testing.T) {
	changed := func(old, with string) string { return strings.ReplaceAll(aMapping, old, with) }
	for name, text := range map[string]string{
		"clean":             aMapping,
		"from Windows":      "\uFEFF# Pads\r\n\r\n" + changed("\n", "\r\n"),
		"carriage returns":  "# Pads\r" + changed("\n", "\r"),
		"no last comma":     changed(",\n", ""),
		"spaces":            "  " + changed(",", " , "),
		"upper case":        strings.ReplaceAll(strings.ToUpper(aMapping), "BRICK PAD", "Brick Pad"),
		"a control twice":   changed("a:b1", "a:b7,a:b1"),
		"newer controls":    changed("a:b1", "crc:1a2b,a:b1,misc1:b15,guide:,+rightx:b4,hint:!LABELS:=1"),
		"among other lines": "xinput,XInput,a:b0,\n" + aMapping + "4a6f79,Phone,a:b0,platform:Android,\n",
	} {
		if got, err := loadMappings(text); err != nil || got != aMapping {
			t.Errorf("%s: %q, %v", name, got, err)
		}
	}
}

func TestAMalformedMappingIsNamedByItsLine(t *testing.T) {
	for line, want := range map[string]string{
		"<!DOCTYPE html>":                       "is no GUID",
		guid[1:] + ",Pad,a:b0":                  "is no GUID",
		guid:                                    "name is missing",
		guid + ",P\x00d,a:b0":                   "name is missing or damaged",
		guid + ",Pad":                           "maps no control",
		guid + ",Pad,a=b0":                      `"a=b0" lacks a colon`,
		guid + ",Pad,a:b256":                    `"a:b256" has no usable source`,
		guid + ",Pad,dpup:h0":                   `"dpup:h0" has no usable source`,
		guid + ",Pad,a:button,platform:Windows": `"a:button" has no usable source`,
	} {
		_, err := loadMappings("# Pads\r\n" + aMapping + line)
		if err == nil || !strings.HasPrefix(err.Error(), "pads.txt: line 3: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", line, err)
		}
	}
	for text, want := range map[string]string{
		strings.Repeat(aMapping, 20_001): "more than 20000 mappings",
		strings.Repeat("\n", 4<<20+1):    "4 MiB",
	} {
		if _, err := loadMappings(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// GLFW has an error for a line with a wrong GUID or a long name, and passes over a long line.
func FuzzLoadPadMappings(f *testing.F) {
	f.Add("# Pads\r\n" + aMapping)
	f.Add(guid + "," + strings.Repeat("é", 99) + ",a:b0,-leftx:h0.8,platform:macOS")
	f.Fuzz(func(t *testing.T, text string) {
		read, err := loadMappings(text)
		if err != nil {
			return
		}
		for line := range strings.Lines(read) {
			fields := strings.Split(line, ",")
			if len(fields[0]) != 32 || len(fields[1]) > 127 || len(line) > 1023 || strings.ContainsAny(line, "\x00\r") {
				t.Errorf("GLFW cannot read %q", line)
			}
		}
		if again, err := loadMappings(read); err != nil || again != read {
			t.Errorf("%q is read again as %q, %v", read, again, err)
		}
	})
}
