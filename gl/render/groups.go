package render

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

// A group is the nodes that show the same part, and are drawn in one call.
type group struct {
	scene.Part
	members   int
	center    mgl32.Vec3 // of the mesh's sphere
	radius    float32
	offCenter bool
	version   int // of the mesh that those are of

	// What the group is drawn with in this frame.
	mesh            *mesh
	textures        [5]*texture
	features        features
	program, caster *program
	role            role
	plain           bool // the programs are built-in ones

	count, next int // of a view that is being listed
}

// A role says which lists a group's nodes are in.
type role struct{ drawn, transparent, casts bool }

// regroup follows the nodes whose part has changed.
func (n *nodes) regroup() {
	parts := &n.data.Parts
	n.groupOf = append(n.groupOf, make([]*group, len(parts.Values)-len(n.groupOf))...)
	var last *group
	emptied := false
	for first, end := range parts.Changes(&n.partsSeen) {
		for at := first; at < end; at++ {
			part, old := &parts.Values[at], n.groupOf[at]
			if old == nil && part.Mesh == nil || old != nil && old.Part == *part {
				continue
			}
			if n.groupOf[at], n.regrouped = nil, true; old != nil {
				old.members--
				emptied = emptied || old.members == 0
			}
			if part.Mesh == nil {
				continue
			}
			if last == nil || last.Part != *part {
				last = n.group(part)
			}
			n.groupOf[at] = last
			last.members++
		}
	}
	if emptied {
		n.groups = slices.DeleteFunc(n.groups, func(g *group) bool {
			if g.members == 0 {
				delete(n.byPart, g.Part)
			}
			return g.members == 0
		})
	}
}

func (n *nodes) group(part *scene.Part) *group {
	g := n.byPart[*part]
	if g == nil {
		g = &group{Part: *part}
		g.measure()
		n.byPart[*part], n.groups = g, append(n.groups, g)
	}
	return g
}

func (g *group) measure() {
	g.center, g.radius = g.Mesh.Sphere()
	g.offCenter, g.version = g.center != mgl32.Vec3{}, g.Mesh.Version()
}

// prepare gets a group its mesh, textures and programs, whether or not any of it is in sight.
func (r *Renderer) prepare(g *group, lighting features) error {
	n, m := r.nodes, materialOr(g.Material)
	if g.version != g.Mesh.Version() {
		g.measure()
		n.remeasured = true
	}
	if g.mesh == nil || g.mesh.version != g.version {
		g.mesh = r.assets.mesh(g.Mesh)
	}
	f, ready := surfaceFeatures(&g.Part, lighting), g.mesh.ready()
	for i, laid := range m.Maps() {
		if f&(colorMap<<i) != 0 {
			t, err := r.assets.texture(laid.Image, mapEncodings[i])
			if err != nil {
				return err
			}
			g.textures[i], ready = t, t.ready() && ready
		}
	}
	if ready && !g.role.drawn && g.mesh.streamed {
		ready = !r.programs.started(meshStages, f) && !r.programs.started(shadowStages, casterFeatures(f))
	}
	now := role{drawn: ready && g.Mesh.Geometry().Count() > 0, transparent: g.Faded || m.Alpha == scene.Blend}
	now.casts = now.drawn && lighting&shadows != 0 && !now.transparent && !m.NoShadow && g.Mesh.Geometry().Primitive == scene.Triangles
	if now == g.role && f == g.features && m.Shader == nil && g.plain {
		return nil
	}
	n.regrouped = n.regrouped || now != g.role || f != g.features
	g.role, g.features, g.plain = now, f, m.Shader == nil
	var err error
	if now.drawn {
		g.program, err = r.programs.get(meshStages, f, m.Shader)
	}
	if now.casts && err == nil {
		g.caster, err = r.programs.get(shadowStages, casterFeatures(f), casterShader(m))
	}
	if err == nil && now.drawn && m.Shader != nil {
		err = r.use(g.program, m.Shader) // for any mistake in its uniforms
	}
	return err
}
