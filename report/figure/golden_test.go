package figure_test

import (
	"bytes"
	"encoding/csv"
	"flag"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/experiment"
)

var update = flag.Bool("update", false, "rewrite the golden numbers in testdata")

// Thirty steps leave rounding errors far below the tolerance, and any mistake far above it.
// testdata/check.py computes the same numbers with NumPy.
func TestFiguresShowTheGoldenNumbers(t *testing.T) {
	for _, path := range testkit.Must(filepath.Glob("testdata/*.yaml")) {
		showsTheGoldenNumbers(t, testkit.Train(t, string(testkit.Must(os.ReadFile(path)))))
	}
}

func showsTheGoldenNumbers(t *testing.T, e *experiment.Experiment) {
	for _, spec := range e.Figures {
		path, contents := filepath.Join("testdata", spec.Name+".csv"), file(render(t, e, spec), ".csv")
		if *update {
			testkit.Must(0, os.WriteFile(path, contents, 0o666))
		}
		got, want := records(contents), records(testkit.Must(os.ReadFile(path)))
		if len(got) != len(want) || len(want) < 5 {
			t.Fatalf("%s has %d rows, want %d", spec.Name, len(got), len(want))
		}
		for i := range want {
			if !slices.EqualFunc(got[i], want[i], sameCell) {
				t.Errorf("%s, row %d: got %q, want %q", spec.Name, i+1, got[i], want[i])
			}
		}
	}
}

func records(contents []byte) [][]string {
	return testkit.Must(csv.NewReader(bytes.NewReader(contents)).ReadAll())
}

func sameCell(a, b string) bool {
	x, errX := strconv.ParseFloat(a, 64)
	y, errY := strconv.ParseFloat(b, 64)
	return a == b || errX == nil && errY == nil && math.Abs(x-y) <= 1e-9
}
