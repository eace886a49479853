// Package timing records what each frame cost and explains the late ones.
//
//	recorder := timing.NewRecorder(0)
//	l, _ := loop.New(loop.Config{Timing: recorder})
//	_ = l.Run(ctx, hooks)
//	fmt.Print(recorder.Report())
//
// A [Recorder] takes one [Frame] a frame without allocating. Its [Report] holds the summary, the
// worst frames with their causes and the latest rows, and is saved as JSON, CSV or a trace.
package timing
