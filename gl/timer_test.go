package gl_test

import (
	"image"
	"testing"
	"time"

	"github.com/takt-engine/takt/gl"
)

func TestATimerGivesEachFrameInOrder(t *testing.T) {
	const held = 8 // frames that a timer has room for
	inLab(t, func(l *lab) {
		timer := keep(l, gl.NewTimer())
		throttle := keep(l, gl.NewThrottle(1))
		for frame := range int64(20) {
			timer.Begin(frame)
			gl.Clear(1, 0, 0)
			timer.End()
			throttle.Wait()
		}
		screen := gl.Screen(image.Pt(64, 64))
		screen.Read()

		last := int64(-1)
		for {
			frame, gpu, ok := timer.Next()
			if !ok {
				break
			}
			if frame <= last || frame >= held || gpu <= 0 {
				t.Errorf("frame %d took %v", frame, gpu)
			}
			last = frame
		}
		if last < 0 {
			t.Error("no frame was measured")
		}
	})
}

func TestFinishWaitsForTheGPU(t *testing.T) {
	inLab(t, func(l *lab) {
		timer := keep(l, gl.NewTimer())
		timer.Begin(7)
		gl.Clear(1, 0, 0)
		timer.End()
		gl.Finish(time.Minute)
		frame, _, ok := timer.Next()
		if !ok || frame != 7 {
			t.Error("the frame is not done")
		}
		gl.Finish(-time.Second)
	})
}

func TestAFenceIsPassedAndStaysSo(t *testing.T) {
	inLab(t, func(l *lab) {
		var fence gl.Fence
		if !fence.Wait(0) {
			t.Error("the zero Fence has not been passed")
		}
		l.target(square, gl.RGBA)
		l.paint(patch{color: red})
		fence = gl.NewFence()
		if !fence.Wait(time.Minute) || !fence.Wait(0) {
			t.Error("the fence has not been passed")
		}
		fence.Delete()
		if fence != (gl.Fence{}) {
			t.Error("Delete did not leave the zero Fence")
		}
		fence.Delete()
	})
}
