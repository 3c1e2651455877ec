package batch

import (
	"fmt"
	"math"
	"os"
	"syscall"
)

// addressSpace is what `ulimit -v` leaves. The Go runtime maps over a gigabyte
// before it uses any, and the C library some more for each thread still to come.
func addressSpace() uint64 {
	const threadsToCome, least = 200 << 20, 128 << 20
	var limit syscall.Rlimit
	var pages uint64
	status, _ := os.ReadFile("/proc/self/statm") // without it Sscan fails
	if _, err := fmt.Sscan(string(status), &pages); err != nil || syscall.Getrlimit(syscall.RLIMIT_AS, &limit) != nil {
		return math.MaxUint64
	}
	taken := pages*uint64(os.Getpagesize()) + threadsToCome
	return max(limit.Cur, taken+least) - taken
}
