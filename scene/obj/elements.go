package obj

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/files/memory"
	"github.com/takt-engine/takt/scene"
)

// A surface becomes one mesh.
type surface struct {
	surfaceKey
	indices     []uint32
	vertexCount uint32
	hasUVs      bool
}

type surfaceKey struct {
	node       int
	material   string
	primitive  scene.Primitive
	hasNormals bool // faces without them are lit flat, and so need a mesh of their own
}

type nodeKey struct {
	parent int
	name   string
}

func (l *loader) addFace(s *statement) error {
	if err := l.readCorners(s); err != nil {
		return err
	}
	if len(l.corners) < 3 {
		l.warnings.add("faces of fewer than three corners are left out")
		return nil
	}
	l.polygon.set(l.corners, l.positions)

	hasNormals := !slices.ContainsFunc(l.corners, l.lacksNormal)
	isSmoothed := !hasNormals && l.smoothingGroup != 0
	if isSmoothed {
		if err := memory.Take(smoothCost * len(l.corners)); err != nil {
			return err
		}
		l.smoother.add(&l.polygon, l.corners, l.smoothingGroup)
	}
	if err := l.chooseSurface(scene.Triangles, hasNormals || isSmoothed); err != nil {
		return err
	}
	triangles, isExact := l.polygon.triangles()
	if !isExact {
		l.warnings.add("a face is too tangled to be cut up exactly: export it as triangles")
	}
	return l.addCorners(triangles...)
}

func (l *loader) lacksNormal(c corner) bool {
	return c.normal == none || l.normals[c.normal] == mgl32.Vec3{}
}

func (l *loader) addLine(s *statement) error {
	if err := l.readCorners(s); err != nil {
		return err
	}
	if len(l.corners) < 2 {
		l.warnings.add("lines of fewer than two points are left out")
		return nil
	}
	err := l.chooseSurface(scene.Lines, false)
	for i := int32(1); int(i) < len(l.corners) && err == nil; i++ {
		err = l.addCorners(i-1, i)
	}
	return err
}

func (l *loader) addPoints(s *statement) error {
	if err := l.readCorners(s); err != nil {
		return err
	}
	return l.addCornersAsPoints()
}

func (l *loader) addCornersAsPoints() (err error) {
	if len(l.corners) > 0 {
		err = l.chooseSurface(scene.Points, false)
	}
	for i := int32(0); int(i) < len(l.corners) && err == nil; i++ {
		err = l.addCorners(i)
	}
	return err
}

// addCorners adds those with these indices in l.corners to the current surface.
func (l *loader) addCorners(indices ...int32) error {
	l.indexCount += len(indices)
	if l.indexCount > 3*maxTriangles {
		return errLimit(maxTriangles, "triangles")
	}
	to := &l.surfaces[l.current]
	if err := cmp.Or(memory.Grow(&to.indices, len(indices)), memory.Grow(&l.vertices.all, len(indices))); err != nil {
		return err
	}
	for _, i := range indices {
		c := l.corners[i]
		if !to.hasNormals {
			c.normal = none
		}
		to.hasUVs = to.hasUVs || c.uv != none
		index := l.vertices.add(c, l.current, to.vertexCount)
		to.vertexCount = max(to.vertexCount, index+1)
		to.indices = append(to.indices, index)
	}
	if len(l.vertices.all) > maxVertices {
		return errLimit(maxVertices, "vertices, once they are split by their normals and texture coordinates")
	}
	return nil
}

// chooseSurface sets l.current, and adds a surface and its nodes if they are new.
func (l *loader) chooseSurface(primitive scene.Primitive, hasNormals bool) error {
	key := surfaceKey{material: l.material, primitive: primitive, hasNormals: hasNormals}
	if l.isCurrent {
		key.node = l.surfaces[l.current].node
		if key == l.surfaces[l.current].surfaceKey {
			return nil
		}
	}
	key.node = l.currentNode()
	index, known := l.surfaceIndices[key]
	if !known {
		if len(l.surfaces) == maxSurfaces {
			return errLimit(maxSurfaces, "parts, each a group with one material")
		}
		if err := l.job.Take(surfaceCost, placedSurfaceCost); err != nil {
			return err
		}
		index = int32(len(l.surfaces))
		l.surfaceIndices[key] = index
		l.surfaces = append(l.surfaces, surface{surfaceKey: key})
	}
	l.current = index
	l.isCurrent = true
	return nil
}

func (l *loader) currentNode() int {
	if l.object == "" {
		return l.node(none, l.group)
	}
	object := l.node(none, l.object)
	if l.group == "" || l.group == l.object {
		return object
	}
	return l.node(object, l.group)
}

// node returns the index of the one with that parent and name, which it adds if need be.
func (l *loader) node(parent int, name string) int {
	key := nodeKey{parent: parent, name: name}
	index, known := l.nodes[key]
	if !known {
		index = len(l.modelNodes)
		l.nodes[key] = index
		l.modelNodes = append(l.modelNodes, scene.ModelNode{Name: name, Parent: parent, Pose: scene.RestPose()})
	}
	return index
}
