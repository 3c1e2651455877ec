package marking_test

import (
	"reflect"
	"testing"

	"github.com/sweep/sweep/core/batch"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/canvas/typeset"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure"
)

// showsSeed trains a manifest, and reports whether its figure changes when the same results get other seeds.
func showsSeed(t *testing.T, m *manifest.Manifest) bool {
	b := testkit.Batch(t)
	testkit.Must(0, b.Train(t.Context(), b.Plan(m.Runs), func(*batch.Job) {}))
	theme := canvas.NewTheme(m.Style, testkit.Must(typeset.NewFonts(nil)))
	draw := func() *figure.Picture {
		picture := testkit.Must(figure.Render(t.Context(), experiment.New(m, b), m.Figures[0], theme))
		picture.Files = picture.Files[:1] // a page has only the PNG
		return picture
	}
	before := draw()
	for i := range m.Runs {
		m.Runs[i].Seed += 770 // its ID, and so its result, stay
	}
	return !reflect.DeepEqual(before, draw())
}

func TestNoKindOfFigureShowsASubmissionTheSeeds(t *testing.T) {
	t.Parallel()
	drawn := map[string]bool{}
	shownInOrdinaryReport := false
	for _, data := range []string{"dataset: moons", "formula: x^2"} {
		for _, kind := range figure.Kinds() {
			// With one step, no figure trains a run again for the weights in between.
			text := "may_change: hidden\nsweep: {seed: [1, 2], data_seed: [3, 4]}\n" +
				"base: {iterations: 1, samples: 20, " + data + "}\nfigures: {dpi: 40, kind: " + kind.Name + "}"
			rubric, err := testkit.Loader().Parse("r.yaml", []byte(text))
			if err != nil || drawn[kind.Name] { // an error means that it needs options, or other data
				continue
			}
			drawn[kind.Name] = true
			submission := testkit.Must(testkit.Loader().ParseSubmission(rubric, "s.yaml", []byte("base: {hidden: 3}")))
			if len(submission.Keys) > 0 || showsSeed(t, submission.Manifest) {
				t.Errorf("a figure of kind %s shows a seed, or has one among its keys", kind.Name)
			}
			shownInOrdinaryReport = shownInOrdinaryReport || showsSeed(t, rubric)
		}
	}
	if len(drawn) < 15 || !shownInOrdinaryReport {
		t.Errorf("the test is too weak: it drew %v; it saw a seed in an ordinary report: %v", drawn, shownInOrdinaryReport)
	}
}
