//go:build !linux

package batch

import "math"

// freeAddressSpace returns no limit, since only Linux enforces `ulimit -v`.
func freeAddressSpace() uint64 { return math.MaxUint64 }
