package run_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/run"
)

func TestFormulasAreDescribedByTheirOperands(t *testing.T) {
	t.Parallel()
	type description struct {
		title           string
		better          run.Direction
		unit            run.Unit
		ofVal, usesCost bool
	}
	for text, want := range map[string]description{
		"val_cost":              {title: "validation cost", better: run.Lower, ofVal: true, usesCost: true},
		"1 - val_acc":           {title: "validation error", better: run.Lower, unit: run.Fraction, ofVal: true},
		"2 - val_acc":           {title: "2 − val_acc", better: run.Lower, ofVal: true},
		"1 - val_f1":            {title: "1 − val_f1", better: run.Lower, unit: run.Fraction, ofVal: true},
		"val_acc*val_f1":        {title: "val_acc*val_f1", better: run.Higher, ofVal: true},
		"val_acc - train_acc":   {title: "val_acc − train_acc", better: run.Neither, unit: run.Fraction},
		"val_acc - val_cost":    {title: "val_acc − val_cost", better: run.Higher, ofVal: true, usesCost: true},
		"val_acc + val_cost":    {title: "val_acc + val_cost", better: run.Neither, ofVal: true, usesCost: true},
		"val_rmse + parameters": {title: "val_rmse + parameters", better: run.Neither},
	} {
		metric := run.MustMetric(text)
		got := description{
			title:    metric.Title.String(),
			better:   metric.Better,
			unit:     metric.Unit,
			ofVal:    metric.HasSplit && metric.Split == dataset.Val,
			usesCost: metric.UsesCost(),
		}
		if got != want {
			t.Errorf("%s: got %+v, want %+v", text, got, want)
		}
	}
}

func TestValuesOfFormulas(t *testing.T) {
	t.Parallel()
	result := train(t, newRun(t, "objective: x^2 + y^2, start: {x: 3, y: 4}, iterations: 0", nil))
	for text, want := range map[string]float64{
		"sqrt(COST) - parameters": 3,
		"cost/(parameters - 2)":   math.NaN(), // not infinite, which would read as "never"
		"max(cost, test_acc)":     math.NaN(),
	} {
		if got := result.Get(run.MustMetric(text)); !near(got, want) {
			t.Errorf("%s is %v, want %v", text, got, want)
		}
	}
}

func TestBadFormulasAreRefused(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"1 + status":    "status is a word",
		"1 + 2":         "names nothing that is measured",
		"1 - test_ac":   `did you mean "test_acc"`,
		"1 - grad_norm": "unknown name", // a column
	} {
		if _, err := run.ParseMetric(text); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
	if _, err := run.ParseColumn("1 - test_f1"); err == nil {
		t.Error("test_f1 has no history, and was accepted as a column")
	}
}

func TestAPlainNameGivesItsHandle(t *testing.T) {
	t.Parallel()
	if run.MustMetric("Steps_To_Target") != run.StepsToTarget || run.MustMetric("test_f1") != run.F1.On(dataset.Test) {
		t.Error("a metric's name gives a copy, so == would not find it")
	}
	if column, _ := run.ParseColumn("grad_norm_w2"); column != run.LayerColumn(2) {
		t.Errorf("got %v", column)
	}
}
