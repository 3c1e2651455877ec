package figure

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/display"
	"github.com/sweep/sweep/report/experiment"
)

// guide puts the manifest's marks on an axis, and widens the extent to hold them.
func (s *scene) guide(options axisOptions, a *canvas.Axis, extent *canvas.Extent) {
	for _, m := range s.spec.MarksAt(options.key) {
		a.Guides = append(a.Guides, canvas.Guide{Value: m.Value, Text: m.Text})
		a.Log = a.Log && m.Value > 0 // one that the manifest asks for has been checked
		a.Percent = a.Percent && m.Value >= 0 && m.Value <= 1
		if extent.Add(m.Value); a.Integer && m.Value != math.Trunc(m.Value) {
			a.Integer = false
		}
	}
}

// requireMarks fails a figure that has lost a mark, which its kind's check should have refused.
func (s *scene) requireMarks(f *canvas.Figure) {
	for i, options := range directions {
		for _, m := range s.spec.MarksAt(options.key) {
			if !slices.ContainsFunc(f.Panels, func(p *canvas.Panel) bool { return p != nil && []canvas.Axis{p.X, p.Y}[i].Guides != nil }) {
				panic(abandoned{m.Errorf("the figure has no %s axis of numbers for this mark", m.Key)})
			}
		}
	}
}

// A peak is a point that a mark rings: the least or the greatest of a quantity.
type peak struct {
	manifest.Mark
	x, y float64
	best bool // in its panel, where it alone is labelled
}

// beats reports whether a value is further than the peak's in the mark's direction. The earlier of equals stands.
func (p *peak) beats(y float64) bool {
	return kernel.Finite(y) && (math.IsNaN(p.y) || p.Key == "min" && y < p.y || p.Key == "max" && y > p.y)
}

// peaks finds what the manifest marks on one series of a quantity.
func (s *scene) peaks(q *run.Quantity, points iter.Seq2[float64, float64]) (peaks []*peak) {
	for _, m := range s.spec.MarksAt("min", "max") {
		if m.Quantity != q.Name {
			continue
		}
		p := &peak{Mark: m, y: math.NaN()}
		for x, y := range points {
			if p.beats(y) && kernel.Finite(x) {
				p.x, p.y = x, y
			}
		}
		if math.IsNaN(p.y) {
			s.note("Where %s has no value, its %s is not marked.", q.DisplayName(s.locale), extremes[m.Key])
			continue
		}
		value := short(p.y, 3)
		if q.Unit == run.Fraction {
			value = display.Percent(p.y, 1)
		}
		p.Text = cmp.Or(p.Text, s.say(extremes[m.Key])+" "+value)
		peaks = append(peaks, p)
	}
	return peaks
}

// crown chooses the peak of each mark that carries the label in a panel.
func crown(peaks []*peak) {
	best := map[[2]string]*peak{}
	for _, p := range peaks {
		if mark := [2]string{p.Key, p.Quantity}; best[mark] == nil || best[mark].beats(p.y) {
			best[mark] = p
		}
	}
	for _, p := range peaks {
		p.best = best[[2]string{p.Key, p.Quantity}] == p
	}
}

// noteHidden says which peaks the axes leave out.
func (s *scene) noteHidden(peaks []*peak, x, y *canvas.Axis) {
	for _, p := range peaks {
		if u, v := x.Position(p.x), y.Position(p.y); !(u >= 0 && u <= 1 && v >= 0 && v <= 1) {
			s.note("The axes leave out a %s of %s.", extremes[p.Key], words.Name(p.Quantity))
		}
	}
}

// drawPeaks rings the peaks, some share of the panel's width to the right of their values.
func drawPeaks(a *canvas.Area, peaks []*peak, pen canvas.Pen, shift float64) {
	for _, p := range peaks {
		text := ""
		if p.best {
			text = p.Text
		}
		a.Ring(a.AtPosition(a.X.Position(p.x)+shift, a.Y.Position(p.y)), pen, text)
	}
}

// medians passes over the whole of a line, of which a track keeps only what its window shows.
func (c *chart) medians(repeats experiment.Outcomes, column *run.Column) iter.Seq2[float64, float64] {
	return func(yield func(time, median float64) bool) {
		for r := range c.records(repeats, column) {
			if !yield(r.time, r.Median) {
				return
			}
		}
	}
}

func (one *series) medians(yield func(x, median float64) bool) {
	for _, c := range one.clusters {
		if !yield(c.x, c.median) {
			return
		}
	}
}

func plottedCurves(f *manifest.Figure, _ []*run.Run) (names []string) {
	for _, column := range curveColumns(f) {
		names = append(names, column.Name)
	}
	return names
}

func plottedMetrics(f *manifest.Figure, runs []*run.Run) (names []string) {
	s := scene{spec: f}
	for _, r := range runs {
		s.chosen = append(s.chosen, experiment.Outcome{Run: r})
	}
	for _, m := range s.metrics(summaryY) {
		names = append(names, m.Name)
	}
	return names
}

// withPeaks declares that a kind marks the least and the greatest of what it plots.
func withPeaks(plots func(*manifest.Figure, []*run.Run) []string, k manifest.FigureKind) manifest.FigureKind {
	k.Plots = plots
	return k
}

var extremes = map[string]words.English{"min": "min", "max": "max"}
