package run_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/testkit"
)

var smallTable = files{"t.csv": "a,b,y\n" + strings.Repeat("1,2,0\n3,5,1\n2,7,1\n4,1,0\n", 5)}

func TestDerivedDefaults(t *testing.T) {
	t.Parallel()
	for settings, want := range map[string]string{
		"": "dataset=flower task=classification samples=400 test_samples=400 features=[x1,x2] domain= " +
			"standardize=false init=random loss=cross_entropy optimizer=gd learning_rate=1.2 iterations=10000 " +
			"record_every=100 epochs= fold= val_fraction=0",
		"formula: x":                      "dataset=formula task=regression domain=[0,1] standardize=true init=xavier loss=mse optimizer=adam learning_rate=0.01",
		"dataset: formula, optimizer: gd": "formula=sin(2*pi*x) learning_rate=0.1",
		"formula: x, init_scale: 0.01":    "init=random",
		"dataset: t.csv":                  "samples= test_samples=0 test_fraction=0.25 features= standardize=true",
		"objective: x, start: {x: 1}":     "dataset= task= features= learning_rate=0.01",
		"gradient_check: true":            "init_scale=1",
		"optimizer: adamw":                "weight_decay=0.01",
		"patience: 3":                     "val_fraction=0.2",
		"patience: 3, folds: 2":           "val_fraction=0 fold=1",
		"epochs: 0":                       "epochs=0 iterations=0",
		"epochs: 10, batch_size: 150":     "iterations=30 record_every=3",
		"iterations: 99":                  "record_every=1",
		"iterations: 1000":                "record_every=20",
		"iterations: 1000, batch_size: 1": "record_every=100",

		"dataset: t.csv, test_dataset: t.csv": "test_fraction=0",
	} {
		r := newRun(t, settings, smallTable)
		for pair := range strings.FieldsSeq(want) {
			name, value, _ := strings.Cut(pair, "=")
			if got := run.Lookup(name).Get(&r.Settings).String(); strings.ReplaceAll(got, " ", "") != value {
				t.Errorf("with {%s}, %s is %q, want %q", settings, name, got, value)
			}
		}
	}
}

// Two rows of the table that shared a field would change each other.
func TestEachSettingHasAFieldOfItsOwn(t *testing.T) {
	t.Parallel()
	examples := map[run.Kind]run.Value{
		run.Integer: run.IntValue(77),
		run.Real:    run.RealValue(0.77),
		run.Text:    run.TextValue("other"),
		run.Layers:  run.LayersValue([]int{7, 7}),
		run.List:    run.ListValue(dataset.JoinNames([]string{"p", "q"})),
		run.Pair:    run.PairValue(7, 8),
		run.Named:   run.NamedValue(map[string]float64{"p": 7}),
	}
	before := newRun(t, "folds: 2", nil).Settings
	for _, setting := range run.AllSettings {
		value := examples[setting.Kind]
		if setting.Kind == run.Bool {
			value = run.BoolValue(setting.Get(&before).Int == 0)
		}
		after := before
		after.Set(setting, value)
		for _, other := range run.AllSettings {
			want := other.Get(&before)
			if other == setting {
				want = value
			}
			if got := other.Get(&after); got != want {
				t.Errorf("after setting %s to %s, %s is %s", setting.Name, value, other.Name, got)
			}
		}
	}
}

func TestTheLaterOfTwoRivalsWins(t *testing.T) {
	t.Parallel()
	r := newRun(t, "iterations: 7", nil)
	r.Set(run.EpochsSetting, run.IntValue(3))
	r.ApplyDefaults()
	if r.Iterations != 3 || r.Given(run.IterationsSetting) {
		t.Errorf("3 epochs give %d iterations", r.Iterations)
	}
	r.Set(run.IterationsSetting, run.IntValue(9))
	r.ApplyDefaults()
	if r.Iterations != 9 || run.EpochsSetting.Get(&r.Settings).Kind != run.Empty {
		t.Errorf("got %d iterations and %d epochs", r.Iterations, r.Epochs)
	}
}

func TestWhichSettingsApplyToAnObjective(t *testing.T) {
	t.Parallel()
	r := newRun(t, "objective: x^2, start: {x: 1}, noise: 1, optimizer: adam", nil)
	var got []string
	for _, setting := range run.AllSettings {
		if setting.AppliesTo(r) {
			got = append(got, setting.Name)
		}
	}
	want := strings.Fields("noise objective start seed rng optimizer learning_rate schedule warmup beta1 beta2 epsilon " +
		"bias_correction weight_decay clip_norm epochs iterations record_every")
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestSettingsThatDoNotGoTogetherAreRefused(t *testing.T) {
	t.Parallel()
	for settings, want := range map[string]string{
		"rng: mt19937, seed: 4294967296":                    "mt19937 takes seeds up to 4294967295",
		"dataset: blobs, classes: 5, samples: 4":            "4 samples are too few for 5 classes",
		"test_samples: 1":                                   "a test set of 1 is too small",
		"dataset: t.csv, encoding: klingon":                 `unknown encoding "klingon"`,
		"hidden: [5000, 5000]":                              "the limit is 20,000,000",
		"hidden: 25000, gradient_check: true":               "this network has 100,001",
		"epochs: 1e9, batch_size: 200":                      "that is 2,000,000,000 steps",
		"iterations: 2e6, record_every: 1":                  "2,000,001 records",
		"samples: 1e7, hidden: 1000, keep_prob: 0.5":        "MiB of memory",
		"target_on: val":                                    "the target needs a validation set",
		"formula: x, loss: cross_entropy":                   "this is a regression",
		"batch_norm: true, batch_size: 1":                   "a batch of one",
		"patience: 2, val_fraction: 0":                      "there is no validation set",
		"objective: x":                                      "needs a `start`",
		"objective: x*y, start: {x: 1}":                     "under `start`, which has x",
		"objective: x, start: {x: 1, y: 2}":                 "does not use y",
		"objective: log(x - y), start: {y: 2, x: 1}":        "not defined at the start",
		"schedule: 1 - step/10, iterations: 12":             "at step 11 the schedule is negative",
		"schedule: 1/step":                                  "at step 0 the schedule is not a finite number",
		"schedule: 999998 - step, iterations: 1e6, seed: 1": "at step 999,999 the schedule is negative",
	} {
		wantRefusal(t, settings, smallTable, want)
	}
	for _, atTheLimit := range []string{
		"rng: mt19937, seed: 4294967295",
		"iterations: 1999999, record_every: 1",
		"hidden: 24999, gradient_check: true",
		"schedule: 1 - step/10, iterations: 11", // the last step has no update
	} {
		newRun(t, atTheLimit, nil)
	}
}

// rates returns the learning rate of each step, the last included.
func rates(r *run.Run) []float64 {
	schedule := testkit.Must(r.NewSchedule())
	var rates []float64
	for step := range r.Iterations + 1 {
		rates = append(rates, testkit.Must(schedule.Rate(step)))
	}
	return rates
}

func TestSchedules(t *testing.T) {
	t.Parallel()
	for settings, want := range map[string][]float64{
		"schedule: constant":                       {2, 2, 2, 2, 2},
		"schedule: linear":                         {2, 1.5, 1, 0.5, 0},
		"schedule: cosine":                         {2, 1 + math.Sqrt(0.5), 1, 1 - math.Sqrt(0.5), 0},
		"schedule: 0.5^step":                       {2, 1, 0.5, 0.25, 0.125},
		"schedule: 1/(1 + epoch), batch_size: 150": {2, 2, 2, 1, 1},
		"warmup: 4":                                {0.5, 1, 1.5, 2, 2},
		"warmup: 2, schedule: linear":              {1, 1.5, 1, 0.5, 0},
	} {
		if got := rates(newRun(t, "learning_rate: 2, iterations: 4, "+settings, nil)); !slices.EqualFunc(got, want, near) {
			t.Errorf("%s: got %v, want %v", settings, got, want)
		}
	}
}

func TestRefitTrainsOnAllRowsAlongTheSameSchedule(t *testing.T) {
	t.Parallel()
	fold := newRun(t, "samples: 40, folds: 4, patience: 2, iterations: 10, schedule: cosine, target_on: val", nil)
	refit := testkit.Must(fold.Refit(4))
	if got, want := rates(refit), rates(fold)[:5]; !slices.EqualFunc(got, want, near) {
		t.Errorf("the rates are %v, want %v", got, want)
	}
	if rows := fmt.Sprint(refit.Shape.Rows); rows != "[40 0 40]" || refit.StopsEarly() || refit.TargetOn != "train" {
		t.Errorf("got the rows %s and %s", rows, refit.AppendSettings(nil))
	}
	byEpochs := testkit.Must(newRun(t, "samples: 40, folds: 4, epochs: 2, batch_size: 10", nil).Refit(0))
	if direct := newRun(t, "samples: 40, epochs: 2, batch_size: 10", nil); byEpochs.ID != direct.ID {
		t.Errorf("got %s\nwant %s", byEpochs.AppendSettings(nil), direct.AppendSettings(nil))
	}
}

func TestIDsCoverContentsAndNotPaths(t *testing.T) {
	t.Parallel()
	tables := files{"t.csv": smallTable["t.csv"], "copy.csv": smallTable["t.csv"], "more.csv": smallTable["t.csv"] + "5,5,0\n"}
	id := func(settings string) run.ID { return newRun(t, settings, tables).ID }
	if id("dataset: t.csv") != id("dataset: copy.csv") || id("") != id("degree: 1, hidden: [4], seed: 2") {
		t.Error("equal runs have different IDs")
	}
	seen := map[run.ID]string{}
	for _, settings := range []string{
		"", "degree: 2", "hidden: [4, 4]", "hidden: 44", "features: [x2, x1]", "learning_rate: 1.2000000000000002",
		"dataset: t.csv", "dataset: more.csv", "dataset: t.csv, test_dataset: t.csv", "dataset: t.csv, test_dataset: more.csv",
		"formula: x", "formula: x, domain: [0, 2]", "objective: x, start: {x: 1}", "objective: x, start: {x: 2}",
	} {
		if other, found := seen[id(settings)]; found {
			t.Errorf("{%s} has the ID of {%s}", settings, other)
		}
		seen[id(settings)] = settings
	}
}
