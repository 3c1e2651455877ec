package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sweep/sweep/cmd/sweep/internal/pipeline"
	"github.com/sweep/sweep/core/model"
	"github.com/sweep/sweep/core/tabular"
	_ "github.com/sweep/sweep/core/tabular/xlsx" // every command reads workbooks
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/display"
)

func newPredictCommand() *cobra.Command {
	var settings []string
	var outputPath string
	cmd := &cobra.Command{
		Use:     "predict MODEL.json DATA",
		Short:   "Write a table's rows as CSV, each with the model's prediction",
		Example: `  sweep predict results/students/model.json experiments/data/students.csv --output predicted.csv`,
		Args: func(_ *cobra.Command, arguments []string) error {
			if len(arguments) != 2 {
				return errors.New("name a model and then a table\n  as in: sweep predict results/students/model.json new.csv")
			}
			return nil
		},
		PreRun: warnWithoutFMA,
		RunE: func(cmd *cobra.Command, arguments []string) error {
			table := tabular.File{Path: arguments[1]}
			if err := applyFileSettings(&table, settings); err != nil {
				return err
			}
			return predict(cmd, arguments[0], table, outputPath)
		},
	}
	cmd.Flags().StringArrayVar(&settings, "set", nil,
		"how to read the table, as `NAME=VALUE`: encoding, delimiter, header or sheet")
	cmd.Flags().StringVar(&outputPath, "output", "", "write the CSV to this `FILE`, in place of standard output")
	return cmd
}

func predict(cmd *cobra.Command, modelPath string, table tabular.File, outputPath string) error {
	if err := checkOutputPath(outputPath, modelPath, table.Path); err != nil {
		return err
	}
	m, err := model.Read(modelPath)
	if err != nil {
		return err
	}
	var summary *model.Summary
	if outputPath == "" {
		summary, err = m.Predict(cmd.Context(), table, cmd.OutOrStdout())
	} else {
		summary, err = m.PredictToFile(cmd.Context(), table, outputPath)
	}
	if _, isWriteError := errors.AsType[model.WriteError](err); isWriteError {
		return pipeline.Failed(err)
	}
	if blamed, isBlamed := errors.AsType[*tabular.SettingError](err); isBlamed && blamed.Setting != "dataset" {
		return fmt.Errorf("%w\n  give predict that setting as --set %s=…", err, blamed.Setting)
	}
	if err != nil {
		return err
	}
	printPredictSummary(cmd.ErrOrStderr(), summary)
	return nil
}

// checkOutputPath refuses a file that predictions must not replace, or that would not open.
func checkOutputPath(path string, inputs ...string) error {
	if strings.EqualFold(filepath.Ext(path), ".xlsx") {
		return fmt.Errorf("--output %s: predict writes CSV\n  end the name in .csv, which spreadsheets open too", path)
	}
	output, err := os.Stat(path)
	if err != nil {
		return nil // there is no such file yet, or writing will say what is wrong
	}
	if !output.Mode().IsRegular() {
		return fmt.Errorf("--output %s is not a regular file\n  name a file, such as predicted.csv", path)
	}
	for _, inputPath := range inputs {
		if input, err := os.Stat(inputPath); err == nil && os.SameFile(input, output) {
			return fmt.Errorf("--output %s would replace %s, which predict reads\n  name another file", path, inputPath)
		}
	}
	return nil
}

func printPredictSummary(w io.Writer, summary *model.Summary) {
	format := func(score model.Score) string {
		return fmt.Sprint(score.Metric.Family, " ", display.Format(words.Locale{}, score.Metric.Unit, score.Value))
	}
	for _, note := range summary.Notes {
		fmt.Fprintln(w, note)
	}
	if summary.ScoredRows > 0 {
		fmt.Fprintf(w, "On the %s with a label: %s.\n", humanize.Count(summary.ScoredRows, "row"), format(summary.Score))
	}
	if summary.PositiveScores != nil {
		class := humanize.Printable(tabular.Quote(summary.Positive).String())
		fmt.Fprintf(w, "Of the class %s: %s.\n", class, strings.Join(lists.Map(summary.PositiveScores, format), ", "))
	}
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
	if file.Encoding != "" && !tabular.KnownEncoding(file.Encoding) {
		return fmt.Errorf("--set: there is no encoding %q\n  try utf-8, windows-1252, gbk or utf-16le", file.Encoding)
	}
	return nil
}
