package watch_test

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/signal"
	"syscall"
	"testing"

	"github.com/takt-engine/takt/rigs/soak"
)

// printUsageWhenAsked runs beside the tool, in its process.
func printUsageWhenAsked() {
	asked := make(chan os.Signal, 1)
	signal.Notify(asked, syscall.SIGUSR1)
	for range asked {
		usage, err := soak.Measure()
		if err != nil {
			log.Fatal(err)
		}
		text, _ := json.Marshal(usage) // numbers cannot fail
		fmt.Printf("usage %s\n", text)
	}
}

func (w *tool) usage() soak.Usage {
	w.t.Helper()
	w.must(w.cmd.Process.Signal(syscall.SIGUSR1))
	var usage soak.Usage
	w.must(json.Unmarshal([]byte(w.await(`usage (.*)\n`)), &usage))
	usage["temporary folders and processes"] = len(w.leftOver())
	return usage
}

// scripts/soak runs this for longer.
func TestNothingGrows(t *testing.T) {
	p := startCounter(t)
	step := "step = 1"
	change := func(to string) {
		p.edit("main.go", step, to)
		step = to
	}
	rounds := 0
	soak.Run(t, func() soak.Usage {
		rounds++
		p.count()
		change("step = ten")
		p.await("the old game plays on")
		change(fmt.Sprint("step = 1 + ", rounds%2))
		p.playing()
		return p.usage()
	})
	p.press("alt+F4")
	p.ends(0)
}
