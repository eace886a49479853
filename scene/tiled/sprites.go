package tiled

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/tiles"
)

// A shownObject is a tile or a text object with its sprite.
type shownObject struct {
	object *Object
	sprite scene.Sprite
	pose   pose // that the map last gave that

	kind    *tiles.Kind  // nil for text
	picture *scene.Image // that the map last gave it; the game may have given it another
}

// A pose is what a map says of a sprite.
type pose struct {
	position, origin, scale mgl32.Vec2
	rotation, z             float32
	flip                    tiles.Flip
	color                   scene.Color
	hidden                  bool
}

// An objectKey tells an object again after a reload. Those of old files have no ID, and go by their order.
type objectKey struct {
	id, twins int
	isText    bool
}

// keys returns a key for each of a row of objects.
func keys(shown []*shownObject) []objectKey {
	seen := map[objectKey]int{}
	all := make([]objectKey, len(shown))
	for i, s := range shown {
		key := objectKey{id: s.object.ID, isText: s.object.Shape == TextShape}
		all[i] = key
		all[i].twins = seen[key]
		seen[key]++
	}
	return all
}

// updateObjects gives a sprite to each object that is drawn. That of one which is gone is only hidden,
// since the game may still use it, and a later save may bring it back.
func (p *part) updateObjects(objects []*Object) {
	old := slices.Concat(p.shown, p.deleted)
	oldAt := map[objectKey]int{}
	for i, key := range keys(old) {
		oldAt[key] = i
	}
	p.shown = nil
	for _, o := range objects {
		if o.Shape == TileShape || o.Shape == TextShape {
			p.shown = append(p.shown, &shownObject{object: o})
		}
	}

	p.byObject = map[*Object]*shownObject{}
	p.animated = nil
	for i, key := range keys(p.shown) {
		s := p.shown[i]
		if at, found := oldAt[key]; found {
			s.sprite, s.pose, s.picture = old[at].sprite, old[at].pose, old[at].picture
			old[at] = nil
		}
		var z float32
		if !p.source.sortByY { // below what the game adds
			z = float32(i - len(p.shown))
		}
		p.show(s, z)
		p.byObject[s.object] = s
	}
	p.deleted = slices.DeleteFunc(old, func(s *shownObject) bool { return s == nil })
	for _, gone := range p.deleted {
		gone.pose.hidden = true
		if gone.sprite.Alive() {
			gone.sprite.SetHidden(true)
		}
	}
	if len(p.animated) > 0 {
		p.layer.Filler = animator{part: p}
	}
}

// show makes an object's sprite, or brings it up to date.
func (p *part) show(s *shownObject, z float32) {
	isNew := s.sprite == scene.Sprite{}
	if !isNew && !s.sprite.Alive() { // the game has removed it
		return
	}
	o := s.object
	now := pose{position: o.Position, rotation: o.Rotation, z: z, hidden: o.Hidden}
	if o.Shape == TextShape {
		p.showText(s, &now, isNew)
	} else {
		p.showTile(s, &now, isNew)
	}

	was := s.pose
	s.pose = now
	if isNew || now.position != was.position {
		s.sprite.Teleport(now.position)
	}
	if isNew || now.hidden != was.hidden {
		s.sprite.SetHidden(now.hidden)
	}
	if isNew || now.z != was.z {
		s.sprite.SetZ(now.z)
	}
	was.position, was.hidden, was.z = now.position, now.hidden, now.z
	if isNew || now != was {
		s.sprite.SetOrigin(now.origin).SetScale(now.scale).SetRotation(now.rotation).SetColor(now.color)
		s.sprite.SetFlip(now.flip&tiles.FlipX != 0, now.flip&tiles.FlipY != 0)
	}
}

func (p *part) showTile(s *shownObject, now *pose, isNew bool) {
	o := s.object
	s.kind = p.level.kindOf(o.Tile)
	if isNew {
		s.picture = s.kind.ImageAt(0)
		s.sprite = p.layer.Add(s.picture)
	}
	s.advance(0)
	if len(s.kind.Frames) > 0 {
		p.animated = append(p.animated, s)
	}

	corner, scale := o.tileFrame()
	size := times(scale, o.Tile.Image.Size())
	now.scale = over(size, s.kind.ImageAt(0).Size())
	now.origin = over(corner, size).Mul(-1)
	now.flip = o.Flip
	now.color = scene.White.WithAlpha(o.Opacity)
	// A sprite is flipped about its origin, and an object within its box.
	for axis, mirror := range [...]tiles.Flip{tiles.FlipX, tiles.FlipY} {
		if o.Flip&mirror != 0 {
			now.origin[axis] = 1 - now.origin[axis]
		}
	}
}

func (p *part) showText(s *shownObject, now *pose, isNew bool) {
	o := s.object
	style := scene.TextStyle{Font: p.level.options.Font, Size: o.lettering.size, Align: o.lettering.align}
	if o.lettering.wraps {
		style.Width = max(o.Size[0], 0)
	}
	if isNew {
		s.sprite = p.layer.AddText(o.Text, style).Sprite
		s.picture = s.sprite.Image()
	} else if s.sprite.Image() == s.picture {
		scene.Text{Sprite: s.sprite}.SetStyle(style).SetText(o.Text)
		s.picture = s.sprite.Image()
	}
	now.position = o.ToMap(times(o.Size, o.lettering.place))
	now.origin = o.lettering.place
	now.scale = mgl32.Vec2{1, 1}
	now.color = o.lettering.color.WithAlpha(float32(o.lettering.color.A) / 255 * o.Opacity)
}

// advance shows the frame of that time, unless the game has taken the sprite over.
func (s *shownObject) advance(time float64) {
	picture := s.kind.ImageAt(time)
	if picture == s.picture || !s.sprite.Alive() || s.sprite.Image() != s.picture || s.sprite.Animation() != nil {
		return
	}
	if picture.Size() != s.picture.Size() { // each frame fills the same box
		s.sprite.SetScale(over(times(s.sprite.Scale(), s.picture.Size()), picture.Size()))
	}
	s.sprite.SetImage(picture)
	s.picture = picture
}

// An animator is the filler of a layer with animated objects. It adds no sprites, and keeps those that are
// there in step with the tile layers.
type animator struct{ part *part }

func (a animator) NewPatch(*scene.Layer) scene.Patch          { return a }
func (animator) Content() (sum uint64, images []*scene.Image) { return 0, nil }

func (a animator) Fill(sight scene.Sight) {
	if sight.High[0] < sight.Low[0] {
		return
	}
	for _, s := range a.part.animated {
		s.advance(sight.Time)
	}
}
