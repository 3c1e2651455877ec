package compare

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure/paint"
	"github.com/sweep/sweep/report/figure/scene"
)

// A series is the marks of one colour and one metric, in one panel of a summary.
type series struct {
	clusters []cluster
	pen      canvas.Pen
	extrema  []*scene.Extremum
	offset   float64 // within a slot, from −½ to ½
}

// A cluster is one metric of one configuration: a large mark, and a dot for each repeat.
type cluster struct {
	x, y            float64   // of the large mark
	dots            []float64 // sorted
	never, diverged int       // how many repeats are off the scale
	upperBound      bool      // the true values may be lower
	winner          bool
}

// maxDots is how many repeats of a cluster are drawn.
const maxDots = 30

// addSeries makes the series of one panel, and their rows of the CSV file.
func (p *summary) addSeries(runs experiment.Outcomes) []series {
	type place struct{ color, slot string }
	placeOf := func(ofColor, ofSlot experiment.Outcomes) place {
		return place{
			color: experiment.GroupKey(ofColor[0].Run, p.mapping.Color),
			slot:  experiment.GroupKey(ofSlot[0].Run, p.mapping.Axes),
		}
	}
	runsAt := map[place]experiment.Outcomes{}
	for _, group := range runs.GroupBy(slices.Concat(p.mapping.Color, p.mapping.Axes)...) {
		runsAt[placeOf(group, group)] = group
	}

	var all []series
	var extrema []*scene.Extremum
	count := float64(len(p.colors) * len(p.metrics))
	for _, ofColor := range p.colors {
		for i, metric := range p.metrics {
			one := series{pen: p.seriesPen(ofColor[0], i), offset: (float64(len(all))+0.5)/count - 0.5}
			for slot, ofSlot := range p.slots {
				for _, repeats := range runsAt[placeOf(ofColor, ofSlot)].GroupBy(p.mapping.Rest...) {
					one.clusters = append(one.clusters, p.addCluster(repeats, metric, slot))
				}
			}
			slices.SortStableFunc(one.clusters, func(a, b cluster) int { return cmp.Compare(a.x, b.x) })
			one.extrema = p.s.Extrema(&metric.Quantity, one.points)
			all = append(all, one)
			extrema = append(extrema, one.extrema...)
		}
	}
	scene.LabelMostExtreme(extrema)
	p.extrema = append(p.extrema, extrema...)
	return all
}

// points yields the places of the large marks.
func (one *series) points(yield func(x, y float64) bool) {
	for _, c := range one.clusters {
		if !yield(c.x, c.y) {
			return
		}
	}
}

// starredMetric is the one whose mark gets the winner's star: that which chose it, or else the last.
func (p *summary) starredMetric() *run.Metric {
	for _, m := range p.metrics {
		if choseWinner(p.s, m) {
			return m
		}
	}
	return p.metrics[len(p.metrics)-1]
}

// addCluster makes a cluster, widens the scales to it, and adds its notes and its row of the CSV file.
func (p *summary) addCluster(repeats experiment.Outcomes, metric *run.Metric, slot int) cluster {
	s := p.s
	numbers := repeats.SortedValues(metric)
	finite, _ := slices.BinarySearch(numbers, math.Inf(1))
	c := cluster{
		x:          float64(slot),
		y:          p.statistic.of(repeats, metric),
		never:      len(numbers) - finite,
		upperBound: repeats.HaveUpperBounds(metric),
		winner:     isWinner(s, repeats) && metric == p.starredMetric(),
	}
	if p.xMetric != nil {
		c.x = p.statistic.of(repeats, p.xMetric)
		if !kernel.Finite(c.x) {
			s.Note("A configuration without a number for %s has no place here.", s.Locale.DisplayName(p.xMetric.Name))
		}
	} else if p.toScale {
		c.x = p.key.Of(repeats[0].Run).Number()
	}
	if metric == p.metrics[0] && !metric.KeptIfDiverged {
		c.diverged = repeats.CountDiverged()
	}
	if len(repeats) > 1 {
		c.dots = experiment.EvenlySpaced(numbers[:finite], maxDots)
		format := words.English("Large marks are medians of %s, and small dots are single runs.")
		if p.statistic.mean {
			format = "Large marks are means of %s, and small dots are single runs."
		}
		s.Note(format, p.statistic.describeRuns(s, repeats))
	}
	if finite > maxDots {
		s.Note("Up to %d dots are drawn for each large mark, evenly from least to greatest.", maxDots)
	}

	p.hasNever = p.hasNever || c.never > 0
	p.hasDiverged = p.hasDiverged || c.diverged > 0
	p.hasWinner = p.hasWinner || c.winner
	p.x.Add(c.x)
	p.y.Add(numbers...)
	if scene.DecidesLogScale(&metric.Quantity, quantitiesOf(p.metrics)) {
		p.deciding.Add(c.y)
	}

	row := summaryRow(repeats, metric)
	if p.xMetric != nil {
		row = append(row, scene.Value(c.x))
	}
	if p.statistic.mean {
		row = append(row, scene.Value(c.y))
	}
	s.CSV.AddValues(repeats[0].Run, row)
	return c
}

// upperBoundPen points down, to where the true value lies.
func upperBoundPen(pen canvas.Pen) canvas.Pen {
	pen.Marker = canvas.Wedge
	pen.Width = 0
	return pen
}

// drawSeries draws the ith series of a panel, over the earlier ones.
func (p *summary) drawSeries(a *canvas.Area, all []series, i int) {
	one := all[i]
	slotWidth := 1 / float64(len(p.slots))
	offScaleShift := one.offset * min(0.6*slotWidth, float64(len(all))*2*float64(a.FontSize/a.Box.Size().X))

	// Series stand side by side in a slot. But single runs on lines need no room for dots, and two lines are best
	// compared on their ticks, so those lie on top of each other.
	shift := offScaleShift
	var above []series
	singleRuns := len(p.s.Runs) == len(p.slots)*len(p.colors)
	if p.toScale || one.pen.Width > 0 && (len(all) <= 2 || singleRuns) {
		shift = 0
		above = all[i+1:]
	}

	var xs, ys []float64
	for _, c := range one.clusters {
		xs = append(xs, a.X.Value(a.X.Position(c.x)+shift))
		if math.IsInf(c.y, 1) {
			ys = append(ys, math.NaN())
		} else {
			ys = append(ys, c.y)
		}
	}
	a.Line(xs, ys, one.pen)
	scene.DrawExtrema(a, one.extrema, one.pen, shift)

	for _, c := range one.clusters {
		u := a.X.Position(c.x) + shift
		c.drawDots(a, u, one.pen)
		at := a.AtPosition(u, a.Y.Position(c.y))
		if !math.IsInf(c.y, 1) {
			paint.MarkInside(a, at, c.markPen(one.pen, above, a.Y))
		}
		if c.winner && a.Inside(at) { // beside the mark, which keeps its colour and shape
			a.DrawMarker(at.Add(vg.Point{X: 0.9 * a.FontSize}), paint.WinnerPen(a.Theme))
		}
		p.drawOffScale(a, c, one.pen, offScaleShift, len(all) == 1)
	}
}

func dotPen(theme canvas.Theme, like canvas.Pen) canvas.Pen {
	return canvas.Pen{Color: canvas.Translucent(like.Color, 0.6), Radius: 0.19 * theme.FontSize}
}

// drawDots draws the single runs at a horizontal position, on a line that ties them to their large mark.
func (c cluster) drawDots(a *canvas.Area, u float64, pen canvas.Pen) {
	if n := len(c.dots); n > 1 {
		x := a.X.Value(u)
		stalk := canvas.Pen{Color: canvas.Translucent(pen.Color, 0.3), Width: a.LineWidth}
		a.Line([]float64{x, x}, []float64{c.dots[0], c.dots[n-1]}, stalk)
	}
	small := dotPen(a.Theme, pen)
	for i, y := range c.dots {
		if y == c.y { // the large mark stands for it
			continue
		}
		// Equal runs stand side by side.
		first, _ := slices.BinarySearch(c.dots, y)
		end, _ := slices.BinarySearch(c.dots, math.Nextafter(y, math.Inf(1)))
		spacing := min(1.6*small.Radius, 0.8*a.FontSize/vg.Length(end-first))
		aside := vg.Length(float64(i)-float64(first+end-1)/2) * spacing
		paint.MarkInside(a, a.AtPosition(u, a.Y.Position(y)).Add(vg.Point{X: aside}), small)
	}
}

// markPen makes the large mark larger for each series above it that has one in its place, so that it shows as a ring.
func (c cluster) markPen(pen canvas.Pen, above []series, y *canvas.Axis) canvas.Pen {
	if c.upperBound {
		pen = upperBoundPen(pen)
	}
	covers := func(other cluster) bool {
		return other.x == c.x && math.Abs(y.Position(other.y)-y.Position(c.y)) < 0.005
	}
	ring := 0.45 * pen.Radius
	for _, other := range above {
		if slices.ContainsFunc(other.clusters, covers) {
			pen.Radius += ring
		}
	}
	return pen
}

// drawOffScale marks the repeats that never reached the target, and those that diverged. It counts them if asked to.
func (p *summary) drawOffScale(a *canvas.Area, c cluster, pen canvas.Pen, shift float64, withCounts bool) {
	if !a.Inside(a.AtPosition(a.X.Position(c.x), 0)) {
		return
	}
	draw := func(name string, runs int, marker canvas.Pen) {
		if runs == 0 {
			return
		}
		at := a.AtPosition(a.X.Position(c.x)+shift, a.Y.Position(a.Y.OffScaleValue(name)))
		at.X = min(max(at.X, a.Box.Min.X), a.Box.Max.X)
		a.DrawMarker(at, marker)
		if withCounts && len(c.dots)+c.never+c.diverged > 1 {
			style := canvas.Style{Size: 0.75 * a.FontSize, Color: canvas.Muted, AlignY: 0.5}
			a.DrawText(p.s.Locale.Count(runs, "run"), style, at.Add(vg.Point{X: 0.6 * a.FontSize}))
		}
	}
	neverPen := pen
	if !math.IsInf(c.y, 1) { // the large mark is on the scale
		neverPen = dotPen(a.Theme, pen)
		neverPen.Radius = 0.24 * a.FontSize
	}
	never, diverged := offScaleNames(p.s)
	draw(never, c.never, neverPen)
	draw(diverged, c.diverged, paint.CrossPen(a.Theme, pen.Color))
}
