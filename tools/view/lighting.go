package view

import (
	"fmt"
	"math"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/internal/cli"
	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/sky"
)

// Exposure goes in stops, each of which doubles the light.
const (
	stopsPerPress = 0.5
	maxStops      = 20
)

// lighting is the environment that a scene is shown in, and the keys for it.
type lighting struct {
	environment *scene.Environment // nil for the sun and the sky
	toneMap     scene.ToneMap
	backdrop    bool
	stops       float64
}

func loadEnvironment(path string) (*scene.Environment, error) {
	environment, err := sky.Load(files.Split(path))
	if err != nil {
		return nil, err
	}
	const tolerance = 0.1
	picture := private.Of(environment).Pictures[0]
	aspect := float64(picture.Width) / float64(picture.Height)
	if math.Abs(aspect-2) > tolerance {
		cli.Warn(path + ": it is not twice as wide as it is high, as a panorama is, so it is stretched")
	}
	return environment, nil
}

// apply makes the environment, if there is one, the only light.
func (l *lighting) apply(s *scene.Scene) {
	s.ToneMap = l.toneMap
	if l.environment == nil {
		return
	}
	s.Environment = l.environment
	s.Sun.Intensity = 0
	s.Sun.Shadows = false
	s.Backdrop.Environment = l.backdrop
	s.Exposure = float32(math.Exp2(l.stops))
}

// update acts on the keys, or on a new environment, and reports whether it has changed the scene.
func (l *lighting) update(in *input.State, s *scene.Scene) bool {
	switch {
	case l.environment == nil:
		return false
	case in.Pressed(input.KeyB):
		l.backdrop = !l.backdrop
	case in.Pressed(input.KeyMinus):
		l.stops = max(l.stops-stopsPerPress, -maxStops)
	case in.Pressed(input.KeyEqual):
		l.stops = min(l.stops+stopsPerPress, maxStops)
	case l.environment == s.Environment:
		return false
	}
	l.apply(s)
	return true
}

// keys returns the lines of a caption.
func (l *lighting) keys(w engine.Window) []string {
	if l.environment == nil {
		return nil
	}
	return []string{
		"B: backdrop " + onOrOff(l.backdrop),
		fmt.Sprintf("%s and %s: exposure %+.1f", w.Label(input.KeyMinus), w.Label(input.KeyEqual), l.stops),
	}
}

func onOrOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}
