package park

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

const walkingSpeed = 1.6 // units a second

// A Robot is a figure about 1.5 high, which faces its own -z.
type Robot struct {
	scene.Node
	// Parts names the nodes that can be painted.
	Parts map[scene.Node]string

	joints  []scene.Node // of the arms, then the legs
	walked  float32
	steered bool
}

// AddRobot adds a robot at the origin.
func AddRobot(s *scene.Scene, color scene.Color) *Robot {
	r := &Robot{Node: s.Add(nil), Parts: map[scene.Node]string{}}
	pale := scene.RGB(0xe8ecf0)

	body := addShape(r.Node, scene.Cube(), color, mgl32.Vec3{0, 0.7, 0}, mgl32.Vec3{0.56, 0.54, 0.38})
	r.Parts[body] = "Body"
	head := addShape(r.Node, scene.Cube(), pale, mgl32.Vec3{0, 1.2, 0}, mgl32.Vec3{0.5, 0.4, 0.44})
	r.Parts[head] = "Head"
	aerial := addShape(r.Node, scene.Sphere(), color, mgl32.Vec3{0, 1.47, 0}, mgl32.Vec3{0.16, 0.16, 0.16})
	r.Parts[aerial] = "Aerial"
	for _, x := range []float32{-0.11, 0.11} {
		eye := addShape(r.Node, scene.Sphere(), iron, mgl32.Vec3{x, 1.22, -0.22}, mgl32.Vec3{0.1, 0.14, 0.06})
		r.Parts[eye] = "Eye"
	}
	r.addLimb("Left arm", mgl32.Vec3{-0.38, 0.92, 0}, pale)
	r.addLimb("Right arm", mgl32.Vec3{0.38, 0.92, 0}, pale)
	r.addLimb("Left leg", mgl32.Vec3{-0.15, 0.46, 0}, iron)
	r.addLimb("Right leg", mgl32.Vec3{0.15, 0.46, 0}, iron)
	return r
}

func (r *Robot) addLimb(name string, position mgl32.Vec3, color scene.Color) {
	joint := r.Add(nil).SetPosition(position)
	limb := addShape(joint, scene.Cube(), color, mgl32.Vec3{0, -0.22, 0}, mgl32.Vec3{0.17, 0.46, 0.2})
	r.joints = append(r.joints, joint)
	r.Parts[limb] = name
}

// Walk walks for dt seconds, to the right and towards +z as direction says.
// Until it is first steered, the robot strolls round the path.
func (r *Robot) Walk(direction mgl32.Vec2, dt float32) {
	way := mgl32.Vec3{direction.X(), 0, direction.Y()}
	r.steered = r.steered || way.Len() > 0
	if !r.steered {
		way = r.alongPath()
	}
	if way.Len() == 0 {
		return
	}
	r.LookAt(r.Position().Add(way))
	r.Move(way.Normalize().Mul(walkingSpeed * dt))
	r.walked += walkingSpeed * dt
	r.swingLimbs()
}

// alongPath returns the way from the robot to a point of the path a little ahead.
func (r *Robot) alongPath() mgl32.Vec3 {
	const ahead = 0.2 // radians
	at := r.Position()
	angle := float32(math.Atan2(float64(at.X()), float64(at.Z())))
	goal := mgl32.QuatRotate(angle+ahead, up).Rotate(mgl32.Vec3{0, 0, PathRadius})
	return goal.Sub(at)
}

func (r *Robot) swingLimbs() {
	const (
		pace  = 5   // radians of the cycle for each unit walked
		reach = 0.6 // radians
	)
	swing := reach * float32(math.Sin(float64(pace*r.walked)))
	for i, side := range [...]float32{1, -1, -1, 1} { // each arm goes with the other side's leg
		r.joints[i].SetRotation(mgl32.QuatRotate(side*swing, mgl32.Vec3{1, 0, 0}))
	}
}
