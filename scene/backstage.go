package scene

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/internal/tables"
)

// These are the types that keep a part for the engine and the renderer, and what that is.
var (
	_ private.Owner[backstage]           = (*Scene)(nil)
	_ private.Owner[tables.View[*Layer]] = (*View)(nil)
	_ private.Owner[tables.Image]        = (*Image)(nil)
	_ private.Owner[tables.Mesh]         = (*Mesh)(nil)
	_ private.Owner[tables.Environment]  = (*Environment)(nil)
	_ private.Owner[tables.Shader]       = (*Shader)(nil)
	_ private.Owner[uniformSet]          = (*Uniforms)(nil)
)

// A backstage is a scene as the engine and the renderer know it, through package private.
type backstage struct {
	Tables     tables.Scene[Surface, *Light, Asset]
	InPlay     bool // Resolve may leave what can wait to later frames
	ShownWhole bool // the next tick will not be blended, so sprites need not keep their past

	effortLeft int // for glyphs, in this frame

	scene  *Scene
	views  []*View  // of the last frame, in the order to draw them
	scenes []*Scene // that those see, each once
	layers []*Layer // scratch
}

func (s *Scene) backstage() *backstage { return private.Of(s) }

// Audit returns the scene's audit. All that the scene holds at the first call counts.
func (b *backstage) Audit() *audit { return b.scene.audited() }

// SetBlend is the part of Resolve that a game can observe, for a frame that is not drawn.
func (b *backstage) SetBlend(blend float32) { b.scene.setBlend(blend) }

// PlaceFollowers comes before a tick, so that where that finds a sprite which follows a node does not
// depend on the frames.
func (b *backstage) PlaceFollowers() { b.scene.placeFollowers(asTicked) }

// ScreenPixels returns those of the window that show the screen.
func (b *backstage) ScreenPixels() image.Rectangle {
	area, _ := b.scene.screenPixels()
	return area
}

// Resolve works out a frame, blend of the way through the last tick. It returns the views in the order
// to draw them, and the scenes that they see. Their tables are valid until one of those changes.
func (b *backstage) Resolve(blend float32) ([]*View, []*Scene) {
	s := b.scene
	s.setBlend(blend)
	b.effortLeft = effortForGlyphs
	b.listViews()
	for _, seen := range b.scenes {
		seen.resolveWorld(blend)
	}
	for _, v := range b.views {
		v.resolve()
	}
	s.placeFollowers(asDrawn)
	for _, seen := range b.scenes {
		b.placeLayers(seen)
	}
	screen := s.screenView.resolved()
	screen.Drawn = screen.Drawn && len(screen.Layers) > 0
	return b.views, b.scenes
}

// listViews puts the canvases first, so that they are drawn before they are shown.
func (b *backstage) listViews() {
	s := b.scene
	b.views = slices.Delete(b.views, 0, len(b.views))
	for _, v := range s.views {
		if v.Canvas != nil {
			b.views = append(b.views, v)
		}
	}
	b.views = append(b.views, &s.View)
	for _, v := range s.views {
		if v.Canvas == nil {
			b.views = append(b.views, v)
		}
	}
	b.views = append(b.views, &s.screenView)

	b.scenes = slices.Delete(b.scenes, 0, len(b.scenes))
	for v := range s.allViews {
		if !slices.Contains(b.scenes, v.seen) {
			b.scenes = append(b.scenes, v.seen)
		}
	}
}

// resolveWorld works out what is the same for every view of the scene.
func (s *Scene) resolveWorld(blend float32) {
	s.dropReleased()
	s.nodes.resolve(blend)
	t := &s.backstage().Tables
	t.Time = s.clock.time - s.clock.dt*float64(s.clock.back)

	sunMoved := s.sunTicked.Sub(s.sunBefore)
	t.Sun = unit(s.Sun.Direction.Sub(sunMoved.Mul(s.clock.back)), mgl32.Vec3{0, -1, 0})

	s.nodes.lights = slices.DeleteFunc(s.nodes.lights, func(l heldLight) bool { return !l.node.Alive() })
	t.Lights = slices.Delete(t.Lights, 0, len(t.Lights))
	for _, l := range s.nodes.lights {
		t.Lights = append(t.Lights, tables.PlacedLight[*Light]{Light: l.Light, Slot: int(l.node.slot)})
	}
}

// resolve works out all of the view but its layers.
func (v *View) resolve() {
	r := v.resolved()
	r.Size = v.size()
	whole, _ := v.wholePixels()
	r.Area = v.Area.pixelsOf(whole)
	r.Clip = r.Area.Intersect(whole)
	r.Drawn = !v.Hidden && !r.Clip.Empty()
	r.Layers = slices.Delete(r.Layers, 0, len(r.Layers))
	if r.IsScreen {
		return
	}
	var hasLens bool
	r.Lens, hasLens = v.lens(asDrawn)
	r.Drawn = r.Drawn && hasLens
	r.Eye = r.Lens
	if v.Mirror.Alive() {
		r.Eye = v.eyeLens(asDrawn)
	}
}
