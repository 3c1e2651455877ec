// Package slurm submits a job array, and a job that follows it, with sbatch.
package slurm

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"al.essio.dev/pkg/shellescape"
)

// MaxShards stays under Slurm's default MaxArraySize.
const MaxShards = 1000

// A Job is a script for sbatch.
type Job struct {
	Name    string
	WorkDir string   // where Command runs
	Command []string // a call of sweep, to which the script adds --workers, and in an array --shard
	LogDir  string
	Tasks   []int // the shards that an array runs; nil for a job that is no array
	Shards  int   // how many shards there are in all
}

// Script returns the job's shell script. No path goes into an #SBATCH line, where quoting is not the shell's.
func (j Job) Script() string {
	directives := "#SBATCH --job-name=" + j.Name + "\n" +
		"#SBATCH --nodes=1\n" +
		"#SBATCH --ntasks=1\n" +
		"#SBATCH --propagate=NONE\n" // or the login node's ulimits would overrule what the job is given
	command := shellescape.QuoteCommand(j.Command) + ` --workers "${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}"`
	id := `"$SLURM_JOB_ID"`
	if j.Tasks != nil {
		directives += "#SBATCH --array=" + formatRanges(j.Tasks) + "\n"
		command += fmt.Sprintf(` --shard "$SLURM_ARRAY_TASK_ID/%d"`, j.Shards)
		id = `"${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"`
	}
	if j.redirectsOutput() {
		command += " >" + shellescape.Quote(j.LogDir) + "/" + j.LogName(id) + " 2>&1"
	}
	return fmt.Sprintf("#!/bin/sh\n%sset -e\ncd %s\nexec %s\n", directives, shellescape.Quote(j.WorkDir), command)
}

// LogName is the file, in LogDir, that takes the output of the job with that ID.
func (j Job) LogName(id string) string { return j.Name + "-" + id + ".log" }

// redirectsOutput reports whether the script must redirect its output to the
// log itself, because Slurm fills in no job ID in a path with a backslash.
func (j Job) redirectsOutput() bool { return strings.Contains(j.LogDir, `\`) }

// logOptions returns the options of sbatch that send the output to LogDir. Slurm reads
// the whole path as a pattern, even the part that comes from --chdir, so it is escaped.
func (j Job) logOptions() []string {
	if j.redirectsOutput() { // this file gets only Slurm's own remarks, such as that time ran out
		return []string{"--output=" + strings.ReplaceAll(j.LogDir, `\`, `\\`) + "/slurm.log", "--open-mode=append"}
	}
	id := "%j"
	if j.Tasks != nil {
		id = "%A_%a"
	}
	return []string{"--output=" + strings.ReplaceAll(j.LogDir, "%", "%%") + "/" + j.LogName(id)}
}

// formatRanges writes sorted numbers as "0-2,5".
func formatRanges(numbers []int) string {
	var ranges []string
	for len(numbers) > 0 {
		length := 1
		for length < len(numbers) && numbers[length] == numbers[0]+length {
			length++
		}
		text := strconv.Itoa(numbers[0])
		if length > 1 {
			text += "-" + strconv.Itoa(numbers[length-1])
		}
		ranges = append(ranges, text)
		numbers = numbers[length:]
	}
	return strings.Join(ranges, ",")
}

var jobIDPattern = regexp.MustCompile(`(?m)^\d+`)

// Submit runs sbatch with the user's options and returns the job's ID. With
// --wait among them it returns when the job has ended, with an error if it failed.
func (j Job) Submit(ctx context.Context, stderr io.Writer, options ...string) (id string, err error) {
	arguments := slices.Concat([]string{"--parsable", "--chdir=" + j.LogDir}, j.logOptions(), options)
	var stdout bytes.Buffer
	sbatch := exec.CommandContext(ctx, "sbatch", arguments...)
	sbatch.Env = sbatchEnvironment()
	sbatch.Stdin = strings.NewReader(j.Script())
	sbatch.Stdout = &stdout
	sbatch.Stderr = stderr
	err = sbatch.Run()
	id = jobIDPattern.FindString(stdout.String())
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", errors.New("sbatch was not found\n  run this on a Slurm login node; --dry-run prints the scripts")
	case id == "":
		return "", fmt.Errorf("sbatch did not accept the job %s", j.Name)
	}
	return id, err
}

// WasCancelled asks Slurm whether a job that has ended was cancelled, or dropped before it started, in
// which case sbatch --wait succeeds too. Slurm soon forgets a job, and then known is false.
func WasCancelled(ctx context.Context, id string) (cancelled, known bool) {
	squeue := exec.CommandContext(ctx, "squeue", "--noheader", "--states=all", "--format=%T", "--jobs="+id)
	state, _ := squeue.Output() // it prints nothing for a job that it does not know
	return bytes.HasPrefix(state, []byte("CANCELLED")), len(state) > 0
}

// DependencyOptions returns the options of sbatch that make a job wait until
// the job with this ID has succeeded, and drop it if that one fails.
func DependencyOptions(id string) []string {
	return []string{"--dependency=afterok:" + id, "--kill-on-invalid-dep=yes"}
}
