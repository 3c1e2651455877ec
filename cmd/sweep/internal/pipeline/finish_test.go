package pipeline

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/testkit"
)

// newTestCall writes a manifest, and returns its path and a call with those --set flags.
func newTestCall(t *testing.T, text string, stdout io.Writer, set ...string) (*Call, []string) {
	dir := t.TempDir()
	path := filepath.Join(dir, "m.yaml")
	testkit.Must(0, os.WriteFile(path, []byte(text), 0o666))
	options := Options{Out: filepath.Join(dir, "results"), Workers: 1, Kernel: "auto", NoReport: true, Set: set}
	p := &Pipeline{Options: options, Stdout: stdout, Stderr: io.Discard}
	return p.NewCall(), []string{path}
}

// plannedIDs returns the IDs of a manifest's runs.
func plannedIDs(t *testing.T, text string, set ...string) []run.ID {
	t.Helper()
	c, paths := newTestCall(t, text, io.Discard, set...)
	if err := c.Plan(t.Context(), paths); err != nil {
		t.Fatal(err)
	}
	return run.IDs(c.Manifests[0].Runs)
}

func TestTypingInAPrintedConfigurationRepeatsItsRun(t *testing.T) {
	t.Parallel()
	data := testkit.DataFile(t, `a,"b, c",label`, 40, func(i int, random *rand.Rand) string {
		return fmt.Sprintf("%.3f,%.3f,%d", random.NormFloat64(), random.NormFloat64(), i%2)
	})
	base := data + ", iterations: 2, val_fraction: 0.25"
	// Both ends of the range are long, so every value is.
	text := "base: {" + base + `}
sweep:
  hidden: [[8, 4], [3, 2]]
  features: [[a, "b, c"], ["b, c"]]
  learning_rate: {from: 0.00123456789012, to: 0.00987654321098, count: 3, scale: log}
expect: [{metric: cost, max: 0}]`
	var stdout strings.Builder
	c, paths := newTestCall(t, text, &stdout)
	err := c.Execute(t.Context(), paths)
	if err == nil {
		t.Fatal("the claim should fail")
	}
	output := stdout.String() + err.Error()
	trained := run.IDs(c.Manifests[0].Runs)

	const configuration = `hidden=(\[.*?\]) features=(\[.*?\]) learning_rate=([\d.]*\d)`
	for _, pattern := range []string{
		"The best is " + configuration,
		"It leads " + configuration,
		"fails for: " + configuration,
	} {
		match := regexp.MustCompile(pattern).FindStringSubmatch(output)
		if match == nil {
			t.Fatalf("%s is not in\n%s", pattern, output)
		}
		bySet := plannedIDs(t, text, "hidden="+match[1], "features="+match[2], "learning_rate="+match[3])
		byBase := plannedIDs(t, fmt.Sprintf("base: {%s, hidden: %s, features: %s, learning_rate: %s}", base, match[1], match[2], match[3]))
		if len(bySet) != 1 || !slices.Contains(trained, bySet[0]) || !slices.Equal(bySet, byBase) {
			t.Errorf("%s gives %v by --set and %v under base, which is not one of the runs", match[0], bySet, byBase)
		}
	}

	rows := regexp.MustCompile(`(?m)^[* ] (\[.*?\]) +(\[.*?\]) +(\S+)`).FindAllStringSubmatch(output, -1)
	if len(rows) != len(trained) {
		t.Fatalf("the table should have %d rows:\n%s", len(trained), output)
	}
	for i, row := range rows {
		ids := plannedIDs(t, fmt.Sprintf("base: {%s, hidden: %s, features: %s, learning_rate: %s}", base, row[1], row[2], row[3]))
		if !slices.Equal(ids, trained[i:i+1]) {
			t.Errorf("the row %q gives another run", row[0])
		}
	}
}
