package batch

import (
	"math"
	"syscall"
)

// runtimeReservation is the address space that the Go runtime maps without using.
const runtimeReservation = 1300 << 20

func addressSpace() uint64 {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &limit) != nil {
		return math.MaxUint64
	}
	return max(limit.Cur, runtimeReservation+256<<20) - runtimeReservation
}
