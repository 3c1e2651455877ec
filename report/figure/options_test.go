package figure_test

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/figure"
)

// unusual has a value for each option that differs from its default, by name or by kind and name.
var unusual = map[string]string{
	"title": "T", "where": "{l2: 1}", "data where": "{samples: 20}", "size": "[9, 3]", "dpi": "31",
	"marks":  "[{x: 2}, {y: 1, text: T}]",
	"xlabel": "X", "ylabel": "Y", "xlim": "[1, 2]", "ylim": "[1, 2]", "log_x": "true", "log_y": "true",
	"rows": "learning_rate", "columns": "l2", "color": "learning_rate", "x": "learning_rate", "y": "weight_norm", "heatmap y": "l2", "value": "cost",
	"at": "[3]", "repeats": "agreement", "points": "test", "layer": "2", "frames": "3", "scale": "own",
	"functions": "relu", "expression": "x + x", "values": "{x: 3}", "show": "structure", "summary color": "l2",
	"curves x": "epoch", "curves quantities": "apart", "fit repeats": "all", "residuals": "true", "bias_variance x": "learning_rate", "bias_variance columns": "l2",
	"landscape x": "'W1[2,1]'", "landscape y": "'b2[3]'", "shape": "[2, 1]", "only": "wrong", "curve": "precision_recall", "layers log_y": "false",
}

func TestNoOptionIsAcceptedAndIgnored(t *testing.T) {
	const runs = "base: {iterations: 10, hidden: [3, 3], activation: relu, init: he}\nsweep: {l2: [1, 4], learning_rate: [0.1, 0.5]"
	refused := []string{"confusion marks", "confusion log_x", "confusion log_y", "activations where", "graph where"}
	for _, k := range figure.Kinds() {
		t.Run(k.Name, func(t *testing.T) {
			t.Parallel()
			text := func(option, value string) string {
				options := map[string]map[string]string{"graph": {"expression": "x*x", "values": "{x: 2}"}, "animation": {"frames": "2"}, "examples": {"shape": "[1, 2]"}, "curves": {"y": "[cost, test_cost]"}}[k.Name]
				given := map[string]string{"dpi": "30"}
				maps.Copy(given, options)
				given[option] = value
				spec := "kind: " + k.Name
				for name, value := range given {
					spec += ", " + name + ": " + value
				}
				if k.Tasks == run.Regression {
					return strings.Replace(runs, "{", "{formula: x^2, samples: 20, ", 1) + ", data_seed: [1, 2]}\nfigures: [{" + spec + "}]"
				}
				return runs + map[string]string{"data": ", samples: [20, 30]"}[k.Name] + "}\nfigures: [{" + spec + "}]"
			}
			e := testkit.Train(t, text("name", k.Name))
			plain, names := render(t, e, e.Figures[0]), []string{"title", "where", "size", "dpi"}
			for _, o := range k.Options {
				names = append(names, o.Name)
			}
			for _, name := range names {
				value := cmp.Or(unusual[k.Name+" "+name], unusual[name])
				if value == "" {
					t.Fatalf("the test has no value for %s", name)
				}
				m, err := testkit.Loader().Parse("test.yaml", []byte(text(name, value)))
				if (err != nil) != slices.Contains(refused, k.Name+" "+name) {
					t.Errorf("%s: got the error %v", name, err)
				}
				if err != nil {
					continue
				}
				// A footnote that only admits to ignoring the option would change the picture too.
				p := render(t, e, m.Figures[0])
				if bytes.Equal(file(p, ".png"), file(plain, ".png")) && len(p.Frames) == len(plain.Frames) || strings.Contains(p.Note, "ignore") {
					t.Errorf("%s: %s changes nothing", name, value)
				}
			}
		})
	}
}

func TestAnAxisOfNamesCannotBeLogarithmic(t *testing.T) {
	for _, spec := range []string{"summary, x: activation, log_x: true", "heatmap, y: activation, log_y: true", "data, log_y: true"} {
		text := "base: {features: x1}\nsweep: {activation: [tanh, relu]}\nfigures: [{kind: " + spec + "}]"
		if _, err := testkit.Loader().Parse("test.yaml", []byte(text)); err == nil || !strings.Contains(err.Error(), "cannot be logarithmic") {
			t.Errorf("%s: got %v", spec, err)
		}
	}
}

func TestWhatARunCannotShowIsRefusedBeforeTraining(t *testing.T) {
	const objective = "base: {objective: x^2, start: {x: 1}}\n"
	for text, want := range map[string]string{
		objective + "figures: [weights]":                                         "not an `objective`",
		objective + "figures: [{kind: curves, y: weight_norm}]":                  "weight_norm needs a classifier or a regression",
		"base: {}\nfigures: [{kind: summary, y: dead_units}]":                    "needs hidden ReLU units",
		"base: {}\nfigures: [{kind: heatmap, value: test_acc - val_acc}]":        "needs a validation set",
		"cases: {a: {}, b: {objective: x^2, start: {x: 1}}}\nfigures: [network]": "one of these runs is an `objective`",
		"base: {formula: x}\nfigures: [boundaries]":                              "instead: fit, predictions",
		"base: {formula: x3}\nfigures: [fit]":                                    "kind: predictions",
		"base: {formula: x}\nfigures: [bias_variance]":                           "add data_seed",
		"base: {}\nfigures: [{kind: data, points: val}]":                         "needs a validation set",
		"base: {}\nfigures: [{kind: curves, y: grad_norm_W3}]":                   "needs a layer 3",
		"base: {}\nfigures: [{kind: curves, y: test_f1}]":                        "only at the end",
		"base: {}\nfigures: [{kind: summary, x: paramters}]":                     "did you mean \"parameters\"",
	} {
		if _, err := testkit.Loader().Parse("test.yaml", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}
