package main_test

import (
	"strings"
	"testing"
)

func TestStyleAndLanguageFlagsActAsTheManifestsKeysDo(t *testing.T) {
	t.Parallel()
	const text = "base: {iterations: 5}\nfigures: [{kind: curves, dpi: 30}]\nexpect: [{metric: cost, max: 0}]\n"
	keys := newProject(t, text+"style: slides\nlanguage: zh")
	keys.try("m.yaml")
	want := keys.read("results/m/curves.png")

	p := newProject(t, text+"style: report\nlanguage: en")
	for _, flags := range [][]string{{}, {"--style", "slides"}, {"--language", "zh"}} {
		p.try(append(flags, "m.yaml")...)
		if p.read("results/m/curves.png") == want {
			t.Errorf("%q alone gives the figure of both flags", flags)
		}
	}
	stdout, _, status := p.try("m.yaml", "--style", "Slides", "--language", "zh")
	if status != 1 || !strings.Contains(stdout, "0 trained, 1 reused") {
		t.Errorf("it is no trial, so the false claim must fail it, and nothing trains: exit status %d\n%s", status, stdout)
	}
	if p.read("results/m/curves.png") != want {
		t.Error("the flags give another figure than the keys")
	}
	page := p.read("results/m/index.html")
	for _, wanted := range []string{`<html lang="zh-Hans">`, "sweep m.yaml --style slides --language zh"} {
		if !strings.Contains(page, wanted) {
			t.Errorf("the page lacks %s", wanted)
		}
	}

	for flag, message := range map[string]string{"--style": `unknown style "x"`, "--language": `unknown language "x"`} {
		if _, stderr, status := p.try("m.yaml", flag, "x"); status != 2 || !strings.Contains(stderr, message) {
			t.Errorf("%s x: exit status %d\n%s", flag, status, stderr)
		}
	}
}
