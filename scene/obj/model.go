package obj

import (
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

// model puts together all that has been read.
func (l *loader) model() (*scene.Model, error) {
	if len(l.positions) == 0 {
		return nil, errors.New("it has no vertices, so it is empty or not a Wavefront OBJ file")
	}
	if len(l.surfaces) == 0 {
		if err := l.addPointCloud(); err != nil {
			return nil, err
		}
	}
	const indexSize = 4
	vertices := l.verticesSize()
	if err := l.job.Take(vertices, vertices+indexSize*l.indexCount); err != nil {
		return nil, err
	}
	for i, geometry := range l.geometries() {
		mesh, err := scene.NewMesh(geometry)
		if err != nil {
			return nil, err
		}
		made := scene.Surface{Mesh: mesh, Material: l.library.material(l.surfaces[i].material)}
		node := &l.modelNodes[l.surfaces[i].node]
		node.Surfaces = append(node.Surfaces, made)
	}
	return &scene.Model{Nodes: l.modelNodes, Warnings: l.warnings.lines}, nil
}

// addPointCloud shows the vertices of a file that has nothing else, as scanners write.
func (l *loader) addPointCloud() (err error) {
	for i := int32(0); int(i) < len(l.positions) && err == nil; i++ {
		l.corners = append(l.corners[:0], corner{position: i, uv: none, normal: none})
		err = l.addCornersAsPoints()
	}
	return err
}

// verticesSize returns the bytes that they take in the meshes, and again on the GPU.
func (l *loader) verticesSize() (size int) {
	const vectorSize, uvSize, colorSize = 12, 8, 4
	for _, s := range l.surfaces {
		each := vectorSize
		if s.hasNormals {
			each += vectorSize
		}
		if s.hasUVs {
			each += uvSize
		}
		if len(l.colors) > 0 {
			each += colorSize
		}
		size += each * int(s.vertexCount)
	}
	return size
}

// geometries returns one for each surface.
func (l *loader) geometries() []scene.Geometry {
	geometries := make([]scene.Geometry, len(l.surfaces))
	for i, s := range l.surfaces {
		g := &geometries[i]
		g.Primitive = s.primitive
		g.Indices = s.indices
		g.Positions = make([]mgl32.Vec3, s.vertexCount)
		if s.hasNormals {
			g.Normals = make([]mgl32.Vec3, s.vertexCount)
		}
		if s.hasUVs {
			g.UVs = make([]mgl32.Vec2, s.vertexCount)
		}
	}

	colorScale := l.colorScale()
	for _, v := range l.vertices.all {
		g := &geometries[v.surface]
		g.Positions[v.index] = l.positions[v.position]
		if v.uv != none {
			g.UVs[v.index] = l.uvs[v.uv]
		}
		if v.normal >= firstSmoothed {
			g.Normals[v.index] = l.smoother.normal(v.normal)
		} else if v.normal != none {
			g.Normals[v.index] = l.normals[v.normal]
		}
		if int(v.position) < len(l.colors) && l.colors[v.position] != noColor {
			if g.Colors == nil {
				g.Colors = slices.Repeat([]scene.Color{scene.White}, len(g.Positions))
			}
			g.Colors[v.index] = toColor(l.colors[v.position].Mul(colorScale))
		}
	}
	return geometries
}

// colorScale tells vertex colours that go up to 255 from those that go up to 1, or a little over.
func (l *loader) colorScale() float32 {
	if slices.ContainsFunc(l.colors, func(color mgl32.Vec3) bool { return brightest(color) >= 2 }) {
		return 1.0 / 255
	}
	return 1
}

func brightest(color mgl32.Vec3) float32 { return max(color[0], color[1], color[2]) }

// toColor takes the numbers as sRGB, as three.js does.
func toColor(color mgl32.Vec3) scene.Color {
	return scene.Color{R: toByte(color[0]), G: toByte(color[1]), B: toByte(color[2]), A: 255}
}

func toByte(share float32) uint8 { return uint8(float32(mgl32.Clamp(share, 0, 1)*255) + 0.5) }
