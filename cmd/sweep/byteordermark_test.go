package main_test

import (
	"strings"
	"testing"
)

// The one name that is not ASCII comes last, long after the first bytes are written.
func TestOnlyCSVFilesWithOtherThanASCIIHaveAByteOrderMark(t *testing.T) {
	t.Parallel()
	const text = "base: {iterations: 2, samples: 8}\nsweep: {seed: {from: 1, to: 400}}\nfigures: [curves]\nexpect: {claim: NAME, metric: cost, max: 9}\ncases: {a: {}, NAME: {hidden: 2}}"
	for name, marks := range map[string]int{"b": 0, "宽": 1} {
		p := newProject(t, strings.ReplaceAll(text, "NAME", name))
		for range 2 { // the second call finds the files in place
			if _, stderr, status := p.try("m.yaml"); status != 0 || strings.Contains(stderr, "your copy") {
				t.Fatalf("exit status %d\n%s", status, stderr)
			}
			for file, want := range map[string]int{"runs.csv": marks, "summary.csv": marks, "claims.csv": 1 /* for its ≤ */, "data/curves.csv": marks, "summary.md": 0} {
				if got := p.read("results/m/" + file); strings.Count(got, "\uFEFF") != want || strings.HasPrefix(got, "\uFEFF") != (want == 1) {
					t.Errorf("with the name %s, %s starts with %q", name, file, got[:12])
				}
			}
		}
	}
}
