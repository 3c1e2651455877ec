package canvas_test

// The tests of figures read marks through a figure's axes, legend and colour bar.
// These tests hold that what is drawn of those agrees with them.

import (
	"image/color"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/canvas/canvastest"
	"github.com/sweep/sweep/report/canvas/typeset"
)

// recordPanel draws a figure with one panel, which has a dot at (1, 100) on an axis of names and a log axis.
func recordPanel(f canvas.Figure) *canvastest.Recording {
	f.Columns, f.Width, f.PanelAspect = 1, 6, 0.7
	f.Panels = []*canvas.Panel{{
		X:    canvas.Categories("across", []string{"ant", "bee", "cat"}),
		Y:    canvas.Axis{Label: "up", Min: 1, Max: 1000, Log: true},
		Draw: func(a *canvas.Area) { a.Dot(1, 100, canvas.Pen{Color: canvas.Ink, Radius: 2}) },
	}}
	return canvastest.Record(canvas.NewRenderer(canvas.NewTheme("report", new(typeset.Fonts))).LayOut(&f))
}

// anchorOf returns where a text outside the panels is anchored.
func anchorOf(t *testing.T, r *canvastest.Recording, text string) canvastest.Point {
	t.Helper()
	i := slices.IndexFunc(r.Texts, func(drawn canvastest.Text) bool { return drawn.Text == text })
	if i < 0 {
		t.Fatalf("%q is not among\n%s", text, r.Text())
	}
	return r.Texts[i].At
}

func TestTickLabelsStandAtTheirValues(t *testing.T) {
	t.Parallel()
	r := recordPanel(canvas.Figure{})
	box := r.Panels[0].Box
	shareOfBox := func(text string) (u, v float64) {
		at := anchorOf(t, r, text)
		return float64((vg.Length(at.X) - box.Min.X) / box.Size().X), float64((vg.Length(at.Y) - box.Min.Y) / box.Size().Y)
	}
	for label, want := range map[string]float64{"ant": 1. / 6, "bee": 3. / 6, "cat": 5. / 6, "across": 0.5} {
		if u, v := shareOfBox(label); math.Abs(u-want) > 0.01 || v > 0 {
			t.Errorf("%s is at (%.3f, %.3f)", label, u, v)
		}
	}
	for label, want := range map[string]float64{"1": 0, "10": 1. / 3, "100": 2. / 3, "1,000": 1, "up": 0.5} {
		if u, v := shareOfBox(label); math.Abs(v-want) > 0.01 || u > 0 {
			t.Errorf("%s is at (%.3f, %.3f)", label, u, v)
		}
	}
	if at := r.Panels[0].Dots[0].At; math.Abs(at.X-1)+math.Abs(at.Y-100) > 1e-9 {
		t.Errorf("the dot is at %v", at)
	}
}

func TestEachLegendLabelFollowsItsSample(t *testing.T) {
	t.Parallel()
	var entries []canvas.LegendEntry
	for i, label := range []string{"one", "two", "three", "four", "five"} {
		pen := canvas.Pen{Color: color.NRGBA{R: uint8(50 * i), B: 99, A: 255}, Width: 1, Dash: i % 2, Radius: 1}
		entries = append(entries, canvas.LegendEntry{Label: label, Pen: pen})
	}
	for _, placement := range []canvas.Placement{canvas.Auto, canvas.Right, canvas.Below} {
		r := recordPanel(canvas.Figure{Legend: entries, LegendAt: placement})
		for _, entry := range entries {
			label := anchorOf(t, r, entry.Label)
			isJustBefore := func(p canvastest.Point) bool { return p.Y == label.Y && p.X < label.X && p.X > label.X-20 }
			hasLine := slices.ContainsFunc(r.Lines, func(line canvastest.Line) bool {
				return line.Color == entry.Pen.Color && line.Dashed == (entry.Pen.Dash > 0) && isJustBefore(line.Points[1])
			})
			hasDot := slices.ContainsFunc(r.Dots, func(dot canvastest.Dot) bool {
				return dot.Color == entry.Pen.Color && isJustBefore(dot.At)
			})
			if !hasLine || !hasDot {
				t.Errorf("placement %d: %s has its line: %v; its dot: %v", placement, entry.Label, hasLine, hasDot)
			}
		}
	}
}

func TestAColourBarHasEachBandBesideItsValue(t *testing.T) {
	t.Parallel()
	bands := []color.NRGBA{{R: 200, A: 255}, {G: 200, A: 255}, {B: 200, A: 255}}
	bar := &canvas.ColorBar{Axis: canvas.Categories("", []string{"low", "middle", "high"}), Bands: bands}
	for placement, toBar := range map[canvas.Placement]canvastest.Point{canvas.Right: {X: -9}, canvas.Below: {Y: 9}} {
		r := recordPanel(canvas.Figure{Bar: bar, LegendAt: placement})
		for i, name := range bar.Axis.Names {
			label := anchorOf(t, r, name)
			if got := r.ColorAt(canvastest.Point{X: label.X + toBar.X, Y: label.Y + toBar.Y}); got != bands[i] {
				t.Errorf("placement %d: %s is beside %v", placement, name, got)
			}
		}
	}
}

func TestALabelAsLongAsItsAxisLeavesThePanelItsShape(t *testing.T) {
	t.Parallel()
	for aspect := 0.2; aspect < 0.3; aspect += 0.005 {
		f := canvas.Figure{Columns: 1, Width: 6, PanelAspect: aspect}
		f.Panels = []*canvas.Panel{{
			X:      canvas.Axis{Max: 1},
			Y:      canvas.Axis{Label: "petal width (cm)", Min: -0.1, Max: 2.7},
			Aspect: aspect,
			Draw:   func(*canvas.Area) {},
		}}
		r := canvastest.Record(canvas.NewRenderer(canvas.NewTheme("slides", new(typeset.Fonts))).LayOut(&f))
		if size := r.Panels[0].Box.Size(); math.Abs(float64(size.Y/size.X)-aspect) > 1e-3 {
			t.Errorf("a panel of aspect %.3f is drawn at %.3f", aspect, size.Y/size.X)
		}
	}
}
