//go:build !linux

package batch

import "math"

// addressSpace has no limit that other systems enforce.
func addressSpace() uint64 { return math.MaxUint64 }
