package landscape

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/core/analysis"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure/paint"
	"github.com/sweep/sweep/report/figure/scene"
)

// A trajectory is the path that a run's parameters took.
type trajectory struct {
	experiment.Outcome
	steps     []int
	points    [][]float64 // the parameters at each of the steps
	xs, ys    []float64   // their coordinates in the panel
	pen       canvas.Pen
	lastShown int // the step up to which the path is drawn
}

// maxPathSteps is about how many steps of a path are drawn.
const maxPathSteps = 2000

// newTrajectory repeats a run, and keeps about limit steps. It keeps all the first ones, since most happens there.
func newTrajectory(s *scene.Scene, o experiment.Outcome, limit int) *trajectory {
	t := &trajectory{Outcome: o, lastShown: o.Step()}
	stride := 1
	for step := 0; step < o.Step(); step += stride {
		t.steps = append(t.steps, step)
		if step == limit/2 && o.Step() > limit {
			stride = (o.Step()-step)/step | 1 // an even stride would hide a zigzag
		}
	}
	if stride > 1 {
		s.Note("After step %s a path skips steps.", humanize.Int(limit/2))
	}
	t.steps = append(t.steps, o.Step())
	t.points = lists.Map(s.WeightsAt(o, t.steps), func(w nn.Weights) []float64 { return w.Values })
	return t
}

// shownPart is the path up to its last shown step.
func (t *trajectory) shownPart() *trajectory {
	n, _ := slices.BinarySearch(t.steps, t.lastShown+1)
	part := *t
	part.steps = t.steps[:n]
	part.xs = t.xs[:n]
	part.ys = t.ys[:n]
	return &part
}

// runsAway reports whether the run ended worse than it began, perhaps very far away.
func (t *trajectory) runsAway() bool { return t.Diverged() || t.Unstable() }

func (t *trajectory) distanceFromStart(i int) float64 {
	return kernel.Norm(analysis.Difference(t.points[i], t.points[0]))
}

// pointsWithin returns the points before the first that is further than radius from the start.
func (t *trajectory) pointsWithin(radius float64) [][]float64 {
	n := 1
	for n < len(t.points) && t.distanceFromStart(n) <= min(radius, 1e150) {
		n++
	}
	return t.points[:n]
}

// positions is the path on the axes, from 0 to 1. One that runs away is cut where it first leaves them.
func (t *trajectory) positions(x, y *canvas.Axis) (us, vs []float64, cut bool) {
	for i := range t.xs {
		u, v := x.Position(t.xs[i]), y.Position(t.ys[i])
		leaves := i > 0 && paint.InUnitSquare(us[i-1], vs[i-1]) && !paint.InUnitSquare(u, v)
		if leaves && t.runsAway() {
			// The direction comes from the values, since positions far outside are capped and would bend the line.
			du := (t.xs[i] - t.xs[i-1]) / (x.Max - x.Min)
			dv := (t.ys[i] - t.ys[i-1]) / (y.Max - y.Min)
			if share := min(shareToEdge(us[i-1], du), shareToEdge(vs[i-1], dv)); share > 0 {
				us = append(us, us[i-1]+share*du)
				vs = append(vs, vs[i-1]+share*dv)
			}
			return us, vs, true
		}
		us = append(us, u)
		vs = append(vs, v)
	}
	return us, vs, false
}

// shareToEdge is how much of a move takes a position to 0 or to 1.
func shareToEdge(position, move float64) float64 {
	if move < 0 {
		return position / -move
	}
	return (1 - position) / math.Abs(move)
}

// densePoints lie along the path, close enough together for a label to keep clear of it.
func (t *trajectory) densePoints(a *canvas.Area) []vg.Point {
	const spacing = 0.01
	us, vs, _ := t.positions(a.X, a.Y)
	var points []vg.Point
	seen := map[[2]int]bool{}
	for i := 1; i < len(us); i++ {
		du, dv := us[i]-us[i-1], vs[i]-vs[i-1]
		for share := 0.0; share < 1; share += max(spacing, spacing/math.Hypot(du, dv)) {
			u, v := us[i-1]+share*du, vs[i-1]+share*dv
			if square := [2]int{int(u / spacing), int(v / spacing)}; !seen[square] {
				seen[square] = true
				points = append(points, a.AtPosition(u, v))
			}
		}
	}
	return points
}

func startPen(theme canvas.Theme) canvas.Pen {
	return canvas.Pen{Color: canvas.Ink, Hollow: true, Radius: 0.32 * theme.FontSize}
}

func endPen(theme canvas.Theme, c color.NRGBA) canvas.Pen {
	return canvas.Pen{Color: c, Marker: canvas.Star, Radius: 0.38 * theme.FontSize}
}

// isCoveredBy reports whether most of some points lie within a distance of the others.
func isCoveredBy(points, others []vg.Point, distance vg.Length) bool {
	covered := 0
	for _, p := range points {
		if slices.ContainsFunc(others, func(q vg.Point) bool { return p.Sub(q).Dot(p.Sub(q)) < distance*distance }) {
			covered++
		}
	}
	return 2*covered > len(points)
}

// drawPaths draws the first path on top. It widens a path for each that covers it, so that all show.
func drawPaths(a *canvas.Area, paths []*trajectory) {
	dense := lists.Map(paths, func(t *trajectory) []vg.Point { return t.densePoints(a) })
	widening := make([]vg.Length, len(paths))
	for k, t := range slices.Backward(paths) {
		for _, above := range dense[:k] {
			if isCoveredBy(dense[k], above, 0.007*a.Box.Size().X) {
				widening[k] = min(widening[k]+1, 3)
			}
		}
		t.shownPart().drawLine(a, widening[k])
	}
	for k, t := range slices.Backward(paths) {
		t.shownPart().drawEnds(a, 1+0.6*max(widening[k], vg.Length(k)/vg.Length(len(paths))))
	}
}

// drawLine draws the path, with dots at those of its first steps that can be told apart.
func (t *trajectory) drawLine(a *canvas.Area, widening vg.Length) {
	const maxDots = 200
	pen := t.pen
	pen.Width *= 0.85 + 0.9*widening
	pen.Radius = (1.2 + 0.4*widening) * a.LineWidth
	us, vs, _ := t.positions(a.X, a.Y)
	a.Line(lists.Map(us, a.X.Value), lists.Map(vs, a.Y.Value), pen)
	for i := 1; i < len(us)-1 && t.steps[i] == i && i <= maxDots; i++ {
		at := a.AtPosition(us[i], vs[i])
		gap := at.Sub(a.AtPosition(us[i-1], vs[i-1]))
		if gap.Dot(gap) > 20*pen.Radius*pen.Radius {
			paint.MarkInside(a, at, pen)
		}
	}
}

// drawEnds marks the start, and the end with a marker of some multiple of the usual size.
func (t *trajectory) drawEnds(a *canvas.Area, size vg.Length) {
	a.Dot(t.xs[0], t.ys[0], startPen(a.Theme))
	pen := endPen(a.Theme, t.pen.Color)
	us, vs, cut := t.positions(a.X, a.Y)
	if cut || t.runsAway() && t.lastShown >= t.Step() {
		pen = paint.CrossPen(a.Theme, t.pen.Color)
	}
	pen.Radius *= size
	if end := a.AtPosition(us[len(us)-1], vs[len(vs)-1]); cut || a.Inside(end) {
		a.DrawMarker(end, pen)
	}
}
