package render

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
)

// This file decides what the sun's shadow maps cover. Each is a cascade: a cube around one slice of the
// view, small near the camera and large far from it.
//
// Shadows shimmer when a map's texels slide over the world. So a cascade is fitted to a sphere, which
// does not change as the camera turns; its size comes in steps; and it moves by whole texels.

const (
	maxCascades = 4

	firstSliceEnd = 10  // ahead of the camera, in a scene of about a person's scale
	lastSliceEnd  = 250 // likewise

	cascadeMargin = 1.11 // the edge of one fades into the next
	sizeSteps     = 4    // for each doubling
)

// fitCascades lists those in which a view has something to see.
func (r *Renderer) fitCascades(v *view) {
	w := v.world
	var room [maxCascades]sphere
	spheres := room[:0]
	lens := &v.resolved.Lens
	switch sun := &w.scene.Sun; {
	case !sun.Shadows:
	case sun.ShadowRange > 0:
		eye := &v.resolved.Eye
		pivot := mgl32.Vec3{0, 0, -cmp.Or(eye.Distance, sun.ShadowRange/2)}
		spheres = append(spheres, sphereIn(eye, pivot, sun.ShadowRange))
	case lens.Orthographic() || isTelephoto(lens):
		spheres = appendAroundFocus(spheres, lens, r.seenDepths(v))
	default:
		spheres = appendSlices(spheres, lens, r.seenDepths(v))
	}

	l := &v.lighting
	l.cascades = resized(l.cascades, len(spheres))
	for i := range spheres {
		l.cascades[i].side = r.sunShadowSide(w)
		l.cascades[i].lens = sunLens(w.tables.Sun, &spheres[i], l.cascades[i].side)
	}
}

// appendSlices cuts a view into slices that each end the same number of times farther than the last.
// Where they end does not depend on what is seen, so no shadow changes when something else comes into sight.
func appendSlices(spheres []sphere, lens *tables.Lens, seen depths) []sphere {
	const (
		pastThePivot = 1.5
		pivotsToLast = 4
		fewestNears  = 20 // the near plane tells the scale of a scene too
		mostNears    = 1000
	)
	clipped := clipDepths(lens)
	first := float32(firstSliceEnd)
	if lens.Distance > 0 {
		first = min(first, pastThePivot*lens.Distance)
	}
	first = mgl32.Clamp(first, fewestNears*clipped.near, mostNears*clipped.near)
	last := min(max(lastSliceEnd, pivotsToLast*lens.Distance, pivotsToLast*first), clipped.far)
	first = min(first, last)
	growth := float32(math.Pow(float64(last/first), 1.0/(maxCascades-1)))

	slice := depths{near: clipped.near, far: first}
	for range maxCascades {
		if slice.near < slice.far && slice.near < seen.far && slice.far > seen.near {
			spheres = append(spheres, sphereAround(lens, slice))
		}
		slice = depths{near: slice.far, far: slice.far * growth}
	}
	return spheres
}

// isTelephoto reports whether a lens looks at its pivot from so far that it is nearly orthographic.
func isTelephoto(lens *tables.Lens) bool {
	const widest = 0.2 // the slope of its corners
	_, corner := crossSection(lens, 1)
	return lens.Distance > 0 && corner.Len() < widest
}

// appendAroundFocus is for a view in which near things look hardly larger than far ones. Its slices
// are ever longer ones around what it looks at.
func appendAroundFocus(spheres []sphere, lens *tables.Lens, seen depths) []sphere {
	const growth = 3
	if seen.near > seen.far {
		return spheres
	}
	focus := lens.Distance
	if focus <= 0 || focus < seen.near || focus > seen.far {
		focus = (seen.near + seen.far) / 2
	}
	_, corner := crossSection(lens, focus)
	reach := corner.Len()
	for range maxCascades {
		middle := max(min(focus, seen.far-reach), seen.near+reach)
		holdsAll := seen.far-seen.near <= 2*reach
		if holdsAll {
			middle = (seen.near + seen.far) / 2
		}
		spheres = append(spheres, sphereAround(lens, depths{near: middle - reach, far: middle + reach}))
		if holdsAll {
			break
		}
		reach *= growth
	}
	return spheres
}

// sphereAround returns one that holds a slice of a view.
func sphereAround(lens *tables.Lens, slice depths) sphere {
	nearMiddle, nearCorner := crossSection(lens, slice.near)
	farMiddle, farCorner := crossSection(lens, slice.far)

	// The centre is as far from the near corners as from the far ones, unless that is beyond the slice.
	along := farMiddle.Sub(nearMiddle)
	share := min(0.5+(farCorner.LenSqr()-nearCorner.LenSqr())/(2*along.LenSqr()), 1)
	center := nearMiddle.Add(along.Mul(share))
	radius := max(farthestCorner(nearMiddle.Sub(center), nearCorner), farthestCorner(farMiddle.Sub(center), farCorner))

	steps := math.Ceil(sizeSteps * math.Log2(float64(radius*cascadeMargin)))
	return sphereIn(lens, center, float32(math.Exp2(steps/sizeSteps)))
}

// farthestCorner returns how far from the origin a cross section reaches.
func farthestCorner(middle mgl32.Vec3, corner mgl32.Vec2) float32 {
	return sqrt(square(mgl32.Abs(middle[0])+corner[0], mgl32.Abs(middle[1])+corner[1], middle[2]))
}

// sphereIn returns one whose centre is given in a lens's own space.
func sphereIn(lens *tables.Lens, center mgl32.Vec3, radius float32) sphere {
	x, y, z, _ := lens.Placement.Mul4x1(center.Vec4(1)).Elem()
	return sphere{x: x, y: y, z: z, radius: radius}
}

// sunLens aims the sun's camera at a sphere, to the nearest texel, and gives its radius as the Distance.
func sunLens(direction mgl32.Vec3, s *sphere, side int) tables.Lens {
	rotation := facing(direction)
	center := rotation.Mat3().Transpose().Mul3x1(s.center())
	texel := 2 * s.radius / float32(side)
	for axis := range center {
		center[axis] = texel * float32(math.Round(float64(center[axis]/texel)))
	}
	return tables.Lens{
		Placement:  rotation.Mul4(mgl32.Translate3D(center.Elem())),
		Projection: mgl32.Ortho(-s.radius, s.radius, -s.radius, s.radius, -s.radius, s.radius),
		Distance:   s.radius,
	}
}
