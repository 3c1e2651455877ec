package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sweep/sweep/cmd/sweep/internal/pipeline"
	"github.com/sweep/sweep/core/trace"
	"github.com/sweep/sweep/core/train"
	"github.com/sweep/sweep/internal/atomicfile"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/internal/userfile"
)

func newTraceCommand() *cobra.Command {
	o := options{pipeline.Options{Out: "results", Workers: 1, Kernel: "auto", NoReport: true, Fresh: true}}
	var step int
	var outputPath, checkPath string
	cmd := &cobra.Command{
		Use:   "trace MANIFEST (--output FILE.npz | --check FILE.npz)",
		Short: "Write every array of one training step for NumPy, or check a student's arrays against them",
		Example: `  sweep trace network.yaml --output given.npz  # the data, the weights and every array of the step
  sweep trace network.yaml --check mine.npz    # name the first array that differs`,
		Args:              cobra.ExactArgs(1),
		PreRun:            warnWithoutFMA,
		ValidArgsFunction: completeManifests,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if (outputPath == "") == (checkPath == "") {
				return errors.New("give either --output FILE.npz, to write the arrays, or --check FILE.npz, to compare yours")
			}
			if outputPath != "" && !strings.HasSuffix(strings.ToLower(outputPath), ".npz") {
				return fmt.Errorf("--output %s: the name must end in .npz", outputPath)
			}
			arrays, err := traceStep(cmd, o, paths, step)
			if err != nil {
				return err
			}
			if checkPath != "" {
				return checkTrace(cmd, arrays, checkPath)
			}
			return writeTrace(cmd, arrays, outputPath)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&outputPath, "output", "", "write the arrays to this `FILE.npz`")
	flags.StringVar(&checkPath, "check", "", "compare the arrays in this `FILE.npz`, which np.savez wrote")
	flags.IntVar(&step, "step", 0, "the step `N` to trace; 0 has the initial weights")
	flags.StringArrayVar(&o.Set, "set", nil, "override a setting, as `NAME=VALUE` in YAML")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("set", completeSetting))
	return cmd
}

// traceStep reads a manifest of one run, and returns the arrays of a step.
func traceStep(cmd *cobra.Command, o options, paths []string, step int) (*trace.Step, error) {
	call := o.pipeline(cmd).NewCall()
	if err := call.Plan(cmd.Context(), paths); err != nil {
		return nil, err
	}
	if len(call.Jobs) != 1 {
		return nil, fmt.Errorf("%s has %s, and trace takes one\n  fix what varies with --set, as in --set seed=1, or write a manifest with only `base`",
			paths[0], humanize.Count(len(call.Jobs), "run"))
	}
	r := call.Jobs[0].Run
	data, err := call.Batch.Data(r)
	if err != nil {
		return nil, err
	}
	arrays, err := trace.Compute(cmd.Context(), train.Hardware{Kernel: call.Batch.Kernel}, r, data, step)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", paths[0], err)
	}
	return arrays, nil
}

func writeTrace(cmd *cobra.Command, step *trace.Step, path string) error {
	file, err := step.Encode()
	if err == nil {
		err = atomicfile.WriteFile(path, file, 0o666)
	}
	if err != nil {
		return pipeline.Failed(fmt.Errorf("cannot write %s: %w", path, err))
	}
	names := lists.Map(step.Arrays, func(a trace.Array) string { return a.Name })
	fmt.Fprintf(cmd.OutOrStdout(), "wrote %s: %s\n", path, humanize.List(names, 40))
	return nil
}

func checkTrace(cmd *cobra.Command, step *trace.Step, path string) error {
	file, err := userfile.Read(path, trace.MaxFileBytes)
	if err != nil {
		return err
	}
	comparison, err := step.Check(file)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	list := func(heading string, names []string) {
		if len(names) > 0 {
			fmt.Fprintf(cmd.OutOrStdout(), "%s: %s\n", heading, humanize.List(names, 40))
		}
	}
	list(fmt.Sprintf("Right, to the rounding of %s", comparison.Precision), comparison.Agreeing)
	list("Not compared, since the trace has no such name", comparison.Unknown)
	if comparison.Difference != "" {
		return pipeline.Failed(errors.New(comparison.Difference))
	}
	list("Not in the file", comparison.Absent)
	return nil
}
