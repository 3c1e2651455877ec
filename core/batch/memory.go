package batch

import (
	"math"
	"runtime/debug"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// UsableMemory is how many bytes training may take: half of the least of the
// machine's memory, the container's or Slurm job's, `ulimit -v` and GOMEMLIMIT.
// The other half is for results, figures and the garbage collector.
var UsableMemory = sync.OnceValue(func() int {
	least := min(uint64(debug.SetMemoryLimit(-1)), addressSpace(), math.MaxInt)
	for _, provider := range []memlimit.Provider{memlimit.FromCgroup, memlimit.FromSystem} {
		if limit, err := provider(); err == nil && limit > 0 {
			least = min(least, limit)
		}
	}
	return int(least / 2)
})
