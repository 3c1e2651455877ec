package manifest

import (
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/words"
)

// A LoadReport says how a data file was read, and what was guessed.
type LoadReport struct {
	File      string
	Sentences []words.Phrase
}

// maxSentences limits the report of a file that a sweep reads in many ways.
const maxSentences = 20

// addLoadReport adds what is new about a dataset to the report of its file. Of the folds and seeds that
// share a spec, only the first is described: the others would repeat it with slightly different numbers.
func (r *resolver) addLoadReport(file string, shared dataset.Spec, data *dataset.Data) {
	i := slices.IndexFunc(r.loadReports, func(report LoadReport) bool { return report.File == file })
	if i < 0 {
		i = len(r.loadReports)
		r.loadReports = append(r.loadReports, LoadReport{File: file})
	}
	if columns, isReported := r.reportedColumns[shared]; isReported {
		if !slices.Equal(columns, data.File.Used) {
			r.loadReports[i].add(words.Say("Some folds or seeds use other columns, since each judges them by its own training rows."))
		}
		return
	}
	r.reportedColumns[shared] = data.File.Used
	for _, sentence := range data.LoadReport() {
		r.loadReports[i].add(sentence)
	}
}

// add appends a sentence, unless the report has it already or is full.
func (l *LoadReport) add(sentence words.Phrase) {
	if len(l.Sentences) > maxSentences || slices.Contains(words.Texts(words.Locale{}, l.Sentences), sentence.String()) {
		return
	}
	if len(l.Sentences) == maxSentences {
		sentence = words.Say("Further configurations read it in further ways.")
	}
	l.Sentences = append(l.Sentences, sentence)
}

// addDataNames records the names of a dataset's columns and classes, which `rename` may use.
func (r *resolver) addDataNames(data *dataset.Data) {
	names := slices.Concat(data.Classes, data.Features)
	if file := data.File; file != nil {
		names = slices.Concat(names, file.Used, file.Unused, file.RowNumberColumns, file.FreeText, file.NearlyEmpty, []string{file.Label})
	}
	for _, name := range names {
		r.dataNames[name] = true
	}
}
