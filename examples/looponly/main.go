// This uses packages loop and timing alone, with no cgo and no engine. Its screen is a line of the terminal:
// put your own window and renderer in its place. It saves run.json, for takt report.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"math"
	"os"
	"os/signal"
	"strings"
	"time"

	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/loop/timing"
)

const (
	length  = 3 * time.Second // of a run, in game time
	columns = 60
)

func main() {
	timingPath := flag.String("timing", "run.json", "save the frame timing to this file")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, &ball{terminal: os.Stdout}, *timingPath)
	stop()
	fmt.Println()
	if err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, b *ball, timingPath string) error {
	if err := timing.CheckPath(timingPath); err != nil {
		return err
	}
	recorder := timing.NewRecorder(timing.MaxRows)
	l, err := loop.New(loop.Config{TickRate: 50, FrameCap: 120, Timing: recorder})
	if err != nil {
		return err
	}
	err = l.Run(ctx, loop.Hooks{Update: b.update, Render: b.render})

	report := recorder.Report()
	report.Title = "Ball"
	report.Renderer = "terminal"
	return errors.Join(err, report.Save(timingPath))
}

// A ball swings from side to side. It keeps its last two places, to be drawn between them.
type ball struct {
	terminal    io.Writer
	played      time.Duration
	previous, x float64 // from 0 at the left to 1
}

func (b *ball) update(dt time.Duration) error {
	if b.played >= length {
		return loop.Stop
	}
	b.played += dt
	b.previous = b.x
	b.x = (1 - math.Cos(math.Pi*b.played.Seconds())) / 2
	return nil
}

func (b *ball) render(blend float32) error {
	shown := b.previous + (b.x-b.previous)*float64(blend)
	column := int(math.Round(shown * columns))
	_, err := fmt.Fprintf(b.terminal, "\r|%so%s|", strings.Repeat(" ", column), strings.Repeat(" ", columns-column))
	return err
}
