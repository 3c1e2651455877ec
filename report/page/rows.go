package page

import (
	"fmt"
	"slices"

	"sweep/core/dataset"
	"sweep/core/diag"
	"sweep/report/table"
)

// Tabulate fills in the table, with each configuration's diagnoses, and the account of the files read.
func (e *Experiment) Tabulate() error {
	summary := e.Summary()
	for _, repeats := range e.rowsToShow(summary) {
		e.Rows = append(e.Rows, Row{metricsFirst(summary.Cells(repeats), summary.Keys), e.Diagnoses(repeats), e.won(repeats)})
	}
	e.Columns = columnsOf(summary, e.Rows)
	return e.describeDatasets()
}

// won reports whether a configuration was chosen over others.
func (e *Experiment) won(repeats table.Outcomes) bool {
	return len(e.Configurations) > 1 && e.Answer != nil && e.Answer.Winner != nil && e.Answer.Winner[0].Run == repeats[0].Run
}

// A Dataset says what was read from a file.
type Dataset struct {
	Name, Case string
	Facts      [][2]string
}

const maxDatasets = 8

func (e *Experiment) describeDatasets() error {
	var described []dataset.Spec
	for _, o := range e.Outcomes {
		spec := o.DataSpec()
		spec.Seed, spec.Fold, spec.Standardize = 0, 0, false
		if o.Table == nil || slices.Contains(described, spec) {
			continue
		}
		data, err := e.Batch.Data(o.Run)
		if err != nil {
			return err
		}
		e.Datasets = append(e.Datasets, Dataset{o.Dataset, o.Case, facts(data)})
		described = append(described, spec)
		if len(described) == maxDatasets {
			break
		}
	}
	return nil
}

func facts(data *dataset.Data) (list [][2]string) {
	file := data.File
	add := func(name string, items ...string) {
		if len(items) > 0 {
			list = append(list, [2]string{name, diag.Several(items, 70)})
		}
	}
	var sizes []string
	for split, rows := range data.Shape().Rows {
		if rows > 0 {
			sizes = append(sizes, diag.Grouped(rows)+" "+dataset.Split(split).Title())
		}
	}
	add("Rows", diag.Grouped(file.Rows)+": "+diag.Several(sizes, len(sizes)))
	if file.Dropped > 0 {
		add("Dropped", diag.Count(file.Dropped, "row")+" with a missing cell")
	}
	add("Label", file.Label)
	add("Columns used", file.Used...)
	if !slices.Equal(file.Used, data.Features) {
		add("Features", data.Features...)
	}
	add("Columns left out", file.Unused...)
	add("Left out as row numbers", file.Counters...)
	add("Left out as free text", file.FreeText...)
	add("Left out as nearly empty", file.Unfilled...)
	var filled []string
	for _, gaps := range file.Filled {
		filled = append(filled, fmt.Sprintf("%s (%s)", gaps.Column, diag.Grouped(gaps.Cells)))
	}
	add("Gaps filled", filled...)
	classes := make([]string, len(data.Classes))
	for i, name := range data.Classes {
		classes[i] = fmt.Sprintf("%s (%s)", name, diag.Grouped(file.ClassCounts[i]))
	}
	add("Classes", classes...)
	return list
}
