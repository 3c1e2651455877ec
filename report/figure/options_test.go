package figure_test

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/canvas/canvastest"
	"github.com/sweep/sweep/report/figure"
)

// unusualValues has a value for each option that differs from its default, by name or by kind and name.
var unusualValues = map[string]string{
	"title": "Heading", "where": "{l2: 1}", "size": "[9, 3]", "dpi": "31",
	"marks":  "[{x: 2}, {y: 1, text: Guide}]",
	"xlabel": "Across", "ylabel": "Upwards", "xlim": "[1, 2]", "ylim": "[1, 2]", "log_x": "true", "log_y": "true",
	"rows": "learning_rate", "columns": "l2", "color": "learning_rate",
	"x": "learning_rate", "y": "weight_norm", "value": "cost",
	"at": "[3]", "repeats": "agreement", "points": "test", "layer": "2", "frames": "3", "scale": "own",
	"functions": "relu", "expression": "x + x", "values": "{x: 3}", "show": "structure",
	"residuals": "true", "shape": "[2, 1]", "only": "wrong", "curve": "precision_recall", "quantities": "apart",

	"bias_variance columns": "l2",
	"curves x":              "epoch",
	"data where":            "{samples: 20}",
	"fit repeats":           "all",
	"flow show":             "A",
	"layers show":           "gradients",
	"heatmap y":             "l2",
	"landscape x":           "'W1[2,1]'",
	"landscape y":           "'b2[3]'",
	"layers log_y":          "false",
	"summary color":         "l2",
}

// refusedOptions make no sense for a kind, and so are errors.
var refusedOptions = []string{"confusion marks", "confusion log_x", "confusion log_y", "activations where", "graph where"}

// manifestWith returns a manifest with one figure of a kind, which has an option.
// It has no footnote, since one that only admitted to ignoring the option would change the picture too.
func manifestWith(kind *manifest.FigureKind, option, value string) string {
	options := map[string]string{"kind": kind.Name, "dpi": "30", "footnote": "false"}
	base := "iterations: 10, hidden: [3, 3], activation: relu, init: he"
	sweep := "l2: [1, 4], learning_rate: [0.1, 0.5]"
	switch kind.Name {
	case "graph":
		options["expression"] = "x*x"
		options["values"] = "{x: 2}"
	case "animation":
		options["frames"] = "2"
	case "examples":
		options["shape"] = "[1, 2]"
	case "curves":
		options["y"] = "[cost, test_cost]"
	case "weights":
		if option == "x" {
			base = "iterations: 10, hidden: 0"
		}
	case "data":
		sweep += ", samples: [20, 30]"
	default:
		base += ", samples: 20"
	}
	if kind.Tasks == run.Regression {
		base += ", formula: x^2"
		sweep += ", data_seed: [1, 2]"
	}
	options[option] = value
	pairs := lists.Map(slices.Sorted(maps.Keys(options)), func(name string) string { return name + ": " + options[name] })
	return fmt.Sprintf("base: {%s}\nsweep: {%s}\nfigures: [{%s}]", base, sweep, strings.Join(pairs, ", "))
}

// obeys reports whether a figure shows the unusual value of an option. Where no particular effect
// is known, it asks for any change from the figure without the option.
func obeys(r, without *recording, option, value string) bool {
	anyAxis := func(test func(a *canvas.Axis) bool) bool {
		return slices.ContainsFunc(r.Panels, func(p *panel) bool {
			if strings.Contains(option, "x") {
				return test(&p.X)
			}
			return test(&p.Y)
		})
	}
	marks := func(r *recording) []canvastest.Marks {
		return append(lists.Map(r.Panels, func(p *panel) canvastest.Marks { return p.Marks }), r.Marks)
	}
	if reflect.DeepEqual(marks(r), marks(without)) {
		return false
	}
	switch option {
	case "title", "xlabel", "ylabel":
		return strings.Contains(r.Text(), value)
	case "marks":
		return strings.Contains(r.Text(), "Guide")
	case "size":
		return r.Page == vg.Point{X: 9 * vg.Inch, Y: 3 * vg.Inch}
	case "xlim", "ylim":
		return anyAxis(func(a *canvas.Axis) bool {
			if a.Names != nil { // the limits choose whole slots
				return a.Min == 0.5
			}
			return a.Min == 1 && a.Max == 2
		})
	case "log_x", "log_y":
		return anyAxis(func(a *canvas.Axis) bool { return a.Log == (value == "true") })
	}
	return true
}

func TestNoOptionIsAcceptedAndIgnored(t *testing.T) {
	t.Parallel()
	for _, kind := range figure.Kinds() {
		t.Run(kind.Name, func(t *testing.T) {
			t.Parallel()
			e := testkit.Train(t, manifestWith(kind, "name", kind.Name))
			without := record(t, e, e.Figures[0])
			options := []string{"title", "where", "size", "dpi"}
			for _, o := range kind.Options {
				options = append(options, o.Name)
			}
			for _, option := range options {
				value := cmp.Or(unusualValues[kind.Name+" "+option], unusualValues[option])
				if value == "" {
					t.Fatalf("the test has no value for %s", option)
				}
				m, err := testkit.Loader().Parse("test.yaml", []byte(manifestWith(kind, option, value)))
				if (err != nil) != slices.Contains(refusedOptions, kind.Name+" "+option) {
					t.Errorf("%s: got the error %v", option, err)
				}
				if err != nil {
					continue
				}
				var obeyed bool
				switch spec := m.Figures[0]; option {
				case "dpi":
					width := decode(file(render(t, e, spec), ".png")).Rect.Dx()
					obeyed = math.Abs(float64(width)-without.Page.X.Dots(31)) <= 0.51
				case "frames":
					obeyed = len(render(t, e, spec).Frames) == 3
				default:
					obeyed = obeys(record(t, e, spec), without, option, value)
				}
				if !obeyed {
					t.Errorf("%s: %s does not take effect", option, value)
				}
			}
		})
	}
}

func TestAnAxisOfNamesCannotBeLogarithmic(t *testing.T) {
	t.Parallel()
	const runs = "base: {features: x1}\nsweep: {activation: [tanh, relu]}\n"
	for _, options := range []string{
		"summary, x: activation, log_x: true",
		"heatmap, y: activation, log_y: true",
		"data, log_y: true",
	} {
		wantRefused(t, runs+"figures: [{kind: "+options+"}]", "cannot be logarithmic")
	}
}

func TestWhatCannotBeDrawnIsRefusedBeforeTraining(t *testing.T) {
	t.Parallel()
	check := func(base, options, want string) {
		wantRefused(t, "base: {"+base+"}\nfigures: [{kind: "+options+"}]", want)
	}
	check("", "summary, y: dead_units", "needs hidden ReLU units")
	check("", "summary, x: paramters", `did you mean "parameters"`)
	check("", "heatmap, value: test_acc - val_acc", "needs a validation set")
	check("", "data, points: val", "needs a validation set")
	check("", "curves, y: grad_norm_W3", "needs a layer 3")
	check("", "curves, y: test_f1", "only at the end")
	check("", "landscape, x: 'W1[5,1]'", "W1[4,2], b1[4], W2[1,4]")
	check("", "landscape, x: 'W1[1,3]'", "no parameter")
	check("", "landscape, x: 'b1[0]'", "no parameter")
	check("", "landscape, x: 'b1[1]', y: 'B1[ 1 ]'", "the same parameter")
	check("", "embedding, layer: [1, 2]", "hidden layer 2")
	check("", "examples", "2 inputs")
	check("", "weights, shape: [2, 2]", "4 pixels")
	check("", "scatter, y: val_acc", "validation set")
	check("", "scatter, y: activation, log_y: true", "cannot be logarithmic")
	check("", "parallel, color: status", "is a word")
	check("dataset: spiral", "roc, color: l2", "tell the classes apart")

	check("formula: x", "boundaries", "instead: fit, predictions")
	check("formula: x", "bias_variance", "add data_seed")
	check("formula: x", "roc", "needs a classifier")
	check("formula: x3", "fit", "kind: predictions")

	const objective = "objective: x^2, start: {x: 1}"
	check(objective, "weights", "not an `objective`")
	check(objective, "layers", "not an `objective`")
	check(objective, "landscape, y: x", "one variable")
	check(objective, "curves, y: weight_norm", "weight_norm needs a classifier or a regression")
	wantRefused(t, "cases: {a: {}, b: {"+objective+"}}\nfigures: [network]", "one of these runs is an `objective`")
}
