package main

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sweep/sweep/cmd/sweep/internal/pipeline"
	"github.com/sweep/sweep/cmd/sweep/internal/slurm"
	"github.com/sweep/sweep/core/batch"
	"github.com/sweep/sweep/internal/humanize"
)

// A submission is one call of `sweep submit`: a call whose training and report are left to Slurm jobs.
type submission struct {
	*pipeline.Call
	shards        int
	wait          bool
	sbatchOptions []string // the user's, from after the --

	trainJob  slurm.Job // an array with a task for each shard that has a run to train
	reportJob slurm.Job
	jobFiles  map[string][]byte // the contents of the files that the jobs need, by path
}

func newSubmitCommand() *cobra.Command {
	var s submission
	o := options{Options: pipeline.Options{Workers: runtime.GOMAXPROCS(0), TrainsElsewhere: true}}
	cmd := &cobra.Command{
		Use:               "submit [flags] MANIFEST|FOLDER... [-- SBATCH-OPTION...]",
		Short:             "Train as a Slurm job array, and then write the report",
		Example:           `  sweep submit big.yaml --shards 50 -- --partition=short --time=30 --cpus-per-task=8`,
		ValidArgsFunction: completeManifests,
		RunE: func(cmd *cobra.Command, arguments []string) error {
			paths := arguments
			if dash := cmd.ArgsLenAtDash(); dash >= 0 {
				paths = arguments[:dash]
				s.sbatchOptions = arguments[dash:]
			}
			s.Call = o.pipeline(cmd).NewCall()
			return s.execute(cmd.Context(), paths)
		},
	}
	o.addShared(cmd)
	cmd.Flags().IntVar(&s.shards, "shards", 16, "split the runs among `N` array tasks")
	cmd.Flags().BoolVar(&s.wait, "wait", false, "return when the report is written, with its exit status")
	cmd.Flags().BoolVar(&o.DryRun, "dry-run", false, "print the scripts; submit and write nothing")
	return cmd
}

// execute checks the arguments and the manifests, and then submits the jobs or, in a dry run, prints their scripts.
func (s *submission) execute(ctx context.Context, paths []string) error {
	if len(paths) == 0 {
		return errors.New("name a manifest, or a folder of them, before any --")
	}
	if s.shards < 1 || s.shards > slurm.MaxShards {
		return fmt.Errorf("--shards must be from 1 to %d, not %d", slurm.MaxShards, s.shards)
	}
	if err := slurm.CheckOptions(s.sbatchOptions); err != nil {
		return err
	}
	if err := slurm.CheckEnvironment(); err != nil {
		return err
	}
	if err := s.Plan(ctx, paths); err != nil {
		return err
	}
	s.PrintLoadReports()
	if err := s.defineJobs(); err != nil {
		return pipeline.Failed(err)
	}
	if !s.DryRun {
		return pipeline.Failed(s.submitJobs(ctx))
	}
	if s.trainJob.Tasks != nil {
		s.Printf("%s\n# When every task has succeeded, this second job writes the report:\n", s.trainJob.Script())
	}
	s.Printf("%s", s.reportJob.Script())
	return nil
}

// defineJobs sets the two jobs, and the files that they need. They run copies of the manifests
// and of this program, so that neither an edit nor a rebuild while they queue can change them.
func (s *submission) defineJobs() error {
	workDir, err := os.Getwd()
	if err != nil {
		return err
	}
	jobsDir, err := filepath.Abs(filepath.Join(s.Out, ".jobs"))
	if err != nil {
		return err
	}
	executable, err := os.Executable()
	if err != nil {
		return err
	}
	program, err := os.ReadFile(executable)
	if err != nil {
		return err
	}
	snapshot, err := json.Marshal(s.Sources)
	if err != nil {
		return err
	}
	programPath := filepath.Join(jobsDir, "sweep-"+shortHash(program))
	snapshotPath := filepath.Join(jobsDir, "manifests-"+shortHash(snapshot)+".json")
	s.jobFiles = map[string][]byte{programPath: program, snapshotPath: snapshot}

	command := []string{programPath, "--snapshot", snapshotPath, "--out", s.Out, "--kernel", s.Kernel}
	command = append(command, s.ContentFlags()...)
	s.reportJob = slurm.Job{Name: "sweep-report", WorkDir: workDir, LogDir: jobsDir, Command: command}
	s.trainJob = slurm.Job{Name: "sweep-train", WorkDir: workDir, LogDir: jobsDir, Command: command, Shards: s.shards}
	if s.Fresh {
		s.trainJob.Command = append(slices.Clone(command), "--fresh")
	}
	for shard, jobs := range batch.Shards(s.Jobs, s.shards) {
		if slices.ContainsFunc(jobs, func(job *batch.Job) bool { return !job.Cached }) {
			s.trainJob.Tasks = append(s.trainJob.Tasks, shard)
		}
	}
	return nil
}

// shortHash returns twelve hexadecimal digits that stand for a file's contents in its name.
func shortHash(contents []byte) string {
	digest := sha256.Sum256(contents)
	return hex.EncodeToString(digest[:6])
}

// submitJobs writes the jobs' files, and submits the jobs with sbatch.
func (s *submission) submitJobs(ctx context.Context) error {
	for path, contents := range s.jobFiles {
		if err := s.Dir().WriteJobFile(path, contents); err != nil {
			return err
		}
	}
	reportOptions := slices.Clone(s.sbatchOptions)
	if s.trainJob.Tasks != nil {
		id, err := s.trainJob.Submit(ctx, s.Stderr, s.sbatchOptions...)
		if err != nil {
			return err
		}
		runs := humanize.Count(len(s.Missing), "run")
		tasks := humanize.Count(len(s.trainJob.Tasks), "task")
		s.Printf("job %s trains %s in %s; %d are cached\n", id, runs, tasks, len(s.Jobs)-len(s.Missing))
		reportOptions = append(reportOptions, slurm.DependencyOptions(id)...)
	}
	if s.wait {
		s.Printf("waiting; Ctrl-C stops the waiting, not the jobs\n")
		reportOptions = append(reportOptions, "--wait")
	}
	id, err := s.reportJob.Submit(ctx, s.Stderr, reportOptions...)
	switch {
	case id == "":
		return err
	case s.wait:
		return s.checkReportJob(ctx, id, err)
	}
	s.Printf("job %s writes %s; the logs are in %s\n", id, s.Dir().PagePath(""), s.reportJob.LogDir)
	return nil
}

// checkReportJob prints the log of the report job, which has ended. If it did not succeed, the error says why.
func (s *submission) checkReportJob(ctx context.Context, id string, jobErr error) error {
	logPath := filepath.Join(s.reportJob.LogDir, s.reportJob.LogName(id))
	log, _ := os.ReadFile(logPath) // the user may have sent it elsewhere
	s.Printf("%s", log)
	// Slurm is asked before the cache: over NFS, this machine may not yet see what the jobs wrote.
	cancelled, known := slurm.WasCancelled(ctx, id)
	if cancelled || !known {
		if err := s.checkAllRunsCached(ctx); err != nil {
			return err
		}
	}
	switch {
	case cancelled:
		return fmt.Errorf("the report job %s was cancelled, or a task that it waited for was lost", id)
	case jobErr != nil:
		return fmt.Errorf("the report job %s failed: %w", id, jobErr)
	}
	return nil
}

// checkAllRunsCached returns an error that counts the runs which the training job has not finished, if there are any.
func (s *submission) checkAllRunsCached(ctx context.Context) error {
	s.Batch.Fresh = false // the jobs have trained afresh, so the cache is to be read
	unfinished, err := s.Batch.LoadCached(ctx, s.Missing)
	if err != nil || len(unfinished) == 0 {
		return err
	}
	return fmt.Errorf("%d of %s did not finish, so there is no new report\n"+
		"  see the logs in %s; submitting again trains only what is missing",
		len(unfinished), humanize.Count(len(s.Jobs), "run"), s.reportJob.LogDir)
}
