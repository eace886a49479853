// Package timing records what each frame cost and explains the late ones.
//
//	recorder := timing.NewRecorder(0)
//	l, err := loop.New(loop.Config{Timing: recorder})
//	if err != nil {
//		return err
//	}
//	if err := l.Run(ctx, hooks); err != nil {
//		return err
//	}
//	fmt.Print(recorder.Report())
//
// A [Recorder] takes one [Frame] a frame without allocating. Its [Report] holds the summary, the
// hitches with their causes and lines of code, and the latest rows.
// It is saved as JSON, CSV or a trace.
package timing
