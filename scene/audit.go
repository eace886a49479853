package scene

import "github.com/takt-engine/takt/internal/digest"

// An Audit sums up a scene after each tick, so that a replay can tell where it departs from its
// recording. The engine uses it, and a game needs none of it.
//
// The sums are of content: they do not depend on where anything is stored, or on what the scene held
// before. What is changed between [Audit.End] and [Audit.Begin] only shows the game, and is left out
// until a tick builds on it. The exceptions are changes that are never just for show: to teleport,
// remove or re-parent what is in the world, to set a tile, and to play a figure's clip.
type Audit struct {
	scene  *Scene
	open   bool // between Begin and End
	fields fieldWatch
	tally  tally

	// Scratch.
	nodes         []digest.Digest // by slot, with all that carries each
	lastAnimation *Animation
	animation     digest.Digest // of that
	layers        []layerDigest
}

// A Sum stands for one aspect of a scene. It is zero for a scene that has nothing of the kind.
type Sum struct {
	Name  string // for messages, and in recordings
	Role  SumRole
	Value uint32
}

// A SumRole says what it means that a sum differs.
type SumRole uint8

// The roles.
const (
	PlainSum  SumRole = iota
	CountSum          // its Value is a number of things
	DetailSum         // it is of the things that were last counted, so it differs whenever that does
	RestSum           // it differs whenever another does, and else if the same parts are put together otherwise
)

type aspect uint8

const (
	spriteCount aspect = iota
	spritePositions
	spriteShapes
	spriteLooks
	spriteAnimations
	layerSettings
	nodeCount
	nodePoses
	nodeLooks
	nodeClips
	nodeLights
	texts
	tileMaps
	cameras
	backdrop
	arrangement
	aspects // how many there are
)

// The names are part of the recording format.
var blankSums = [aspects]Sum{
	spriteCount:      {Name: "the number of sprites", Role: CountSum},
	spritePositions:  {Name: "sprite positions", Role: DetailSum},
	spriteShapes:     {Name: "sprite scales, rotations or Z", Role: DetailSum},
	spriteLooks:      {Name: "sprite looks", Role: DetailSum},
	spriteAnimations: {Name: "sprite animations", Role: DetailSum},
	layerSettings:    {Name: "layers", Role: DetailSum},
	nodeCount:        {Name: "the number of nodes", Role: CountSum},
	nodePoses:        {Name: "node poses", Role: DetailSum},
	nodeLooks:        {Name: "node looks", Role: DetailSum},
	nodeClips:        {Name: "clips", Role: DetailSum},
	nodeLights:       {Name: "lights", Role: DetailSum},
	texts:            {Name: "text"},
	tileMaps:         {Name: "tiles"},
	cameras:          {Name: "the cameras"},
	backdrop:         {Name: "the background, sun or passes"},
	arrangement:      {Name: "the order or grouping of things", Role: RestSum},
}

// A tally is the sums in the making.
type tally [aspects]digest.Digest

// add counts one thing towards an aspect, and returns it.
func (t *tally) add(to aspect, thing digest.Digest) digest.Digest {
	t[to] += thing
	return thing
}

// Checksum sums up all that the scene holds now: what exists, poses, looks, text, tiles, clips and
// cameras. Two scenes with the same content have the same, however they came by it.
func (s *Scene) Checksum() uint32 {
	whole := &Audit{scene: s}
	whole.sumUp()
	return whole.tally[arrangement].Short()
}

// Audit returns the scene's audit. All that the scene holds at the first call counts.
func (s *Scene) Audit() *Audit {
	if s.audit != nil {
		return s.audit
	}
	s.takeBackPositions()
	s.audit = &Audit{scene: s}
	s.nodes.audit = &nodeAudit{audit: s.audit}
	s.Screen.audit = newLayerAudit(s.Screen)
	for _, l := range s.layers {
		l.audit = newLayerAudit(l)
	}
	return s.audit
}

// Begin comes before a tick or a game's start.
func (a *Audit) Begin() {
	a.scene.takeBackPositions()
	a.fields.skipChanges()
	a.open = true
}

// End comes after it.
func (a *Audit) End() {
	a.scene.takeBackPositions()
	a.open = false
	a.fields.keepChanges()
}

// AppendSums sums the scene up. Call it straight after [Audit.End].
func (a *Audit) AppendSums(sums []Sum) []Sum {
	a.sumUp()
	for i, sum := range blankSums {
		sum.Value = a.tally[i].Short()
		sums = append(sums, sum)
	}
	return sums
}

// follows reports whether this is the scene's own audit, and not one that takes the scene as it is.
func (a *Audit) follows() bool { return a.scene.audit == a }

func (a *Audit) sumUp() {
	a.tally, a.fields.summed = tally{}, true
	whole := a.sumNodes()
	whole = whole.And(a.sumLayers())
	whole = whole.And(a.tally.add(cameras, a.digestCameras()))
	whole = whole.And(a.tally.add(backdrop, a.digestBackdrop()))
	a.tally[arrangement] = whole
}

// digestCameras takes them as they are, since a recording holds what is done to them between ticks.
func (a *Audit) digestCameras() digest.Digest {
	s, kept := a.scene, a.fields.scene(a.scene)
	c, flat := &s.Camera, &s.Camera2D
	sum := a.digestNode(c.Parent).Floats(c.Pivot[:]...).Floats(c.Yaw, c.Pitch, c.Distance, c.FOV, c.Height, c.Near, c.Far)
	sum = sum.Floats(flat.Scroll[0], flat.Scroll[1], flat.Zoom, flat.Rotation, s.Size[0], s.Size[1]).Bool(s.WholePixels)
	if kept.Follow.Alive() {
		sum = sum.And(a.digestNode(kept.Follow)).Floats(kept.Offset[:]...)
	}
	if kept.Follow2D.Alive() {
		at := a.spriteContent(kept.Follow2D).position
		sum = sum.Floats(at[:]...).Floats(kept.Offset2D[:]...)
	}
	return sum
}

func (a *Audit) digestBackdrop() digest.Digest {
	kept := a.fields.scene(a.scene)
	sun := &kept.Sun
	sum := kept.Background.digest().And(kept.Sky.digest()).And(kept.Ground.digest())
	sum = sum.And(sun.Color.digest()).Floats(sun.Direction[:]...).Floats(sun.Intensity, sun.ShadowRange)
	sum = sum.Bool(sun.Shadows).Int(sun.ShadowSize)
	for _, pass := range a.fields.keptPasses {
		sum = sum.And(a.fields.shader(pass))
	}
	return sum
}

func (c Color) digest() digest.Digest {
	return digest.Digest(c.R) | digest.Digest(c.G)<<8 | digest.Digest(c.B)<<16 | digest.Digest(c.A)<<24
}
