package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sweep/sweep/cmd/sweep/internal/pipeline"
	"github.com/sweep/sweep/core/model"
	"github.com/sweep/sweep/core/tabular"
	_ "github.com/sweep/sweep/core/tabular/xlsx" // every command reads workbooks
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/humanize"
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
	cmd.Flags().StringArrayVar(&settings, "set", nil,
		"how to read the table, as `NAME=VALUE`: encoding, delimiter, header or sheet")
	return cmd
}

func predict(cmd *cobra.Command, modelPath, tablePath string, settings []string) error {
	m, err := model.Read(modelPath)
	if err != nil {
		return err
	}
	file := m.File
	file.Path = tablePath
	if err := applyFileSettings(&file, settings); err != nil {
		return err
	}
	summary, err := m.Predict(cmd.Context(), file, cmd.OutOrStdout())
	if _, isWriteError := errors.AsType[model.WriteError](err); isWriteError {
		return pipeline.Failed(err)
	}
	if blamed, isBlamed := errors.AsType[*tabular.SettingError](err); isBlamed && blamed.Setting != "dataset" {
		return fmt.Errorf("%w\n  give predict that setting as --set %s=…", err, blamed.Setting)
	}
	if err != nil {
		return err
	}
	for _, note := range summary.Notes {
		fmt.Fprintln(cmd.ErrOrStderr(), note)
	}
	if metric := summary.Metric; metric != nil {
		score := display.Format(words.Locale{}, metric.Unit, summary.Score)
		fmt.Fprintf(cmd.ErrOrStderr(), "On the %s with a label: %s %s.\n",
			humanize.Count(summary.ScoredRows, "row"), metric.Family, score)
	}
	return nil
}

// applyFileSettings sets how a file is read, from the values of --set.
func applyFileSettings(file *tabular.File, settings []string) error {
	fields := map[string]*string{
		"encoding":  &file.Encoding,
		"delimiter": &file.Delimiter,
		"header":    &file.Header,
		"sheet":     &file.Sheet,
	}
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		if fields[name] == nil || value == "" {
			return fmt.Errorf("--set %s: predict takes encoding, delimiter, header or sheet, as in --set encoding=gbk",
				humanize.Printable(setting))
		}
		*fields[name] = value
	}
	return nil
}
