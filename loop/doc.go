// Package loop decides when things happen: it reads a clock, runs a game's ticks and paces its
// frames. It knows nothing of windows or OpenGL.
//
//	l, err := loop.New(loop.Config{FrameCap: 144})
//	if err != nil {
//		return err
//	}
//	var previous, x float32
//	return l.Run(ctx, loop.Hooks{
//		Update: func(dt time.Duration) error {
//			previous, x = x, x+100*float32(dt.Seconds())
//			return nil
//		},
//		Render: func(blend float32) error {
//			fmt.Println(previous + (x-previous)*blend)
//			return nil
//		},
//	})
//
// [Loop.Frame] is the whole of a frame. A [Style] is one of the classic game loops, as a strategy
// on that one function. The pacer, in pacer.go, chooses when each frame starts and swaps, and the
// ledger, in ledger.go, how much game time it is given. All time is whole nanoseconds from a [Clock].
package loop
