package render

import (
	"fmt"

	ogl "github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/column"
	"github.com/takt-engine/takt/scene"
)

const pointSize = 4

// nodes is one scene's 3D world on the GPU.
type nodes struct {
	data               *scene.NodeData
	transforms, joints mirror[scene.Transform]
	paints             mirror[scene.Paint]

	groups               []*group // in the order of their first nodes' coming
	byPart               map[scene.Part]*group
	groupOf              []*group // by node
	spheres              []sphere // by node
	moved                []uint32 // the nodes whose sphere changed in this frame
	partsSeen, worldSeen column.Reader
	regrouped            bool // the lists of what to draw are out of date
	remeasured           bool // and so are the spheres

	camera, sun sight
	world       world
	shadowMap   *gl.Target
	hadLights   bool
	values      [13]mgl32.Vec4
}

func newNodes(data *scene.NodeData) *nodes {
	return &nodes{
		data: data, byPart: map[scene.Part]*group{}, world: newWorld(), paints: newMirror[scene.Paint](gl.Uint2),
		transforms: newMirror[scene.Transform](gl.Float4), joints: newMirror[scene.Transform](gl.Float4),
	}
}

// lighting returns the features that all lit surfaces need. Lights stay once there have been any,
// so that one that comes and goes compiles nothing.
func (r *Renderer) lighting(s *scene.Scene) features {
	r.nodes.hadLights = r.nodes.hadLights || len(r.shot.Lights) > 0
	return lights.when(r.nodes.hadLights) | shadows.when(s.Sun.Shadows)
}

// prepareNodes uploads what has changed, finds what is in sight, and draws the shadow map.
func (r *Renderer) prepareNodes(s *scene.Scene) error {
	n := r.nodes
	n.world.toClip = r.shot.Projection.Mul4(r.shot.Camera.Inv())
	if most := r.info.MaxTableSize / 3; max(len(n.data.World.Values), len(n.data.Joints.Values)) > most {
		return fmt.Errorf("the scene has more than the %d nodes that this GPU takes", most)
	}
	if n.regroup(); len(n.groups) == 0 {
		n.camera.delete()
		n.sun.delete()
		return nil
	}
	lighting := r.lighting(s)
	for _, g := range n.groups {
		if err := r.prepare(g, lighting); err != nil {
			return err
		}
	}
	n.bound()
	n.transforms.sync(&n.data.World)
	n.joints.sync(&n.data.Joints)
	n.paints.sync(&n.data.Paints)
	n.transforms.Bind(unitTransforms)
	n.joints.Bind(unitJoints)
	n.paints.Bind(unitPaints)
	n.camera.update(n, newFrustum(n.world.toClip), false)
	err := r.fitShadows(&s.Sun)
	if err == nil {
		n.world.upload(s, &r.shot, &n.camera.frustum)
		r.drawShadows()
	}
	n.regrouped = false
	return err
}

func (r *Renderer) drawNodes() {
	if n := r.nodes; len(n.camera.batches) > 0 {
		if n.shadowMap != nil {
			n.shadowMap.DepthTexture().Bind(unitShadow)
		}
		ogl.PointSize(pointSize)
		ogl.BlendFuncSeparate(ogl.SRC_ALPHA, ogl.ONE_MINUS_SRC_ALPHA, ogl.ONE, ogl.ONE_MINUS_SRC_ALPHA)
		r.drawBatches(&n.camera, false)
	}
}

// rasterState is the fixed-function state that differs from group to group.
type rasterState struct{ culled, mirrored, blended bool }

func (s *rasterState) change(to rasterState) {
	if *s != to {
		*s = to
		enable(ogl.CULL_FACE, to.culled)
		enable(ogl.BLEND, to.blended)
		ogl.DepthMask(!to.blended)
		if ogl.FrontFace(ogl.CCW); to.mirrored {
			ogl.FrontFace(ogl.CW)
		}
	}
}

var primitives = [...]gl.Primitive{scene.Triangles: gl.Triangles, scene.Lines: gl.Lines, scene.Points: gl.Points}

func (r *Renderer) drawBatches(s *sight, forSun bool) {
	if len(s.batches) == 0 {
		return
	}
	var state rasterState
	var inUse *program
	var loaded *scene.Material
	s.table.Bind(unitVisible)
	ogl.Enable(ogl.DEPTH_TEST)
	for _, b := range s.batches {
		m, p, f, geometry := materialOr(b.Material), b.program, b.features, b.Mesh.Geometry()
		shader := m.Shader
		if forSun {
			p, f, shader = b.caster, casterFeatures(f), casterShader(m)
		}
		if p != inUse {
			_ = r.use(p, shader) // prepare has reported any mistake
			inUse, loaded = p, nil
		}
		if m != loaded && (!forSun || f&cutout != 0 || shader != nil) {
			loaded = m
			p.values.SetVec4s(materialValues(&r.nodes.values, m, f))
			for i, laid := range m.Maps() {
				if f&(colorMap<<i) != 0 {
					r.bindMap(unitImage+i, b.textures[i], laid)
				}
			}
		}
		state.change(rasterState{!m.DoubleSided, b.Mirrored, b.role.transparent})
		p.first.SetInt(b.first)
		b.mesh.array.DrawInstances(primitives[geometry.Primitive], geometry.Count(), b.count)
	}
	r.draws += len(s.batches)
	state.change(rasterState{})
	ogl.Disable(ogl.DEPTH_TEST)
}

func (n *nodes) delete() {
	if n == nil {
		return
	}
	n.transforms.Delete()
	n.joints.Delete()
	n.paints.Delete()
	n.camera.delete()
	n.dropShadows()
	n.world.buffer.Delete()
}
