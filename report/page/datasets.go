package page

import (
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/humanize"
)

// A Dataset describes what was read from a data file.
type Dataset struct {
	Name  string
	Case  string // the first that reads the file this way
	Facts []Fact
}

// A Fact is one line of a dataset's description, such as "Label" and "species".
type Fact struct{ Name, Value string }

const (
	maxDatasets = 8  // described on one page
	maxListed   = 70 // columns or classes in one fact
)

// describeDatasets has an entry for each different way in which the runs read a file.
func describeDatasets(e *Experiment) ([]Dataset, error) {
	var datasets []Dataset
	var described []dataset.Spec
	for _, o := range e.Outcomes {
		if o.Table == nil {
			continue
		}
		spec := o.DataSpec()
		// These change which rows go where, and the scale, but none of the facts.
		spec.Seed = 0
		spec.Fold = 0
		spec.Standardize = false
		if slices.Contains(described, spec) {
			continue
		}
		data, err := e.Batch.Data(o.Run)
		if err != nil {
			return nil, err
		}
		datasets = append(datasets, Dataset{Name: o.Dataset, Case: o.Case, Facts: factsOf(e.Locale, data)})
		described = append(described, spec)
		if len(datasets) == maxDatasets {
			break
		}
	}
	return datasets, nil
}

// factsOf lists a file's rows, columns and classes, and what was left out or filled.
func factsOf(locale words.Locale, data *dataset.Data) []Fact {
	var facts []Fact
	add := func(name words.English, items ...string) {
		if len(items) > 0 {
			facts = append(facts, Fact{Name: locale.Say(name), Value: locale.List(items, maxListed)})
		}
	}
	addColumns := func(name words.English, columns ...string) {
		if len(columns) > 0 {
			add(name, words.List(columns, maxListed, words.Name).In(locale))
		}
	}
	withCount := func(name string, count int) string {
		return locale.Say("%s (%s)", locale.DisplayName(name), humanize.Int(count))
	}

	file := data.File
	var splitSizes []string
	for split, rows := range data.Shape().Rows {
		if rows > 0 {
			splitSizes = append(splitSizes, locale.Say("%[1]s %[2]s", humanize.Int(rows), dataset.Split(split).Title()))
		}
	}
	add("Rows", locale.Say("%s: %s", humanize.Int(file.Rows), locale.Join(", ", splitSizes...)))
	if file.Dropped > 0 {
		add("Dropped", locale.Say("%s with a missing cell", locale.Count(file.Dropped, "row")))
	}
	addColumns("Label", file.Label)
	addColumns("Columns used", file.Used...)
	if !slices.Equal(file.Used, data.Features) {
		addColumns("Features", data.Features...)
	}
	addColumns("Columns left out", file.Unused...)
	addColumns("Left out as row numbers", file.RowNumberColumns...)
	addColumns("Left out as free text", file.FreeText...)
	addColumns("Left out as nearly empty", file.NearlyEmpty...)
	var filled []string
	for _, gaps := range file.Filled {
		filled = append(filled, withCount(gaps.Column, gaps.Cells))
	}
	add("Gaps filled", filled...)
	var classes []string
	for i, name := range data.Classes {
		classes = append(classes, withCount(name, file.ClassCounts[i]))
	}
	add("Classes", classes...)
	return facts
}
