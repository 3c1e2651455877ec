package figure

import (
	"math"
	"slices"

	"sweep/core/run"
	"sweep/report/canvas"
	"sweep/report/table"
)

// A track is one quantity of a configuration's history, over its repeats.
type track struct {
	steps, median, low, high []float64
	running                  []int // repeats that have not diverged
	// The band also takes in the cost one step before each record.
	bandLow, bandHigh []float64
	zigzags           bool
	crosses           []cross
}

// A cross is a run that diverged at a step, with its last record.
type cross struct{ step, lastStep, lastValue float64 }

func (s *scene) track(repeats table.Outcomes, column *run.Column) *track {
	t := new(track)
	var values [][]float64 // by record
	var previous []canvas.Extent
	for _, o := range repeats {
		history, last := s.result(o).History, math.NaN()
		steps, recorded := history.Steps(), history.Column(column.Name)
		for i := range recorded {
			if i == len(values) {
				t.steps, values, previous = append(t.steps, steps[i]), append(values, nil), append(previous, canvas.Extent{})
			}
			if last = recorded[i]; math.IsNaN(last) {
				continue
			}
			values[i] = append(values[i], last)
			// Where every step is recorded, the line shows the zigzag itself.
			if before := history.Column("previous_cost")[i]; column.Name == "cost" && i > 0 && steps[i]-steps[i-1] > 1 {
				previous[i].Add(before)
				t.zigzags = t.zigzags || math.Abs(before-last) > 0.03*last
			}
		}
		if o.Diverged() {
			t.crosses = append(t.crosses, cross{float64(o.Step()), slices.Max(append([]float64{0}, steps...)), last})
		}
	}
	for i, v := range values {
		slices.Sort(v)
		spread := table.SpreadOf(v)
		previous[i].Add(spread.Min, spread.Max)
		if len(v) == 0 {
			previous[i].Min, previous[i].Max = math.NaN(), math.NaN()
		}
		t.median, t.low, t.high = append(t.median, spread.Median), append(t.low, spread.Min), append(t.high, spread.Max)
		t.bandLow, t.bandHigh, t.running = append(t.bandLow, previous[i].Min), append(t.bandHigh, previous[i].Max), append(t.running, len(v))
	}
	t.crosses = table.Evenly(t.crosses, 50)
	return t
}

// cover adds the track to the extents of a plot: what lies between the limits, if there are any.
func (t *track) cover(x, y *canvas.Extent, limits []run.Value) {
	for i, step := range t.steps {
		// The records next to a limit count too, since the line runs on towards them.
		if limits == nil || t.steps[min(i+1, len(t.steps)-1)] > limits[0].Real && t.steps[max(i-1, 0)] < limits[1].Real {
			x.Add(step)
			y.Add(t.bandLow[i], t.bandHigh[i])
		}
	}
	for _, cross := range t.crosses {
		x.Add(cross.step)
	}
}

// columnsAcross is finer than a printed page resolves.
const columnsAcross = 500

// thin returns the records to draw: where many share a column of the plot, the lowest and the highest.
func (t *track) thin(x *canvas.Axis, values []float64) (xs, ys []float64) {
	for start := 0; start < len(t.steps); {
		column, end := math.Floor(x.Position(t.steps[start])*columnsAcross), start+1
		lowest, highest := start, start
		for ; end < len(t.steps) && math.Floor(x.Position(t.steps[end])*columnsAcross) == column; end++ {
			if values[end] < values[lowest] {
				lowest = end
			}
			if values[end] > values[highest] {
				highest = end
			}
		}
		for _, i := range slices.Compact([]int{min(lowest, highest), max(lowest, highest)}) {
			xs, ys = append(xs, t.steps[i]), append(ys, values[i])
		}
		start = end
	}
	return xs, ys
}

func (t *track) drawBand(a *canvas.Area, pen canvas.Pen) {
	if slices.Equal(t.bandLow, t.bandHigh) {
		return
	}
	var xs, lows, highs []float64
	column := math.NaN()
	for i, step := range t.steps {
		if this := math.Floor(a.X.Position(step) * columnsAcross); this != column {
			column, xs, lows, highs = this, append(xs, step), append(lows, t.bandLow[i]), append(highs, t.bandHigh[i])
		}
		last := len(xs) - 1
		lows[last], highs[last] = min(lows[last], t.bandLow[i]), max(highs[last], t.bandHigh[i])
	}
	a.Band(xs, lows, highs, canvas.Translucent(pen.Color, 0.18))
}

func (t *track) drawLine(a *canvas.Area, pen canvas.Pen) {
	xs, ys := t.thin(a.X, t.median)
	if a.X.Log && len(xs) > 0 {
		xs, ys = xs[1:], ys[1:] // step 0 has no place
	}
	if len(xs) > columnsAcross { // a dense zigzag would be a blot
		pen.Width *= 0.6
	}
	a.Line(xs, ys, pen)
	marks := 0
	if a.Grey {
		marks = 6
	} else if len(xs) == 1 {
		marks = 1
	}
	pen.Radius = 0.28 * a.Type
	for k := 0; k < marks && len(xs) > 0; k++ {
		i := len(xs) * (marks*k + int(pen.Marker) + 1) / (marks*marks + 1) // staggered, so that series do not hide each other's
		a.Dot(xs[i], ys[i], pen)
	}
}

// drawCrosses marks where runs diverged, at the height of their last record.
func (t *track) drawCrosses(a *canvas.Area, pen canvas.Pen) {
	for _, cross := range t.crosses {
		u, v := a.X.Position(cross.step), a.Y.Position(cross.lastValue)
		if math.IsNaN(v) {
			v = 0.97
		}
		if math.IsNaN(u) {
			u = 0
		}
		a.Line([]float64{cross.lastStep, cross.step}, []float64{cross.lastValue, cross.lastValue}, canvas.Pen{Color: pen.Color, Width: pen.Width / 2, Dash: 2})
		if at := a.Place(u, min(max(v, 0), 1)); a.Inside(at) {
			a.Mark(at, crossPen(a.Theme, pen))
		}
	}
}

func crossPen(theme canvas.Theme, like canvas.Pen) canvas.Pen {
	return canvas.Pen{Color: like.Color, Marker: canvas.Cross, Radius: 0.4 * theme.Type}
}

func (s *scene) divergedEntry() canvas.Entry {
	return canvas.Entry{Label: "diverged", Pen: crossPen(s.theme, canvas.Pen{Color: canvas.Ink})}
}
