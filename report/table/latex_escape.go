package table

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/sweep/sweep/internal/humanize"
)

// basicFormula matches the mathematics that LaTeX sets without a package.
var basicFormula = func() *regexp.Regexp {
	const (
		script   = `[_^][A-Za-z0-9{]`
		greek    = `[_^]?\\(?:alpha|beta|[gG]amma|[dD]elta|(?:var)?epsilon|eta|[tT]heta|[lL]ambda|mu|pi|rho|[sS]igma|tau|[pP]hi|[oO]mega)`
		commands = `\\(?:frac|sqrt|hat|bar|tilde|sum|partial|nabla|ell|cdot|times|log|exp|mathrm|mathbf)`
	)
	return regexp.MustCompile(`^(?:[A-Za-z0-9 {}()[\]+*/=<>,.|-]|` + script + `|(?:` + greek + `|` + commands + `)(?:\b|` + script + `))+$`)
}()

// maxLaTeXCell is the most characters in a cell, so that one long name does not shrink the whole table.
const maxLaTeXCell = 48

// latexText escapes a cell's text, and keeps the mathematics of a renamed name.
func latexText(c Cell) string {
	short := humanize.Truncate(c.Text, maxLaTeXCell)
	if c.Renamed == "" || short != c.Text {
		return escapeLaTeX(short)
	}
	return escapeAroundMath(c.Renamed, escapeLaTeX, basicFormula.MatchString)
}

// latexCommands has the LaTeX for each character that cannot be written as it is.
var latexCommands = func() map[rune]string {
	commands := map[rune]string{
		'\\': `\textbackslash{}`, '~': `\textasciitilde{}`, '^': `\textasciicircum{}`, '|': `\textbar{}`,
		'<': `\textless{}`, '>': `\textgreater{}`, '"': `\texttt{"}`,
		'–': `--`, '−': `$-$`, '×': `$\times$`, '≤': `$\le$`, 'ŷ': `\^{y}`,
		// After \\ a bracket or a star would be read as its argument; the others form ligatures.
		'[': `{[}`, ']': `{]}`, '*': `{*}`, '`': "{`}", '⁻': `$^{-}$`, '⁺': `$^{+}$`,
	}
	for _, special := range "#$%&_{}" {
		commands[special] = `\` + string(special)
	}
	for digit, superscript := range []rune("⁰¹²³⁴⁵⁶⁷⁸⁹") {
		commands[superscript] = fmt.Sprintf(`$^{%d}$`, digit)
		commands['₀'+rune(digit)] = fmt.Sprintf(`$_{%d}$`, digit)
	}
	greek := strings.Fields("alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi " +
		"mathnormal{o} pi rho varsigma sigma tau upsilon varphi chi psi omega")
	for i, name := range greek {
		commands['α'+rune(i)] = `$\` + name + `$`
	}
	return commands
}()

// escapeLaTeX makes text stand for itself.
func escapeLaTeX(text string) string {
	if strings.Trim(text, "0123456789.") == "" { // most cells are numbers
		return text
	}
	var out strings.Builder
	for _, r := range text {
		command, isSpecial := latexCommands[r]
		switch {
		case isSpecial:
			out.WriteString(command)
		case r < utf8.RuneSelf:
			out.WriteRune(r)
		default:
			fmt.Fprintf(&out, `\sweepchar{%c}{%04X}`, r, r)
		}
	}
	return out.String()
}
