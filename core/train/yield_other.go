//go:build !js

package train

// yield does nothing, since Go preempts goroutines here.
func yield() {}
