package main_test

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/sweep/sweep/internal/testkit"
)

// typeset compiles a document in which nothing may overflow, and returns the text of each page.
func (p project) typeset(class, body string) (pages []string) {
	p.Helper()
	latex, extract := testkit.Need(p.T, "pdflatex"), testkit.Need(p.T, "pdftotext")
	p.write("t.tex", `\documentclass`+class+"\n\\begin{document}\n"+body+"\n\\end{document}\n")
	log, _, status := outcome(p.command(latex, "-interaction=nonstopmode", "-halt-on-error", "t.tex"))
	if strings.Contains(log, "beamer.cls' not found") || strings.Contains(log, ".sty' not found") {
		testkit.Lack(p.T, "Beamer and the packages that it loads")
	}
	if status != 0 || strings.Contains(log, "Overfull") || strings.Contains(log, "Float too large") {
		p.Fatalf("exit status %d\n%s", status, log)
	}
	// TeX's log knows only the boxes; this is where the words were printed.
	words, _, _ := outcome(p.command(extract, "-bbox", "t.pdf", "-"))
	var width, height float64
	for _, match := range regexp.MustCompile(`<(page|word).* (?:width|xMax)="(.*)" (?:height|yMax)="(.*?)"`).FindAllStringSubmatch(words, -1) {
		x, y := testkit.Must(strconv.ParseFloat(match[2], 64)), testkit.Must(strconv.ParseFloat(match[3], 64))
		if match[1] == "page" {
			width, height = x, y
		} else if x > width-10 || y > height {
			p.Fatalf("a word ends at %v, %v on a page of %v by %v", x, y, width, height)
		}
	}
	text, _, _ := outcome(p.command(extract, "-layout", "t.pdf", "-"))
	return strings.Split(strings.TrimSuffix(text, "\f"), "\f")
}

func TestTablesFitAPageAndASlide(t *testing.T) {
	t.Parallel()
	const quick = "base: {iterations: 2, samples: 20, test_samples: 8%s}\n"
	p := newProject(t, fmt.Sprintf(quick, "")+"formats: pdf\nstyle: slides\nfigures: [{kind: summary, name: plot, x: hidden, size: [4, 2.4]}]\n"+
		"cases: {"+strings.Repeat("a long name ", 30)+": {}}\nsweep: {hidden: [2, 3], activation: [relu, tanh], l2: [0.001], batch_size: [4], seed: [1, 2, 3]}")
	p.write("medium.yaml", fmt.Sprintf(quick, "")+"figures: []\nsweep: {hidden: {from: 101, to: 148}}")
	p.write("long.yaml", fmt.Sprintf(quick, ", folds: 2")+"figures: []\nsweep: {hidden: {from: 101, to: 160}}")
	winner := regexp.MustCompile(`The best is hidden=(\d+)`).FindStringSubmatch(p.sweep("m.yaml", "medium.yaml", "long.yaml"))[1]
	rows := func(pages ...string) (found []string) {
		for _, match := range regexp.MustCompile(`(?m)^ *(1\d\d) `).FindAllStringSubmatch(strings.Join(pages, "\n"), -1) {
			found = append(found, match[1])
		}
		return found
	}
	const wide, medium, long = `\input{results/m/summary.tex}`, `\input{results/medium/summary.tex}`, `\input{results/long/summary.tex}`

	paper := p.typeset("[a4paper]{article}", wide+`\clearpage\begin{table}\centering`+medium+`\caption{All}\end{table}\clearpage`+
		`\begin{table}`+long+`\caption{Some}\end{table}\clearpage Text.`+long)
	if !strings.Contains(paper[0], "test") || len(rows(paper[1])) != 48 || !strings.Contains(paper[2], "The best 24 of 60 rows") || len(rows(paper[3:]...)) != 60 {
		t.Errorf("on paper:\n%s", strings.Join(paper, "\n----\n"))
	}

	frames := `\begin{frame}{Figure}\includegraphics[height=.45\textheight]{results/m/plot.pdf}\par` + wide + `\end{frame}`
	for _, table := range []string{medium, long} {
		frames += `\begin{frame}{Table}` + table + `\end{frame}`
	}
	slides := p.typeset("[aspectratio=169]{beamer}", frames)
	if len(slides) != 3 || !strings.Contains(slides[0], "relu") || !strings.Contains(slides[1], "The first 20 of 48 rows") || len(rows(slides[2])) != 10 || rows(slides[2])[0] != winner {
		t.Errorf("on slides, where %s won:\n%s", winner, strings.Join(slides, "\n----\n"))
	}
}
