package figure_test

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/sweep/sweep/internal/testkit"
)

var update = flag.Bool("update", false, "rewrite the golden numbers in testdata")

// Thirty steps leave rounding errors far below the tolerance, and any mistake far above it.
func TestFiguresShowTheGoldenNumbers(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"golden.yaml", "regression.yaml"} {
		e := trainForText(t, string(testkit.Must(os.ReadFile(filepath.Join("testdata", name)))))
		for _, spec := range e.Figures {
			wantGolden(t, filepath.Join("testdata", spec.Name+".csv"), file(render(t, e, spec), ".csv"))
		}
	}
	// This comes last, so that -update cannot bless a wrong number.
	t.Run("NumPy agrees", func(t *testing.T) {
		check := exec.Command(testkit.NeedNumPy(t), "check.py")
		check.Dir = "testdata"
		if output, err := check.CombinedOutput(); err != nil {
			t.Errorf("%v\n%s", err, output)
		}
	})
}

func wantGolden(t *testing.T, path string, contents []byte) {
	if *update {
		testkit.Must(0, os.WriteFile(path, contents, 0o666))
	}
	got, want := csvRows(contents), csvRows(testkit.Must(os.ReadFile(path)))
	if len(got) != len(want) || len(want) < 5 {
		t.Fatalf("%s: got %d rows, want %d", path, len(got), len(want))
	}
	for i := range want {
		if !slices.EqualFunc(got[i], want[i], sameCell) {
			t.Errorf("%s, row %d: got %q, want %q", path, i+1, got[i], want[i])
		}
	}
}
