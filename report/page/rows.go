package page

import (
	"fmt"
	"slices"

	"sweep/core/dataset"
	"sweep/core/diag"
)

// Tabulate fills in the table, with each configuration's diagnoses, and the account of the files read.
func (e *Experiment) Tabulate() error {
	summary := e.Summary()
	e.Header, e.Keys = summary.Header, summary.Keys
	for _, repeats := range rowsToShow(summary) {
		e.Rows = append(e.Rows, Row{summary.Cells(repeats), e.Diagnoses(repeats)})
	}
	return e.describeDatasets()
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
	add("Rows", fmt.Sprintf("%s: %s for training and %s for testing", diag.Grouped(file.Rows), diag.Grouped(data.Sets[dataset.Train].Len()), diag.Grouped(data.Sets[dataset.Test].Len())))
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
	classes := make([]string, len(data.Classes))
	for i, name := range data.Classes {
		classes[i] = fmt.Sprintf("%s (%s)", name, diag.Grouped(file.ClassCounts[i]))
	}
	add("Classes", classes...)
	return list
}
