package yamltext_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/internal/yamltext"
)

func TestOnlyTextThatNeedsQuotesGetsThem(t *testing.T) {
	t.Parallel()
	texts := []string{"age", "0.1", "true", "x1^2", "价格", "a, b", "null", "-", "", "two\nlines"}
	want := `[age, 0.1, true, x1^2, 价格, "a, b", "null", "-", "", "two\nlines"]`
	if got := yamltext.List(texts); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// pieces are what YAML takes for syntax, with some ordinary text.
var pieces = slices.Concat(
	strings.Split(",:#[]{}&*!|>'\"%@`?-~=<\\/. \t\n\r\x01\x1b\x7f\u0085\u00a0\u200b\u2028\u2029\ufeff\uffffa1é价😀", ""),
	[]string{"null", "NULL", "true", "010", "1e3", ": ", " #", "- ", "---", "...", "<<", strings.Repeat("long ", 30)},
)

func TestManifestsReadBackWhatIsWritten(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	loader := manifest.Loader{Datasets: new(dataset.Cache), Memory: 1 << 30}
	for range 1000 {
		var text string
		for range 1 + random.IntN(4) {
			text += pieces[random.IntN(len(pieces))]
		}
		scalar := yamltext.Scalar(text)
		for _, source := range []string{"notes: " + scalar + "\nbase: {}\n", "{notes: " + scalar + ", base: {}}"} {
			m, err := loader.Parse("m.yaml", []byte(source))
			if err != nil {
				t.Fatalf("%q, written as %s: %v", text, source, err)
			}
			if m.Notes != text {
				t.Fatalf("%q, written as %s, is read as %q", text, source, m.Notes)
			}
		}
	}
}
