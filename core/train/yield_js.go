package train

import "time"

// yieldInterval is how long a browser's thread trains before it looks at its timers and messages.
const yieldInterval = 50 * time.Millisecond

var lastYield = time.Now() // there is one thread, so it needs no lock

// yield sleeps now and then. In a browser nothing preempts a goroutine, so
// without this a run could neither report its progress nor be cancelled.
func yield() {
	if time.Since(lastYield) > yieldInterval {
		time.Sleep(500 * time.Microsecond)
		lastYield = time.Now()
	}
}
