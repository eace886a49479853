package input

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/takt-engine/takt/internal/files"
)

const (
	maxMappingsSize = 4 << 20
	maxMappings     = 20_000 // GLFW compares each that it is given with all that it has
	maxPadName      = 127    // bytes, in GLFW
)

var (
	// mappedControls is those of SDL's that the Xbox layout has.
	mappedControls = strings.Fields("a b x y back start guide leftshoulder rightshoulder leftstick rightstick " +
		"dpup dpright dpdown dpleft leftx lefty rightx righty lefttrigger righttrigger")
	mappedPlatforms = []string{"Windows", "Mac OS X", "Linux"}
	// wildcardGUIDs stand for a kind of driver in SDL. GLFW has its own mappings for those.
	wildcardGUIDs = []string{"xinput", "hidapi", "default"}

	guidForm   = regexp.MustCompile(`^[0-9a-f]{32}$`)
	sourceForm = regexp.MustCompile(`^(?:b(\d{1,3})|[+-]?a(\d{1,3})~?|h(?:\d|1[0-5])\.(?:\d|1[0-5]))$`)
)

// PadMappings tells which of a pad's buttons and axes is which, for pads that are not known yet.
// Give it to a window's AddPadMappings.
type PadMappings struct{ text string }

// String returns the mappings as they were understood, a line each.
func (m PadMappings) String() string { return m.text }

// LoadPadMappings reads a file in the format of SDL's gamecontrollerdb.txt, of up to 4 MiB and 20,000 mappings.
// It leaves out what GLFW cannot use: lines for phones, controls that the Xbox layout lacks, and sticks that
// are made of buttons, such as +leftx.
func LoadPadMappings(fsys fs.FS, name string) (PadMappings, error) {
	data, err := files.Read(fsys, name, maxMappingsSize)
	if err != nil {
		return PadMappings{}, err
	}
	data, err = files.Text(data)
	if err != nil {
		return PadMappings{}, fmt.Errorf("%s: %w", name, err)
	}

	var usable []string
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
	number := 0
	for line := range strings.Lines(text) {
		number++
		mapping, err := readMapping(strings.TrimSpace(line))
		if err != nil {
			return PadMappings{}, fmt.Errorf("%s: line %d: %w", name, number, err)
		}
		if mapping != "" {
			usable = append(usable, mapping+"\n")
		}
		if len(usable) > maxMappings {
			return PadMappings{}, fmt.Errorf("%s has more than %d mappings: keep those you need", name, maxMappings)
		}
	}
	return PadMappings{text: strings.Join(usable, "")}, nil
}

// readMapping returns a line in a form that GLFW reads without fail, or "" if it holds nothing for GLFW.
func readMapping(line string) (string, error) {
	if line == "" || strings.HasPrefix(line, "#") {
		return "", nil
	}
	guid, rest, _ := strings.Cut(line, ",")
	name, fields, _ := strings.Cut(rest, ",")
	guid = strings.ToLower(strings.TrimSpace(guid))
	name = strings.TrimSpace(name)

	platform, isDesktop := platformOf(fields)
	switch {
	case !isDesktop || slices.Contains(wildcardGUIDs, guid):
		return "", nil
	case !guidForm.MatchString(guid):
		return "", fmt.Errorf("%.40q is no GUID: start with 32 hexadecimal digits and a comma, or with #", guid)
	case name == "" || strings.ContainsFunc(name, unicode.IsControl):
		return "", errors.New("the pad's name is missing or damaged: put it between the first two commas")
	}
	controls, err := readControls(fields)
	if err != nil || controls == "" {
		return "", err
	}

	name = strings.ToValidUTF8(name, "?")
	name = strings.ToValidUTF8(name[:min(len(name), maxPadName)], "") // the cut may split a character
	return guid + "," + strings.TrimSpace(name) + "," + controls + platform, nil
}

// splitField returns the two sides of a field such as a:b0, in lower case.
func splitField(field string) (key, value string, ok bool) {
	key, value, ok = strings.Cut(strings.ToLower(field), ":")
	return strings.TrimSpace(key), strings.TrimSpace(value), ok
}

// platformOf returns the field that names a line's platform, as GLFW spells it. A line with none is for all.
func platformOf(fields string) (field string, isDesktop bool) {
	for field := range strings.SplitSeq(fields, ",") {
		key, value, _ := splitField(field)
		if key != "platform" {
			continue
		}
		if value == "macos" { // as SDL 3 writes it
			value = "Mac OS X"
		}
		at := slices.IndexFunc(mappedPlatforms, func(name string) bool { return strings.EqualFold(name, value) })
		if at < 0 {
			return "", false
		}
		return "platform:" + mappedPlatforms[at] + ",", true
	}
	return "", true
}

// readControls returns the fields that GLFW knows, each once.
func readControls(fields string) (controls string, err error) {
	sources := map[string]string{}
	for field := range strings.SplitSeq(fields, ",") {
		control, source, ok := splitField(field)
		switch {
		case !ok && control != "":
			return "", fmt.Errorf("%.40q lacks a colon: write a control and its source, such as a:b0", field)
		case !slices.Contains(mappedControls, strings.TrimLeft(control, "+-")) || source == "":
		case !isSource(source):
			const cure = "give a button, an axis or a hat, such as b0, a1, -a2, a3~ or h0.4, numbered up to 255"
			return "", fmt.Errorf("%.40q has no usable source: %s", field, cure)
		default:
			sources[control] = source
		}
	}
	if len(sources) == 0 {
		return "", errors.New("it maps no control: after the pad's name, list them as a:b0,b:b1,leftx:a0")
	}
	for _, control := range mappedControls {
		if source, mapped := sources[control]; mapped {
			controls += control + ":" + source + ","
		}
	}
	return controls, nil
}

// isSource reports whether text names a button, an axis or a hat whose number fits GLFW's byte for it.
func isSource(text string) bool {
	match := sourceForm.FindStringSubmatch(text)
	if match == nil {
		return false
	}
	number := "0" + match[1] + match[2] // a hat has neither
	_, err := strconv.ParseUint(number, 10, 8)
	return err == nil
}
