package slurm

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
)

// reserved are the options of sbatch that would undo the plan, each with what to do instead.
var reserved = []struct{ long, short, advice string }{
	{"array", "a", "before the --, use --shards N for the size of the array"},
	{"wait", "W", "put --wait before the --"},
	{"test-only", "", "before the --, use --dry-run"},
	{"quiet", "Q", "it would hide the jobs' IDs, which sweep needs; leave it out"},
	{"wrap", "", "sweep writes the jobs' scripts itself; --dry-run prints them"},
	{"help", "h", submitsNothing},
	{"usage", "", submitsNothing},
	{"version", "V", submitsNothing},
}

const submitsNothing = "it would submit nothing; ask sbatch itself"

// As with any getopt_long, a long name may be cut short, and a letter may follow those that take no value.
var optionName = regexp.MustCompile(`^(?:--([^=]+)|-[HOsv]*([^-]))`)

// CheckOptions refuses what would make sbatch do something other than submit the jobs.
func CheckOptions(options []string) error {
	mayBeValue := false
	for _, word := range options {
		name := optionName.FindStringSubmatch(word)
		if name == nil && (!mayBeValue || word == "--") { // sbatch would take it, or the next word, for the script
			return fmt.Errorf("%q is not an option of sbatch\n  manifests go before the --", word)
		}
		mayBeValue = name != nil && !strings.Contains(word, "=")
		for _, r := range reserved {
			if name != nil && (name[1] != "" && strings.HasPrefix(r.long, name[1]) || name[2] != "" && name[2] == r.short) {
				return fmt.Errorf("sweep cannot pass %s on to sbatch, which reads it as --%s\n  %s", word, r.long, r.advice)
			}
		}
	}
	return nil
}

// foreignVariables were set for other jobs. The first four would override the scripts,
// and the last two, from a job that sweep was started in, would outlive it in ours.
var foreignVariables = []string{"SBATCH_ARRAY_INX", "SBATCH_WAIT", "SBATCH_OUTPUT", "SBATCH_ERROR", "SLURM_MEM_PER_NODE", "SLURM_MEM_PER_CPU"}

func environment() []string {
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(foreignVariables, name)
	})
}
