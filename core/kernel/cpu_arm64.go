//go:build !purego

package kernel

// Go itself needs NEON on arm64, under every system.
var available = []Kernel{Portable, NEON}
