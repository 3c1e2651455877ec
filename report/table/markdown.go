package table

import (
	"bufio"
	"io"
	"strings"
)

// WriteMarkdown writes the table as GitHub's Markdown, with the winning score in bold.
func (s *Summary) WriteMarkdown(w io.Writer) error {
	out := bufio.NewWriter(w) // which keeps the first error for Flush
	texts := make([]string, len(s.Columns))
	writeRow := func() {
		for _, text := range texts {
			out.WriteString("| ")
			out.WriteString(text)
			out.WriteByte(' ')
		}
		out.WriteString("|\n")
	}

	alignments := "|"
	for i, c := range s.Columns {
		texts[i] = markdownText(c.Title)
		if c.Statistic != "" {
			texts[i] = s.locale.Say("%s (%s)", texts[i], c.Statistic)
		}
		if c.Kind == KeyColumn {
			alignments += ":--|"
		} else {
			alignments += "--:|"
		}
	}
	writeRow()
	out.WriteString(alignments + "\n")

	for _, repeats := range s.Rows {
		for i, c := range s.Columns {
			cell := s.cell(repeats, c)
			texts[i] = markdownText(cell)
			if s.isWinningScore(repeats, c) {
				texts[i] = "**" + texts[i] + "**"
			}
			if cell.Range != "" {
				texts[i] = s.locale.Say("%s (%s)", texts[i], cell.Range)
			}
		}
		writeRow()
	}
	out.WriteString("\n" + EscapeMarkdown(s.Note()) + "\n")
	return out.Flush()
}

// markdownText escapes a cell's text, and keeps the mathematics of a renamed name.
func markdownText(c Cell) string {
	if c.Renamed == "" {
		return EscapeMarkdown(c.Text)
	}
	// A viewer that knows no mathematics reads a formula as Markdown.
	isSafe := func(formula string) bool { return !strings.ContainsAny(formula, "|<>&`[*") }
	return escapeAroundMath(c.Renamed, EscapeMarkdown, isSafe)
}

// EscapeMarkdown makes text stand for itself, in a table cell too.
func EscapeMarkdown(text string) string { return markdownEscaper.Replace(text) }

var markdownEscaper = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", `*`, `\*`, `_`, `\_`, `[`, `\[`, `]`, `\]`,
	`|`, `\|`, `~`, `\~`, `$`, `\$`, `!`, `\!`, `:`, `\:`,
	`&`, `&amp;`, `<`, `&lt;`, `>`, `&gt;`)
