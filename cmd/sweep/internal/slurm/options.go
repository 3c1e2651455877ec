package slurm

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
)

// A refusedOption is an option of sbatch that would spoil sweep's jobs, with what to do instead.
type refusedOption struct{ long, short, advice string }

var refusedOptions = []refusedOption{
	{long: "array", short: "a", advice: "before the --, use --shards N for the size of the array"},
	{long: "wait", short: "W", advice: "put --wait before the --"},
	{long: "test-only", advice: "before the --, use --dry-run"},
	{long: "quiet", short: "Q", advice: "it would hide the jobs' IDs, which sweep needs; leave it out"},
	{long: "wrap", advice: "sweep writes the jobs' scripts itself; --dry-run prints them"},
	{long: "clusters", short: "M", advice: localClusterOnly + "; run sweep on a login node of the other one"},
	{long: "help", short: "h", advice: submitsNothing},
	{long: "usage", advice: submitsNothing},
	{long: "version", short: "V", advice: submitsNothing},
}

const (
	submitsNothing   = "it would submit nothing; ask sbatch itself"
	localClusterOnly = "sweep follows its jobs on the local cluster only"
)

// matches reports whether sbatch would read a long name, which may be cut short, or else a letter as this option.
func (o refusedOption) matches(long, short string) bool {
	if long != "" {
		return strings.HasPrefix(o.long, long)
	}
	return short == o.short
}

// optionPattern captures an option's long name, or else its letter. As with any getopt_long,
// the letter may follow others that take no value, which for sbatch are H, O, s and v.
var optionPattern = regexp.MustCompile(`^(?:--([^=]+)|-[HOsv]*([^-]))`)

// CheckOptions refuses arguments that would make sbatch do something other than submit the jobs.
func CheckOptions(arguments []string) error {
	mayBeValue := false // of the option before it
	for _, argument := range arguments {
		match := optionPattern.FindStringSubmatch(argument)
		if match == nil {
			if !mayBeValue || argument == "--" { // sbatch would take it, or the next argument, for the script
				return fmt.Errorf("%q is not an option of sbatch\n  manifests go before the --", argument)
			}
			mayBeValue = false
			continue
		}
		for _, refused := range refusedOptions {
			if refused.matches(match[1], match[2]) {
				return fmt.Errorf("sweep cannot pass %s on to sbatch, which reads it as --%s\n  %s",
					argument, refused.long, refused.advice)
			}
		}
		mayBeValue = !strings.Contains(argument, "=")
	}
	return nil
}

// CheckEnvironment refuses the environment variables that sbatch reads as --clusters.
// To ignore them would send the jobs to a cluster that the user did not mean.
func CheckEnvironment() error {
	for _, name := range []string{"SBATCH_CLUSTERS", "SLURM_CLUSTERS"} {
		if os.Getenv(name) != "" {
			return fmt.Errorf("%s is set, which sbatch reads as --clusters\n"+
				"  %s; unset it, on a login node of the cluster that you mean", name, localClusterOnly)
		}
	}
	return nil
}

// ignoredVariables are the environment variables that sbatch is not given, since they were set for other jobs.
var ignoredVariables = []string{
	// These would override the scripts.
	"SBATCH_ARRAY_INX", "SBATCH_WAIT", "SBATCH_OUTPUT", "SBATCH_ERROR",
	// These would carry the memory limit of a job that sweep was started in over to the new jobs.
	"SLURM_MEM_PER_NODE", "SLURM_MEM_PER_CPU",
}

// sbatchEnvironment returns this process's environment without the [ignoredVariables].
func sbatchEnvironment() []string {
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(ignoredVariables, name)
	})
}
