package raster

import (
	"runtime"
	"sync"
)

const (
	bandPixels = 32 << 10 // are worth the waking of another core
	mostCores  = 8        // more would only wait for memory
	mostBands  = 4 * mostCores
)

// A Job is work on the rows of a picture, of which different rows may be done at the same time.
type Job interface {
	// Rows does those from top up to bottom, which is left out.
	Rows(top, bottom int)
}

// A Crew shares jobs of one type among the cores, with no allocation. Its zero value is ready.
type Crew[J Job] struct {
	busy       sync.Mutex
	job        J
	unfinished sync.WaitGroup
}

// A band is some rows of a crew's job.
type band struct {
	crew        interface{ finish(top, bottom int) }
	top, bottom int
}

// bands returns the queue that all crews share. The first large job starts the goroutines that serve it.
var bands = sync.OnceValue(func() chan band {
	queue := make(chan band, mostBands)
	for range min(runtime.GOMAXPROCS(0), mostCores) - 1 {
		go func() {
			for b := range queue {
				b.crew.finish(b.top, b.bottom)
			}
		}()
	}
	return queue
})

// Do returns when all the rows are done. A job that is small, or finds the crew busy, is done by the caller alone.
func (c *Crew[J]) Do(job J, rows, pixelsInRow int) {
	count := min(rows*pixelsInRow/bandPixels, rows, mostBands)
	if count < 2 || !c.busy.TryLock() {
		job.Rows(0, rows)
		return
	}
	defer c.busy.Unlock()

	c.job = job
	c.unfinished.Add(count)
	queue := bands()
	for i := range count {
		b := band{crew: c, top: rows * i / count, bottom: rows * (i + 1) / count}
		select {
		case queue <- b:
		default:
			c.finish(b.top, b.bottom)
		}
	}
	help(queue)
	c.unfinished.Wait()

	var none J
	c.job = none // so that its pixels can be collected
}

// help does the bands that no other core has taken yet.
func help(queue chan band) {
	for {
		select {
		case b := <-queue:
			b.crew.finish(b.top, b.bottom)
		default:
			return
		}
	}
}

func (c *Crew[J]) finish(top, bottom int) {
	c.job.Rows(top, bottom)
	c.unfinished.Done()
}
