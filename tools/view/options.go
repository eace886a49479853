package view

import (
	"errors"
	"flag"
	"slices"
	"strconv"
	"strings"

	"github.com/takt-engine/takt/internal/cli"
	"github.com/takt-engine/takt/scene"
)

// options is what the viewer's own flags ask for.
type options struct {
	info        bool
	environment string
	toneMap     scene.ToneMap
	hasToneMap  bool
	camera      int // the model's, from 1; zero for the one that orbits
	channels    channelPaths

	noCaption bool // a screenshot shows the file alone
}

func (o *options) addFlags(flags *flag.FlagSet) {
	flags.BoolVar(&o.info, "info", false, "print a model's triangles, bounds and animations as JSON, with no window")
	flags.Func("environment", "light a model by the panorama in a `FILE` alone: an .hdr, or an image",
		cli.OneFile(&o.environment))
	flags.Func("tonemap", "tone map by `NAME`: neutral, filmic or none (default neutral)", o.parseToneMap)
	flags.Func("camera", "look through a model's `N`th camera, from 1", o.parseCamera)
	o.channels.addFlags(flags)
}

func (o *options) parseToneMap(name string) error {
	switch strings.ToLower(name) {
	case "neutral":
		o.toneMap = scene.Neutral
	case "filmic":
		o.toneMap = scene.Filmic
	case "none":
		o.toneMap = scene.NoToneMap
	default:
		return errors.New("choose neutral, filmic or none")
	}
	o.hasToneMap = true
	return nil
}

func (o *options) parseCamera(text string) (err error) {
	o.camera, err = strconv.Atoi(text)
	if err != nil || o.camera < 1 {
		return errors.New("give a whole number: a model's first camera is 1")
	}
	return nil
}

// A rule says which kinds of file a flag is for.
type rule struct {
	flag  string
	given bool
	kinds []kind
}

func (o *options) rules() []rule {
	rules := []rule{
		{flag: "-info", given: o.info, kinds: []kind{modelKind}},
		{flag: "-camera", given: o.camera > 0, kinds: []kind{modelKind}},
		{flag: "-environment", given: o.environment != "", kinds: []kind{modelKind, ballShaderKind}},
		{flag: "-tonemap", given: o.hasToneMap, kinds: []kind{modelKind, environmentKind, ballShaderKind}},
	}
	for i, path := range o.channels {
		name := "-channel" + strconv.Itoa(i)
		rules = append(rules, rule{flag: name, given: path != "", kinds: []kind{shadertoyKind}})
	}
	return rules
}

// check refuses a flag that would do nothing.
func (o *options) check(k kind, path string) error {
	for _, r := range o.rules() {
		switch {
		case !r.given:
		case !slices.Contains(r.kinds, k):
			return cli.Usagef("%s is for %s, and %s is not", r.flag, either(r.kinds), path)
		case o.info && r.flag != "-info":
			return cli.Usagef("-info opens no window, so %s would do nothing", r.flag)
		}
	}
	return nil
}

func either(kinds []kind) string {
	var names []string
	for _, k := range kinds {
		names = append(names, string(k))
	}
	return strings.Join(names, " or ")
}
