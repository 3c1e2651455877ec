package tryit

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/experiments"
	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/figure"
)

func loadPanel(t testing.TB, path, text string) *Panel {
	t.Helper()
	b := testkit.Batch(t)
	loader := manifest.Loader{Kinds: figure.Kinds(), Datasets: b.Datasets, Memory: b.Memory}
	m, err := loader.Parse(path, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return NewPanel(m, b)
}

// panelWithDataFiles reads own.csv, whose columns' names need quotes in YAML. Beside it lies other.csv.
func panelWithDataFiles(t *testing.T) *Panel {
	dir := t.TempDir()
	rows := "\"a, b\",c: d,null,#e,label\n"
	for i := range 24 {
		rows += fmt.Sprintf("%d.5,%d.25,%d.5,%d.5,%c\n", i*7%11, i*5%13, i*3%7, i*2%9, 'x'+i%2)
	}
	for _, name := range []string{"own.csv", "other.csv"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(rows), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	const text = `base: {dataset: own.csv, features: ["a, b", "c: d", "null", "#e"], iterations: 20}`
	return loadPanel(t, filepath.Join(dir, "m.yaml"), text)
}

// allUpdates returns the response to a request.
func allUpdates(t testing.TB, tr *Trainer, p *Panel, req request) []update {
	t.Helper()
	var updates []update
	if err := tr.respond(t.Context(), p, req, func(u update) { updates = append(updates, u) }); err != nil {
		t.Fatal(err)
	}
	return updates
}

func lastUpdate(t testing.TB, tr *Trainer, p *Panel, req request) update {
	t.Helper()
	updates := allUpdates(t, tr, p, req)
	return updates[len(updates)-1]
}

// This holds too when the values that the controls show are typed back in.
func TestAnUnchangedTryIsTheExperimentsOwnRun(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if err := os.CopyFS(dir, experiments.Files); err != nil {
		t.Fatal(err)
	}
	panels := []*Panel{
		panelWithDataFiles(t),
		loadPanel(t, "m.yaml", "base: {folds: 3, epochs: 2}\nsweep: {l2: {from: 0.001, to: 1, count: 5, scale: log}}"),
	}
	for _, path := range testkit.Must(filepath.Glob(filepath.Join(dir, "*.yaml"))) {
		panels = append(panels, loadPanel(t, path, string(testkit.Must(os.ReadFile(path)))))
	}
	for _, p := range panels {
		if len(p.starts()) != len(p.Configurations) {
			t.Errorf("%s: configurations share a name", p.Name)
		}
		for name, start := range p.starts() {
			retyped := settingTexts{}
			for setting, state := range p.controlStates(start, nil, nil, nil) {
				if start.Given(run.Lookup(setting)) {
					retyped[setting] = state.Value
				}
			}
			for _, changes := range []settingTexts{nil, retyped} {
				m, errors := p.tryManifest(start, changes)
				if errors != nil || len(m.Runs) != 1 || m.Runs[0].ID != start.ID {
					t.Errorf("%s, %s with %v is another run: %v", p.Name, name, changes, errors)
				}
			}
		}
	}
}

func TestNoSettingNamesAnotherFile(t *testing.T) {
	t.Parallel()
	p := panelWithDataFiles(t)
	for _, setting := range run.AllSettings {
		for _, text := range []string{
			"other.csv", "own.csv/../other.csv", "1\n  test_dataset: other.csv", "a]\u2028  test_dataset: other.csv #",
		} {
			yaml, _ := p.manifestText(&p.Runs[0], settingTexts{setting.Name: text})
			loader := manifest.Loader{Datasets: p.batch.Datasets, Memory: p.batch.Memory, OnRead: func(path string) {
				if filepath.Base(path) != "own.csv" {
					t.Errorf("%s: %q reads %s", setting.Name, text, path)
				}
			}}
			loader.Parse(p.Path, []byte(yaml))
		}
	}
}

func TestAnErrorGoesToItsControl(t *testing.T) {
	t.Parallel()
	p := loadPanel(t, "m.yaml", "base: {iterations: 5}")
	for name, text := range map[string]string{
		"learning_rate": "0,5", "hidden": "90000, 90000", "iterations": "1e10", "seed": "[1, 2]", "features": "x1, [",
		"schedule": "1/", "dataset": "iris.csv", "folds": "1", "l2": "１", "activation": "rlu",
	} {
		_, errors := p.tryManifest(&p.Runs[0], settingTexts{name: text})
		if len(errors) != 1 || errors[name] == "" {
			t.Errorf("%s: %s gives %q", name, text, errors)
		}
	}
}

func TestABookmarkOutlivesANewAxis(t *testing.T) {
	t.Parallel()
	p := loadPanel(t, "m.yaml", "sweep: {l2: [0, 0.1], hidden: [44, 4, [4, 4]]}")
	for name, want := range map[string]string{
		"hidden=4": "l2=0 hidden=4", "hidden=[4, 4] l2=0.1": "l2=0.1 hidden=[4, 4]", "hidden=5": "", "seed=2 hidden=4": "",
	} {
		r, found := p.startRun(name)
		if found != (want != "") || found && p.configurationName(r) != want {
			t.Errorf("%s starts from %s, found %v", name, p.configurationName(r), found)
		}
	}
}

func TestAPenaltyIsExplained(t *testing.T) {
	t.Parallel()
	p := loadPanel(t, "m.yaml", "base: {iterations: 5}")
	for l2, want := range map[string]bool{"0": false, "0.5": true} {
		scores := lastUpdate(t, NewTrainer(), p, request{Changes: settingTexts{"l2": l2}}).Scores
		if strings.Contains(scores, "includes the penalty") != want {
			t.Errorf("l2=%s: %s", l2, scores)
		}
	}
}

func TestAWarningGoesToItsControl(t *testing.T) {
	t.Parallel()
	p := loadPanel(t, "m.yaml", "base: {dataset: moons, iterations: 1}")
	changes := settingTexts{"noise": "0", "beta1": "0.5", "hidden": "2, 3, 4"}
	states := allUpdates(t, NewTrainer(), p, request{Changes: changes})[0].Controls
	for name, want := range map[string]string{"noise": "equals the training set", "beta1": "gd does not use it", "hidden": ""} {
		got := states[name]
		if got.Hidden || !strings.Contains(got.Note, want) || (got.Note == "") != (want == "") {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestATrySaysHowItReadItsFileIfThePageDoesNot(t *testing.T) {
	t.Parallel()
	p := panelWithDataFiles(t)
	if strings.Contains(lastUpdate(t, NewTrainer(), p, request{}).Scores, "load-report") {
		t.Error("the page's own load report is repeated")
	}
	scores := lastUpdate(t, NewTrainer(), p, request{Changes: settingTexts{"label": "#e", "features": ""}}).Scores
	if !strings.Contains(scores, `"load-report">`) || !strings.Contains(scores, "Predicting") {
		t.Errorf("another label is read in silence: %s", scores)
	}
}

func TestEveryTaskIsDrawnComparedAndReplayed(t *testing.T) {
	t.Parallel()
	for _, base := range []string{
		"dataset: spiral",
		"patience: 20, init: he",
		"formula: x^2",
		"formula: x1*x2",
		"formula: x1*x2*x3",
		"activation: linear, learning_rate: 1e9",
		"objective: x^2 + 3*y^2, start: {x: 1, y: 1}",
		"objective: x^4, start: {x: 1}",
		"objective: x^2 + y^2 + z^4, start: {x: 1, y: 2, z: 1}",
	} {
		tr := NewTrainer()
		p := loadPanel(t, "m.yaml", "base: {iterations: 60, "+base+"}")
		alone := lastUpdate(t, tr, p, request{})
		slow := lastUpdate(t, tr, p, request{Changes: settingTexts{"learning_rate": "0.003"}})
		compared := lastUpdate(t, tr, p, request{ShownIDs: slow.ShownIDs})
		replayed := lastUpdate(t, tr, p, request{ShownIDs: compared.ShownIDs, Frame: new(1)})
		if replayed.StepLabel != "step 1" || !slices.Equal(replayed.ShownIDs, []string{alone.ShownIDs[0], slow.ShownIDs[0]}) {
			t.Errorf("%s: the replay is %s of %v", base, replayed.StepLabel, replayed.ShownIDs)
		}
		if !strings.Contains(compared.Scores, "learning_rate=0.003") {
			t.Errorf("%s: the scores do not name the previous try:\n%s", base, compared.Scores)
		}
		for i := range 2 {
			showsPrevious := !slices.Equal(alone.Pictures[i].PNG, compared.Pictures[i].PNG)
			canShowPrevious := i == 1 || !strings.Contains(base, "x1*x2") // a fit in several columns is not a line
			if showsPrevious != canShowPrevious {
				t.Errorf("%s: whether picture %d shows the previous try is %v", base, i, showsPrevious)
			}
			if slices.Equal(compared.Pictures[i].PNG, replayed.Pictures[i].PNG) {
				t.Errorf("%s: picture %d ignores the frame", base, i)
			}
		}
	}
}

func TestALongTryShowsItselfUntilCancelled(t *testing.T) {
	t.Parallel()
	for _, base := range []string{"patience: 1000000", "formula: x1*x2*x3", "objective: x^2, start: {x: 1}"} {
		ctx, cancel := context.WithCancel(t.Context())
		p := loadPanel(t, "m.yaml", "base: {iterations: 1e9, record_every: 1e4, "+base+"}")
		var progress []float64
		err := NewTrainer().respond(ctx, p, request{}, func(u update) {
			if u.Progress > 0 && ctx.Err() == nil {
				progress = append(progress, u.Progress)
				if u.Pictures[1] == nil || (u.Pictures[0] == nil) != p.Runs[0].HasObjective() {
					t.Errorf("%s: a picture is missing", base)
				}
			}
			if len(progress) == 2 {
				cancel()
			}
		})
		cancel()
		if err != context.Canceled || progress[1] <= progress[0] {
			t.Errorf("%s: %v after %v", base, err, progress)
		}
	}
}

func BenchmarkTry(b *testing.B) {
	tr := NewTrainer()
	p := loadPanel(b, "m.yaml", "base: {}")
	req := request{Pixels: 400}
	for i := 0; b.Loop(); i++ {
		req.Changes = settingTexts{"learning_rate": fmt.Sprint(1.2 + float64(i)/1e4)}
		req.ShownIDs = lastUpdate(b, tr, p, req).ShownIDs
	}
}
