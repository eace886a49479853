//go:build !amd64.v3

package engine

import "runtime"

// processor names what is known to change how the same program rounds.
const processor = runtime.GOARCH
