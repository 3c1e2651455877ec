package starter

import (
	"fmt"
	"slices"

	"sweep/core/dataset"
	"sweep/core/diag"
	"sweep/core/run"
)

// A search is the part of the manifest that suits the table's size, task and balance.
type search struct {
	base, axes []line
	choice     string
}

// largeTable is the number of training rows from which one validation set is steady enough, and folds too slow.
const largeTable = 10_000

func searchFor(r *run.Run, data *dataset.Data) (s search) {
	set := func(name string, value any, comment string) {
		s.base = append(s.base, line{name, fmt.Sprint(value), comment})
	}
	rows, classes := r.Shape.Rows[dataset.Train], data.ClassCounts(dataset.Train)
	const folds = 5
	if classes != nil && len(classes) > 0 && slices.Min(classes) >= folds {
		set("stratify", true, "every split keeps the classes' shares")
	}
	if rows < largeTable {
		set("folds", min(folds, rows), "each network is tried on rows that it was not trained on")
	} else {
		set("val_fraction", 0.1, "each network is tried on rows that it was not trained on")
	}
	set("activation", "relu", "")
	set("init", "he", "")
	set("optimizer", "adamw", "")
	set("learning_rate", 0.003, "")
	set("batch_size", 64, "")
	set("epochs", 200, "at most")
	set("patience", 20, "stop once this many epochs bring no lower validation cost")
	s.axes = []line{{"hidden", "[0, 32, [64, 64]]", "0 is a linear model"}}
	s.choice = "\nselect: val_cost\n"
	return s
}

func columnComments(data *dataset.Data) string {
	return comment("Columns: " + diag.Several(data.File.Used, 40))
}
