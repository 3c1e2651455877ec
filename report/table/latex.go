package table

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/experiment"
)

// latexPreamble defines \sweepchar, which sets a character if the engine can and otherwise shows
// its code, so that pdfLaTeX does not stop at Chinese, and \sweepfit, which sets \sweepbox, shrunk
// if it is wider than the line or would fill the page. LaTeX itself has scaled boxes since 2020.
const latexPreamble = `\providecommand{\sweepchar}[2]{\ifdefined\Umathchar#1\else\ifcsname u8:\detokenize{#1}\endcsname#1\else[U+#2]\fi\fi}%
\providecommand{\sweepslide}{12cm}% a page that is less tall is a slide
\ifdefined\sweepbox\else\newsavebox{\sweepbox}\newlength{\sweepheight}\fi
\providecommand{\sweepfit}{\sweepheight=\ifdim\textheight<\sweepslide .75\else .9\fi\textheight
  \ifdim\dimexpr\ht\sweepbox+\dp\sweepbox\relax<\sweepheight \sweepheight=\dimexpr\ht\sweepbox+\dp\sweepbox\relax\fi
  \csname box_autosize_to_wd_and_ht_plus_dp:Nnn\endcsname\sweepbox{\linewidth-.1pt}{\sweepheight}\usebox{\sweepbox}}%
`

// How many lines of a table stay legible on a page and on a slide.
const (
	linesPerPage  = 48
	linesPerSlide = 20
)

// A latexWriter writes a summary as LaTeX.
type latexWriter struct {
	*Summary
	out   *bufio.Writer // which keeps the first error for Flush
	shown []Column      // all but a count that is zero in every row
}

// WriteLaTeX writes the table so that it fits wherever it is put, with the winning score in bold. A long table
// runs over several pages; on a slide or in a float, where it cannot, LaTeX sets an excerpt in its place.
func (s *Summary) WriteLaTeX(w io.Writer) error {
	t := latexWriter{Summary: s, out: bufio.NewWriter(w)}
	t.shown = lists.Filter(s.Columns, func(c Column) bool { return !s.isAllZero(c) })
	linesPerRow := 1
	if s.hasRepeats {
		linesPerRow = 2 // the second has the ranges
	}
	rowsPerPage := linesPerPage / linesPerRow
	rowsPerSlide := linesPerSlide / linesPerRow

	fmt.Fprintf(t.out, "%% %s %s\n", s.locale.Say(`\input this file; it needs no package.`), humanize.Printable(s.Note()))
	t.out.WriteString(latexPreamble)
	switch {
	case len(s.Rows) <= rowsPerSlide:
		t.writeTabular(s.Rows, "")
	case len(s.Rows) <= rowsPerPage:
		t.out.WriteString("\\ifdim\\textheight<\\sweepslide\n")
		t.writeTabular(s.excerpt(rowsPerSlide))
		t.out.WriteString("\\else\n")
		t.writeTabular(s.Rows, "")
		t.out.WriteString("\\fi\n")
	default:
		t.out.WriteString("\\par\\ifdim\\textheight<\\sweepslide\n")
		t.writeTabular(s.excerpt(rowsPerSlide))
		t.out.WriteString("\\else\\ifinner\n")
		t.writeTabular(s.excerpt(rowsPerPage))
		t.out.WriteString("\\else\n")
		for rows := range slices.Chunk(s.Rows, rowsPerPage) {
			t.writeTabular(rows, "")
			t.out.WriteString("\\par\\medskip\n")
		}
		t.out.WriteString("\\fi\\fi\n")
	}
	return t.out.Flush()
}

// writeTabular writes one tabular environment with a header, the rows, and a note below them unless it is "".
func (t latexWriter) writeTabular(rows []experiment.Outcomes, note string) {
	alignments := ""
	for _, c := range t.shown {
		if c.Kind == KeyColumn {
			alignments += "l"
		} else {
			alignments += "r"
		}
	}
	fmt.Fprintf(t.out, "\\noindent{\\sbox{\\sweepbox}{\\begin{tabular}{%s}\n\\hline\n", alignments)
	t.writeLine(lists.Map(t.shown, func(c Column) string { return latexText(c.Title) }))
	t.writeSmallLine(lists.Map(t.shown, func(c Column) string { return c.Statistic }))
	t.out.WriteString("\\hline\n")

	texts := make([]string, len(t.shown))
	ranges := make([]string, len(t.shown))
	for _, repeats := range rows {
		for i, c := range t.shown {
			cell := t.cell(repeats, c)
			texts[i] = latexText(cell)
			ranges[i] = cell.Range
			if t.isWinningScore(repeats, c) {
				texts[i] = `\textbf{` + texts[i] + "}"
			}
		}
		t.writeLine(texts)
		t.writeSmallLine(ranges)
	}

	t.out.WriteString("\\hline\n")
	for _, line := range []string{t.classNote(), note} {
		if line != "" {
			fmt.Fprintf(t.out, "\\multicolumn{%d}{l}{\\footnotesize %s} \\\\\n", len(t.shown), escapeLaTeX(line))
		}
	}
	t.out.WriteString("\\end{tabular}}\\sweepfit}%\n")
}

// writeLine writes one line of a tabular from cells that are already LaTeX.
func (t latexWriter) writeLine(cells []string) {
	t.out.WriteString(strings.Join(cells, " & "))
	t.out.WriteString(" \\\\\n")
}

// writeSmallLine writes plain texts in small type, close under the line before. It writes nothing if all are empty.
func (t latexWriter) writeSmallLine(texts []string) {
	if lists.All(texts, func(text string) bool { return text == "" }) {
		return
	}
	t.out.WriteString(`\noalign{\vskip-.6ex}`)
	t.writeLine(lists.Map(texts, func(text string) string { return `{\scriptsize ` + escapeLaTeX(text) + "}" }))
}
