package table

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sweep/sweep/core/diag"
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

// The lines that stay legible on a page and on a slide. A row with ranges takes two.
const pageLines, slideLines = 48, 20

// maxLaTeXKey keeps one long name from shrinking the whole table.
const maxLaTeXKey = 48

// A latexTable is the columns of a summary that are worth their room.
type latexTable struct {
	*Summary
	out     *bufio.Writer
	columns []int
}

// WriteLaTeX writes the table so that it fits wherever it is put. A long one runs over pages; where
// it cannot, on a slide or in a float, it gives way to an excerpt that says what it is.
func (s *Summary) WriteLaTeX(w io.Writer) error {
	t := latexTable{s, bufio.NewWriter(w), s.tellingColumns()}
	lines := 1
	if slices.ContainsFunc(s.Rows, func(repeats experiment.Outcomes) bool { return len(repeats) > 1 }) {
		lines = 2
	}
	pageRows, slideRows := pageLines/lines, slideLines/lines
	fmt.Fprintf(t.out, "%% %s %s\n%s", s.locale.Say(`\input this file; it needs no package.`), s.locale.Say(SummaryNote), latexPreamble)
	switch {
	case len(s.Rows) <= slideRows:
		t.tabular(s.Rows, "")
		return t.out.Flush()
	case len(s.Rows) <= pageRows:
		t.out.WriteString("\\ifdim\\textheight<\\sweepslide\n")
		t.excerpt(slideRows)
		t.out.WriteString("\\else\n")
		t.tabular(s.Rows, "")
	default:
		t.out.WriteString("\\par\\ifdim\\textheight<\\sweepslide\n")
		t.excerpt(slideRows)
		t.out.WriteString("\\else\\ifinner\n")
		t.excerpt(pageRows)
		t.out.WriteString("\\else\n")
		for rows := range slices.Chunk(s.Rows, pageRows) {
			t.tabular(rows, "")
			t.out.WriteString("\\par\\medskip\n")
		}
		t.out.WriteString("\\fi")
	}
	t.out.WriteString("\\fi\n")
	return t.out.Flush()
}

// tellingColumns leaves out a count of runs that went wrong, if none did.
func (s *Summary) tellingColumns() (columns []int) {
	for i := range s.Header {
		count := i - s.Keys
		if count < 0 || count >= len(experiment.CountNames) || slices.ContainsFunc(s.Rows, func(o experiment.Outcomes) bool { return o.Counts()[count].Int > 0 }) {
			columns = append(columns, i)
		}
	}
	return columns
}

// excerpt writes the best rows if a metric chooses among them, and otherwise the first.
func (t latexTable) excerpt(n int) {
	rows, all := t.Rows, diag.Grouped(len(t.Rows))
	note := t.locale.Say("The first %d of %s rows; summary.csv has them all.", n, all)
	if m := t.chooser; m != nil {
		order, merits := make([]int, len(rows)), make([]float64, len(rows))
		for i, repeats := range rows {
			order[i], merits[i] = i, float64(m.Better)*repeats.Mean(m)
		}
		slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(merits[b], merits[a]), a-b) }) // NaN is the least
		rows = nil
		for _, i := range order[:n] {
			rows = append(rows, t.Rows[i])
		}
		note = t.locale.Say("The best %d of %s rows by mean %s; summary.csv has them all.", n, all, t.plain.DisplayName(m.Name))
	}
	t.tabular(rows[:n], note)
}

func (t latexTable) tabular(rows []experiment.Outcomes, note string) {
	line := func(text func(column int) string) {
		for i, column := range t.columns {
			if i > 0 {
				t.out.WriteString(" & ")
			}
			t.out.WriteString(text(column))
		}
		t.out.WriteString(" \\\\\n")
	}
	fmt.Fprintf(t.out, "\\noindent{\\sbox{\\sweepbox}{\\begin{tabular}{%s%s}\n\\hline\n", strings.Repeat("l", t.Keys), strings.Repeat("r", len(t.columns)-t.Keys))
	line(func(i int) string { return latexText(t.Titles[i]) })
	t.out.WriteString("\\hline\n")
	var cells []Cell
	for _, repeats := range rows {
		cells = t.appendCells(cells[:0], repeats)
		line(func(i int) string { return latexText(cells[i]) })
		if slices.ContainsFunc(cells, func(c Cell) bool { return c.Range != "" }) {
			t.out.WriteString(`\noalign{\vskip-.6ex}`)
			line(func(i int) string { return `{\scriptsize ` + escapeLaTeX(cells[i].Range) + "}" })
		}
	}
	t.out.WriteString("\\hline\n")
	if note != "" {
		fmt.Fprintf(t.out, "\\multicolumn{%d}{l}{\\footnotesize %s} \\\\\n", len(t.columns), escapeLaTeX(note))
	}
	t.out.WriteString("\\end{tabular}}\\sweepfit}%\n")
}

// basicFormula matches the mathematics that LaTeX sets without a package.
var basicFormula = func() *regexp.Regexp {
	const (
		script   = `[_^][A-Za-z0-9{]`
		greek    = `[_^]?\\(?:alpha|beta|[gG]amma|[dD]elta|(?:var)?epsilon|eta|[tT]heta|[lL]ambda|mu|pi|rho|[sS]igma|tau|[pP]hi|[oO]mega)`
		commands = `\\(?:frac|sqrt|hat|bar|tilde|sum|partial|nabla|ell|cdot|times|log|exp|mathrm|mathbf)`
	)
	return regexp.MustCompile(`^(?:[A-Za-z0-9 {}()[\]+*/=<>,.|-]|` + script + `|(?:` + greek + `|` + commands + `)(?:\b|` + script + `))+$`)
}()

func latexText(c Cell) string {
	if short := diag.Shorten(c.Text, maxLaTeXKey); c.Renamed == "" || short != c.Text {
		return escapeLaTeX(short)
	}
	return writeName(c.Renamed, escapeLaTeX, basicFormula.MatchString)
}

var latexCommands = func() map[rune]string {
	commands := map[rune]string{
		'\\': `\textbackslash{}`, '~': `\textasciitilde{}`, '^': `\textasciicircum{}`, '|': `\textbar{}`,
		'<': `\textless{}`, '>': `\textgreater{}`, '"': `\texttt{"}`, '–': `--`, '−': `$-$`, '×': `$\times$`, '≤': `$\le$`, 'ŷ': `\^{y}`,
		// After \\ a bracket or a star would be read as its argument; the others form ligatures.
		'[': `{[}`, ']': `{]}`, '*': `{*}`, '`': "{`}", '⁻': `$^{-}$`, '⁺': `$^{+}$`,
	}
	for _, special := range "#$%&_{}" {
		commands[special] = `\` + string(special)
	}
	for digit, raised := range []rune("⁰¹²³⁴⁵⁶⁷⁸⁹") {
		commands[raised], commands['₀'+rune(digit)] = fmt.Sprintf(`$^{%d}$`, digit), fmt.Sprintf(`$_{%d}$`, digit)
	}
	greek := strings.Fields("alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi mathnormal{o} pi rho varsigma sigma tau upsilon varphi chi psi omega")
	for i, name := range greek {
		commands['α'+rune(i)] = `$\` + name + `$`
	}
	return commands
}()

func escapeLaTeX(text string) string {
	rest := strings.TrimLeft(text, "0123456789.") // most cells are numbers
	if rest == "" {
		return text
	}
	var out strings.Builder
	out.WriteString(text[:len(text)-len(rest)])
	for _, r := range rest {
		switch command, special := latexCommands[r]; {
		case special:
			out.WriteString(command)
		case r < utf8.RuneSelf:
			out.WriteRune(r)
		default:
			fmt.Fprintf(&out, `\sweepchar{%c}{%04X}`, r, r)
		}
	}
	return out.String()
}
