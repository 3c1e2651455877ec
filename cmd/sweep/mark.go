package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/sweep/sweep/cmd/sweep/internal/marking"
)

func newMarkCommand() *cobra.Command {
	var o options
	cmd := &cobra.Command{
		Use:   "mark [flags] RUBRIC SUBMISSION|FOLDER...",
		Short: "Mark students' manifests by a rubric",
		Long: "mark trains the rubric with each submission's values of the settings in `may_change`, and gives\n" +
			"points for the rubric's claims. It writes marks.csv, a page of all marks and a page for each student.",
		Example:           `  sweep mark spirals.yaml submissions  # then open results/spirals.marks/index.html`,
		PreRun:            warnWithoutFMA,
		ValidArgsFunction: completeManifests,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if len(paths) < 2 {
				return errors.New("name a rubric, and then the submissions or a folder of them")
			}
			if o.Set != nil || o.Formats != nil {
				return errors.New("mark takes neither --set nor --formats: the rubric has the settings, and pages hold PNG")
			}
			return marking.Mark(cmd.Context(), o.pipeline(cmd).NewCall(), paths[0], paths[1:])
		},
	}
	o.addShared(cmd)
	o.addWorkers(cmd)
	cobra.CheckErr(cmd.Flags().MarkHidden("set"))
	cobra.CheckErr(cmd.Flags().MarkHidden("formats"))
	return cmd
}
