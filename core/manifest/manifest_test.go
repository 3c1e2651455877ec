package manifest_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/internal/testkit"
)

// describeRuns writes each run as its values of the manifest's keys, as in "hidden=4 seed=1".
func describeRuns(m *manifest.Manifest) []string {
	return lists.Map(m.Runs, func(r run.Run) string {
		pairs := lists.Map(m.Keys, func(key run.Key) string { return key.Name() + "=" + key.Of(&r).String() })
		return strings.Join(pairs, " ")
	})
}

func TestExpansion(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"sweep: {hidden: [4, [8, 8]], seed: [1, 0]}":                                          "hidden=4 seed=1|hidden=4 seed=0|hidden=[8, 8] seed=1|hidden=[8, 8] seed=0",
		"cases: {logistic: {hidden: 0}, net: {}}\nsweep: {hidden: [2, 3]}":                    "case=logistic hidden=0|case=net hidden=2|case=net hidden=3",
		"sweep: {hidden: [1, 2], seed: [1, 2]}\nexclude: [{hidden: 2, seed: 1}, {hidden: 1}]": "hidden=2 seed=2",
		"sweep: {init_scale: {from: -0.3, to: 0.3, step: 0.15}}":                              "init_scale=-0.3|init_scale=-0.15|init_scale=0|init_scale=0.15|init_scale=0.3",
		"sweep: {l2: {from: 0.3, to: 0, step: -0.1}}":                                         "l2=0.3|l2=0.2|l2=0.1|l2=0",
		"sweep: {l2: {from: 0, to: 1, count: 3}}":                                             "l2=0|l2=0.5|l2=1",
		"sweep: {l2: {from: 1e-3, to: 1e-1, count: 5, scale: log}}":                           "l2=0.001|l2=0.00316227766017|l2=0.01|l2=0.0316227766017|l2=0.1",
		"sweep: {hidden: {from: 2, to: 16, count: 4, scale: log}}":                            "hidden=2|hidden=4|hidden=8|hidden=16",
		"sweep: {features: [[x1], [x1, x1*x2]], activation: None}":                            "features=[x1] activation=linear|features=[x1, x1*x2] activation=linear",
		"figures: [activations]":                                                              "",
	} {
		if got := strings.Join(describeRuns(testkit.Parse(t, text)), "|"); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestPrecedenceAndDerivedDefaults(t *testing.T) {
	t.Parallel()
	loader := testkit.Loader()
	loader.Overrides = []string{"seed=9"}
	m := testkit.Must(loader.Parse("test.yaml", []byte(`
base: {hidden: 1, l2: 1, seed: 1, samples: 50}
sweep: {hidden: 2, l2: 2}
cases: {a: {l2: 3, seed: 3, optimizer: adam, gradient_check: true}}`)))
	r := m.Runs[0]
	if r.Hidden[0] != 2 || r.L2 != 3 || r.Seed != 9 || r.TestSamples != 50 || r.LearningRate != 0.01 || r.InitScale != 1 || m.Folder() != "test.trial" {
		t.Errorf("got %+v in %s", r.Settings, m.Folder())
	}
}

func TestBaseTakesOneListAsAnAxisWritesIt(t *testing.T) {
	t.Parallel()
	const settings = "{formula: x1*x2, hidden: [[2, 3, 4]], features: [[x1, x2]], domain: [[0, 2]]}"
	inBase := testkit.Parse(t, "base: "+settings)
	if inBase.Runs[0].ID != testkit.Parse(t, "sweep: "+settings).Runs[0].ID || len(inBase.Warnings) > 0 {
		t.Errorf("got %s, with the warnings %v", inBase.Runs[0].AppendSettings(nil), inBase.Warnings)
	}
	for _, text := range []string{"base: {hidden: [[2], [3]]}", "base: {seed: [[2]]}"} {
		refusal(t, text)
	}
}

func TestEachFileIsAnnouncedOnce(t *testing.T) {
	t.Parallel()
	var paths []string
	loader := testkit.Loader()
	loader.OnRead = func(path string) { paths = append(paths, filepath.ToSlash(path)) }
	testkit.Must(loader.Parse("../../experiments/m.yaml", []byte(`{base: {dataset: 'data\iris.csv'}, sweep: {seed: [1, 2]}}`)))
	if !slices.Equal(paths, []string{"../../experiments/data/iris.csv"}) {
		t.Errorf("got %v", paths)
	}
}

func TestRepeatsAreGroupedWhereverTheSeedStands(t *testing.T) {
	t.Parallel()
	m := testkit.Parse(t, "sweep: {seed: [1, 2], hidden: [3, 4], data_seed: [5, 6]}")
	if want := [][]int{{0, 1, 4, 5}, {2, 3, 6, 7}}; !slices.EqualFunc(m.Configurations, want, slices.Equal) {
		t.Errorf("got %v", m.Configurations)
	}
}

func TestSample(t *testing.T) {
	t.Parallel()
	const grid = "sweep: {hidden: {from: 1, to: 1000}, seed: [1, 2], l2: {from: 0, to: 1, step: 1e-12}}\nexclude: [{hidden: {from: 1, to: 500}}]\n"
	few := testkit.Parse(t, grid+"sample: {count: 5}")
	more := testkit.Parse(t, grid+"sample: {count: 50}")
	if len(few.Configurations) != 5 || len(few.Runs) != 10 || len(more.Runs) != 100 {
		t.Fatalf("drew %d and %d runs", len(few.Runs), len(more.Runs))
	}
	for _, r := range describeRuns(few) {
		if !slices.Contains(describeRuns(more), r) {
			t.Errorf("a larger sample lost %s", r)
		}
	}
	for i, r := range more.Runs[1:] {
		if r.Hidden[0] <= 500 || r.Hidden[0] < more.Runs[i].Hidden[0] {
			t.Errorf("run %d has %v units after %v", i+1, r.Hidden, more.Runs[i].Hidden)
		}
	}
	if slices.Equal(describeRuns(few), describeRuns(testkit.Parse(t, grid+"sample: {count: 5, seed: 1}"))) {
		t.Error("the seed changes nothing")
	}
}

func TestWarnings(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"base: {hidden: [1, 2, 3, 4, 5]}":                    "one network of 5 layers",
		"base: {hidden: [8, 8, 8]}":                          "",
		"base: {beta1: 0.5}":                                 "gd does not use it",
		"base: {beta1: 0.5}\nsweep: {optimizer: [gd, adam]}": "",
		"base: {init: zeros}\nsweep: {seed: [1, 2]}":         "nothing is drawn at random",
		"cases: {a: {init: he, init_scale: 2}, b: {}}":       "only init: random and constant use it",
		"base: {hidden: 2}\nsweep: {hidden: [3, 4]}":         "sweep sets it too",
		"base: {dataset: moons, noise: 0}":                   "the test set equals the training set",
		"base: {dataset: xor, noise: 0}":                     "",
		"title: Run #3":                                      "# starts a comment",
	} {
		warnings := testkit.Parse(t, text).Warnings.Err()
		if (warnings == nil) != (want == "") || warnings != nil && !strings.Contains(warnings.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, warnings, want)
		}
	}
}

func TestTrialLeavesOutWhatNoLongerFits(t *testing.T) {
	t.Parallel()
	loader := testkit.Loader()
	loader.Overrides = []string{"hidden=[7, 8]"}
	m := testkit.Must(loader.Parse("test.yaml", []byte(`
sweep: {hidden: [2, 3]}
figures: [curves, {kind: units, where: {hidden: 2}}]
expect: [{where: {hidden: 3}, metric: cost, max: 1}]`)))
	if len(m.Runs) != 2 || len(m.Figures) != 1 || len(m.Claims) != 0 || len(m.Omitted) != 2 {
		t.Errorf("%d runs, %d figures, %d claims, omitted %q", len(m.Runs), len(m.Figures), len(m.Claims), m.Omitted)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("title: t\nnotes: |\n  n\nbase: &b {hidden: [2, 3], features: [x1, sin(x2)]}\ncases: {a: {<<: *b}, no: {}}\nexclude: [{case: a, seed: 1}]\nsweep: {seed: [1, 2]}\n")
	f.Add("sweep:\n  l2: {from: 1e-3, to: 1, count: 4, scale: log}\n  seed: {from: 0, to: 3, step: 1}\nsample: {count: 2, seed: 1}\n")
	f.Add("base: {}\nfigures:\n- {kind: curves, y: [cost], xlim: [0, 1], log_y: true, rows: case, size: [4, 3]}\n- {kind: graph, expression: x^2, values: {x: 1}}\n")
	f.Add("expect:\n- {claim: c, where: {hidden: 4}, metric: steps_to_target, equals: never, over: mean, above: {seed: 2}}\n")
	f.Add("a: &a [*a]\n<<: {a: 1}\n[x]: 1\n---\n\t：")
	f.Fuzz(func(t *testing.T, text string) {
		loader := testkit.Loader()
		loader.Memory = 8 << 20 // keeps each input quick
		m, err := loader.Parse("testdata/fuzzed.yaml", []byte(text))
		if err != nil {
			if !strings.HasPrefix(err.Error(), "testdata/fuzzed.yaml:") {
				t.Errorf("an error without a place: %v", err)
			}
			return
		}
		grouped := 0
		for _, repeats := range m.Configurations {
			grouped += len(repeats)
		}
		if grouped != len(m.Runs) || strings.ContainsAny(m.Name, `/\`) {
			t.Errorf("%d runs in configurations of %d, named %q", len(m.Runs), grouped, m.Name)
		}
	})
}
