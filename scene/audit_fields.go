package scene

import (
	"reflect"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/digest"
)

// A fieldWatch is an audit's account of all that is changed without a setter of a sprite or a node.
// It looks before and after each tick, and keeps only the changes in between.
type fieldWatch struct {
	scenes     watchList[*Scene, sceneFields]
	layers     watchList[*Layer, layerFields]
	materials  watchList[*Material, Material]
	lights     watchList[*Light, Light]
	bitmaps    watchList[*bitmap, digest.Digest]
	meshes     watchList[*Mesh, digest.Digest]
	animations watchList[*Animation, animationFields]
	shaders    watchList[*Shader, digest.Digest]
	uniforms   watchList[uniformOf, digest.Digest]

	seenPasses, keptPasses []*Shader
	summed                 bool // since the last tick
}

type sceneFields struct {
	Background, Sky, Ground Color
	Sun                     Sun
	Follow                  Node
	Offset                  mgl32.Vec3
	Follow2D                Sprite
	Offset2D                mgl32.Vec2
}

type layerFields struct {
	Order           int
	Parallax        mgl32.Vec2
	Hidden, SortByY bool
	Shader          *Shader
}

type animationFields struct {
	Frames digest.Digest
	Rate   float32
	Once   bool
}

type uniformOf struct {
	shader *Shader
	index  int
}

// skipChanges passes over what has changed since the last tick.
func (w *fieldWatch) skipChanges() {
	for shader := range w.shaders {
		for i := range shader.uniforms {
			w.uniforms.addBlank(uniformOf{shader, i}) // if it is new, no tick has set it
		}
	}
	w.look(false)
}

// keepChanges takes in what a tick has changed.
func (w *fieldWatch) keepChanges() {
	w.look(true)
	w.summed = false
}

func (w *fieldWatch) look(byTick bool) {
	w.bitmaps.look(w, byTick, readBitmap) // first, since animations and uniforms are made of them
	w.meshes.look(w, byTick, readMesh)
	w.materials.look(w, byTick, readMaterial)
	w.lights.look(w, byTick, readLight)
	w.layers.look(w, byTick, readLayer)
	w.animations.look(w, byTick, readAnimation)
	w.shaders.look(w, byTick, readShader)
	w.uniforms.look(w, byTick, readUniform)
	w.scenes.look(w, byTick, readScene)
	for s := range w.scenes {
		w.lookAtPasses(s, byTick)
	}
}

func (w *fieldWatch) lookAtPasses(s *Scene, byTick bool) {
	if byTick && !slices.Equal(s.Passes, w.seenPasses) {
		w.keptPasses = append(w.keptPasses[:0], s.Passes...)
	}
	w.seenPasses = append(w.seenPasses[:0], s.Passes...)
}

func readBitmap(_ *fieldWatch, b *bitmap) digest.Digest { return b.content }
func readMesh(_ *fieldWatch, m *Mesh) digest.Digest     { return m.content }
func readShader(_ *fieldWatch, s *Shader) digest.Digest { return s.names }
func readMaterial(_ *fieldWatch, m *Material) Material  { return *m }
func readLight(_ *fieldWatch, l *Light) Light           { return *l }

func readScene(_ *fieldWatch, s *Scene) sceneFields {
	return sceneFields{
		Background: s.Background, Sky: s.Sky, Ground: s.Ground, Sun: s.Sun,
		Follow: s.Camera.Follow, Offset: s.Camera.Offset, Follow2D: s.Camera2D.Follow, Offset2D: s.Camera2D.Offset,
	}
}

func readLayer(_ *fieldWatch, l *Layer) layerFields {
	return layerFields{Order: l.Order, Parallax: l.Parallax, Hidden: l.Hidden, SortByY: l.SortByY, Shader: l.Shader}
}

func readAnimation(w *fieldWatch, a *Animation) animationFields {
	fields := animationFields{Rate: a.Rate, Once: a.Once}
	for _, frame := range a.Frames {
		fields.Frames = fields.Frames.And(w.image(frame))
	}
	return fields
}

func readUniform(w *fieldWatch, of uniformOf) digest.Digest {
	u := &of.shader.uniforms[of.index]
	return w.image(u.Image).Text(u.Name).Text(u.Type).Floats(u.Floats[:]...).Int(u.Int)
}

// The methods below return things as the ticks have left them. The digest of nil is zero.

func (w *fieldWatch) scene(s *Scene) *sceneFields {
	if w.scenes[s] == nil {
		w.lookAtPasses(s, true)
	}
	return w.scenes.kept(w, s, readScene)
}

func (w *fieldWatch) layer(l *Layer) *layerFields { return w.layers.kept(w, l, readLayer) }

func (w *fieldWatch) image(i *Image) digest.Digest {
	if i == nil || i.label != nil { // text counts by what it says
		return 0
	}
	sum := w.bitmaps.kept(w, i.bitmap, readBitmap).Int(int(i.filter)).Bool(i.round)
	return sum.Int(i.area.Min.X).Int(i.area.Min.Y).Int(i.area.Dx()).Int(i.area.Dy())
}

func (w *fieldWatch) mesh(m *Mesh) digest.Digest {
	if m == nil {
		return 0
	}
	return *w.meshes.kept(w, m, readMesh)
}

func (w *fieldWatch) animation(a *Animation) digest.Digest {
	kept := w.animations.kept(w, a, readAnimation)
	return kept.Frames.Floats(kept.Rate).Bool(kept.Once)
}

func (w *fieldWatch) shader(s *Shader) digest.Digest {
	if s == nil {
		return 0
	}
	sum := *w.shaders.kept(w, s, readShader)
	for i := range s.uniforms {
		sum += *w.uniforms.kept(w, uniformOf{s, i}, readUniform)
	}
	return sum
}

func (w *fieldWatch) light(l *Light) digest.Digest {
	if l == nil {
		return 0
	}
	kept := w.lights.kept(w, l, readLight)
	return kept.Color.digest().Int(int(kept.Kind)).Floats(kept.Intensity, kept.Range, kept.Cone)
}

func (w *fieldWatch) material(m *Material) digest.Digest {
	if m == nil {
		return 0
	}
	kept := w.materials.kept(w, m, readMaterial)
	sum := w.shader(kept.Shader).And(kept.Color.digest()).And(kept.Emissive.digest())
	sum = sum.Floats(kept.Metallic, kept.Roughness, kept.Glow, kept.Cutoff).Int(int(kept.Alpha))
	sum = sum.Bool(kept.Unlit).Bool(kept.DoubleSided).Bool(kept.NoShadow)
	for i, m := range kept.Maps() {
		if m.Image != nil {
			sum = sum.Int(i).And(w.image(m.Image)).Int(int(m.WrapU)).Int(int(m.WrapV)).Bool(m.NoMipmaps).Bool(m.SecondUVs)
			sum = sum.Floats(m.Strength, m.Scale[0], m.Scale[1], m.Rotation, m.Offset[0], m.Offset[1])
		}
	}
	return sum
}

// A watchList follows the things of one type that a scene uses.
type watchList[Thing, Fields comparable] map[Thing]*watched[Fields]

type watched[Fields comparable] struct {
	now, seen Fields // at this look and the last
	kept      Fields // with only the ticks' changes
	unused    int    // for so many ticks
}

// kept returns a thing's fields as the ticks have left them. A new thing is taken as it is.
func (l *watchList[Thing, Fields]) kept(w *fieldWatch, thing Thing, read func(*fieldWatch, Thing) Fields) *Fields {
	entry := (*l)[thing]
	if entry == nil {
		entry = l.addBlank(thing)
		entry.seen = read(w, thing)
		entry.kept = entry.seen
	}
	entry.unused = 0
	return &entry.kept
}

func (l *watchList[Thing, Fields]) addBlank(thing Thing) *watched[Fields] {
	if *l == nil {
		*l = watchList[Thing, Fields]{}
	}
	if (*l)[thing] == nil {
		(*l)[thing] = &watched[Fields]{}
	}
	return (*l)[thing]
}

func (l *watchList[Thing, Fields]) look(w *fieldWatch, byTick bool, read func(*fieldWatch, Thing) Fields) {
	for thing, entry := range *l {
		entry.now = read(w, thing)
		if byTick && entry.now != entry.seen {
			copyChanges(reflect.ValueOf(&entry.kept).Elem(), reflect.ValueOf(&entry.seen).Elem(), reflect.ValueOf(&entry.now).Elem())
		}
		entry.seen = entry.now
		if byTick && w.summed { // a scene that was left is not summed up, and uses all that it did
			entry.unused++
		}
		if entry.unused > sweepTicks {
			delete(*l, thing)
		}
	}
}

// setWhole lists the structs that a game takes as one value.
var setWhole = []reflect.Type{reflect.TypeFor[Color](), reflect.TypeFor[Node](), reflect.TypeFor[Sprite]()}

// copyChanges gives kept each field in which now differs from seen.
func copyChanges(kept, seen, now reflect.Value) {
	if now.Kind() == reflect.Struct && !slices.Contains(setWhole, now.Type()) {
		for i := range now.NumField() {
			copyChanges(kept.Field(i), seen.Field(i), now.Field(i))
		}
		return
	}
	if !now.Equal(seen) {
		kept.Set(now)
	}
}
