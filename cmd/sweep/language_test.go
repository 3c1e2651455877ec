package main_test

import (
	"fmt"
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/sweep/sweep/internal/testkit"
)

var (
	notProse      = regexp.MustCompile(`(?s)<style>.*?</style>|<script>.*?</script>|<code>.*?</code>|<wbr>|\{\w+\}`)
	tag           = regexp.MustCompile(`<[^>]*>`)
	attributeText = regexp.MustCompile(` (?:alt|title|placeholder|aria-label|data-(?:matching|unknown-\w+|unreadable|ascending|descending|filtered|paged|play|pause))="([^"]*)"`)
)

// prose is what a page shows or speaks, apart from code.
func prose(page string) string {
	page = notProse.ReplaceAllString(page, "")
	text := tag.ReplaceAllString(page, " ")
	for _, match := range attributeText.FindAllStringSubmatch(page, -1) {
		text += "\n" + match[1]
	}
	return html.UnescapeString(text)
}

// flowersProject is a project on a table that needs some guessing, and whose own words are all Chinese.
func flowersProject(t *testing.T, top string) project {
	p := newProject(t, top+`
title: 花
base: {dataset: d.csv, folds: 2, iterations: 40}
sweep: {hidden: [1, 3], activation: [tanh, relu], learning_rate: [0.001, 0.5]}
figures: [{kind: animation, name: 动画, frames: 2, dpi: 30, where: {hidden: 1, activation: tanh, learning_rate: 0.5}}]
expect:
  - {metric: val_acc, over: mean, min: 0, where: {activation: tanh}}
  - {metric: status, equals: ok}
  - {metric: train_acc, above: {hidden: 3}}`)
	rows := "调查\n序号,长,宽,品种\n"
	for i := range 90 {
		rows += fmt.Sprintf("%d,%v,%s,%s\n", i+1, float64(i*37%91)/10, map[bool]string{true: fmt.Sprint(i * 13 % 47)}[i != 5], []string{"甲", "乙", "乙"}[i%3])
	}
	p.write("d.csv", rows)
	return p
}

func TestLanguageAndNamesChangeOnlyWhatPeopleRead(t *testing.T) {
	t.Parallel()
	english := flowersProject(t, "")
	terminal, _, _ := english.try("m.yaml")
	chinese := flowersProject(t, "language: zh\nrename: {hidden: $n_h$, tanh: 双曲正切, 甲: 山鸢尾, 长: 花长, val_acc: '<i>|&%$\\text{准}$'}")
	if same, _, _ := chinese.try("m.yaml"); same != terminal || !strings.Contains(terminal, "The best is hidden=") {
		t.Errorf("the terminal said\n%s\nand then\n%s", terminal, same)
	}
	before, after := english.report("results"), chinese.report("results")
	for name, contents := range before {
		if forPrograms := strings.HasSuffix(name, ".csv") || name == "m/model.json"; forPrograms && after[name] != contents {
			t.Errorf("%s changed", name)
		}
	}
	for _, name := range []string{"index.html", "m/index.html", "m/nav.html", "m/summary.md"} {
		// The words allowed are a setting, two metrics and a figure's file.
		text := prose(after[name])
		if left := testkit.English(strings.NewReplacer("<i>", "", `\text`, "", `\_`, "_").Replace(text), "activation", "status", "cost", "confusion"); left != nil {
			t.Errorf("%s says %q in\n%s", name, left, text)
		}
		if strings.HasSuffix(name, ".html") && !strings.Contains(after[name], `<html lang="zh-Hans">`) {
			t.Errorf("%s does not declare its language", name)
		}
	}
	for name, wanted := range map[string][]string{
		"m/index.html":  {"<msub>", "&lt;i&gt;|&amp;%", ">双曲正切<", "山鸢尾（30）", "花长、宽", "最佳配置是"},
		"m/summary.md":  {"| $n_h$ |", `&lt;i&gt;\|&amp;%`, "| 双曲正切 |"},
		"m/summary.tex": {"$n_h$ &", `\textless{}i\textgreater{}\textbar{}\&\%`},
	} {
		for _, want := range wanted {
			if !strings.Contains(after[name], want) {
				t.Errorf("%s lacks %q:\n%s", name, want, notProse.ReplaceAllString(after[name], ""))
			}
		}
	}
	chinese.typeset("{article}", `\input{results/m/summary.tex}`)
}

func TestACachedFigureFollowsLanguageAndNames(t *testing.T) {
	t.Parallel()
	p, seen := newProject(t, ""), map[string]bool{}
	for _, text := range []string{"figures: curves", "figures: curves\nlanguage: zh", "figures: curves\nrename: {cost: J}", "figures: {kind: curves, rename: {cost: L}}"} {
		p.write("m.yaml", "base: {iterations: 2}\n"+text)
		p.sweep("m.yaml")
		picture := p.read("results/m/curves.png")
		if seen[picture] {
			t.Errorf("%q got an earlier picture", text)
		}
		seen[picture] = true
	}
}

func TestTheIndexSpeaksAsMostExperimentsDo(t *testing.T) {
	t.Parallel()
	p := newProject(t, "figures: []")
	for _, step := range [][2]string{{"a.yaml", "<h1>Experiments</h1>"}, {"b.yaml", "<h1>实验</h1>"}} {
		p.write(step[0], "figures: []\nlanguage: zh")
		p.sweep(".")
		if !strings.Contains(p.read("results/index.html"), step[1]) {
			t.Errorf("with %s the index lacks %s", step[0], step[1])
		}
	}
}
