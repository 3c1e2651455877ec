package figure

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
)

// maxPoints is where more points would only hide each other, and the regions.
const maxPoints = 2000

var pointsOption = manifest.ChoiceOption("points", "Which examples to draw.", "train", "val", "test", "none")

// pointsSet is the set that `points` names, or dataset.Splits for none.
func pointsSet(f *manifest.Figure) dataset.Split {
	return dataset.Split(slices.Index(pointsOption.Choices, f.Choice(pointsOption)))
}

// checkPlanar refuses data that has no picture: classes need a plane, and a quantity a plane or a line.
func checkPlanar(f *manifest.Figure, runs []*run.Run) *diag.Error {
	for _, r := range runs {
		switch {
		case r.Task() != runs[0].Task():
			return f.Errorf(nil, "a figure of kind %s cannot show a classifier beside a regression", f.Kind.Name).Hint("choose the runs with `where`")
		case r.Task() == run.Classification && !r.Shape.Planar:
			return f.Errorf(nil, "a figure of kind %s needs features that come from exactly two columns", f.Kind.Name).
				Hint("choose two under `features`, or draw kind: confusion")
		case !r.Shape.Planar && !r.Shape.OneColumn:
			return f.Errorf(nil, "a figure of kind %s needs features that come from one or two columns of numbers", f.Kind.Name).
				Hint("choose them under `features`, or draw kind: predictions")
		}
	}
	return checkPoints(f, runs)
}

func checkPoints(f *manifest.Figure, runs []*run.Run) *diag.Error {
	if split := pointsSet(f); split < dataset.Splits && !slices.ContainsFunc(runs, func(r *run.Run) bool { return r.Shape.Rows[split] > 0 }) {
		return f.Errorf(pointsOption, "%s needs a %s set, and these runs have none", split, split.Title())
	}
	return nil
}

// A view is a dataset seen in the plane, or a quantity against its one column, with the grid that fields are sampled on.
type view struct {
	data   *dataset.Data
	x, y   canvas.Axis
	aspect float64
	n      int
	grid   func() *dataset.Set

	// xs samples the horizontal axis where the vertical one is a regression's target. truth is the formula there, if known.
	xs, truth []float64

	points [2][]float64
	labels []float64    // of the points: classes, or quantities in the data's units
	colors *canvas.Axis // places a quantity on the colour bar
	// mostClasses is that of any dataset in the figure, so that one legend fits every panel.
	mostClasses int
}

// views makes the view of each dataset once.
type views struct {
	*scene
	resolution int
	known      map[dataset.Spec]*view
}

// newViews samples fields more coarsely the smaller the panels will be.
func (s *scene) newViews(panels int) *views {
	return &views{s, max(70, int(260/math.Pow(float64(panels), 0.3))), map[dataset.Spec]*view{}}
}

func (vs *views) of(o experiment.Outcome) *view {
	spec := o.DataSpec()
	if vs.known[spec] != nil {
		return vs.known[spec]
	}
	data := vs.data(o)
	plane := data.Plane
	if plane.Axes == 1 {
		vs.known[spec] = vs.lineView(o)
		return vs.known[spec]
	}
	v := vs.scatter(data, plane.Names, plane.Points)
	if v.n = vs.resolution; len(data.Classes) > 12 {
		v.n = 60
	}
	v.sample(plane)
	vs.known[spec] = v
	return v
}

func (v *view) sample(plane *dataset.Plane) {
	v.grid = sync.OnceValue(func() *dataset.Set {
		if v.xs != nil {
			return new(plane.Grid(v.xs, nil))
		}
		xs, ys := make([]float64, v.n), make([]float64, v.n)
		for i := range v.n {
			position := float64(i) / float64(v.n-1)
			xs[i], ys[i] = v.x.Value(position), v.y.Value(position)
		}
		return new(plane.Grid(xs, ys))
	})
}

// landmarks indexes the corners and the middle of the grid.
func (v *view) landmarks() []int {
	if v.xs != nil {
		return []int{0, len(v.xs) / 2, len(v.xs) - 1}
	}
	return []int{0, v.n - 1, v.n / 2 * (v.n + 1), v.n * (v.n - 1), v.n*v.n - 1}
}

func (v *view) gridPoint(i int) (x, y float64) {
	if v.xs != nil {
		return v.xs[i], math.NaN()
	}
	return v.x.Value(float64(i%v.n) / float64(v.n-1)), v.y.Value(float64(i/v.n) / float64(v.n-1))
}

// through returns the same view, with the inputs scaled as for another draw of the data.
func (v *view) through(data *dataset.Data) *view {
	if data == v.data {
		return v
	}
	other := *v
	other.sample(data.Plane)
	return &other
}

// scatter frames every set, so that the axes are the same whichever is drawn.
func (s *scene) scatter(data *dataset.Data, names [2]string, points [dataset.Splits][2][]float64) *view {
	v := &view{data: data, aspect: 0.9, mostClasses: s.mostClasses()}
	if data.Classes == nil {
		v.colors = s.targetScale()
	}
	var axes [2]canvas.Axis
	for i, options := range directions {
		var extent canvas.Extent
		for _, set := range points {
			extent.Add(set[i]...)
		}
		axes[i] = s.axis(options, canvas.Axis{Label: s.columnLabel(names[i])}, extent, 0.06)
	}
	v.x, v.y = axes[0], axes[1]
	// Columns of a file may be in any units, so equal scales are kept only where they are of a size.
	ratio := (v.y.Max - v.y.Min) / (v.x.Max - v.x.Min)
	limited := s.spec.Has(manifest.XLim) || s.spec.Has(manifest.YLim)
	switch {
	case v.x.Log || v.y.Log:
	case data.File == nil && !limited:
		v.aspect = min(max(ratio, 0.65), 1)
		widen(&v.x, max(1, ratio/v.aspect))
		widen(&v.y, max(1, v.aspect/ratio))
	case ratio > 0.4 && ratio < 2.5:
		v.aspect = ratio
	}
	s.choosePoints(v, points)
	return v
}

func (s *scene) choosePoints(v *view, points [dataset.Splits][2][]float64) {
	if split := pointsSet(s.spec); split < dataset.Splits {
		v.points, v.labels = points[split], labels(v.data, split)
		if split != dataset.Train && v.xs == nil {
			s.note("The points are the %s set.", split.Title())
		}
	}
	if len(v.points[0]) > maxPoints {
		s.note("Draws %s of the %s.", diag.Grouped(maxPoints), s.locale.Count(len(v.points[0]), "point"))
	}
}

// labels returns a set's classes as the network is told them, or its targets.
func labels(data *dataset.Data, split dataset.Split) []float64 {
	if data.Classes == nil {
		return data.Targets(split)
	}
	return data.Sets[split].Y[:data.Sets[split].Len()]
}

func (s *scene) mostClasses() int {
	return slices.MaxFunc(s.chosen, func(a, b experiment.Outcome) int { return a.Shape.Classes - b.Shape.Classes }).Shape.Classes
}

func widen(a *canvas.Axis, factor float64) {
	middle, half := a.Min/2+a.Max/2, (a.Max-a.Min)/2*factor
	a.Min, a.Max = middle-half, middle+half
}

func (s *scene) columnLabel(name string) string {
	if i := slices.Index(dataset.PlaneColumns, name); i >= 0 {
		return s.locale.DisplayNameOr(name, []string{"x₁", "x₂"}[i])
	}
	return s.locale.DisplayName(name)
}

// panel draws something, and then the points over it.
func (v *view) panel(background func(a *canvas.Area)) *canvas.Panel {
	return &canvas.Panel{X: v.x, Y: v.y, Aspect: v.aspect, Draw: func(a *canvas.Area) {
		background(a)
		v.drawPoints(a, 1)
	}}
}

// dotRadius is smaller the more dots share an area, and in a small panel, where they would hide the boundary.
func dotRadius(a *canvas.Area, dots int) vg.Length {
	return min(max(0.19*a.Box.Size().X/vg.Length(math.Sqrt(float64(dots))), 1.1), 3.4, max(1.1, a.Box.Size().X/70))
}

func (v *view) drawPoints(a *canvas.Area, size float64) {
	count := len(v.points[0])
	shown := min(count, maxPoints)
	radius := size * float64(dotRadius(a, shown))
	pens := make([]canvas.Pen, v.mostClasses)
	for i := range pens {
		pens[i] = a.ClassPen(i, len(pens))
		pens[i].Radius = vg.Length(radius)
	}
	// A prime stride mixes the order, so that no class is always on top.
	example := func(k int) int { return k * 7919 % shown * count / shown }
	points := make(plotter.XYs, shown)
	for k := range points {
		points[k] = plotter.XY{X: v.points[0][example(k)], Y: v.points[1][example(k)]}
	}
	switch {
	case v.data.Classes != nil:
		a.Dots(points, func(k int) canvas.Pen { return pens[int(v.labels[example(k)])] })
	case v.colors == nil:
		a.Dots(points, func(int) canvas.Pen { return examplePen(radius, shown) })
	default:
		a.Dots(points, func(k int) canvas.Pen {
			return canvas.Pen{Color: a.SequentialColor(min(max(v.colors.Position(v.labels[example(k)]), 0), 1)), Radius: vg.Length(1.2 * radius)}
		})
	}
}

// classLegend names the classes of the views, where the points are drawn.
func (s *scene) classLegend(data []*dataset.Data) (entries []canvas.LegendEntry) {
	most := slices.MaxFunc(data, func(a, b *dataset.Data) int { return len(a.Classes) - len(b.Classes) })
	const limit = 20
	if len(most.Classes) > limit {
		s.note("The legend names the first %d of %s.", limit, s.locale.Count(len(most.Classes), "class"))
	}
	for i := range most.Classes[:min(limit, len(most.Classes))] {
		var names []string
		for _, d := range data {
			if i < len(d.Classes) && !slices.Contains(names, s.className(d, i)) {
				names = append(names, s.className(d, i))
			}
		}
		slices.Sort(names)
		entries = append(entries, canvas.LegendEntry{Label: s.locale.List(names, 3), Pen: s.theme.ClassPen(i, s.mostClasses())})
	}
	return entries
}

// className puts the column's name before a class that is only a number.
func (s *scene) className(d *dataset.Data, i int) string {
	if name := d.Classes[i]; d.File != nil && (name[0] >= '0' && name[0] <= '9' || name[0] == '-') {
		return s.locale.DisplayNameOr(name, s.locale.DisplayName(d.File.Label)+" = "+name)
	}
	return d.ClassName(i).In(s.locale)
}

func (vs *views) datasets() (data []*dataset.Data) {
	for _, v := range vs.known {
		data = append(data, v.data)
	}
	return data
}

// planeShape sizes the panels to the tallest view.
func planeShape(f *canvas.Figure) {
	for _, p := range f.Panels {
		if p != nil {
			f.PanelAspect = max(f.PanelAspect, p.Aspect)
		}
	}
}
