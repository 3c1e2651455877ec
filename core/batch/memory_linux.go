package batch

import (
	"fmt"
	"math"
	"os"
	"syscall"
)

// freeAddressSpace returns how many bytes `ulimit -v` leaves. The Go runtime maps over a
// gigabyte before it uses any, and the C library some more for each thread that starts.
func freeAddressSpace() uint64 {
	const (
		threadReserve = 200 << 20 // for the threads that have not started yet
		minFree       = 128 << 20
	)
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_AS, &limit); err != nil {
		return math.MaxUint64
	}
	var mappedPages uint64
	status, _ := os.ReadFile("/proc/self/statm") // without it Sscan fails
	if _, err := fmt.Sscan(string(status), &mappedPages); err != nil {
		return math.MaxUint64
	}
	used := mappedPages*uint64(os.Getpagesize()) + threadReserve
	return max(limit.Cur, used+minFree) - used
}
