//go:build unix && !darwin && !race

package atexit

// #include <stdlib.h>
// extern void taktAtExit(void);
import "C"

import "sync"

var register = sync.OnceFunc(func() { C.atexit((*[0]byte)(C.taktAtExit)) })

func arm(on bool) {
	if on {
		register()
	}
}

//export taktAtExit
func taktAtExit() {
	if f := *lastWord.Load(); f != nil {
		f()
	}
}
