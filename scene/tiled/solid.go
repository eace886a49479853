package tiled

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene/internal/sweep"
	"github.com/takt-engine/takt/scene/tiles"
)

// A solidity is what a layer, a tile or an object says about stopping a sweep. The greater prevails.
type solidity uint8

const (
	unsaid solidity = iota
	solid
	passable
)

func (o *Options) solidityIn(properties Properties) solidity {
	name := cmp.Or(o.SolidProperty, "solid")
	switch {
	case !properties.Has(name):
		return unsaid
	case properties.Bool(name):
		return solid
	}
	return passable
}

func (o *Options) solidityOf(layer *Layer) solidity {
	switch {
	case layer.Kind == ImageLayer || layer.Parallax != mgl32.Vec2{1, 1}: // where it is depends on the camera
		return passable
	case len(o.Solid) == 0:
		return o.solidityIn(layer.Properties)
	case slices.ContainsFunc(o.Solid, layer.In):
		return max(solid, o.solidityIn(layer.Properties))
	}
	return passable
}

// isSolid is the Solid of a tile layer.
func (p *part) isSolid(id tiles.Tile) bool {
	if id == tiles.Empty || p.solidity == passable {
		return false
	}
	tile := p.level.Map.Tile(id)
	return tile != nil && p.stops(tile.Properties, tile.boxes)
}

// stops reports whether a tile or an object of the layer is solid, given its tile's collision shapes.
func (p *part) stops(properties Properties, shapes []tiles.Box) bool {
	said := max(p.solidity, p.level.options.solidityIn(properties))
	return said == solid || said == unsaid && len(shapes) > 0
}

// hasExtent tells a shape from a mere mark.
func (o *Object) hasExtent() bool {
	return len(o.Points) > 1 || o.Shape != Point && o.Size != mgl32.Vec2{}
}

// A wall is a solid object, or a part of one.
type wall struct {
	box   tiles.Box
	shown *shownObject // nil unless it goes with a sprite
}

func (p *part) findWalls() {
	p.walls = nil
	for _, o := range p.source.Objects {
		var parts []tiles.Box
		if o.Tile != nil {
			parts = o.Tile.boxes
		}
		if !p.stops(o.Properties, parts) || !o.hasExtent() {
			continue
		}
		for _, box := range parts {
			p.walls = append(p.walls, wall{box: o.aroundBox(o.inTile(box)), shown: p.byObject[o]})
		}
		if len(parts) == 0 {
			low, high := o.Bounds()
			p.walls = append(p.walls, wall{box: tiles.Box{Low: low, High: high}, shown: p.byObject[o]})
		}
	}
}

// Sweep is [tiles.Map.Sweep] for all that is solid in the level, hidden or not, where its layers' offsets put it.
// A shape that is not an upright rectangle counts as the box around it. A solid object moves with its sprite,
// and is gone once that is removed.
func (l *Level) Sweep(low, high, step mgl32.Vec2) (moved mgl32.Vec2, blocked [2]bool) {
	const mostPieces = 1 << 12
	l.findNear(low, high, step)
	world := sweep.World{Cell: l.Map.CellSize, MostPieces: mostPieces, Look: l.look}
	return world.Sweep(low, high, step)
}

// findNear goes through the solid objects once, and not for each piece of a step.
func (l *Level) findNear(low, high, step mgl32.Vec2) {
	l.near = l.near[:0]
	var reach tiles.Box
	reach.Low, reach.High = sweep.Reach(low, high, step)
	for _, p := range l.parts {
		for i := range p.walls {
			w := &p.walls[i]
			offset := p.layer.Offset
			if w.shown != nil {
				if !w.shown.sprite.Alive() {
					continue
				}
				offset = offset.Add(w.shown.sprite.Position().Sub(w.shown.pose.position))
			}
			if box := w.box.Moved(offset); box.Touches(reach) {
				l.near = append(l.near, box)
			}
		}
	}
}

func (l *Level) look(probe sweep.Probe) sweep.Probe {
	for _, box := range l.near {
		probe.Meet(box.Low, box.High)
	}
	low, high := probe.Area()
	for _, p := range l.parts {
		if p.source.Kind != TileLayer {
			continue
		}
		offset := p.layer.Offset
		for box := range p.tiles.Solids(low.Sub(offset), high.Sub(offset)) {
			probe.Meet(box.Low.Add(offset), box.High.Add(offset))
		}
	}
	return probe
}
