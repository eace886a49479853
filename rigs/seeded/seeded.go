// Package seeded makes the property tests that import it repeatable.
// Pass -rapid.seed=0 to try new cases.
package seeded

import (
	"flag"

	_ "pgregory.net/rapid" // defines the flag
)

func init() {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
}
