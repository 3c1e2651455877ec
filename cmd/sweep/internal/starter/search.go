package starter

import (
	"slices"
	"strconv"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/run"
)

// A search is the part of the manifest that suits the table's size, task and balance.
type search struct {
	base, axes []line
	choice     string
}

// A size is how to train on up to some number of rows. The larger a table, the
// steadier one validation set is, and the less decay its many steps need.
type size struct {
	rows, folds, batch, epochs, patience int
	rate, decays                         string
}

var sizes = []size{
	{200, 5, 32, 200, 30, "0.01", "[0.01, 0.3, 3]"},
	{2_000, 5, 64, 150, 20, "0.01", "[0.01, 0.3, 3]"},
	{10_000, 3, 128, 100, 10, "0.005", "[0.01, 0.3]"},
	{dataset.MaxCells, 0, 256, 50, 5, "0.003", "[0.01, 0.1]"},
}

// rareShare is how small a class must be, beside the largest, for accuracy and the plain cost to overlook it.
const rareShare = 0.2

func searchFor(r *run.Run, data *dataset.Data) (s search) {
	set := func(name, value, comment string) { s.base = append(s.base, line{name, value, comment}) }
	rows := r.Shape.Rows[dataset.Train]
	fit := sizes[slices.IndexFunc(sizes, func(z size) bool { return rows <= z.rows })]
	var classes []int
	if r.Task() == run.Classification {
		classes = data.ClassCounts(dataset.Train)
	}
	if classes != nil && slices.Min(data.File.ClassCounts) > 2 && slices.Max(classes) >= 2*fit.folds && rows >= 10*len(classes) {
		set("stratify", "true", "every split keeps the classes' shares")
	}
	if fit.folds > 0 && !r.IsSet("val_fraction") {
		set("folds", strconv.Itoa(min(fit.folds, rows)), "networks are compared on rows that they did not train on")
	} else {
		set("val_fraction", "0.1", "networks are compared on rows that they did not train on")
	}
	set("activation", "relu", "")
	set("init", "xavier", "")
	set("optimizer", "adamw", "")
	set("learning_rate", fit.rate, "")
	if rows > 2*fit.batch {
		set("batch_size", strconv.Itoa(fit.batch), "")
	}
	set("epochs", strconv.Itoa(fit.epochs), "at most")
	set("patience", strconv.Itoa(fit.patience), "stop after so many epochs with no lower validation cost")
	s.axes = []line{{"hidden", "[0, 64, [64, 64]]", "0 is a linear model"}, {"weight_decay", fit.decays, "more gives a smoother fit"}}
	s.choice = "\n" + comment("The test rows, which are held out first, play no part in the choice.") + "select: val_cost\n"

	// F1 is that of the second of two classes, and says little where that is the common one.
	if classes != nil && float64(slices.Min(classes)) < rareShare*float64(slices.Max(classes)) && slices.Min(classes) >= 10 {
		metric := "val_f1"
		if len(classes) == 2 && classes[1] > classes[0] {
			metric = "val_auc"
		}
		s.axes[0].value = "[0, 64]"
		s.axes = append(s.axes, line{"class_weight", "[none, balanced]", "balanced makes a rare class count as much as a common one"})
		s.choice = "\n" + comment("The classes are unequal, so accuracy would favour always answering the commonest.") + "select: " + metric + "\n"
	}
	return s
}

// columnComments lists the columns as they were read.
func columnComments(data *dataset.Data) (text string) {
	f := data.File
	numbers := slices.DeleteFunc(slices.Clone(f.Used), func(name string) bool { return slices.Contains(f.Categorical, name) })
	for _, group := range []struct {
		title   string
		columns []string
	}{
		{"Numbers", numbers}, {"Categories", f.Categorical}, {"Left out as row numbers", f.Counters},
		{"Left out as free text", f.FreeText}, {"Left out as empty", f.Unfilled},
	} {
		if len(group.columns) > 0 {
			text += comment(group.title + ": " + diag.Several(group.columns, 30))
		}
	}
	return text + comment("Under base, `ignore: [a, b]` leaves columns out; `categorical: [c]` reads numbers as categories.")
}
