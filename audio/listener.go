package audio

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

// A scene that was left keeps its loops through so many more changes of scene. A game may come back to it, and
// nothing tells that it will not.
const patience = 3

// A room is a scene that voices are placed in.
type room struct {
	view     *scene.View // its default one; nil in a loop with no engine
	listener *scene.View
	poses    [spaces]pose // each is worked out only if a voice needs it
	away     int          // changes of scene since it was running
	inUse    bool         // by a voice
}

// Listener returns what [Mixer.SetListener] set.
func (m *Mixer) Listener() *scene.View { return m.room().listener }

// SetListener picks the view whose cameras hear the voices that are placed in the running game's scene. With nil, as at
// first, that is its default view. In a loop of your own it is then the origin, facing -z.
func (m *Mixer) SetListener(view *scene.View) { m.room().listener = view }

// room returns that of the game that is running.
func (m *Mixer) room() *room {
	view := m.host.View()
	at := slices.IndexFunc(m.rooms, func(r *room) bool { return r.view == view })
	if at >= 0 && m.rooms[at].away == 0 {
		return m.rooms[at]
	}
	if at < 0 {
		at = len(m.rooms)
		m.rooms = append(m.rooms, &room{view: view})
	}
	for _, r := range m.rooms {
		r.away++
	}
	m.rooms[at].away = 0
	return m.rooms[at]
}

// locate works out how each voice is heard from where the cameras are now. In a scene that has been left, a sound
// plays out, and a loop is silent.
func (m *Mixer) locate() {
	running := m.room()
	for _, r := range m.rooms {
		r.poses = [spaces]pose{}
		r.inUse = false
	}
	for _, v := range m.voices {
		p := &v.place
		if p.kind == nowhere {
			continue
		}
		p.room.inUse = true
		carried := p.update()
		v.heard = p.room.hear(p)
		if v.loop && p.room != running {
			v.heard = heard{}
		}
		v.stopped = v.stopped || v.loop && (!carried || p.room.abandoned())
	}
	m.rooms = slices.DeleteFunc(m.rooms, func(r *room) bool { // which would keep their scenes in memory
		return r != running && (r.abandoned() || !r.inUse && r.listener == nil)
	})
}

func (r *room) abandoned() bool { return r.away > 1+patience }

// heard is what its place does to a voice.
type heard struct{ gain, pan float32 }

// A pose is a listener in one space.
type pose struct {
	known     bool
	at, right mgl32.Vec3
	near, far float32
}

func (r *room) hear(p *place) heard {
	const widestPan = 0.8 // the far ear still hears something
	listener := &r.poses[p.kind]
	if !listener.known {
		*listener = poseOf(cmp.Or(r.listener, r.view), p.kind)
	}
	near, far := p.near, p.far
	if far == 0 {
		near, far = listener.near, listener.far
	}

	offset := p.point.Sub(listener.at)
	distance := offset.Len()
	if !(distance < far) { // or is no number
		return heard{}
	}
	h := heard{gain: 1, pan: widestPan * offset.Dot(listener.right) / max(distance, listener.near)}
	if distance > near {
		h.gain = (near/distance - near/far) / (1 - near/far)
	}
	return h
}

func poseOf(view *scene.View, kind space) pose {
	const nearest3D, reach3D, reach2D = 2, 25, 4
	if view == nil {
		return pose{known: true, right: mgl32.Vec3{1, 0, 0}, near: nearest3D, far: nearest3D * reach3D}
	}
	low, high := view.Bounds()
	middle := low.Add(high).Mul(0.5)
	edge := mgl32.Vec2{high[0], middle[1]}

	if kind == inLayer {
		at := view.ToWorld(middle).Vec3(0)
		toEdge := view.ToWorld(edge).Vec3(0).Sub(at)
		near := toEdge.Len()
		return pose{known: true, at: at, right: toEdge.Normalize(), near: near, far: near * reach2D}
	}

	eye, ahead := view.Ray(middle)
	edgeStart, edgeAhead := view.Ray(edge)
	toEdge := edgeStart.Sub(eye).Add(edgeAhead)
	right := toEdge.Sub(ahead.Mul(toEdge.Dot(ahead)))
	if view.Through != nil {
		view = view.Through
	}
	near := max(view.Camera.Distance, nearest3D)
	return pose{known: true, at: eye, right: right.Normalize(), near: near, far: near * reach3D}
}
