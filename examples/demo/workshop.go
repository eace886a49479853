package demo

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

// Workshop returns the room that the clockwork hangs in, as light from all round. It is painted here, so
// that the demo needs no file: for a photographed one, use sky.Load.
func Workshop() *scene.Environment {
	room := panorama{scene.HDRImage{Width: 1024, Height: 512}}
	room.paintWalls()

	daylight := mgl32.Vec3{1, 0.95, 0.86}
	room.addWindow(bearing{around: 132, up: 32}, bearing{around: 15, up: 17}, daylight.Mul(4))
	room.addWindow(bearing{around: 50, up: 8}, bearing{around: 6, up: 26}, mgl32.Vec3{1.6, 2.1, 3})
	room.addWindow(bearing{around: 117, up: 4}, bearing{around: 7, up: 9}, daylight.Mul(0.9))
	room.addWindow(bearing{around: 185, up: 5}, bearing{around: 7, up: 22}, daylight.Mul(3))
	room.addWindow(bearing{around: 90, up: -32}, bearing{around: 40, up: 7}, mgl32.Vec3{1.1, 0.6, 0.3})

	// Far lamps, as a lens blurs them.
	random := rand.New(rand.NewPCG(7, 1))
	for range 150 {
		at := bearing{around: 180 + random.Float64()*180, up: random.NormFloat64()*9 - 3}
		warmth := random.Float32()
		light := mgl32.Vec3{0.3 + warmth, 0.55, 0.9 - 0.8*warmth}.Mul(0.015 + 0.12*warmth*warmth*random.Float32())
		room.addDisc(at, 0.9+random.Float64()*1.2, light)
	}

	environment, err := scene.NewEnvironment(room.HDRImage)
	if err != nil {
		panic(err) // it is made in code, so that is a bug
	}
	return environment
}

type panorama struct{ scene.HDRImage }

// A bearing is a direction, in degrees: around from +x towards +z, and up from the horizon.
type bearing struct{ around, up float64 }

func (p *panorama) paintWalls() {
	wall := mgl32.Vec3{0.012, 0.035, 0.06}
	ceiling := mgl32.Vec3{0.2, 0.22, 0.26}
	floor := mgl32.Vec3{0.06, 0.035, 0.02}
	for y := range p.Height {
		height := float32(math.Cos(math.Pi * (float64(y) + 0.5) / float64(p.Height)))
		far := ceiling
		if height < 0 {
			far = floor
		}
		share := height * height * height * height
		light := wall.Mul((1 - share) / (1 + 14*height*height)).Add(far.Mul(share))
		for x := range p.Width {
			front := max(float32(math.Sin(2*math.Pi*(float64(x)/float64(p.Width)-0.5))), 0)
			p.Pixels = append(p.Pixels, light.Add(mgl32.Vec3{0.16, 0.14, 0.13}.Mul(front*front*(1-share))))
		}
	}
}

// addWindow adds one of four panes, which reaches that far each way from its middle.
func (p *panorama) addWindow(middle, reach bearing, light mgl32.Vec3) {
	const bar = 0.7
	p.add(middle, reach, light, func(x, y float64) float64 {
		inside := min(reach.around-math.Abs(x), reach.up-math.Abs(y))
		return min(inside, math.Abs(x)-bar, math.Abs(y)-bar)
	})
}

func (p *panorama) addDisc(middle bearing, radius float64, light mgl32.Vec3) {
	p.add(middle, bearing{around: radius, up: radius}, light, func(x, y float64) float64 {
		return radius - math.Hypot(x, y)
	})
}

// add adds light within a shape. That is given by how far inside it a point is, and has a soft edge.
func (p *panorama) add(middle, reach bearing, light mgl32.Vec3, inside func(x, y float64) float64) {
	const softness = 0.9
	perDegree := float64(p.Width) / 360
	centerX := (middle.around + 180) * perDegree
	centerY := (90 - middle.up) * perDegree
	for y := int(centerY - reach.up*perDegree); y <= int(centerY+reach.up*perDegree); y++ {
		for x := int(centerX - reach.around*perDegree); x <= int(centerX+reach.around*perDegree); x++ {
			depth := inside((float64(x)-centerX)/perDegree, (float64(y)-centerY)/perDegree)
			cover := mgl32.Clamp(float32(depth/softness), 0, 1)
			pixel := &p.Pixels[y*p.Width+x%p.Width]
			*pixel = pixel.Add(light.Mul(cover))
		}
	}
}
