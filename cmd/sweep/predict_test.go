package main_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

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

func pythonWithNumPy(t *testing.T) string {
	for _, python := range []string{"python3", "/usr/bin/python3"} {
		if exec.Command(python, "-c", "import numpy").Run() == nil {
			return python
		}
	}
	testkit.Lack(t, "a Python with NumPy")
	return ""
}

func TestTheManualsNumPyCodeAgreesWithPredict(t *testing.T) {
	t.Parallel()
	python := pythonWithNumPy(t)
	code := regexp.MustCompile("(?s)```python\n(.*?)```").FindSubmatch(testkit.Must(os.ReadFile("../../docs/model.md")))[1]
	eachModel(t, func(p project, _ string, classes int) {
		stdout, stderr, _ := outcome(p.command(python, "-c", string(code), "results/m/model.json", "test.csv"))
		got := strings.Fields(stdout)
		want := predictionColumn(p.sweep("predict", "results/m/model.json", "test.csv"))
		if len(got) != 1001 || len(want) != 1001 {
			t.Fatalf("%d and %d rows\n%s", len(got), len(want), stderr)
		}
		for i := range got {
			a, _ := strconv.ParseFloat(got[i], 64)
			b, _ := strconv.ParseFloat(want[i], 64)
			if classes > 0 && got[i] != want[i] || math.Abs(a-b) > 1e-9 {
				t.Fatalf("%d classes, row %d: NumPy says %s, and predict %s", classes, i+2, got[i], want[i])
			}
		}
	})
}
