package game

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

const (
	landWidth    = 1800
	forestRadius = 220
	treeCount    = 260
	tuftCount    = 900
)

// addGrass lays the ground, and scatters tufts on it. Each is a billboard: a picture that turns to the camera.
func addGrass(s *scene.Scene, random *rand.Rand) {
	ground := s.Add(scene.Plane())
	ground.SetMaterial(&scene.Material{Color: scene.RGB(0x74a848), Roughness: 1, NoShadow: true})
	ground.SetScale(mgl32.Vec3{landWidth, 1, landWidth})

	blades := &scene.Material{
		Color:     scene.RGB(0x98c050),
		ColorMap:  scene.Map{Image: paintTuft(), WrapV: scene.Clamp},
		Alpha:     scene.Cutout,
		Roughness: 1,
		Billboard: scene.Upright,
		NoShadow:  true,
	}
	for range tuftCount {
		size := 0.15 + 0.2*random.Float32()
		at := somewhere(random, 2, meadowRadius)
		tuft := s.Add(scene.Quad()).SetMaterial(blades)
		tuft.SetPosition(at.Add(mgl32.Vec3{0, size / 2, 0}))
		tuft.SetScale(mgl32.Vec3{size, size, 1})
	}
}

// paintTuft returns white blades that fan out, on a clear background.
func paintTuft() *scene.Image {
	const side = 64
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	for _, lean := range []float64{-0.9, -0.45, 0.1, 0.5, 0.85} {
		length := side * (1 - 0.4*math.Abs(lean))
		for up := range int(length) {
			share := float64(up) / length
			middle := side / 2 * (1 + lean*(0.3+0.7*share*share))
			halfWidth := 3 * (1 - share)
			for x := int(middle - halfWidth); x <= int(middle+halfWidth); x++ {
				picture.Set(x, side-1-up, color.White)
			}
		}
	}
	return scene.NewImage(picture)
}

// addForest plants firs around the meadow. They share a mesh and a material, so all are one draw call.
func addForest(s *scene.Scene, random *rand.Rand) error {
	fir, err := firMesh()
	if err != nil {
		return err
	}
	needles := &scene.Material{Roughness: 1}
	greens := []scene.Color{scene.RGB(0x2c6040), scene.RGB(0x3c7040), scene.RGB(0x587838)}
	for i := range treeCount {
		height := 6 + 7*random.Float32()
		tree := s.Add(fir).SetMaterial(needles).SetColor(greens[i%len(greens)])
		tree.SetPosition(somewhere(random, 2*meadowRadius, forestRadius))
		tree.SetScale(mgl32.Vec3{height, height, height})
	}
	return nil
}

// firMesh returns three cones, 1 high in all. It has no normals, so each face is shaded flat.
func firMesh() (*scene.Mesh, error) {
	const sides = 7
	var g scene.Geometry
	for _, bottom := range []float32{0, 0.25, 0.5} {
		base := mgl32.Vec3{0, bottom, 0}
		tip := mgl32.Vec3{0, bottom + 0.5, 0}
		radius := 0.3 * (1 - bottom)
		for i := range sides {
			left := base.Add(around(i, sides, radius))
			right := base.Add(around(i+1, sides, radius))
			g.Positions = append(g.Positions, left, right, tip)
			g.Positions = append(g.Positions, right, left, base)
		}
	}
	return scene.NewMesh(g)
}

// somewhere returns a point on the ground, between two distances from the middle.
func somewhere(random *rand.Rand, nearest, farthest float32) mgl32.Vec3 {
	const directions = 3600
	distance := nearest + (farthest-nearest)*random.Float32()
	return around(random.IntN(directions), directions, distance)
}
