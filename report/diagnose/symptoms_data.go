package diagnose

import (
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/report/experiment"
)

func givenAway(p *patient) Finding {
	column, found := p.data().LabelLeak()
	if !found {
		return Finding{}
	}
	advice := Finding{Advice: words.Say("If it is not known before the label is, the table needs other columns.")}
	if len(p.data().File.Used) > 1 {
		advice = try("ignore: "+dataset.JoinNames(append(p.Ignore.List(), column)).YAML(), "If it is not known before the label is, leave it out.")
	}
	return advice.because("The column \"%s\" by itself tells the label of every training row.", words.Name(column))
}

var rowsOf = [dataset.Splits]words.Noun{dataset.Train: "training row", dataset.Val: "validation row", dataset.Test: "test row"}

func repeatedRows(p *patient) Finding {
	for _, split := range []dataset.Split{dataset.Test, dataset.Val} {
		if repeated, rows := p.data().DuplicateRows(split), p.Shape.Rows[split]; float64(repeated) > repeatedTestShare*float64(rows) {
			return Finding{Advice: words.Say("Remove the repeated rows from the file.")}.
				because("%s of the %s are also training rows, so the %s score rewards memory.", humanize.Int(repeated), words.Count(rows, rowsOf[split]), split.Title())
		}
	}
	return Finding{}
}

func untrainedClass(p *patient) Finding {
	class := slices.Index(p.data().ClassCounts(dataset.Train), 0)
	if class < 0 {
		return Finding{}
	}
	advice := Finding{Advice: words.Say("Add rows of it, or merge it with another class.")}
	inTestFile := p.ReadsTestFile() && p.data().ClassCounts(dataset.Val)[class] == 0
	switch {
	case p.Samples == p.Shape.Rows[dataset.Train]:
		advice.Advice = words.Say("Raise `samples`, or add rows of it.")
	case !p.Stratify && !inTestFile:
		advice = try("stratify: true", "The split can keep each class's share.")
	}
	return advice.because("The class %s has no training row, so it cannot be learnt.", p.className(class))
}

func differentRows(p *patient) Finding {
	first := p.ward.Outcomes[slices.IndexFunc(p.ward.Outcomes, func(o experiment.Outcome) bool { return o.Table == p.Table })]
	other := (&patient{Run: first.Run, ward: p.ward}).data()
	if other == nil || other.File.RowsKey == p.data().File.RowsKey || other.File.Label != p.data().File.Label {
		return Finding{}
	}
	return try("missing: fill", "Filling the gaps keeps the same rows for all.").
		because("It keeps %s, and %s keeps another %s, so their scores cannot be compared.",
			words.Count(p.data().File.Rows, "row"), p.ward.ConfigurationName(first.Run), humanize.Int(other.File.Rows))
}
