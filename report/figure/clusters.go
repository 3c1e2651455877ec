package figure

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
)

// A cluster is the repeats of one series in one slot.
type cluster struct {
	x, median       float64
	dots            []float64
	never, diverged int
	winner          bool
	bounded         bool // the numbers are upper bounds
}

type series struct {
	clusters []cluster
	pen      canvas.Pen
	peaks    []*peak
	offset   float64 // within the slot, from −½ to ½
}

func (p *dotPlot) cluster(runs experiment.Outcomes, metric *run.Metric, slot int) cluster {
	numbers := runs.Numbers(metric)
	finite, _ := slices.BinarySearch(numbers, math.Inf(1))
	c := cluster{x: float64(slot), median: centre(runs, metric, p.means), winner: p.won(runs) && metric == p.starred(), never: len(numbers) - finite, bounded: runs.Bounded(metric)}
	p.hasWinner = p.hasWinner || c.winner
	if p.along != nil {
		c.x = centre(runs, p.along, p.means)
	} else if p.scaled {
		c.x = p.key.Of(runs[0].Run).Number()
	}
	if !kernel.Finite(c.x) {
		p.note("A configuration without a number for %s has no place here.", p.locale.DisplayName(p.along.Name))
	}
	if len(runs) > 1 {
		c.dots = experiment.EvenlySpaced(numbers[:finite], maxDots)
		if p.means {
			p.note("Large marks are means of %s, and small dots are single runs.", p.locale.Count(len(runs), "run"))
		} else {
			p.note("Large marks are medians of %s, and small dots are single runs.", p.among(runs))
		}
	}
	if finite > maxDots {
		p.note("Up to %d dots are drawn for each large mark, evenly from least to greatest.", maxDots)
	}
	if metric.Name == p.metrics[0].Name && !metric.KeptIfDiverged {
		c.diverged = runs.Diverged()
	}
	for i, count := range []int{c.never, c.diverged} {
		if shelf := p.shelfNames()[i]; count > 0 && !slices.Contains(p.shelves, shelf) {
			p.shelves = append(p.shelves, shelf)
		}
	}
	p.x.Add(c.x)
	p.y.Add(numbers...)
	if !math.IsNaN(c.median) && setsScale(&metric.Quantity, p.quantities()) {
		p.medians = append(p.medians, c.median)
	}
	return c
}

// boundPen points down, to where the true value lies.
func boundPen(pen canvas.Pen) canvas.Pen {
	pen.Marker, pen.Width = canvas.Wedge, 0
	return pen
}

// medianPen makes a mark larger for each later series that has one in its place, so that it shows as a ring.
func (c cluster) medianPen(pen canvas.Pen, later []series, y *canvas.Axis) canvas.Pen {
	if c.bounded {
		pen = boundPen(pen)
	}
	ring := 0.45 * pen.Radius
	for _, other := range later {
		if slices.ContainsFunc(other.clusters, func(o cluster) bool { return o.x == c.x && math.Abs(y.Position(o.median)-y.Position(c.median)) < 0.005 }) {
			pen.Radius += ring
		}
	}
	return pen
}

func (p *dotPlot) drawSeries(a *canvas.Area, one series, later []series, count int) {
	var xs, ys []float64
	slot := 1 / float64(len(p.slots))
	dodge := min(0.6*slot, float64(count)*2*float64(a.FontSize/a.Box.Size().X))
	shelfDodge := dodge // on a shelf every series has one height
	if p.scaled || one.pen.Width > 0 && (count <= 2 || len(p.chosen) == len(p.slots)*len(p.colors)) {
		dodge = 0 // single runs on lines need no room for dots, and two lines are best compared on their ticks
	} else {
		later = nil // they stand aside
	}
	place := func(c cluster, v float64) vg.Point {
		return a.AtPosition(a.X.Position(c.x)+dodge*one.offset, v)
	}
	mark := func(at vg.Point, pen canvas.Pen) {
		if a.Inside(at) {
			a.DrawMarker(at, pen)
		}
	}
	for _, c := range one.clusters {
		xs, ys = append(xs, a.X.Value(a.X.Position(c.x)+dodge*one.offset)), append(ys, c.median)
		if math.IsInf(c.median, 1) {
			ys[len(ys)-1] = math.NaN()
		}
	}
	a.Line(xs, ys, one.pen)
	drawPeaks(a, one.peaks, one.pen, dodge*one.offset)
	dot := canvas.Pen{Color: canvas.Translucent(one.pen.Color, 0.6), Radius: 0.19 * a.FontSize}
	for _, c := range one.clusters {
		if n := len(c.dots); n > 1 { // a stalk ties the dots to their median
			x := a.X.Value(a.X.Position(c.x) + dodge*one.offset)
			a.Line([]float64{x, x}, []float64{c.dots[0], c.dots[n-1]}, canvas.Pen{Color: canvas.Translucent(one.pen.Color, 0.3), Width: a.LineWidth})
		}
		for i, y := range c.dots {
			if y == c.median { // the large mark stands for it
				continue
			}
			first, _ := slices.BinarySearch(c.dots, y)
			equal := first
			for equal < len(c.dots) && c.dots[equal] == y {
				equal++
			}
			aside := vg.Length(float64(i)-float64(first+equal-1)/2) * min(1.6*dot.Radius, 0.8*a.FontSize/vg.Length(equal-first)) // equal runs stand side by side
			mark(place(c, a.Y.Position(y)).Add(vg.Point{X: aside}), dot)
		}
		shelved := dot
		if shelved.Radius = 0.24 * a.FontSize; math.IsInf(c.median, 1) {
			shelved = one.pen
		} else {
			mark(place(c, a.Y.Position(c.median)), c.medianPen(one.pen, later, a.Y))
		}
		if c.winner { // beside the mark, which keeps its colour and shape
			a.DrawMarker(place(c, a.Y.Position(c.median)).Add(vg.Point{X: 0.9 * a.FontSize}), winnerPen(a.Theme))
		}
		for i, n := range []int{c.never, c.diverged} {
			at := a.AtPosition(a.X.Position(c.x)+shelfDodge*one.offset, a.Y.Position(a.Y.OffScaleValue(p.shelfNames()[i])))
			at.X = min(max(at.X, a.Box.Min.X), a.Box.Max.X)
			if n > 0 && a.Inside(a.AtPosition(a.X.Position(c.x), 0)) {
				a.DrawMarker(at, []canvas.Pen{shelved, crossPen(a.Theme, one.pen)}[i])
				if n+len(c.dots)+c.diverged*(1-i) > 1 && count == 1 {
					a.DrawText(p.locale.Count(n, "run"), canvas.Style{Size: 0.75 * a.FontSize, Color: canvas.Muted, AlignY: 0.5}, at.Add(vg.Point{X: 0.6 * a.FontSize}))
				}
			}
		}
	}
}
