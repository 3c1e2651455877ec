package main

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sweep/sweep/cmd/sweep/internal/pipeline"
	"github.com/sweep/sweep/cmd/sweep/internal/slurm"
	"github.com/sweep/sweep/core/batch"
	"github.com/sweep/sweep/core/diag"
)

// A submission is a call that Slurm carries out.
type submission struct {
	*pipeline.Call
	shards int
	wait   bool
	sbatch []string // the user's options

	array, report slurm.Job
	files         map[string][]byte // that the jobs need, by path
}

func newSubmitCommand() *cobra.Command {
	var s submission
	o := options{pipeline.Options{Workers: runtime.GOMAXPROCS(0), Elsewhere: true}}
	cmd := &cobra.Command{
		Use:   "submit [flags] MANIFEST|FOLDER... [-- SBATCH-OPTION...]",
		Short: "Train as a Slurm job array, and then write the report",
		Example: "  sweep submit big.yaml --shards 50 -- --partition=short --time=30 --cpus-per-task=8\n" +
			"  sweep submit big.yaml --dry-run",
		ValidArgsFunction: completeManifests,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if dash := cmd.ArgsLenAtDash(); dash >= 0 {
				paths, s.sbatch = paths[:dash], paths[dash:]
			}
			s.Call = o.pipeline(cmd).NewCall()
			return s.submit(cmd.Context(), paths)
		},
	}
	o.addShared(cmd)
	cmd.Flags().IntVar(&s.shards, "shards", 16, "split the runs among `N` array tasks")
	cmd.Flags().BoolVar(&s.wait, "wait", false, "return when the report is written, with its exit status")
	cmd.Flags().BoolVar(&o.DryRun, "dry-run", false, "print the scripts; submit and write nothing")
	return cmd
}

func (s *submission) submit(ctx context.Context, paths []string) error {
	if len(paths) == 0 {
		return fmt.Errorf("name a manifest, or a folder of them, before any --")
	}
	if s.shards < 1 || s.shards > slurm.MaxShards {
		return fmt.Errorf("--shards must be from 1 to %d, not %d", slurm.MaxShards, s.shards)
	}
	if err := slurm.CheckOptions(s.sbatch); err != nil {
		return err
	}
	if err := s.Plan(ctx, paths); err != nil {
		return err
	}
	s.PrintAccounts()
	if err := s.prepare(); err != nil {
		return pipeline.Failed(err)
	}
	if !s.DryRun {
		return pipeline.Failed(s.send(ctx))
	}
	if s.array.Tasks != nil {
		s.Printf("%s\n# When every task has succeeded, this second job writes the report:\n", s.array.Script())
	}
	s.Printf("%s", s.report.Script())
	return nil
}

// prepare plans the jobs. They run copies of the manifests and of this program,
// so that neither an edit nor a rebuild while they queue can change them.
func (s *submission) prepare() error {
	here, err := os.Getwd()
	if err != nil {
		return err
	}
	folder, err := filepath.Abs(filepath.Join(s.Out, ".jobs"))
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
	s.files = map[string][]byte{}
	keep := func(pattern string, contents []byte) string {
		digest := sha256.Sum256(contents)
		path := filepath.Join(folder, fmt.Sprintf(pattern, digest[:6]))
		s.files[path] = contents
		return path
	}
	command := append([]string{keep("sweep-%x", program), "--snapshot", keep("manifests-%x.json", snapshot), "--out", s.Out, "--kernel", s.Kernel}, s.ContentFlags()...)
	s.report = slurm.Job{Name: "sweep-report", WorkDir: here, LogDir: folder, Command: command}
	s.array = s.report
	if s.array.Name, s.array.Shards = "sweep-train", s.shards; s.Fresh {
		s.array.Command = append(slices.Clone(command), "--fresh")
	}
	for i, part := range batch.Shards(s.Jobs, s.shards) {
		if slices.ContainsFunc(part, func(job *batch.Job) bool { return !job.Cached }) {
			s.array.Tasks = append(s.array.Tasks, i)
		}
	}
	return nil
}

func (s *submission) send(ctx context.Context) error {
	for path, contents := range s.files {
		if err := s.Dir().WriteJobFile(path, contents); err != nil {
			return err
		}
	}
	options := slices.Clone(s.sbatch)
	if s.array.Tasks != nil {
		id, err := s.array.Submit(ctx, s.Stderr, s.sbatch...)
		if err != nil {
			return err
		}
		s.Printf("job %s trains %s in %s; %d are cached\n", id, diag.Count(len(s.Missing), "run"), diag.Count(len(s.array.Tasks), "task"), len(s.Jobs)-len(s.Missing))
		options = append(options, slurm.After(id)...)
	}
	if s.wait {
		s.Printf("waiting; Ctrl-C stops the waiting, not the jobs\n")
		options = append(options, "--wait")
	}
	id, err := s.report.Submit(ctx, s.Stderr, options...)
	switch {
	case id == "":
		return err
	case s.wait:
		return s.conclude(ctx, id, err)
	}
	s.Printf("job %s writes %s; the logs are in %s\n", id, s.Dir().Page(""), s.report.LogDir)
	return nil
}

// conclude prints the report job's log, and says what was lost if the job did not succeed.
func (s *submission) conclude(ctx context.Context, id string, jobErr error) error {
	log, _ := os.ReadFile(filepath.Join(s.report.LogDir, s.report.LogName(id))) // the user may have sent it elsewhere
	s.Printf("%s", log)
	// Slurm's word comes first: over NFS, this machine may not yet see what the jobs wrote.
	cancelled, known := slurm.Fate(ctx, id)
	if cancelled || !known {
		if err := s.checkNoneLost(ctx); err != nil {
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

func (s *submission) checkNoneLost(ctx context.Context) error {
	s.Batch.Fresh = false // the jobs have trained afresh
	lost, err := s.Batch.Reuse(ctx, s.Missing)
	if err != nil || len(lost) == 0 {
		return err
	}
	return fmt.Errorf("%d of %s did not finish, so there is no new report\n  see the logs in %s; submitting again trains only what is missing",
		len(lost), diag.Count(len(s.Jobs), "run"), s.report.LogDir)
}
