package figure

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
)

// A trail is the way that a run's parameters went.
type trail struct {
	experiment.Outcome
	steps  []int
	points [][]float64
	xs, ys []float64 // in the panel
	pen    canvas.Pen
}

// newTrail repeats a run, keeping up to about that many steps: the first ones all, since most happens there.
func (s *scene) newTrail(o experiment.Outcome, most int) *trail {
	t, stride := &trail{Outcome: o}, 1
	for step := 0; step < o.Step(); step += stride {
		t.steps = append(t.steps, step)
		if step == most/2 && o.Step() > most {
			stride = (o.Step()-step)/step | 1 // an even stride would hide a zigzag
		}
	}
	if stride > 1 {
		s.note("After step %s a path skips steps.", diag.Grouped(most/2))
	}
	t.steps = append(t.steps, o.Step())
	for _, w := range s.weightsAt(o, t.steps) {
		t.points = append(t.points, w.Values)
	}
	return t
}

// runaway reports whether the run ended worse than it began, perhaps very far away.
func (t *trail) runaway() bool { return run.Status.Of(t.MetricValues).Text != "ok" }

// distance is how far a point is from the start.
func (t *trail) distance(i int) float64 { return kernel.Norm(difference(t.points[i], t.points[0])) }

// opening is the points before the first that is out of reach of the start.
func (t *trail) opening(reach float64) [][]float64 {
	for i := range t.points {
		if i > 0 && !(t.distance(i) <= min(reach, 1e150)) {
			return t.points[:i]
		}
	}
	return t.points
}

// shown is the path in positions from 0 to 1. That of a runaway ends where it first leaves the axes.
func (t *trail) shown(x, y *canvas.Axis) (us, vs []float64, cut bool) {
	inside := false
	for i := range t.xs {
		u, v := x.Position(t.xs[i]), y.Position(t.ys[i])
		wasInside := inside
		inside = u >= 0 && u <= 1 && v >= 0 && v <= 1
		if t.runaway() && wasInside && !inside {
			// From the values, since positions far outside are capped and would bend the line.
			du, dv := (t.xs[i]-t.xs[i-1])/(x.Max-x.Min), (t.ys[i]-t.ys[i-1])/(y.Max-y.Min)
			u, v = us[i-1], vs[i-1]
			if share := min(shareToEdge(u, du), shareToEdge(v, dv)); share > 0 {
				us, vs = append(us, u+share*du), append(vs, v+share*dv)
			}
			return us, vs, true
		}
		us, vs = append(us, u), append(vs, v)
	}
	return us, vs, false
}

func shareToEdge(position, move float64) float64 {
	if move < 0 {
		return position / -move
	}
	return (1 - position) / math.Abs(move)
}

// course is points along the path, close enough together for a label to keep clear of it.
func (t *trail) course(a *canvas.Area) (points []vg.Point) {
	const spacing = 0.01
	us, vs, _ := t.shown(a.X, a.Y)
	seen := map[[2]int]bool{}
	for i := 1; i < len(us); i++ {
		du, dv := us[i]-us[i-1], vs[i]-vs[i-1]
		for share := 0.0; share < 1; share += max(spacing, spacing/math.Hypot(du, dv)) {
			u, v := us[i-1]+share*du, vs[i-1]+share*dv
			if square := [2]int{int(u / spacing), int(v / spacing)}; !seen[square] {
				seen[square], points = true, append(points, a.AtPosition(u, v))
			}
		}
	}
	return points
}

func startPen(theme canvas.Theme) canvas.Pen {
	return canvas.Pen{Color: canvas.Ink, Hollow: true, Radius: 0.32 * theme.FontSize}
}

func endPen(theme canvas.Theme, like canvas.Pen) canvas.Pen {
	return canvas.Pen{Color: like.Color, Marker: canvas.Star, Radius: 0.38 * theme.FontSize}
}

// runsUnder reports whether most of a course is covered by another.
func runsUnder(course, other []vg.Point, width vg.Length) bool {
	covered := 0
	for _, p := range course {
		if slices.ContainsFunc(other, func(q vg.Point) bool { return p.Sub(q).Dot(p.Sub(q)) < width*width }) {
			covered++
		}
	}
	return 2*covered > len(course)
}

// drawTrails widens a path for each that covers it, so that all show.
func drawTrails(a *canvas.Area, trails []*trail) {
	var ends []func()
	var courses [][]vg.Point
	for _, t := range trails {
		courses = append(courses, t.course(a))
	}
	for k, t := range slices.Backward(trails) {
		us, vs, cut := t.shown(a.X, a.Y)
		xs, ys := make([]float64, len(us)), make([]float64, len(us))
		for i := range us {
			xs[i], ys[i] = a.X.Value(us[i]), a.Y.Value(vs[i])
		}
		pen, wider := t.pen, vg.Length(0)
		for _, above := range courses[:k] {
			if runsUnder(courses[k], above, 0.007*a.Box.Size().X) {
				wider = min(wider+1, 3)
			}
		}
		pen.Width, pen.Radius = (0.85+0.9*wider)*pen.Width, (1.2+0.4*wider)*a.LineWidth
		a.Line(xs, ys, pen)
		for i := 1; i < len(us)-1 && t.steps[i] == i && i <= 200; i++ { // steps that can be told apart get dots
			at := a.AtPosition(us[i], vs[i])
			if gap := at.Sub(a.AtPosition(us[i-1], vs[i-1])); gap.Dot(gap) > 20*pen.Radius*pen.Radius && a.Inside(at) {
				a.DrawMarker(at, pen)
			}
		}
		end, last := endPen(a.Theme, pen), len(us)-1
		if t.runaway() {
			end = crossPen(a.Theme, pen)
		}
		end.Radius *= 1 + 0.6*max(wider, vg.Length(k)/vg.Length(len(trails)))
		ends = append(ends, func() {
			a.Dot(t.xs[0], t.ys[0], startPen(a.Theme))
			if at := a.AtPosition(us[last], vs[last]); cut || a.Inside(at) {
				a.DrawMarker(at, end)
			}
		})
	}
	for _, draw := range ends {
		draw()
	}
}
