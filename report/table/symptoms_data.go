package table

import (
	"slices"

	"sweep/core/dataset"
	"sweep/core/diag"
)

func givenAway(p *patient) Finding {
	column, found := p.data().Giveaway()
	if !found {
		return Finding{}
	}
	return Finding{Advice: "If it is not known before the label is, leave it out of `features`."}.
		because("The column %q by itself tells the label of every training row.", column)
}

func repeatedRows(p *patient) Finding {
	repeated, rows := p.data().Repeated(), p.Shape.Rows[dataset.Test]
	if float64(repeated) <= repeatedTestShare*float64(rows) {
		return Finding{}
	}
	return Finding{Advice: "Remove the repeated rows from the file."}.
		because("%s of the %s are also training rows, so the test score rewards memory.", diag.Grouped(repeated), diag.Count(rows, "test row"))
}

func untrainedClass(p *patient) Finding {
	class := slices.Index(p.data().ClassCounts(dataset.Train), 0)
	if class < 0 {
		return Finding{}
	}
	return try("test_fraction: 0", "Add rows of it, or hold none out.").because("The class %s has no training row, so it cannot be learnt.", p.className(class))
}

func differentRows(p *patient) Finding {
	first := p.ward.Outcomes[slices.IndexFunc(p.ward.Outcomes, func(o Outcome) bool { return o.Dataset == p.Dataset })]
	other := (&patient{Run: first.Run, ward: p.ward}).data()
	if other == nil || other.File.RowsKey == p.data().File.RowsKey {
		return Finding{}
	}
	return Finding{Advice: "Remove the rows with gaps from the file, so that all get the same."}.
		because("It keeps %s, and %s keeps another %s, so their scores cannot be compared.",
			diag.Count(p.data().File.Rows, "row"), Assignments(first.Run, p.ward.Varying), diag.Grouped(other.File.Rows))
}
