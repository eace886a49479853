package gl_test

import (
	"image"
	"slices"
	"strconv"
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

// timeLaps times a frame that clears the target once for each name, and returns its time and its laps.
func timeLaps(timer *gl.Timer, names ...string) (time.Duration, []gl.Lap) {
	timer.Begin(0)
	for _, name := range names {
		timer.Split(name)
		gl.Clear(1, 0, 0)
	}
	timer.End()
	gl.Finish(time.Minute)
	_, gpu, _ := timer.Next()
	return gpu, timer.Laps()
}

func TestLapsAddUpToTheirFrame(t *testing.T) {
	var many []string
	for i := range 200 {
		many = append(many, strconv.Itoa(i))
	}
	tests := []struct{ splits, laps []string }{
		{splits: []string{"a", "b", "b", "a"}, laps: []string{"a", "b", "a"}},
		{splits: many, laps: append(many[:127:127], "(the rest)")},
		{splits: []string{""}, laps: []string{""}},
	}
	inLab(t, func(l *lab) {
		l.target(square, gl.RGBA)
		timer := keep(l, gl.NewTimer())
		timer.Split("outside a frame")
		for _, test := range slices.Repeat(tests, 4) { // so that each place in the timer is used again
			gpu, laps := timeLaps(timer, test.splits...)
			var names []string
			var sum time.Duration
			for _, lap := range laps {
				names = append(names, lap.Name)
				sum += lap.Time
			}
			if !slices.Equal(names, test.laps) || sum != gpu || gpu <= 0 {
				t.Errorf("a frame of %v has the laps %v, want %q", gpu, laps, test.laps)
			}
		}
		if _, _, ok := timer.Next(); ok || len(timer.Laps()) > 0 {
			t.Error("there are laps with no frame")
		}
	})
}

func TestASecondTimerLeavesTheLapsOfTheFirstAlone(t *testing.T) {
	inLab(t, func(l *lab) {
		l.target(square, gl.RGBA)
		outer := keep(l, gl.NewTimer())
		inner := keep(l, gl.NewTimer())
		outer.Begin(0)
		outer.Split("outer")
		_, innerLaps := timeLaps(inner, "a", "b")
		outer.End()
		gl.Finish(time.Minute)
		outer.Next()
		if len(innerLaps) != 0 || len(outer.Laps()) != 1 {
			t.Errorf("the inner has %v, and the outer %v", innerLaps, outer.Laps())
		}
	})
}
