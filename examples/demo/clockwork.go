package demo

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

var (
	brass   = &scene.Material{Color: scene.RGB(0xf0c070), Metallic: 1, Roughness: 0.24}
	copper  = &scene.Material{Color: scene.RGB(0xe8946c), Metallic: 1, Roughness: 0.28}
	steel   = &scene.Material{Color: scene.RGB(0xc0c8d4), Metallic: 1, Roughness: 0.18}
	enamel  = &scene.Material{Color: scene.RGB(0x980818), Roughness: 1, ClearCoat: 1}
	crystal = &scene.Material{Transmission: 1, Roughness: 0.03}
	ruby    = &scene.Material{Color: scene.RGB(0x400008), Roughness: 1, Emissive: scene.RGB(0xff1810), Glow: 2.2}

	xAxis = mgl32.Vec3{1, 0, 0}
	yAxis = mgl32.Vec3{0, 1, 0}
	zAxis = mgl32.Vec3{0, 0, 1}
)

const axleEnd = -0.7 // along z

// A Clockwork is a train of gears with hands and a pendulum.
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

// AddClockwork builds a clockwork about the origin, some 12 wide.
func AddClockwork(s *scene.Scene) *Clockwork {
	center := mgl32.Vec3{0, 0.9, 0}

	c := &Clockwork{scene: s}
	c.addGearTrain(center)
	c.addDial(center.Add(zAxis.Mul(0.62)))
	c.addPendulum(center.Add(zAxis.Mul(0.42)))
	c.Set(0)
	return c
}

// Set turns everything to where it is after that many seconds.
func (c *Clockwork) Set(seconds float64) {
	for _, w := range c.turning {
		angle := math.Mod(w.phase+w.speed*seconds, 2*math.Pi) // a float32 is too coarse for a large one
		w.node.SetRotation(mgl32.QuatRotate(float32(angle), zAxis))
	}

	const maxSwing = 0.3 // radians
	swing := maxSwing * math.Sin(math.Pi*seconds)
	c.pendulum.SetRotation(mgl32.QuatRotate(float32(swing), zAxis))
}

// A gear describes one to add.
type gear struct {
	teeth int
	metal *scene.Material
}

// addGearTrain adds the great wheel, and all that it drives.
func (c *Clockwork) addGearTrain(center mgl32.Vec3) {
	const speed = -0.22 // radians a second
	great := c.addGear(gear{teeth: 36, metal: brass}, center, 0, speed)

	left := c.addBeside(great, 200, gear{teeth: 14, metal: steel})
	left = c.addOnAxle(left, 0.3, gear{teeth: 24, metal: copper})
	left = c.addBeside(left, 150, gear{teeth: 16, metal: brass})
	left = c.addOnAxle(left, -0.3, gear{teeth: 9, metal: steel})
	left = c.addBeside(left, 245, gear{teeth: 26, metal: brass})
	c.addBeside(left, -40, gear{teeth: 12, metal: copper})

	right := c.addBeside(great, 15, gear{teeth: 22, metal: copper})
	low := c.addOnAxle(right, 0.3, gear{teeth: 10, metal: steel})
	low = c.addBeside(low, -50, gear{teeth: 28, metal: brass})
	low = c.addBeside(low, 215, gear{teeth: 14, metal: steel})
	c.addBeside(low, 200, gear{teeth: 18, metal: copper})

	c.addBeside(right, 50, gear{teeth: 12, metal: steel})
	c.addBeside(great, 135, gear{teeth: 11, metal: copper})
}

func (c *Clockwork) addGear(g gear, at mgl32.Vec3, phase, speed float64) *wheel {
	rim := c.scene.Add(rimMesh(g.teeth))
	rim.SetMaterial(g.metal)
	rim.SetPosition(at)

	radius := float32(g.teeth) * radiusPerTooth
	spokes := 3 + g.teeth/9
	spokeCenter := mgl32.Vec3{radius * 0.42, 0, 0}
	spokeSize := mgl32.Vec3{radius * 0.84, 0.07 + radius*0.05, gearDepth * 0.6}
	for i := range spokes {
		arm := rim.Add(nil) // a node with no mesh only carries its children
		arm.Rotate(zAxis, 2*math.Pi*float32(i)/float32(spokes))
		addBar(arm, g.metal, spokeCenter, spokeSize)
	}

	axle := at.Z() - axleEnd
	addDisc(rim, g.metal, disc{radius: 0.12 + radius*0.1, depth: gearDepth * 1.3}) // the hub
	addDisc(rim, steel, disc{z: -axle / 2, radius: 0.07, depth: axle})             // the axle
	addDisc(rim, ruby, disc{z: gearDepth * 0.6, radius: 0.075, depth: 0.06})       // the jewel

	w := &wheel{node: rim, teeth: g.teeth, phase: phase, speed: speed}
	c.turning = append(c.turning, w)
	return w
}

// addBeside adds a gear that driver turns, in that direction from it.
func (c *Clockwork) addBeside(driver *wheel, degrees float64, g gear) *wheel {
	angle := degrees * math.Pi / 180
	direction := mgl32.Vec3{float32(math.Cos(angle)), float32(math.Sin(angle)), 0}
	distance := float32(driver.teeth+g.teeth) * radiusPerTooth
	at := driver.node.Position().Add(direction.Mul(distance))

	ratio := float64(driver.teeth) / float64(g.teeth)
	halfTooth := math.Pi / float64(g.teeth)
	phase := angle + math.Pi + halfTooth - (driver.phase-angle)*ratio // a gap faces each tooth
	return c.addGear(g, at, phase, -driver.speed*ratio)
}

// addOnAxle adds a gear that turns with another, that far in front of it.
func (c *Clockwork) addOnAxle(other *wheel, inFront float32, g gear) *wheel {
	at := other.node.Position().Add(zAxis.Mul(inFront))
	return c.addGear(g, at, other.phase, other.speed)
}

func (c *Clockwork) addDial(at mgl32.Vec3) {
	const (
		sides       = 64
		innerRadius = 1.85
		faceRadius  = 2.25
		bezelRadius = 2.34
	)
	dial := c.scene.Add(nil).SetPosition(at)

	face := dial.Add(ringMesh(innerRadius, slices.Repeat([]float32{faceRadius}, sides)))
	face.SetMaterial(&scene.Material{Color: scene.RGB(0xd0c8b4), Roughness: 1})
	face.SetScale(mgl32.Vec3{1, 1, 0.4})

	bezel := dial.Add(ringMesh(faceRadius, slices.Repeat([]float32{bezelRadius}, sides)))
	bezel.SetMaterial(brass)

	addMinuteMarks(dial)
	c.addHands(dial)
	addDisc(dial, brass, disc{z: -0.15, radius: 0.13, depth: 0.9})

	glass := dial.Add(scene.Sphere()).SetMaterial(crystal)
	glass.SetScale(mgl32.Vec3{2 * faceRadius, 2 * faceRadius, 1.3})
}

func addMinuteMarks(dial scene.Node) {
	const outerEnd = 2.19
	ink := &scene.Material{Color: scene.RGB(0x101420), Roughness: 1}
	for minute := range 60 {
		size := mgl32.Vec3{0.02, 0.1, 0.08}
		if minute%5 == 0 {
			size = mgl32.Vec3{0.08, 0.28, 0.1}
		}
		arm := dial.Add(nil).Rotate(zAxis, float32(minute)*math.Pi/30)
		addBar(arm, ink, mgl32.Vec3{0, outerEnd - size.Y()/2, 0}, size)
	}
}

func (c *Clockwork) addHands(dial scene.Node) {
	hands := []struct {
		z, length, width float32
		phase, speed     float64
	}{
		{z: 0.14, length: 1.35, width: 0.16, phase: 0.95, speed: -0.01},
		{z: 0.22, length: 2, width: 0.1, phase: -1.05, speed: -0.12},
	}
	for _, hand := range hands {
		pivot := dial.Add(nil).SetPosition(zAxis.Mul(hand.z))
		center := mgl32.Vec3{0, hand.length/2 - 0.2, 0}
		size := mgl32.Vec3{hand.width, hand.length + 0.3, 0.04}
		addBar(pivot, enamel, center, size)
		c.turning = append(c.turning, &wheel{node: pivot, phase: hand.phase, speed: hand.speed})
	}
}

func (c *Clockwork) addPendulum(at mgl32.Vec3) {
	const length = 4
	c.pendulum = c.scene.Add(nil).SetPosition(at)
	addBar(c.pendulum, steel, mgl32.Vec3{0, -length / 2, 0}, mgl32.Vec3{0.08, length, 0.04})

	bob := c.pendulum.Add(scene.Sphere())
	bob.SetMaterial(brass)
	bob.SetPosition(mgl32.Vec3{0, 0.1 - length, 0.1})
	bob.SetScale(mgl32.Vec3{1.15, 1.15, 0.45})
}

func addBar(parent scene.Node, material *scene.Material, center, size mgl32.Vec3) {
	node := parent.Add(scene.Cube())
	node.SetMaterial(material)
	node.SetPosition(center)
	node.SetScale(size)
}

// A disc is a cylinder on its parent's z axis.
type disc struct {
	z, radius, depth float32
}

func addDisc(parent scene.Node, material *scene.Material, d disc) {
	node := parent.Add(scene.Cylinder())
	node.SetMaterial(material)
	node.SetPosition(zAxis.Mul(d.z))
	node.Rotate(xAxis, math.Pi/2) // a cylinder stands on y
	node.SetScale(mgl32.Vec3{2 * d.radius, d.depth, 2 * d.radius})
}
