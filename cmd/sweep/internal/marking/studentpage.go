package marking

import (
	"context"
	"encoding/base64"
	"fmt"
	"html/template"
	"slices"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/canvas/typeset"
	"github.com/sweep/sweep/report/diagnose"
	"github.com/sweep/sweep/report/display"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure"
	"github.com/sweep/sweep/report/page"
)

// A studentPage is all that a student's page shows. It holds neither the rubric nor the runs,
// so that its template cannot show a seed.
type studentPage struct {
	Locale           words.Locale
	Title, Name      string
	Points, Possible run.Value
	Error            error

	Claims    []studentClaim
	Settings  []string // as lines of YAML
	Ignored   []string
	Warnings  []string // about the student's file
	Diagnoses []diagnosis
	Figures   []inlineFigure
	Undrawn   []string // the names of the figures that are missing

	warnings []string // for the lecturer's terminal
}

// A studentClaim is a claim's verdict, with the points that it gave and could give.
type studentClaim struct {
	experiment.Verdict
	Points, Possible run.Value
}

// A diagnosis is a symptom and its evidence. It has no advice, which might name a setting that may not change.
type diagnosis struct{ Name, Evidence string }

// An inlineFigure is a figure with its PNG as a data URL, so that the page is a single file.
type inlineFigure struct {
	page.Figure
	URL template.URL
}

// newStudentPage describes a mark, and diagnoses and draws its runs.
func (c *class) newStudentPage(ctx context.Context, m *mark, theme canvas.Theme) *studentPage {
	p := &studentPage{
		Locale:   c.locale(),
		Title:    c.rubric.Title,
		Name:     m.file.name,
		Points:   run.RealValue(m.points),
		Possible: run.RealValue(sumPoints(c.rubric.Claims)),
		Error:    m.err,
	}
	if m.err != nil {
		return p
	}
	for i, verdict := range m.verdicts {
		claim := studentClaim{Verdict: verdict, Points: run.RealValue(0), Possible: run.RealValue(c.rubric.Claims[i].Points)}
		if verdict.Holds {
			claim.Points = claim.Possible
		}
		p.Claims = append(p.Claims, claim)
	}
	p.Settings = m.settings()
	p.Ignored = m.submission.Ignored
	for _, warning := range m.submission.Warnings {
		p.Warnings = append(p.Warnings, warning.Error())
	}
	p.addDiagnoses(ctx, m.experiment)
	for _, spec := range figure.For(m.experiment) {
		p.addFigure(ctx, m.experiment, spec, theme)
	}
	for _, spec := range c.rubric.Figures {
		if !slices.ContainsFunc(m.submission.Figures, func(kept *manifest.Figure) bool { return kept.Name == spec.Name }) {
			p.Undrawn = append(p.Undrawn, spec.Name)
		}
	}
	return p
}

// settings writes the settings that a valid submission was marked with, as lines of YAML.
func (m *mark) settings() []string {
	var lines []string
	for _, key := range m.submission.Settings {
		lines = append(lines, key.Name()+": "+display.SettingValue(words.Locale{}, &m.submission.Runs[0], key))
	}
	return lines
}

func (p *studentPage) addDiagnoses(ctx context.Context, e *experiment.Experiment) {
	report, err := diagnose.Examine(ctx, e)
	if err != nil {
		p.warnings = append(p.warnings, fmt.Sprintf("the runs could not be diagnosed: %v", err))
	}
	for _, summary := range report.Summaries() {
		p.Diagnoses = append(p.Diagnoses, diagnosis{Name: p.Locale.Say(summary.Name), Evidence: summary.Detail(p.Locale)})
	}
}

func (p *studentPage) addFigure(ctx context.Context, e *experiment.Experiment, spec *manifest.Figure, theme canvas.Theme) {
	picture, err := figure.Render(ctx, e, spec, theme)
	if err != nil {
		p.Undrawn = append(p.Undrawn, spec.Name)
		p.warnings = append(p.warnings, fmt.Sprintf("the figure %q could not be drawn: %v", spec.Name, err))
		return
	}
	if len(picture.Missing) > 0 {
		p.warnings = append(p.warnings, typeset.MissingMessage(picture.Missing))
	}
	p.Figures = append(p.Figures, inlineFigure{
		Figure: page.Figure{
			Picture: picture,
			Locale:  p.Locale,
			Title:   spec.Text(manifest.Title, ""),
			Caption: spec.Text(manifest.Caption, ""),
		},
		URL: template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(picture.Files[0].Contents)),
	})
}
