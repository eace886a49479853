package render

import (
	"fmt"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/column"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/scene"
)

// texelsPerTransform is how many a table of transforms takes for each.
const texelsPerTransform = 3

// A world is one scene's nodes on the GPU. It is brought up to date once a frame, for all of its views.
type world struct {
	scene    *scene.Scene
	tables   *tables.Scene[scene.Surface, *scene.Light, scene.Asset]
	nodes    *tables.Nodes[scene.Surface]
	listedIn int     // the last frame to have it
	modes    modeSet // in which this frame's views draw it

	transforms, joints replica[tables.Transform]
	paints             replica[tables.Paint]
	morphs             activeMorphs
	materialTable      materialTable

	groups                []*group // in the order to draw them
	byPart                map[part]*group
	groupOf               []*group // by node
	materials             map[*scene.Material]*material
	shownBy               map[*scene.Mesh]*int // how many nodes
	partsRead, paintsRead column.Reader
	regrouping            int             // it changes whenever the lists of what to draw must be made anew
	unsorted              bool            // the groups are
	ranks                 map[kinship]int // scratch

	hadFaded     bool
	figureOf     []int32 // by node: the number of its faded figure, or zero
	fadedFigures int

	bounds   bounds
	lighting worldLighting
}

func newWorld(s *scene.Scene) *world {
	data := &private.Of(s).Tables
	return &world{
		scene:         s,
		tables:        data,
		nodes:         &data.Nodes,
		transforms:    replica[tables.Transform]{texel: gl.Float4},
		joints:        replica[tables.Transform]{texel: gl.Float4},
		paints:        replica[tables.Paint]{texel: gl.Uint4},
		morphs:        activeMorphs{replica: replica[activeMorph]{texel: gl.Uint4}},
		materialTable: materialTable{replica: replica[materialRow]{texel: gl.Uint4}},
		shownBy:       map[*scene.Mesh]*int{},
		ranks:         map[kinship]int{},
		byPart:        map[part]*group{},
		materials:     map[*scene.Material]*material{},
	}
}

func (w *world) hasNodesFor(v *scene.View) bool {
	for _, g := range w.groups {
		if v.Shows(scene.Tags(g.Tags)) {
			return true
		}
	}
	return false
}

// prepareWorld readies each group, and uploads what has changed.
func (r *Renderer) prepareWorld(w *world) error {
	if len(w.groups) == 0 || w.modes == 0 {
		return nil
	}
	most := r.info.MaxTableSize / texelsPerTransform
	if max(len(w.nodes.World.Values), len(w.nodes.Joints.Values)) > most {
		return fmt.Errorf("the scene has more than the %d nodes that this GPU takes", most)
	}
	lighting := w.lightingFeatures()
	for _, g := range w.groups {
		if err := r.prepareGroup(w, g, lighting); err != nil {
			return err
		}
	}
	if w.unsorted {
		w.sortGroups()
	}
	if r.current.Complete {
		r.programs.hasBackground() // a game that has 3D opens it while loading, and no other ever does
	}
	w.bounds.update(w)
	w.transforms.sync(&w.nodes.World, &r.flight)
	w.joints.sync(&w.nodes.Joints, &r.flight)
	w.paints.sync(&w.nodes.Paints, &r.flight)
	w.materialTable.replica.sync(&w.materialTable.rows, &r.flight)
	if w.morphs.inUse() {
		w.morphs.replica.sync(&w.morphs.lists, &r.flight)
	}
	return nil
}

func (w *world) delete() {
	w.transforms.delete()
	w.joints.delete()
	w.paints.delete()
	w.materialTable.replica.delete()
	w.morphs.replica.delete()
	w.lighting.delete()
	for _, m := range w.materials {
		m.delete()
	}
}
