package scene

import (
	"slices"

	"github.com/takt-engine/takt/internal/digest"
)

// An audit sums up a scene after each tick, so that a replay can tell where it departs from its
// recording. The engine reaches it through package private.
//
// The sums are of content: they do not depend on where anything is stored, or on what the scene held
// before. What is changed between [audit.End] and [audit.Begin] only shows the game, and is left out
// until a tick builds on it. The exceptions are changes that are never just for show: to teleport,
// remove or re-parent what is in the world, to set a tile, and to play a figure's clip.
type audit struct {
	scene  *Scene
	open   bool // between Begin and End
	fields fieldWatch
	tally  tally
	views  []*View  // that were added, but for what was done between ticks
	guests []*audit // of the other scenes that those see, while it is open
	lately []*Scene // that views saw, and that a tick may change before it shows them again

	// Scratch.
	recorded      []*View
	nodes         []digest.Digest // by slot, with all that carries each
	lastAnimation *Animation
	animation     digest.Digest // of that
	layers        []layerDigest
}

type aspect uint8

const (
	spriteCount aspect = iota
	spritePositions
	spriteShapes
	spriteAppearances
	spriteAnimations
	layerSettings
	nodeCount
	nodePoses
	nodeAppearances
	nodeClips
	nodeLights
	texts
	tileMaps
	cameras
	backdrop
	views
	arrangement
	aspects // how many there are
)

// The names are part of the recording format.
var blankSums = [aspects]digest.Sum{
	spriteCount:       {Name: "the number of sprites", Role: digest.Count},
	spritePositions:   {Name: "sprite positions", Role: digest.Detail},
	spriteShapes:      {Name: "sprite scales, rotations or Z", Role: digest.Detail},
	spriteAppearances: {Name: "sprite looks", Role: digest.Detail},
	spriteAnimations:  {Name: "sprite animations", Role: digest.Detail},
	layerSettings:     {Name: "layers", Role: digest.Detail},
	nodeCount:         {Name: "the number of nodes", Role: digest.Count},
	nodePoses:         {Name: "node poses", Role: digest.Detail},
	nodeAppearances:   {Name: "node looks", Role: digest.Detail},
	nodeClips:         {Name: "clips", Role: digest.Detail},
	nodeLights:        {Name: "lights", Role: digest.Detail},
	texts:             {Name: "text"},
	tileMaps:          {Name: "tiles"},
	cameras:           {Name: "the cameras"},
	backdrop:          {Name: "the background, sun or passes"},
	views:             {Name: "views or effects"},
	arrangement:       {Name: "the order or grouping of things", Role: digest.Rest},
}

// A tally is the sums in the making.
type tally [aspects]digest.Digest

// add counts one thing towards an aspect, and returns it.
func (t *tally) add(to aspect, thing digest.Digest) digest.Digest {
	t[to] += thing
	return thing
}

// Checksum sums up all that the scene holds now: what exists, poses, looks, text, tiles, clips and
// cameras, and what its views see. Two scenes with the same content have the same, however they came by it.
func (s *Scene) Checksum() uint32 {
	whole := &audit{scene: s, views: s.views}
	whole.sumUp()
	return whole.tally[arrangement].Short()
}

// audited returns the scene's audit, which it starts if need be.
func (s *Scene) audited() *audit {
	if s.audit != nil {
		return s.audit
	}
	s.takeBackPositions()
	s.audit = &audit{scene: s, views: slices.Clone(s.views)}
	s.nodes.audit = &nodeAudit{audit: s.audit}
	for l := range s.allLayers {
		l.audit = newLayerAudit(l)
	}
	return s.audit
}

// Begin comes before a tick or a game's start. It covers the scenes that views see too.
func (a *audit) Begin() {
	a.begin()
	for _, v := range a.views {
		a.invite(v.seen)
	}
	for _, seen := range a.lately {
		a.invite(seen)
	}
}

func (a *audit) begin() {
	a.scene.takeBackPositions()
	a.fields.skipChanges()
	a.open = true
}

// invite has another scene's audit be open for as long as this one.
func (a *audit) invite(seen *Scene) {
	if guest := seen.audited(); !guest.open {
		guest.begin()
		a.guests = append(a.guests, guest)
	}
}

// End comes after it.
func (a *audit) End() {
	a.end()
	for _, guest := range a.guests {
		guest.end()
	}
	a.guests = slices.Delete(a.guests, 0, len(a.guests))
}

func (a *audit) end() {
	if a.open {
		a.scene.takeBackPositions()
		a.open = false
		a.fields.keepChanges()
	}
}

// AppendSums sums the scene up. Call it straight after [audit.End].
func (a *audit) AppendSums(sums []digest.Sum) []digest.Sum {
	a.sumUp()
	for i, sum := range blankSums {
		sum.Value = a.tally[i].Short()
		sums = append(sums, sum)
	}
	return sums
}

// follows reports whether this is the scene's own audit, and not one that takes the scene as it is.
func (a *audit) follows() bool { return a.scene.audit == a }

func (a *audit) sumUp() {
	whole := a.sumContent()
	whole = whole.And(a.tally.add(cameras, a.digestOwnCameras()))
	whole = whole.And(a.tally.add(backdrop, a.digestBackdrop()))
	if added := a.digestViews(); added != 0 {
		whole = whole.And(a.tally.add(views, added))
	}
	a.tally[arrangement] = whole
}

// sumContent starts the tally anew, with the nodes and the layers.
func (a *audit) sumContent() digest.Digest {
	a.tally = tally{}
	a.fields.summed = true
	return a.sumNodes().And(a.sumLayers())
}

func (a *audit) digestBackdrop() digest.Digest {
	kept := a.fields.scene(a.scene)
	own := &a.scene.View
	sun := &kept.Sun
	sum := a.fields.view(own).Background.digest().And(kept.Sky.digest()).And(kept.Ground.digest())
	sum = sum.And(sun.Color.digest()).Floats(sun.Direction[:]...).Floats(sun.Intensity, sun.ShadowRange)
	sum = sum.Bool(sun.Shadows).Int(sun.ShadowSize)
	sum = a.fields.andRange(a.fields.andAir(sum, a.scene), own)
	return a.fields.andPasses(sum, own)
}

func (c Color) digest() digest.Digest {
	return digest.Digest(c.R) | digest.Digest(c.G)<<8 | digest.Digest(c.B)<<16 | digest.Digest(c.A)<<24
}
