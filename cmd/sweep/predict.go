package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sweep/sweep/cmd/sweep/internal/pipeline"
	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/model"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/display"
)

func newPredictCommand() *cobra.Command {
	var settings []string
	cmd := &cobra.Command{
		Use:     "predict MODEL.json DATA",
		Short:   "Print a table's rows as CSV, each with the model's prediction",
		Example: "  sweep predict results/students/model.json new.csv > predicted.csv",
		Args: func(_ *cobra.Command, arguments []string) error {
			if len(arguments) != 2 {
				return errors.New("name a model and then a table\n  as in: sweep predict results/students/model.json new.csv")
			}
			return nil
		},
		PreRun: warnWithoutFMA,
		RunE: func(cmd *cobra.Command, arguments []string) error {
			return predict(cmd, arguments[0], arguments[1], settings)
		},
	}
	cmd.Flags().StringArrayVar(&settings, "set", nil, "how to read the table, as `NAME=VALUE`: encoding, delimiter, header or sheet")
	return cmd
}

func predict(cmd *cobra.Command, modelPath, tablePath string, settings []string) error {
	m, err := model.Read(modelPath)
	if err != nil {
		return err
	}
	file := m.File
	file.Path = tablePath
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		field := map[string]*string{"encoding": &file.Encoding, "delimiter": &file.Delimiter, "header": &file.Header, "sheet": &file.Sheet}[name]
		if field == nil || value == "" {
			return fmt.Errorf("--set %s: predict takes encoding, delimiter, header or sheet, as in --set encoding=gbk", diag.Printable(setting))
		}
		*field = value
	}
	outcome, err := m.Predict(cmd.Context(), file, cmd.OutOrStdout())
	if _, unwritten := errors.AsType[model.WriteError](err); unwritten {
		return pipeline.Failed(err)
	}
	if problem, known := errors.AsType[*dataset.Problem](err); known && problem.Setting != "dataset" {
		return fmt.Errorf("%w\n  give predict that setting as --set %s=…", err, problem.Setting)
	} else if err != nil {
		return err
	}
	for _, sentence := range outcome.Account {
		fmt.Fprintln(cmd.ErrOrStderr(), sentence)
	}
	if score := outcome.Score; score != nil {
		fmt.Fprintf(cmd.ErrOrStderr(), "On the %s with a label: %s %s.\n", diag.Count(outcome.Scored, "row"), score.Family, display.Format(words.Locale{}, score.Unit, outcome.Value))
	}
	return nil
}
