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
	Command []string // --workers is added
	LogDir  string
	Tasks   []int // of an array of Shards tasks; --shard is added
	Shards  int
}

// Script returns the job's shell script. No path goes into an #SBATCH line, where quoting is not the shell's.
func (j Job) Script() string {
	// By default a job inherits the login node's ulimits, which would overrule what it is given.
	directives := "#SBATCH --job-name=" + j.Name + "\n#SBATCH --nodes=1\n#SBATCH --ntasks=1\n#SBATCH --propagate=NONE\n"
	command := shellescape.QuoteCommand(j.Command) + ` --workers "${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}"`
	id := `"$SLURM_JOB_ID"`
	if j.Tasks != nil {
		directives += "#SBATCH --array=" + ranges(j.Tasks) + "\n"
		command += fmt.Sprintf(` --shard "$SLURM_ARRAY_TASK_ID/%d"`, j.Shards)
		id = `"${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"`
	}
	if j.logsItself() {
		command += " >" + shellescape.Quote(j.LogDir) + "/" + j.LogName(id) + " 2>&1"
	}
	return fmt.Sprintf("#!/bin/sh\n%sset -e\ncd %s\nexec %s\n", directives, shellescape.Quote(j.WorkDir), command)
}

// LogName is the file, in LogDir, that takes the output of the job with that ID.
func (j Job) LogName(id string) string { return j.Name + "-" + id + ".log" }

// logsItself reports whether the script must name its own log: in a path with a backslash, Slurm fills in no job ID.
func (j Job) logsItself() bool { return strings.Contains(j.LogDir, `\`) }

// logOptions send the output to LogDir. Slurm reads the whole path as a pattern, even the part that comes from --chdir.
func (j Job) logOptions() []string {
	if j.logsItself() { // which leaves Slurm's own remarks, such as that time ran out
		return []string{"--output=" + strings.ReplaceAll(j.LogDir, `\`, `\\`) + "/slurm.log", "--open-mode=append"}
	}
	id := "%j"
	if j.Tasks != nil {
		id = "%A_%a"
	}
	return []string{"--output=" + strings.ReplaceAll(j.LogDir, "%", "%%") + "/" + j.LogName(id)}
}

// ranges writes sorted numbers as "0-2,5".
func ranges(numbers []int) string {
	var parts []string
	for start, i := 0, 0; i < len(numbers); i++ {
		if i+1 < len(numbers) && numbers[i+1] == numbers[i]+1 {
			continue
		}
		part := strconv.Itoa(numbers[start])
		if i > start {
			part += "-" + strconv.Itoa(numbers[i])
		}
		parts, start = append(parts, part), i+1
	}
	return strings.Join(parts, ",")
}

var jobID = regexp.MustCompile(`(?m)^\d+`)

// Submit runs sbatch with the user's options and returns the job's ID. With
// --wait among them it returns when the job has ended, with an error if it failed.
func (j Job) Submit(ctx context.Context, stderr io.Writer, options ...string) (id string, err error) {
	sbatch := exec.CommandContext(ctx, "sbatch", slices.Concat([]string{"--parsable", "--chdir=" + j.LogDir}, j.logOptions(), options)...)
	sbatch.Env = environment()
	var stdout bytes.Buffer
	sbatch.Stdin, sbatch.Stdout, sbatch.Stderr = strings.NewReader(j.Script()), &stdout, stderr
	err = sbatch.Run()
	switch id = jobID.FindString(stdout.String()); {
	case errors.Is(err, exec.ErrNotFound):
		return "", errors.New("sbatch was not found\n  run this on a Slurm login node; --dry-run prints the scripts")
	case id == "":
		return "", fmt.Errorf("sbatch did not accept the job %s", j.Name)
	}
	return id, err
}

// Fate tells of a job that has ended whether it was cancelled, or dropped before it started, for which
// sbatch --wait succeeds too. Slurm soon forgets a job, and then it is not known.
func Fate(ctx context.Context, id string) (cancelled, known bool) {
	state, _ := exec.CommandContext(ctx, "squeue", "--noheader", "--states=all", "--format=%T", "--jobs="+id).Output()
	return bytes.HasPrefix(state, []byte("CANCELLED")), len(state) > 0
}

// After returns the options for a job that starts once another has succeeded, and is dropped if that fails.
func After(id string) []string {
	return []string{"--dependency=afterok:" + id, "--kill-on-invalid-dep=yes"}
}
