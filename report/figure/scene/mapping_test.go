package scene_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure/scene"
)

func TestMapGivesEachKeyAPlace(t *testing.T) {
	t.Parallel()
	const grid = "sweep: {hidden: [1, 2], l2: [0, 1, 2], activation: [tanh, relu]}"
	lines := scene.Channels{Color: true, Dash: true}
	x := scene.KeyAxis{Direction: scene.Horizontal}
	y := scene.KeyAxis{Direction: scene.Vertical}
	dots := scene.Channels{Axes: []scene.KeyAxis{x}, Color: true, Panels: scene.PanelsIfCrossed}
	sameData := scene.Channels{CanShare: func(runs experiment.Outcomes) bool {
		return lists.All(runs, func(o experiment.Outcome) bool { return o.Dataset == runs[0].Dataset })
	}}
	for _, c := range []struct {
		runs, options string
		channels      scene.Channels
		want          string
	}{
		{runs: "sweep: {hidden: [1, 2], l2: [0, 1]}", channels: lines, want: "color [hidden l2]"},
		{runs: grid, channels: lines, want: "color [l2], row [hidden], column [activation]"},
		{runs: grid, options: "color: hidden", channels: lines, want: "color [hidden], dash [l2 activation]"},
		{runs: grid, options: "columns: l2", channels: scene.Channels{}, want: "row [hidden activation], column [l2]"},
		{runs: grid, channels: scene.Channels{Panels: scene.RowsOfPanels}, want: "row [hidden l2 activation]"},
		{runs: grid, channels: dots, want: "axes [l2], color [hidden activation]"},
		{runs: grid, channels: scene.Channels{Axes: []scene.KeyAxis{x, y}}, want: "axes [hidden l2], column [activation]"},
		{runs: grid, options: "rows: l2", channels: scene.Channels{Panels: scene.NoPanels}, want: "row [l2], rest [hidden activation]"},
		{runs: "sweep: {seed: [1, 2]}", channels: dots, want: "axes [seed]"},
		{runs: "sweep: {dataset: [moons, xor], l2: [0, 1]}", channels: sameData, want: "column [dataset], rest [l2]"},
		{
			runs:     "cases: {a: {dataset: moons, hidden: 1}, b: {dataset: xor}}\nsweep: {hidden: [2, 3]}",
			channels: sameData,
			want:     "column [case], rest [hidden]",
		},
	} {
		e := testkit.Train(t, "base: {samples: 8, iterations: 0}\n"+c.runs+"\nfigures: [{kind: curves, "+c.options+"}]")
		m := scene.New(t.Context(), scene.NewInput(e, e.Figures[0]), e.Batch, canvas.Theme{}).Map(c.channels)
		var parts []string
		names := []string{"axes", "color", "dash", "row", "column", "rest"}
		for i, keys := range [][]run.Key{m.Axes, m.Color, m.Dash, m.Row, m.Column, m.Rest} {
			if len(keys) > 0 {
				parts = append(parts, fmt.Sprint(names[i], " ", experiment.KeyNames(keys)))
			}
		}
		if got := strings.Join(parts, ", "); got != c.want {
			t.Errorf("%s with {%s}: got %s, want %s", c.runs, c.options, got, c.want)
		}
	}
}
