package scene

import (
	"slices"

	"github.com/takt-engine/takt/internal/digest"
)

// noteViewAdded has a view count, unless it comes between ticks. The audit may be nil.
func (a *audit) noteViewAdded(v *View) {
	if a != nil && a.open {
		a.views = append(a.views, v)
		a.invite(v.seen)
	}
}

// noteViewRemoved is also told of a view that has gone already. The audit may be nil.
func (a *audit) noteViewRemoved(v *View) {
	const remembered = 8
	if a == nil || !a.open || !slices.Contains(a.views, v) {
		return
	}
	a.views = slices.DeleteFunc(a.views, func(other *View) bool { return other == v })
	if !slices.Contains(a.lately, v.seen) {
		a.lately = append(a.lately, v.seen)
		a.lately = slices.Delete(a.lately, 0, max(len(a.lately)-remembered, 0))
	}
}

// Views returns the added views that count, and then any others that lend their cameras. A recording
// knows each by its place here. It is valid until the next call.
func (a *audit) Views() []*View {
	own := &a.scene.View
	a.recorded = append(slices.Delete(a.recorded, 0, len(a.recorded)), a.views...)
	noteLender := func(v *View) {
		if eyes := a.fields.view(v).Settings.Through; eyes != nil && eyes != own && !slices.Contains(a.recorded, eyes) {
			a.recorded = append(a.recorded, eyes)
		}
	}
	noteLender(own)
	for _, v := range a.views {
		noteLender(v)
	}
	return a.recorded
}

// digestOwnCameras covers those of the default view, and the screen.
func (a *audit) digestOwnCameras() digest.Digest {
	s := a.scene
	sum := a.digestCameras(&s.View, a).Floats(s.Size[0], s.Size[1]).Bool(s.WholePixels)
	return a.andFollowed(sum, &s.View, a)
}

// digestCameras takes them as they are, since a recording holds what is done to them between ticks.
// It needs the audit of the scene that the view sees, summed up.
func (a *audit) digestCameras(v *View, seen *audit) digest.Digest {
	c := &v.Camera
	flat := &v.Camera2D
	sum := seen.digestNode(c.Parent).Floats(c.Pivot[:]...)
	sum = sum.Floats(c.Yaw, c.Pitch, c.Distance, c.FOV, c.Height, c.Near, c.Far)
	return sum.Floats(flat.Scroll[0], flat.Scroll[1], flat.Zoom, flat.Rotation)
}

// andFollowed goes on from sum with what the view's cameras follow.
func (a *audit) andFollowed(sum digest.Digest, v *View, seen *audit) digest.Digest {
	kept := a.fields.view(v)
	if kept.Follow.Alive() {
		sum = sum.And(seen.digestNode(kept.Follow)).Floats(kept.Offset[:]...)
	}
	if kept.Follow2D.Alive() {
		at := seen.spriteContent(kept.Follow2D).position
		sum = sum.Floats(at[:]...).Floats(kept.Offset2D[:]...)
	}
	return sum
}

// digestViews is zero for a scene whose one view has no settings but its cameras, background and passes.
func (a *audit) digestViews() (sum digest.Digest) {
	own := &a.scene.View
	isPlain := own.Area == wholeArea && a.fields.view(own).Settings == viewSettings{} && len(a.fields.effects(own)) == 0
	if isPlain && len(a.views) == 0 {
		return 0
	}
	sum = a.digestSettings(own, a)

	seen := a
	for _, v := range a.views {
		if v.seen != seen.scene { // neighbours mostly share theirs
			seen, sum = a.sumSeen(v.seen, sum)
		}
		sum = sum.And(a.digestSettings(v, seen))
		sum = sum.And(a.andFollowed(a.digestCameras(v, seen), v, seen))
		sum = a.fields.andPasses(sum.And(a.fields.view(v).Background.digest()), v)
		sum = a.fields.andRange(sum, v)
	}
	return sum
}

// sumSeen returns the audit of a scene that a view sees, and goes on from sum with any other scene's content.
func (a *audit) sumSeen(s *Scene, sum digest.Digest) (*audit, digest.Digest) {
	if s == a.scene {
		return a, sum.Bool(false)
	}
	var seen *audit
	if a.follows() {
		seen = s.audited()
	} else {
		seen = &audit{scene: s}
	}
	return seen, sum.And(seen.sumContent()).And(seen.digestBackdrop())
}

func (a *audit) digestSettings(v *View, seen *audit) digest.Digest {
	kept := &a.fields.view(v).Settings
	sum := seen.digestNode(kept.Mirror).Floats(v.Area.Left, v.Area.Top, v.Area.Width, v.Area.Height, kept.PixelSize)
	sum = sum.Int(int(kept.Only)).Int(int(kept.Omit)).Bool(kept.Hidden).Bool(kept.Keep)
	if kept.Through != nil {
		sum = sum.Int(slices.Index(a.views, kept.Through)).And(a.digestCameras(kept.Through, seen))
	}
	if kept.Canvas != nil {
		sum = sum.And(a.fields.image(kept.Canvas.Image))
	}
	for _, effect := range a.fields.effects(v) {
		sum = sum.And(a.fields.effect(effect))
	}
	return sum
}
