package batch

import (
	"math"
	"os"
	"runtime/debug"
	"strconv"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// UsableMemory returns how many bytes training may take: half of the least of the
// machine's memory, the container's or Slurm job's, `ulimit -v` and GOMEMLIMIT.
// The other half is for results, figures and the garbage collector.
var UsableMemory = sync.OnceValue(func() int {
	goLimit := uint64(debug.SetMemoryLimit(-1)) // a negative argument only reads it
	least := min(goLimit, freeAddressSpace(), math.MaxInt)
	for _, provider := range []memlimit.Provider{memlimit.FromCgroup, memlimit.FromSystem, slurmMemory} {
		if limit, err := provider(); err == nil && limit > 0 {
			least = min(least, limit)
		}
	}
	return int(least / 2)
})

// slurmMemory returns the bytes that Slurm gave this job, or 0. Not every cluster puts that limit into a cgroup.
func slurmMemory() (uint64, error) {
	number := func(variable string) uint64 {
		n, _ := strconv.ParseUint(os.Getenv(variable), 10, 32) // 0 if it is not set
		return n
	}
	mebibytes := max(number("SLURM_MEM_PER_NODE"), number("SLURM_MEM_PER_CPU")*number("SLURM_CPUS_ON_NODE"))
	return mebibytes << 20, nil
}
