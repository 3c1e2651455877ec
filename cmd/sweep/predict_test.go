package main_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/internal/testkit"
)

// pebbles is a table with gaps, a column of categories, and a label that is a quantity or one of some classes.
func pebbles(rows, classes int, seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 0))
	text := "width,colour,height,label\n"
	for range rows {
		width := random.NormFloat64()
		height := 50 + 10*random.NormFloat64()
		colour := random.IntN(4)
		size := width*width + (height-50)/10 + float64(colour)/2 + 0.2*random.NormFloat64()
		measured := fmt.Sprintf("%.2f", height)
		label := fmt.Sprintf("%.3f", 100*size)
		if classes > 0 {
			label = []string{"grit", "pebble", "stone"}[min(max(int(size), 0), classes-1)]
		}
		if random.IntN(10) == 0 {
			measured = ""
		}
		text += fmt.Sprintf("%.3f,%s,%s,%s\n", width, []string{"grey", "", "red", "white"}[colour], measured, label)
	}
	return text
}

// eachModel trains one of each kind of output on train.csv, with test.csv as its test set.
func eachModel(t *testing.T, check func(p project, summary string, classes int)) {
	for classes, settings := range map[int]string{
		0: "folds: 3, degree: 2",
		2: "val_fraction: 0.2, activation: relu",
		3: "batch_norm: true, folds: 2, patience: 5",
	} {
		p := newProject(t, "base: {dataset: train.csv, test_dataset: test.csv, optimizer: adam, iterations: 200, "+
			settings+"}\nsweep: {hidden: [[5, 4], 6]}\nfigures: []")
		p.write("train.csv", pebbles(200, classes, 1))
		p.write("test.csv", pebbles(1001, classes, 2))
		check(p, p.sweep("m.yaml"), classes)
	}
}

// predictionColumn takes the predictions from what predict writes for a table of pebbles.
func predictionColumn(output string) (column []string) {
	rows := testkit.Must(csv.NewReader(strings.NewReader(output)).ReadAll())
	for _, row := range rows[1:] {
		column = append(column, row[4])
	}
	return column
}

func TestPredictRepeatsTheReportedScore(t *testing.T) {
	t.Parallel()
	eachModel(t, func(p project, summary string, classes int) {
		testkit.Must(0, os.Remove(p.path("train.csv"))) // the model stands alone
		stdout, stderr, status := p.try("predict", "results/m/model.json", "test.csv")
		reported := regexp.MustCompile(`On the 1,001 test rows: (.*), against`).FindStringSubmatch(summary)
		if status != 0 || reported == nil || !strings.Contains(stderr, "On the 1,001 rows with a label: "+reported[1]+".") {
			t.Fatalf("exit status %d\n%s\n%s", status, stderr, summary)
		}
		var saved struct {
			Metrics struct {
				Accuracy float64 `json:"test_acc"`
				RMSE     float64 `json:"test_rmse"`
			}
		}
		testkit.Must(0, json.Unmarshal([]byte(p.read("results/m/model.json")), &saved))
		right, squares := 0.0, 0.0
		for _, row := range testkit.Must(csv.NewReader(strings.NewReader(stdout)).ReadAll())[1:] {
			if classes == 0 {
				label := testkit.Must(strconv.ParseFloat(row[3], 64))
				prediction := testkit.Must(strconv.ParseFloat(row[4], 64))
				squares += math.Pow(label-prediction, 2)
			} else if row[3] == row[4] {
				right++
			}
		}
		accuracy := right / 1001
		rmse := math.Sqrt(squares / 1001)
		if accuracy != saved.Metrics.Accuracy || math.Abs(rmse-saved.Metrics.RMSE) > 1e-11 { // summed in another order
			t.Errorf("%d classes: the rows give %v and %v, and the model says %+v", classes, accuracy, rmse, saved.Metrics)
		}
	})
}

func TestTheManualsNumPyCodeAgreesWithPredict(t *testing.T) {
	t.Parallel()
	python := testkit.NeedNumPy(t)
	code := regexp.MustCompile("(?s)```python\n(.*?)```").FindSubmatch(testkit.Must(os.ReadFile("../../docs/model.md")))[1]

	// A tolerance is for labels of about 100, in arithmetic of 16 digits or of 7.
	type model struct {
		classes   int
		settings  string
		tolerance float64
	}
	models := []model{
		{classes: 2, settings: "positive: grit"},
		{classes: 2, settings: "threshold: 0.3, positive: grit"},
		{classes: 2, settings: "threshold: 0.3, positive: pebble, gaps: [red]"},
		{classes: 3, settings: "batch_norm: true"},
		{settings: "precision: float32, degree: 2", tolerance: 1e-3},
	}
	for _, name := range kernel.ActivationNames() {
		models = append(models, model{settings: "activation: " + name, tolerance: 1e-9})
	}
	p := newProject(t, "")
	var manifests, arguments []string
	for i, m := range models {
		table, manifest := fmt.Sprint(m.classes, ".csv"), fmt.Sprint("m", i, ".yaml")
		p.write(table, pebbles(100, m.classes, 1))
		p.write(manifest, fmt.Sprintf("base: {dataset: %s, hidden: [5, 4], optimizer: adam, iterations: 50, %s}\nfigures: []",
			table, m.settings))
		manifests = append(manifests, manifest)
		arguments = append(arguments, fmt.Sprintf("results/m%d/model.json", i), table)
	}
	p.sweep(manifests...)

	// One Python runs the code on every model, since importing NumPy takes longer than all the rest.
	const forEachModel = "import sys\ncode, *paths = sys.argv[1:]\n" +
		"for i in range(0, len(paths), 2):\n sys.argv[1:] = paths[i:i + 2]; exec(code, {})"
	stdout, stderr, _ := outcome(p.command(python, append([]string{"-c", forEachModel, string(code)}, arguments...)...))
	answers := strings.Fields(stdout)
	if len(answers) != 100*len(models) {
		t.Fatalf("%d answers\n%s", len(answers), stderr)
	}
	for i, m := range models {
		for row, want := range predictionColumn(p.sweep("predict", arguments[2*i], arguments[2*i+1])) {
			got := answers[100*i+row]
			a, _ := strconv.ParseFloat(got, 64)
			b, _ := strconv.ParseFloat(want, 64)
			if m.classes > 0 && got != want || math.Abs(a-b) > m.tolerance {
				t.Fatalf("%s, row %d: NumPy says %s, and predict %s", m.settings, row+2, got, want)
			}
		}
	}
}
