package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/digest"
	"github.com/takt-engine/takt/internal/tables"
)

// A fieldWatch is an audit's account of all that is changed without a setter of a sprite or a node.
// It looks before and after each tick, and keeps only the changes in between.
type fieldWatch struct {
	scenes       watchList[*Scene, sceneFields]
	views        watchList[*View, viewFields]
	effectsOf    watchList[*Effect, effectFields]
	layers       watchList[*Layer, layerFields]
	materials    watchList[*Material, Material]
	lights       watchList[*Light, Light]
	environments watchList[*Environment, environmentFields]
	bitmaps      watchList[*tables.Bitmap, digest.Digest]
	meshes       watchList[*Mesh, digest.Digest]
	animations   watchList[*Animation, animationFields]
	shaders      watchList[*Shader, digest.Digest]
	uniformSets  watchList[*Uniforms, struct{}]
	uniforms     watchList[uniformOf, digest.Digest]

	chains map[*View]*chains // of the views that are watched
	summed bool              // since the last tick
}

type sceneFields struct {
	Sky, Ground Color
	Sun         Sun
	Environment *Environment
	Fog         Fog
}

type environmentFields struct{ Intensity, Rotation float32 }

// viewRange is what a view shows behind its nodes, and how it shows their light.
type viewRange struct {
	Backdrop        Backdrop
	Exposure, Bloom float32
	ToneMap         ToneMap
	NoAntialias     bool
}

type viewFields struct {
	Background Color
	Follow     Node
	Offset     mgl32.Vec3
	Follow2D   Sprite
	Offset2D   mgl32.Vec2
	Settings   viewSettings
	Range      viewRange
}

type viewSettings struct {
	Through      *View
	Mirror       Node
	Only, Omit   Tags
	Canvas       *Canvas
	Hidden, Keep bool
	PixelSize    float32
}

// chains is a view's lists of shaders.
type chains struct {
	effects watchedSlice[*Effect]
	passes  watchedSlice[*Shader]
}

type effectFields struct {
	Shader     *Shader
	Scale      float32
	OverLayers bool
}

type layerFields struct {
	Order           int
	Parallax        mgl32.Vec2
	Centered        bool
	Hidden, SortByY bool
	Tags            Tags
	Shader          *Shader
	Placing         layerPlacing
}

type layerPlacing struct {
	Place             layerPlace
	Color             Color
	Fixed, WithScreen bool
}

type animationFields struct {
	Frames    digest.Digest
	Durations digest.Digest // zero if it has none
	Rate      float32
	Once      bool
}

type uniformOf struct {
	set   *Uniforms
	index int
}

// skipChanges passes over what has changed since the last tick.
func (w *fieldWatch) skipChanges() {
	for set := range w.uniformSets {
		for i := range set.values() {
			w.uniforms.addBlank(uniformOf{set: set, index: i}) // if it is new, no tick has set it
		}
	}
	w.poll(false)
}

// keepChanges takes in what a tick has changed.
func (w *fieldWatch) keepChanges() {
	w.poll(true)
	w.summed = false
}

func (w *fieldWatch) poll(byTick bool) {
	w.bitmaps.poll(w, byTick, readBitmap) // first, since animations and uniforms are made of them
	w.meshes.poll(w, byTick, readMesh)
	w.materials.poll(w, byTick, readMaterial)
	w.lights.poll(w, byTick, readLight)
	w.environments.poll(w, byTick, readEnvironment)
	w.layers.poll(w, byTick, readLayer)
	w.animations.poll(w, byTick, readAnimation)
	w.shaders.poll(w, byTick, readShader)
	w.uniformSets.poll(w, byTick, readNothing)
	w.uniforms.poll(w, byTick, readUniform)
	w.scenes.poll(w, byTick, readScene)
	w.effectsOf.poll(w, byTick, readEffect)
	w.views.poll(w, byTick, readView)
	for v, lists := range w.chains {
		lists.poll(v, byTick)
		if w.views[v] == nil {
			delete(w.chains, v)
		}
	}
}

func (c *chains) poll(v *View, byTick bool) {
	c.effects.poll(v.Effects, byTick)
	c.passes.poll(v.Passes, byTick)
}

func readBitmap(_ *fieldWatch, b *tables.Bitmap) digest.Digest { return b.Content() }
func readMesh(_ *fieldWatch, m *Mesh) digest.Digest            { return m.content }
func readShader(_ *fieldWatch, s *Shader) digest.Digest        { return s.names }
func readLight(_ *fieldWatch, l *Light) Light                  { return *l }
func readNothing(*fieldWatch, *Uniforms) struct{}              { return struct{}{} }

func readMaterial(_ *fieldWatch, m *Material) Material {
	fields := *m
	fields.Uniforms = Uniforms{} // each is watched by itself
	return fields
}

func readScene(_ *fieldWatch, s *Scene) sceneFields {
	return sceneFields{Sky: s.Sky, Ground: s.Ground, Sun: s.Sun, Environment: s.Environment, Fog: s.Fog}
}

func readEnvironment(_ *fieldWatch, e *Environment) environmentFields {
	return environmentFields{Intensity: e.Intensity, Rotation: e.Rotation}
}

func readView(_ *fieldWatch, v *View) viewFields {
	return viewFields{
		Background: v.Background,
		Follow:     v.Camera.Follow,
		Offset:     v.Camera.Offset,
		Follow2D:   v.Camera2D.Follow,
		Offset2D:   v.Camera2D.Offset,
		Range: viewRange{
			Backdrop:    v.Backdrop,
			Exposure:    v.Exposure,
			Bloom:       v.Bloom,
			ToneMap:     v.ToneMap,
			NoAntialias: v.NoAntialias,
		},
		Settings: viewSettings{
			Through:   v.Through,
			Mirror:    v.Mirror,
			Only:      v.Only,
			Omit:      v.Omit,
			Canvas:    v.Canvas,
			Hidden:    v.Hidden,
			Keep:      v.Keep,
			PixelSize: v.PixelSize,
		},
	}
}

func readEffect(_ *fieldWatch, e *Effect) effectFields {
	return effectFields{Shader: e.Shader, Scale: e.Scale, OverLayers: e.OverLayers}
}

func readLayer(_ *fieldWatch, l *Layer) layerFields {
	return layerFields{
		Order:    l.Order,
		Parallax: l.Parallax,
		Centered: l.Centered,
		Hidden:   l.Hidden,
		SortByY:  l.SortByY,
		Tags:     l.Tags,
		Shader:   l.Shader,
		Placing: layerPlacing{
			Place:      l.place(),
			Color:      l.Color,
			Fixed:      l.Fixed,
			WithScreen: l.onScreen && l != l.scene.Screen,
		},
	}
}

func readAnimation(w *fieldWatch, a *Animation) animationFields {
	fields := animationFields{Rate: a.Rate, Once: a.Once}
	for _, frame := range a.Frames {
		fields.Frames = fields.Frames.And(w.image(frame))
	}
	if len(a.Durations) > 0 {
		fields.Durations = digest.Of(a.Durations)
	}
	return fields
}

func readUniform(w *fieldWatch, of uniformOf) digest.Digest {
	values := of.set.values()
	if of.index >= len(values) { // the whole set has been replaced
		return 0
	}
	u := &values[of.index]
	sum := w.image(u.image).Text(u.name).Text(u.kind).Floats(u.floats...)
	for range len(mgl32.Mat4{}) - len(u.floats) { // recordings count at least a matrix's worth
		sum = sum.Floats(0)
	}
	sum = sum.Int(u.integer)
	if u.hasWrap {
		sum = sum.Int(int(u.wrap))
	}
	return sum
}

// The methods below return things as the ticks have left them. The digest of nil is zero.

func (w *fieldWatch) scene(s *Scene) *sceneFields { return w.scenes.kept(w, s, readScene) }
func (w *fieldWatch) view(v *View) *viewFields    { return w.views.kept(w, v, readView) }
func (w *fieldWatch) layer(l *Layer) *layerFields { return w.layers.kept(w, l, readLayer) }

func (w *fieldWatch) chainsOf(v *View) *chains {
	w.view(v)
	if w.chains == nil {
		w.chains = map[*View]*chains{}
	}
	if w.chains[v] == nil {
		w.chains[v] = &chains{}
		w.chains[v].poll(v, true)
	}
	return w.chains[v]
}

func (w *fieldWatch) effects(v *View) []*Effect { return w.chainsOf(v).effects.kept }

// andPasses goes on from sum with each of a view's passes.
func (w *fieldWatch) andPasses(sum digest.Digest, v *View) digest.Digest {
	for _, pass := range w.chainsOf(v).passes.kept {
		sum = sum.And(w.shader(pass))
	}
	return sum
}

func (w *fieldWatch) effect(e *Effect) digest.Digest {
	if e == nil {
		return 0
	}
	kept := w.effectsOf.kept(w, e, readEffect)
	return w.shader(kept.Shader).Floats(kept.Scale).Bool(kept.OverLayers).And(w.values(&e.Uniforms))
}

func (w *fieldWatch) image(i *Image) digest.Digest {
	if i == nil || i.label != nil { // text counts by what it says
		return 0
	}
	data := i.data()
	sum := w.bitmaps.kept(w, data.Bitmap, readBitmap).Int(int(i.Filter())).Bool(data.Form == tables.Disc)
	sum = sum.Int(data.Area.Min.X).Int(data.Area.Min.Y).Int(data.Area.Dx()).Int(data.Area.Dy())
	if data.Form == tables.NineSlice || data.Margin != (tables.Margin{}) {
		for _, m := range [...]*tables.Margin{&data.Margin, &data.Borders} {
			sum = sum.Int(m.Left).Int(m.Top).Int(m.Right).Int(m.Bottom)
		}
	}
	return sum
}

func (w *fieldWatch) mesh(m *Mesh) digest.Digest {
	if m == nil {
		return 0
	}
	return *w.meshes.kept(w, m, readMesh)
}

func (w *fieldWatch) animation(a *Animation) digest.Digest {
	kept := w.animations.kept(w, a, readAnimation)
	return kept.Frames.Floats(kept.Rate).Bool(kept.Once) + kept.Durations
}

func (w *fieldWatch) shader(s *Shader) digest.Digest {
	if s == nil {
		return 0
	}
	return *w.shaders.kept(w, s, readShader) + w.values(&s.Uniforms)
}

// values is zero for a set that has none.
func (w *fieldWatch) values(set *Uniforms) (sum digest.Digest) {
	w.uniformSets.kept(w, set, readNothing)
	for i := range set.values() {
		sum += *w.uniforms.kept(w, uniformOf{set: set, index: i}, readUniform)
	}
	return sum
}

func (w *fieldWatch) light(l *Light) digest.Digest {
	if l == nil {
		return 0
	}
	kept := w.lights.kept(w, l, readLight)
	sum := kept.Color.digest().Int(int(kept.Kind)).Floats(kept.Intensity, kept.Range, kept.Cone)
	if kept.Shadows {
		sum = sum.Bool(true)
	}
	return sum
}

// andAir goes on from sum with a scene's environment and fog, if it has any.
func (w *fieldWatch) andAir(sum digest.Digest, s *Scene) digest.Digest {
	kept := w.scene(s)
	if e := kept.Environment; e != nil {
		fields := w.environments.kept(w, e, readEnvironment)
		sum = sum.And(e.content).Floats(fields.Intensity, fields.Rotation)
	}
	if kept.Fog != (Fog{}) {
		sum = sum.And(kept.Fog.Color.digest()).Floats(kept.Fog.Density, kept.Fog.Start)
	}
	return sum
}

// andRange goes on from sum with a view's, unless that is as it starts.
func (w *fieldWatch) andRange(sum digest.Digest, v *View) digest.Digest {
	kept := &w.view(v).Range
	if *kept == (viewRange{Exposure: 1}) {
		return sum
	}
	b := &kept.Backdrop
	sum = sum.Bool(b.Environment).Floats(b.Blur).And(b.Zenith.digest()).And(b.Nadir.digest())
	return sum.Floats(kept.Exposure, kept.Bloom).Int(int(kept.ToneMap)).Bool(kept.NoAntialias)
}

func (w *fieldWatch) material(m *Material) digest.Digest {
	if m == nil {
		return 0
	}
	kept := w.materials.kept(w, m, readMaterial)
	sum := w.shader(kept.Shader).And(kept.Color.digest()).And(kept.Emissive.digest())
	sum = sum.Floats(kept.Metallic, kept.Roughness, kept.Glow, kept.Cutoff).Int(int(kept.Alpha))
	sum = sum.Bool(kept.Unlit).Bool(kept.DoubleSided).Bool(kept.NoShadow)
	for i, laid := range kept.Maps() {
		if laid.Image == nil {
			continue
		}
		sum = sum.Int(i).And(w.image(laid.Image)).Int(int(laid.WrapU)).Int(int(laid.WrapV))
		sum = sum.Bool(laid.NoMipmaps).Bool(laid.SecondUVs).Floats(laid.Strength)
		sum = sum.Floats(laid.Scale[:]...).Floats(laid.Rotation).Floats(laid.Offset[:]...)
	}
	if finish := [...]float32{kept.ClearCoat, kept.ClearCoatRoughness, kept.Transmission}; finish != [3]float32{} {
		sum = sum.Floats(finish[:]...)
	}
	if kept.Order != 0 || kept.Billboard != NoBillboard {
		sum = sum.Int(kept.Order).Int(int(kept.Billboard))
	}
	if kept.Reach != 0 {
		sum = sum.Floats(kept.Reach)
	}
	if kept.Shader != nil {
		sum += w.values(&m.Uniforms)
	}
	return sum
}
