package scene

import (
	"cmp"
	"image"
	"math"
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
	Tables tables.Scene[Surface, *Light, Asset]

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
	b.listViews()
	for _, seen := range b.scenes {
		seen.resolveWorld(blend)
	}
	for _, v := range b.views {
		v.resolve()
	}
	s.placeFollowers()
	for _, seen := range b.scenes {
		b.placeLayers(seen)
	}
	b.placeLayer(s.Screen)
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

// placeLayers gives the layers of a scene, by their Order, to the views that see it.
func (b *backstage) placeLayers(seen *Scene) {
	b.layers = append(b.layers, seen.layers...)
	slices.SortStableFunc(b.layers, func(one, other *Layer) int { return cmp.Compare(one.Order, other.Order) })
	b.layers = append(b.layers, seen.sketches.layers...)
	for _, l := range b.layers {
		b.placeLayer(l)
	}
	b.layers = slices.Delete(b.layers, 0, len(b.layers))
}

// placeLayer gives a layer to each view that shows it, and readies its sprites. Text is drawn for the
// scene's own view, or else for the sharpest.
func (b *backstage) placeLayer(l *Layer) {
	isEmpty := len(l.added) == 0 && len(l.data.Order.Values) == 0
	if isEmpty && l.Filler == nil {
		return
	}
	drawnIn := 0
	for _, v := range b.views {
		if v.showsLayer(l) && v.resolved().Drawn {
			drawnIn++
		}
	}
	l.patches.begin(l, drawnIn)

	var density, ownDensity float32
	for _, v := range b.views {
		if !v.showsLayer(l) {
			continue
		}
		r := v.resolved()
		placed := tables.PlacedLayer[*Layer]{Layer: l, Sprites: &l.data, ToView: mgl32.Ident3()}
		if !r.IsScreen {
			placed.ToView = v.layerMatrix(l.Parallax, asDrawn)
		}
		pixel := v.pixelIn(&placed)
		needed := v.textDensity(pixel)
		if r.Drawn || drawnIn == 0 {
			density = max(density, needed)
		}
		if r.Drawn && v == &b.scene.View {
			ownDensity = needed
		}
		if r.Drawn && !l.Hidden {
			l.patches.fill(v, placed, pixel)
		}
		r.Layers = append(r.Layers, placed)
	}
	l.prepare(cmp.Or(ownDensity, density))
}

func (v *View) showsLayer(l *Layer) bool {
	if v.resolved().IsScreen || l == l.scene.Screen {
		return v.resolved().IsScreen && l == v.host.Screen
	}
	return v.seen == l.scene && v.Shows(l.Tags) && !v.Mirror.Alive()
}

// pixelIn returns the size, in a layer, of one of the pixels that the view draws it in.
func (v *View) pixelIn(layer *tables.PlacedLayer[*Layer]) float32 {
	_, scale := v.wholePixels()
	zoom := layer.ToView.Col(0).Len()
	pixel := 1 / (zoom * scale)
	if v.PixelSize > pixel {
		return v.PixelSize
	}
	return pixel
}

// textDensity returns how many pixels text needs for each unit of a layer. It goes up with each
// doubling of the zoom, not with each change, since the text is then drawn again.
func (v *View) textDensity(pixel float32) float32 {
	const slack = 0.01 // of a doubling
	if pixel == v.PixelSize {
		return 1 / pixel
	}
	_, scale := v.wholePixels()
	zoom := 1 / (pixel * scale)
	doublings := math.Ceil(math.Log2(float64(zoom)) - slack)
	return scale * pow(2, float32(doublings))
}
