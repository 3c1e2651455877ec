// Package page writes the HTML: a page for each experiment, and the index. The
// pages work from file:// and fetch nothing but their own figures.
package page

import (
	"html/template"

	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/templates"
	"github.com/sweep/sweep/report/diagnose"
	"github.com/sweep/sweep/report/experiment"
)

// An Experiment is all that one experiment's page shows.
type Experiment struct {
	*experiment.Experiment
	Locale    words.Locale // for sentences: its names have no TeX
	Command   string       // the command line that made the report
	Problems  []string     // failed runs and figures, and warnings
	Diagnoses *diagnose.Report
	Verdicts  []experiment.Verdict
	Lead      *Figure // the final model's figure, which goes with the answer
	Figures   []Figure

	// [Experiment.Tabulate] fills these in.
	Results  *ResultsTable
	Datasets []Dataset
}

// Tabulate fills in the table of results and the descriptions of the data files.
func (e *Experiment) Tabulate() (err error) {
	e.Results = newResultsTable(e)
	e.Datasets, err = describeDatasets(e)
	return err
}

// Render returns the experiment's page.
func (e *Experiment) Render() ([]byte, error) { return pages.Render("experiment.html", e) }

// A FileNote says how a data file was read, and what was guessed about it.
type FileNote struct {
	File    string
	Summary string
	Details []string
}

// FileNotes has a note for each data file that the manifest names.
func (e *Experiment) FileNotes() []FileNote {
	var notes []FileNote
	for _, report := range e.LoadReports {
		sentences := words.Texts(e.Locale, report.Sentences)
		notes = append(notes, FileNote{File: report.File, Summary: sentences[0], Details: sentences[1:]})
	}
	return notes
}

// Answer returns the sentences that say which configuration won, and how it does on the test set.
func (e *Experiment) Answer() []string {
	if e.Selection == nil {
		return nil
	}
	return e.Selection.Sentences(e.Locale)
}

// HasModel reports whether the report has a model.json.
func (e *Experiment) HasModel() bool { return e.Selection.HasModel() }

// SymptomNames lists the symptoms by name alone, for the top of the page.
func (e *Experiment) SymptomNames() string {
	var names []string
	for _, s := range e.Diagnoses.Summaries() {
		names = append(names, e.Locale.Say(s.Name))
	}
	return e.Locale.Join(", ", names...)
}

// Symptoms describes each symptom that any run shows, with its advice.
func (e *Experiment) Symptoms() []template.HTML {
	var symptoms []template.HTML
	for _, s := range e.Diagnoses.Summaries() {
		symptoms = append(symptoms, DiagnosisHTML(e.Locale.Say(s.Name), s.Detail(e.Locale), s.Advice.In(e.Locale)))
	}
	return symptoms
}

// DiagnosisHTML formats a symptom's name, the evidence for it, and the advice.
func DiagnosisHTML(name, evidence, advice string) template.HTML {
	return "<b>" + templates.Code(name) + "</b>" + templates.Code(evidence) + " <i>" + templates.Code(advice) + "</i>"
}
