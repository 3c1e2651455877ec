package page

import (
	"html/template"
	"slices"
	"strings"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/table"
)

// Tabulate fills in the table, with each configuration's diagnoses, and the account of the files read.
func (e *Experiment) Tabulate() error {
	summary := table.NewSummary(e.Experiment, e.Manifest.Locale)
	for _, repeats := range e.rowsToShow(summary) {
		e.Rows = append(e.Rows, Row{metricsFirst(summary.Cells(repeats), summary.Keys), e.Diagnoses.Of(repeats), e.won(repeats)})
	}
	e.Columns = columnsOf(summary, e.Rows)
	return e.describeDatasets()
}

// RowsHTML writes the table's rows. There may be thousands, over which the template would take longer than all the figures.
func (e *Experiment) RowsHTML() template.HTML {
	var out strings.Builder
	write := func(parts ...string) {
		for _, part := range parts {
			out.WriteString(part)
		}
	}
	locale, escape := e.Locale, template.HTMLEscapeString
	for _, row := range e.Rows {
		write("\n<tr")
		if row.Winner {
			write(` class="winner" title="`, escape(locale.Say("The winner")), `"`)
		}
		write(">")
		for i, cell := range row.Cells {
			write("<td", string(e.Columns[i].Attributes()))
			if key := sortKey(cell.Number); key != "" {
				write(` data-sort="`, key, `"`)
			}
			if cell.Renamed != "" {
				write(">", string(withMath(cell.Renamed)))
			} else {
				write(">", escape(diag.Shorten(cell.Text, 120)))
			}
			if cell.Range != "" {
				write(" <small>", escape(cell.Range), "</small>")
			}
			write("</td>")
		}
		write(`<td class="diagnosis">`)
		for _, d := range row.Diagnoses {
			write("<p><b>", escape(locale.Say(d.Name)), "</b>", escape(d.Detail(locale)), " <i>", escape(d.Advice.In(locale)), "</i></p>")
		}
		write("</td></tr>")
	}
	return template.HTML(out.String())
}

// won reports whether a configuration was chosen over others.
func (e *Experiment) won(repeats experiment.Outcomes) bool {
	return len(e.Configurations) > 1 && e.Selection.Won(repeats)
}

// A Dataset says what was read from a file.
type Dataset struct {
	Name, Case string
	Facts      [][2]string
}

const maxDatasets = 8

func (e *Experiment) describeDatasets() error {
	var described []dataset.Spec
	for _, o := range e.Outcomes {
		spec := o.DataSpec()
		spec.Seed, spec.Fold, spec.Standardize = 0, 0, false
		if o.Table == nil || slices.Contains(described, spec) {
			continue
		}
		data, err := e.Batch.Data(o.Run)
		if err != nil {
			return err
		}
		e.Datasets = append(e.Datasets, Dataset{o.Dataset, o.Case, facts(e.Locale, data)})
		described = append(described, spec)
		if len(described) == maxDatasets {
			break
		}
	}
	return nil
}

func facts(locale words.Locale, data *dataset.Data) (list [][2]string) {
	file := data.File
	add := func(name words.English, items ...string) {
		if len(items) > 0 {
			list = append(list, [2]string{locale.Say(name), locale.List(items, 70)})
		}
	}
	addNames := func(name words.English, names ...string) {
		if len(names) > 0 {
			add(name, words.List(names, 70, words.Name).In(locale))
		}
	}
	var sizes []string
	for split, rows := range data.Shape().Rows {
		if rows > 0 {
			sizes = append(sizes, locale.Say("%[1]s %[2]s", diag.Grouped(rows), dataset.Split(split).Title()))
		}
	}
	add("Rows", locale.Say("%s: %s", diag.Grouped(file.Rows), locale.Join(", ", sizes...)))
	if file.Dropped > 0 {
		add("Dropped", locale.Say("%s with a missing cell", locale.Count(file.Dropped, "row")))
	}
	addNames("Label", file.Label)
	addNames("Columns used", file.Used...)
	if !slices.Equal(file.Used, data.Features) {
		addNames("Features", data.Features...)
	}
	addNames("Columns left out", file.Unused...)
	addNames("Left out as row numbers", file.RowNumberColumns...)
	addNames("Left out as free text", file.FreeText...)
	addNames("Left out as nearly empty", file.NearlyEmpty...)
	var filled []string
	for _, gaps := range file.Filled {
		filled = append(filled, locale.Say("%s (%s)", locale.DisplayName(gaps.Column), diag.Grouped(gaps.Cells)))
	}
	add("Gaps filled", filled...)
	classes := make([]string, len(data.Classes))
	for i, name := range data.Classes {
		classes[i] = locale.Say("%s (%s)", locale.DisplayName(name), diag.Grouped(file.ClassCounts[i]))
	}
	add("Classes", classes...)
	return list
}
