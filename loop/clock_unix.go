//go:build unix

package loop

import "time"

var origin = time.Now()

func systemNow() time.Duration { return time.Since(origin) }
