package infer

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/encode"
	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/internal/yamltext"
)

// chooseLabel finds the label's column by the setting, or else guesses it.
func (s *Selection) chooseLabel() (err error) {
	t := s.table
	if s.options.Label != "" {
		s.labelColumn, err = findColumn(t, "label", s.options.Label)
	} else {
		s.labelColumn, s.summary.LabelReason, err = s.guessLabel()
	}
	if err != nil {
		return err
	}
	s.Label = encode.Label{Name: t.Names[s.labelColumn], Position: s.labelColumn + 1}
	if t.Columns[s.labelColumn].AbsentFromTest {
		return tabular.Blame("test_dataset",
			diag.Newf("%s has no column %q, so it cannot score anything", t.TestPath, s.Label.Name).
				Hint("leave test_dataset out, and get this file's predictions from `sweep predict`"))
	}
	return nil
}

// guessLabel takes a column with a label's usual name, else a lone column of text in a file without a header, else
// the last. It asks if a name and the last place point at different columns of classes. The reason completes "because".
func (s *Selection) guessLabel() (label int, reason words.Phrase, err error) {
	t := s.table
	last := len(t.Columns) - 1
	for last > 0 && s.isIgnored(last) {
		last--
	}
	named := s.columnsNamedAsLabels()
	if named == nil {
		if !t.HasHeader() {
			if text := s.columnsOfText(); len(text) == 1 {
				return text[0], words.Say("it is the only column of text"), nil
			}
		}
		if last < len(t.Columns)-1 {
			return last, words.Say("it is the last column that is not ignored"), nil
		}
		return last, words.Say("it is the last column"), nil
	}

	label = named[0]
	if !strings.EqualFold(t.Names[label], "label") { // a class or a target may be an input, but that name has one meaning
		rivals := named
		if !slices.Contains(rivals, last) && !s.isListedFeature(last) && !continuesSeries(t, last) {
			rivals = append(rivals, last)
		}
		rivals = lists.Filter(rivals, func(column int) bool { return looksLikeClasses(t, column) })
		if len(rivals) > 1 {
			return 0, nil, tabular.Blame("label",
				diag.Newf("%s: the label could be %q or %q", t.Path, t.Names[rivals[0]], t.Names[rivals[1]]).
					Hint("say what to predict: %s", adviseLabels(t, rivals)))
		}
	}
	return label, words.Say("that is a usual name for a label"), nil
}

// columnsNamedAsLabels lists the columns that have a label's usual name and no other use, the likeliest first.
func (s *Selection) columnsNamedAsLabels() (columns []int) {
	for _, usual := range tabular.LabelNames {
		for i, name := range s.table.Names {
			if strings.EqualFold(name, usual) && !s.isListedFeature(i) && !s.isIgnored(i) {
				columns = append(columns, i)
			}
		}
	}
	return columns
}

// rowsToJudgeLabel is how many rows are enough to tell whether a column could be a label.
const rowsToJudgeLabel = 2000

// columnsOfText lists the columns whose first rows are words that look like categories, but for those that are ignored.
func (s *Selection) columnsOfText() (columns []int) {
	t := s.table
	rows := lists.UpTo[int32](min(t.MainRows, rowsToJudgeLabel))
	for i := range t.Columns {
		if t.IsMostlyWords(i) && !s.isIgnored(i) && guessRole(t, i, rows, false) == categorical {
			columns = append(columns, i)
		}
	}
	return columns
}

// continuesSeries reports whether a column is named as the one before it but for a number, as pixels are.
func continuesSeries(t *tabular.Table, column int) bool {
	stem := func(i int) string { return strings.TrimRight(t.Names[i], "0123456789") }
	return column > 0 && column < len(t.Columns) && !t.Columns[column].Unnamed && stem(column) == stem(column-1)
}

// looksLikeClasses reports whether a column has a few words or whole numbers, which repeat.
func looksLikeClasses(t *tabular.Table, column int) bool {
	step := 1 + t.Rows()/rowsToJudgeLabel
	var distinct []uint64
	for row := 0; row < t.Rows() && len(distinct) <= maxLikelyClasses; row += step {
		value := t.Value(int32(row), column)
		if hasFraction(value) {
			return false
		}
		if bits := math.Float64bits(value); !slices.Contains(distinct, bits) && !t.Columns[column].Cell(value).IsGap() {
			distinct = append(distinct, bits)
		}
	}
	return len(distinct) >= 2 && len(distinct) <= min(maxLikelyClasses, t.Rows()/2)
}

// hasFraction reports whether a value is a number that is not whole.
func hasFraction(value float64) bool { return !tabular.IsWord(value) && value != math.Trunc(value) }

// otherLikelyLabels lists the other columns that look like classes. Those of text, which can be nothing else, come first.
func (s *Selection) otherLikelyLabels() []int {
	t := s.table
	var text, numbers []int
	for i := range t.Columns {
		switch {
		case i == s.labelColumn || continuesSeries(t, i) || continuesSeries(t, i+1) || !looksLikeClasses(t, i):
		case t.IsMostlyWords(i):
			text = append(text, i)
		default:
			numbers = append(numbers, i)
		}
	}
	return append(text, numbers...)
}

// labelError refuses the label for a fault, which completes "the label", and suggests others.
func (s *Selection) labelError(fault string) error {
	t := s.table
	likely := s.otherLikelyLabels()
	taskOfFirst, _ := guessTask(t, 0)
	if s.labelColumn > 0 && taskOfFirst == Regress && !looksLikeRowNumbers(t, 0, lists.UpTo[int32](t.MainRows)) {
		likely = slices.Insert(likely, 0, 0) // the first column is the other usual place
	}
	hint := "set `label` to the column to predict"
	if likely != nil {
		hint += ", such as " + adviseLabels(t, likely)
	}
	return tabular.Blame("label",
		diag.Newf("%s, column %d (%s): the label %s", t.Path, s.Label.Position, s.Label.Name, fault).Hint("%s", hint))
}

// adviseLabels writes the settings that would make each of the first few of some columns the label.
func adviseLabels(t *tabular.Table, columns []int) string {
	var settings []string
	for _, i := range columns[:min(len(columns), 4)] {
		name := t.Names[i]
		if t.Columns[i].Unnamed || yamltext.Scalar(name) != name { // its number is simpler to type
			name = strconv.Itoa(i + 1)
		}
		settings = append(settings, "`label: "+name+"`")
	}
	return strings.Join(settings, " or ")
}
