// Looptable prints the table of docs/loop.md, from the real loop on a simulated clock.
package main

import (
	"fmt"
	"slices"
	"time"

	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/loop/simulate"
	"github.com/takt-engine/takt/loop/timing"
)

type machine struct {
	name    string
	work    time.Duration // for a frame, give or take a fifth
	display float64       // zero for no vsync
}

var machines = []machine{
	{name: "Fast: 2 ms frames", work: 2 * time.Millisecond},
	{name: "Slow: 40 ms frames", work: 40 * time.Millisecond},
	{name: "59.94 Hz display", work: 2 * time.Millisecond, display: 59.94},
	{name: "144 Hz display", work: 2 * time.Millisecond, display: 144},
}

func main() {
	fmt.Print("| Loop |")
	for _, m := range machines {
		fmt.Print(" ", m.name, " |")
	}
	fmt.Println(" Repeats |\n|---|---|---|---|---|---|")
	for _, style := range loop.Styles() {
		fmt.Printf("| `%s` |", style.Name)
		var states []float64
		for _, m := range machines {
			speed, judder, state := m.run(style)
			fmt.Printf(" %.2f×, %s ms |", speed, timing.Millis(judder))
			states = append(states, state)
		}
		repeats := "no"
		if len(slices.Compact(states)) == 1 {
			repeats = "yes"
		}
		fmt.Printf(" %s |\n", repeats)
	}
}

// run returns the game's speed, its worst judder, and how far a ball had fallen after 100 ticks.
func (m machine) run(style loop.Style) (speed float64, judder time.Duration, fallen float64) {
	computer := simulate.New(loop.Config{Style: style})
	computer.Work = simulate.Between(m.work*4/5, m.work*6/5, 1)
	computer.Noise = simulate.Between(0, 300*time.Microsecond, 2)
	if m.display != 0 {
		computer.Connect(m.display)
	}

	const gravity = 9.81
	velocity := 0.0
	update := computer.Hooks.Update
	computer.Hooks.Update = func(dt time.Duration) error {
		if computer.Loop.Totals().Ticks <= 100 {
			velocity += gravity * dt.Seconds()
			fallen += velocity * dt.Seconds()
		}
		return update(dt)
	}

	computer.Run(2 * time.Second) // for the loop to settle
	frames := computer.Run(time.Minute)
	return simulate.Speed(frames), slices.Max(simulate.Judder(frames)), fallen
}
