package starter

import (
	"math"
	"slices"
	"strconv"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/run"
)

// A search is the part of the manifest that suits the table's size, task and balance.
type search struct {
	base, axes    []line
	metric        *run.Metric // that selects the winner
	metricComment string
}

// A recipe is how to train on up to some number of rows. The larger a table, the
// steadier one validation set is, and the less decay its many steps need.
type recipe struct {
	maxRows, folds, batch, epochs, patience int
	rate, decays                            string
}

var recipes = []recipe{
	{maxRows: 200, folds: 5, batch: 32, epochs: 200, patience: 30, rate: "0.01", decays: "[0.01, 0.3, 3]"},
	{maxRows: 2_000, folds: 5, batch: 64, epochs: 150, patience: 20, rate: "0.01", decays: "[0.01, 0.3, 3]"},
	{maxRows: 10_000, folds: 3, batch: 128, epochs: 100, patience: 10, rate: "0.005", decays: "[0.01, 0.3]"},
	{maxRows: math.MaxInt, batch: 256, epochs: 50, patience: 5, rate: "0.003", decays: "[0.01, 0.1]"},
}

// searchFor returns the search that suits the data of a run.
func searchFor(r *run.Run, data *dataset.Data) search {
	rows := r.Shape.Rows[dataset.Train]
	recipe := recipes[slices.IndexFunc(recipes, func(c recipe) bool { return rows <= c.maxRows })]
	classCounts := data.ClassCounts(dataset.Train) // nil for a regression

	var s search
	set := func(setting *run.Setting, value, comment string) {
		s.base = append(s.base, line{name: setting.Name, value: value, comment: comment})
	}
	if classCounts != nil && data.File.SplitBy == nil && slices.Min(data.File.ClassCounts) > 2 &&
		slices.Max(classCounts) >= 2*recipe.folds && rows >= 10*len(classCounts) {
		set(run.StratifySetting, "true", "every split keeps the classes' shares")
	}
	const whyValidate = "networks are compared on rows that they did not train on"
	if recipe.folds > 0 && !r.Given(run.ValFractionSetting) {
		set(run.FoldsSetting, strconv.Itoa(min(recipe.folds, data.MaxFolds())), whyValidate)
	} else {
		set(run.ValFractionSetting, "0.1", whyValidate)
	}
	set(run.ActivationSetting, "relu", "")
	set(run.InitSetting, "xavier", "")
	set(run.PrecisionSetting, "float32", "quicker than float64")
	set(run.OptimizerSetting, "adamw", "")
	set(run.LearningRateSetting, recipe.rate, "")
	if rows > 2*recipe.batch {
		set(run.BatchSizeSetting, strconv.Itoa(recipe.batch), "")
	}
	set(run.EpochsSetting, strconv.Itoa(recipe.epochs), "at most")
	set(run.PatienceSetting, strconv.Itoa(recipe.patience), "stop after so many epochs with no lower validation cost")
	if classCounts != nil { // where classes separate, the cost falls for ever
		set(run.MinDeltaSetting, "0.0001", "a smaller fall does not count")
	}

	hidden := line{name: run.HiddenSetting.Name, value: "[0, 64, [64, 64]]", comment: "0 is a linear model"}
	decay := line{name: run.WeightDecaySetting.Name, value: recipe.decays, comment: "more gives a smoother fit"}
	if !hasRareClass(classCounts) {
		s.axes = []line{hidden, decay}
		s.metric = run.MeanLoss.On(dataset.Val)
		s.metricComment = "The test rows, which are held out first, play no part in the choice."
		return s
	}

	hidden.value = "[0, 64]"
	s.axes = []line{hidden, decay, {
		name:    run.ClassWeightSetting.Name,
		value:   "[none, balanced]",
		comment: "balanced makes a rare class count as much as a common one",
	}}
	s.metric = run.F1.On(dataset.Val)
	// F1 is that of the positive class, and says little where that is the common one.
	if positive := r.Shape.Positive(); len(classCounts) == 2 && classCounts[positive] > classCounts[1-positive] {
		s.metric = run.AUC.On(dataset.Val)
	}
	s.metricComment = "The classes are unequal, so accuracy would favour always answering the commonest."
	return s
}

// hasRareClass reports whether the smallest class is small enough, beside the largest,
// for accuracy and the plain cost to overlook it, and yet has enough rows to be learnt.
func hasRareClass(classCounts []int) bool {
	const rareShare, minRows = 0.2, 10
	if classCounts == nil {
		return false
	}
	smallest := slices.Min(classCounts)
	return smallest >= minRows && float64(smallest) < rareShare*float64(slices.Max(classCounts))
}
