package page

import (
	"html/template"
	"math"
	"strconv"
	"strings"

	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/report/diagnose"
)

// maxCellCharacters is where a long text in a cell is cut short.
const maxCellCharacters = 120

// RowsHTML writes the table's rows. There may be thousands, and a template would take longer than all the figures.
//
// The page's script reads two attributes of a cell: data-sort is its number with every digit,
// and data-value its real value, where that is not the text shown.
func (t *ResultsTable) RowsHTML() template.HTML {
	const typicalCellBytes = 64
	var out htmlBuilder
	out.Grow(len(t.rows) * len(t.Columns) * typicalCellBytes)
	for _, r := range t.rows {
		out.markup("\n<tr")
		if r.isWinner {
			out.attribute("class", "winner")
			out.attribute("title", t.Locale.Say("The winner"))
		}
		out.markup(">")
		for _, c := range t.Columns {
			writeCell(&out, r, c)
		}
		t.writeDiagnoses(&out, r.diagnoses)
		out.markup("</tr>")
	}
	return template.HTML(out.String())
}

func writeCell(out *htmlBuilder, r row, c Column) {
	cell := r.cells[c.index]
	text := humanize.Truncate(cell.Text, maxCellCharacters)
	out.markup("<td")
	out.markup(template.HTML(c.CellAttributes()))
	if !math.IsNaN(cell.Number) {
		out.attribute("data-sort", javaScriptNumber(cell.Number))
	}
	if c.isKey && r.keyValues[c.index] != text {
		out.attribute("data-value", r.keyValues[c.index])
	}
	out.markup(">")
	if cell.Renamed != "" {
		out.markup(mathToHTML(cell.Renamed))
	} else {
		out.text(text)
	}
	if cell.Range != "" {
		out.markup(" <small>")
		out.text(cell.Range)
		out.markup("</small>")
	}
	out.markup("</td>")
}

// writeDiagnoses writes a row's last cell. Its real value is the symptoms' English names.
func (t *ResultsTable) writeDiagnoses(out *htmlBuilder, diagnoses []diagnose.Diagnosis) {
	var names []string
	for _, d := range diagnoses {
		names = append(names, string(d.Name))
	}
	out.markup(`<td class="diagnosis"`)
	if len(names) > 0 {
		out.attribute("data-value", strings.Join(names, "; "))
	}
	out.markup(">")
	for _, d := range diagnoses {
		out.markup("<p>")
		out.markup(DiagnosisHTML(t.Locale.Say(d.Name), d.Detail(t.Locale), d.Advice.In(t.Locale)))
		out.markup("</p>")
	}
	out.markup("</td>")
}

// javaScriptNumber writes a number so that JavaScript's Number reads it back exactly.
func javaScriptNumber(x float64) string {
	if math.IsInf(x, 1) {
		return "Infinity"
	}
	return strconv.FormatFloat(x, 'g', -1, 64)
}

// An htmlBuilder builds HTML, and escapes whatever is not markup already.
type htmlBuilder struct{ strings.Builder }

func (b *htmlBuilder) markup(html template.HTML) { b.WriteString(string(html)) }

func (b *htmlBuilder) text(text string) { b.WriteString(template.HTMLEscapeString(text)) }

func (b *htmlBuilder) attribute(name template.HTML, value string) {
	b.markup(" ")
	b.markup(name)
	b.markup(`="`)
	b.text(value)
	b.markup(`"`)
}
