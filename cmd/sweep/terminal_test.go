//go:build linux

package main_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"al.essio.dev/pkg/shellescape"
	"github.com/mattn/go-runewidth"

	"github.com/sweep/sweep/internal/testkit"
)

func TestAFolderGetsALineForEachExperiment(t *testing.T) {
	t.Parallel()
	p := project{T: t, dir: t.TempDir()}
	testkit.Must(0, os.Mkdir(p.path("course"), 0o777))
	const quick = "base: {iterations: 1}\nfigures: []\ndiagnoses: false\n"
	p.write("course/good.yaml", quick+"sweep: {hidden: [1, 2]}\nexpect: [{claim: Is finite, metric: cost, max: 9}]")
	p.write("course/mistaken.yaml", quick+"expect: [{claim: Is finite, metric: cost, max: 9}, {claim: Is perfect, metric: cost, max: 0}]")

	stdout, stderr, status := p.try("course")
	want := "good      2 runs, 1 claim holds\n" +
		"mistaken  1 run, 1 of 2 claims holds\n" +
		"  FAILS  Is perfect (1 run: 0.6931)\n" +
		"3 trained, 0 reused\n" +
		"report: " + filepath.Join("results", "index.html") + "\n"
	if stdout != want || status != 1 || !strings.Contains(stderr, "a claim failed: Is perfect") {
		t.Errorf("exit status %d\n%s%s\nwant\n%s", status, stdout, stderr, want)
	}

	named, _, _ := p.try("course/good.yaml", "course/mistaken.yaml")
	if strings.Count(named, "\n  holds  Is finite") != 2 || strings.Count(named, "train_acc") != 2 {
		t.Errorf("manifests that are named one by one must get their tables and claims:\n%s", named)
	}
}

func TestATerminalGetsWrappedLinesAndAPipeWholeOnes(t *testing.T) {
	t.Parallel()
	script := testkit.Need(t, "script") // runs a command on a pseudo-terminal
	claim := strings.Repeat("the cost 代价 stays finite ", 6) + "throughout"
	p := newProject(t, "base: {iterations: 1}\nexpect: [{claim: "+claim+", metric: cost, max: 9}]")
	p.sweep("m.yaml", "--no-report")
	piped := p.sweep("m.yaml", "--no-report")
	if !strings.Contains(piped, "\n  holds  "+claim+" (") {
		t.Errorf("the claim is not on one line:\n%s", piped)
	}

	command := "stty cols 72; " + shellescape.Quote(binary) + " m.yaml --no-report"
	shown, _, _ := outcome(p.command(script, "--quiet", "--command", command, os.DevNull))
	if !slices.Equal(strings.Fields(shown), strings.Fields(piped)) {
		t.Errorf("the terminal shows other words:\n%s", shown)
	}
	for _, line := range strings.Split(shown, "\r\n") {
		if runewidth.StringWidth(line) > 72 {
			t.Errorf("too wide: %q", line)
		}
	}
}
