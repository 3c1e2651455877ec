// Package headroom puts off the first garbage collection until the heap has 32 MB, not 4. The tables of the libraries
// alone would set one off before main starts, and a small call would have several. It must import nothing
// but the runtime, so that it is initialised before they are.
package headroom

import (
	"runtime"
	"runtime/debug"
)

func init() {
	usual := debug.SetGCPercent(800)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
