package table

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
)

// latexPreamble defines \sweepchar, which sets a character if the engine can and
// otherwise shows its code, so that pdfLaTeX does not stop at Chinese.
const latexPreamble = `% \input this file; it needs no package. ` + SummaryNote + `
\providecommand{\sweepchar}[2]{\ifdefined\Umathchar#1\else\ifcsname u8:\detokenize{#1}\endcsname#1\else[U+#2]\fi\fi}
`

// WriteLaTeX writes the table as a tabular environment.
func (s *Summary) WriteLaTeX(w io.Writer) error {
	out := bufio.NewWriter(w)
	out.WriteString(latexPreamble)
	fmt.Fprintf(out, "\\begin{tabular}{%s%s}\n\\hline\n", strings.Repeat("l", s.Keys), strings.Repeat("r", len(s.Header)-s.Keys))
	fmt.Fprintf(out, "%s \\\\\n\\hline\n", strings.Join(s.escapedHeader(escapeLaTeX), " & "))
	for _, repeats := range s.Rows {
		fmt.Fprintf(out, "%s \\\\\n", strings.Join(s.texts(repeats, escapeLaTeX), " & "))
	}
	out.WriteString("\\hline\n\\end{tabular}\n")
	return out.Flush()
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
	var out strings.Builder
	for _, r := range text {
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
