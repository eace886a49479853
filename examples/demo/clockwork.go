package demo

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

var (
	brass  = &scene.Material{Color: scene.RGB(0xe0b058), Metallic: 1, Roughness: 0.34}
	copper = &scene.Material{Color: scene.RGB(0xd8845c), Metallic: 1, Roughness: 0.34}
	steel  = &scene.Material{Color: scene.RGB(0xa8b4c4), Metallic: 1, Roughness: 0.32}
	ruby   = &scene.Material{Color: scene.RGB(0xb01028), Roughness: 0.2, Emissive: scene.RGB(0x300208)}

	xAxis, zAxis = mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 0, 1}
)

const wallZ = -0.7

// A Clockwork is a train of gears with hands and a pendulum, on a wall.
type Clockwork struct {
	scene    *scene.Scene
	turning  []*wheel
	pendulum scene.Node
}

// A wheel's angle is phase + speed × time.
type wheel struct {
	node         scene.Node
	teeth        int
	phase, speed float64
}

// AddClockwork builds a clockwork about the origin, some 12 wide, and a wall that fades into the
// scene's background.
func AddClockwork(s *scene.Scene) *Clockwork {
	c := &Clockwork{scene: s}
	great := c.gear(mgl32.Vec3{0, 0.9, 0}, 36, brass, 0, -0.22)
	left := c.mesh(great, 200, 14, steel)
	far := c.mesh(c.onAxle(left, 0.3, 24, copper), 150, 16, brass)
	c.mesh(c.mesh(c.onAxle(far, -0.3, 9, steel), 245, 26, brass), -40, 12, copper)
	right := c.mesh(great, 15, 22, copper)
	low := c.mesh(c.onAxle(right, 0.3, 10, steel), -50, 28, brass)
	c.mesh(c.mesh(low, 215, 14, steel), 200, 18, copper)
	c.mesh(right, 50, 12, steel)
	c.mesh(great, 135, 11, copper)
	c.addDial(great.node.Position().Add(mgl32.Vec3{0, 0, 0.62}))
	c.addPendulum(mgl32.Vec3{0, 0.9, 0.42})

	plaster := &scene.Material{Color: scene.RGB(0x33566e), Roughness: 1, NoShadow: true}
	s.Add(wall()).SetMaterial(plaster).SetPosition(mgl32.Vec3{0, 0, wallZ}).SetScale(mgl32.Vec3{11, 8, 1})
	c.Set(0)
	return c
}

// Set turns everything to where it is after that many seconds.
func (c *Clockwork) Set(seconds float64) {
	for _, w := range c.turning {
		w.node.SetRotation(mgl32.QuatRotate(float32(math.Mod(w.phase+w.speed*seconds, 2*math.Pi)), zAxis))
	}
	c.pendulum.SetRotation(mgl32.QuatRotate(float32(0.3*math.Sin(math.Pi*seconds)), zAxis))
}

func (c *Clockwork) gear(at mgl32.Vec3, teeth int, metal *scene.Material, phase, speed float64) *wheel {
	node := c.scene.Add(toothed(teeth)).SetMaterial(metal).SetPosition(at)
	radius, spokes := float32(teeth)*toothPitch, 3+teeth/9
	for i := range spokes {
		arm := node.Add(nil).Rotate(zAxis, 2*math.Pi*float32(i)/float32(spokes))
		bar(arm, metal, mgl32.Vec3{radius * 0.42, 0, 0}, mgl32.Vec3{radius * 0.84, 0.07 + radius*0.05, gearDepth * 0.6})
	}
	disc(node, metal, 0, 0.12+radius*0.1, gearDepth*1.3)
	disc(node, steel, (wallZ-at[2])/2, 0.07, at[2]-wallZ)
	disc(node, ruby, gearDepth*0.6, 0.075, 0.06)
	c.turning = append(c.turning, &wheel{node, teeth, phase, speed})
	return c.turning[len(c.turning)-1]
}

// mesh adds a gear that driver turns, in that direction from it.
func (c *Clockwork) mesh(driver *wheel, degrees float64, teeth int, metal *scene.Material) *wheel {
	way, ratio := degrees*math.Pi/180, float64(driver.teeth)/float64(teeth)
	offset := mgl32.Vec3{float32(math.Cos(way)), float32(math.Sin(way)), 0}.Mul(float32(driver.teeth+teeth) * toothPitch)
	phase := way + math.Pi + math.Pi/float64(teeth) - (driver.phase-way)*ratio // a gap faces each tooth
	return c.gear(driver.node.Position().Add(offset), teeth, metal, phase, -driver.speed*ratio)
}

// onAxle adds a gear that turns with another, in front of it or behind.
func (c *Clockwork) onAxle(other *wheel, depth float32, teeth int, metal *scene.Material) *wheel {
	return c.gear(other.node.Position().Add(zAxis.Mul(depth)), teeth, metal, other.phase, other.speed)
}

func (c *Clockwork) addDial(at mgl32.Vec3) {
	enamel := &scene.Material{Color: scene.RGB(0xdcd4c0), Roughness: 0.7}
	ink := &scene.Material{Color: scene.RGB(0x101420), Roughness: 1}
	dial := c.scene.Add(nil).SetPosition(at)
	dial.Add(ring(1.85, slices.Repeat([]float32{2.25}, 64))).SetMaterial(enamel).SetScale(mgl32.Vec3{1, 1, 0.4})
	dial.Add(ring(2.25, slices.Repeat([]float32{2.34}, 64))).SetMaterial(brass)
	for minute := range 60 {
		size := mgl32.Vec3{0.02, 0.1, 0.08}
		if minute%5 == 0 {
			size = mgl32.Vec3{0.08, 0.28, 0.1}
		}
		bar(dial.Add(nil).Rotate(zAxis, float32(minute)*math.Pi/30), ink, mgl32.Vec3{0, 2.19 - size[1]/2, 0}, size)
	}
	for i, hand := range []struct{ length, width, phase, speed float32 }{{1.35, 0.16, 0.95, -0.01}, {2, 0.1, -1.05, -0.12}} {
		pivot := dial.Add(nil).SetPosition(mgl32.Vec3{0, 0, 0.14 + 0.08*float32(i)})
		bar(pivot, ruby, mgl32.Vec3{0, hand.length/2 - 0.2, 0}, mgl32.Vec3{hand.width, hand.length + 0.3, 0.04})
		c.turning = append(c.turning, &wheel{node: pivot, phase: float64(hand.phase), speed: float64(hand.speed)})
	}
	disc(dial, brass, -0.15, 0.13, 0.9)
}

func (c *Clockwork) addPendulum(at mgl32.Vec3) {
	c.pendulum = c.scene.Add(nil).SetPosition(at)
	bar(c.pendulum, steel, mgl32.Vec3{0, -2, 0}, mgl32.Vec3{0.08, 4, 0.04})
	c.pendulum.Add(scene.Sphere()).SetMaterial(brass).SetPosition(mgl32.Vec3{0, -3.9, 0.1}).SetScale(mgl32.Vec3{1.15, 1.15, 0.45})
}

func bar(parent scene.Node, m *scene.Material, center, size mgl32.Vec3) {
	parent.Add(scene.Cube()).SetMaterial(m).SetPosition(center).SetScale(size)
}

func disc(parent scene.Node, m *scene.Material, z, radius, depth float32) {
	parent.Add(scene.Cylinder()).SetMaterial(m).SetPosition(zAxis.Mul(z)).Rotate(xAxis, math.Pi/2).SetScale(mgl32.Vec3{2 * radius, depth, 2 * radius})
}
