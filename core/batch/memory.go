package batch

import (
	"math"
	"os"
	"runtime/debug"
	"strconv"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// UsableMemory is how many bytes training may take: half of the least of the
// machine's memory, the container's or Slurm job's, `ulimit -v` and GOMEMLIMIT.
// The other half is for results, figures and the garbage collector.
var UsableMemory = sync.OnceValue(func() int {
	least := min(uint64(debug.SetMemoryLimit(-1)), addressSpace(), math.MaxInt)
	for _, provider := range []memlimit.Provider{memlimit.FromCgroup, memlimit.FromSystem, fromSlurm} {
		if limit, err := provider(); err == nil && limit > 0 {
			least = min(least, limit)
		}
	}
	return int(least / 2)
})

// fromSlurm is what the job was given, or 0. Not every cluster puts that into a cgroup.
func fromSlurm() (uint64, error) {
	number := func(variable string) uint64 {
		n, _ := strconv.ParseUint(os.Getenv(variable), 10, 32)
		return n
	}
	return max(number("SLURM_MEM_PER_NODE"), number("SLURM_MEM_PER_CPU")*number("SLURM_CPUS_ON_NODE")) << 20, nil
}
