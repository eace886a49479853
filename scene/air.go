package scene

// A Backdrop is what a view shows behind its nodes, in place of a plain Background.
type Backdrop struct {
	// Environment shows the light from all round: the scene's [Environment], or else its Sky and Ground.
	Environment bool
	Blur        float32 // of that, from 0 to 1: as a mirror of that roughness would show it

	// Zenith and Nadir make a gradient: from the Background at the horizon, to these straight up and
	// down. Zero means the Background.
	Zenith, Nadir Color
}

// Fog hides what is far from a camera.
type Fog struct {
	Density float32 // zero for none; 1/Density beyond Start it hides two thirds, and nearly all at twice that
	Start   float32 // the distance up to which the air is clear
	Color   Color   // zero means each view's Background, or the horizon of the environment that it shows
}

// A ToneMap is a way to show light that is brighter than a screen.
type ToneMap uint8

// The tone maps.
const (
	Neutral   ToneMap = iota // leaves light up to 0.8 as it is, and eases what is brighter towards white
	Filmic                   // deepens shadows and rolls highlights off slowly, as film does
	NoToneMap                // cuts off each colour at 1
)
