package figure

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"sweep/core/dataset"
	"sweep/core/diag"
	"sweep/core/manifest"
	"sweep/core/run"
	"sweep/report/canvas"
	"sweep/report/table"
)

// maxPoints is where more points would only hide each other, and the regions.
const maxPoints = 2000

var pointsOption = manifest.ChoiceOption("points", "Which examples to draw.", "train", "test", "none")

func checkPlanar(f *manifest.Figure, runs []*run.Run) *diag.Error {
	if slices.ContainsFunc(runs, func(r *run.Run) bool { return !r.Shape.Planar }) {
		return f.Errorf(nil, "a figure of kind %s needs features that come from exactly two columns", f.Kind.Name).
			Hint("choose two under `features`, or draw kind: confusion")
	}
	return checkPoints(f, runs)
}

func checkPoints(f *manifest.Figure, runs []*run.Run) *diag.Error {
	if f.Choice(pointsOption) == "test" && !slices.ContainsFunc(runs, func(r *run.Run) bool { return r.Shape.Rows[dataset.Test] > 0 }) {
		return f.Errorf(pointsOption, "test needs a test set, and these runs have none")
	}
	return nil
}

// A view is a dataset seen in the plane, with the grid that fields are sampled on.
type view struct {
	data   *dataset.Data
	x, y   canvas.Axis
	aspect float64
	n      int
	grid   func() *dataset.Set

	points  [2][]float64
	classes []float64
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

func (vs *views) of(o table.Outcome) *view {
	spec := o.DataSpec()
	if vs.known[spec] != nil {
		return vs.known[spec]
	}
	data := vs.data(o)
	plane := data.Plane
	v := vs.scatter(data, plane.Names, plane.Points[dataset.Train], plane.Points[dataset.Test])
	if v.n = vs.resolution; len(data.Classes) > 12 {
		v.n = 60
	}
	v.sample(plane)
	vs.known[spec] = v
	return v
}

func (v *view) sample(plane *dataset.Plane) {
	v.grid = sync.OnceValue(func() *dataset.Set {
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
	return []int{0, v.n - 1, v.n / 2 * (v.n + 1), v.n * (v.n - 1), v.n*v.n - 1}
}

func (v *view) gridPoint(i int) (x, y float64) {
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

// scatter frames both sets, so that the axes are the same whichever is drawn.
func (s *scene) scatter(data *dataset.Data, names [2]string, train, test [2][]float64) *view {
	v := &view{data: data, aspect: 0.9, mostClasses: s.mostClasses()}
	var axes [2]canvas.Axis
	for i, options := range directions {
		var extent canvas.Extent
		extent.Add(train[i]...)
		extent.Add(test[i]...)
		axes[i] = s.axis(options, canvas.Axis{Label: columnLabel(names[i])}, extent, 0.06)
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
	switch s.spec.Choice(pointsOption) {
	case "train":
		v.points, v.classes = train, data.Sets[dataset.Train].Y
	case "test":
		v.points, v.classes = test, data.Sets[dataset.Test].Y
		s.note("The points are the test set.")
	}
	if len(v.points[0]) > maxPoints {
		s.note("Draws %s of the %s.", diag.Grouped(maxPoints), diag.Count(len(v.points[0]), "point"))
	}
	return v
}

func (s *scene) mostClasses() int {
	return slices.MaxFunc(s.chosen, func(a, b table.Outcome) int { return a.Shape.Classes - b.Shape.Classes }).Shape.Classes
}

func widen(a *canvas.Axis, factor float64) {
	middle, half := a.Min/2+a.Max/2, (a.Max-a.Min)/2*factor
	a.Min, a.Max = middle-half, middle+half
}

func columnLabel(name string) string {
	if i := slices.Index(dataset.PlaneColumns, name); i >= 0 {
		return []string{"x₁", "x₂"}[i]
	}
	return name
}

// panel draws something, and then the points over it.
func (v *view) panel(background func(a *canvas.Area)) *canvas.Panel {
	return &canvas.Panel{X: v.x, Y: v.y, Aspect: v.aspect, Draw: func(a *canvas.Area) {
		background(a)
		v.drawPoints(a, 1)
	}}
}

func (v *view) drawPoints(a *canvas.Area, size float64) {
	count := len(v.points[0])
	shown := min(count, maxPoints)
	radius := size * min(max(0.19*float64(a.Box.Size().X)/math.Sqrt(float64(shown)), 1.1), 3.4)
	pens := make([]canvas.Pen, v.mostClasses)
	for i := range pens {
		pens[i] = a.Class(i, len(pens))
		pens[i].Radius = vg.Length(radius)
	}
	// A prime stride mixes the order, so that no class is always on top.
	example := func(k int) int { return k * 7919 % shown * count / shown }
	points := make(plotter.XYs, shown)
	for k := range points {
		points[k] = plotter.XY{X: v.points[0][example(k)], Y: v.points[1][example(k)]}
	}
	a.Dots(points, func(k int) canvas.Pen { return pens[int(v.classes[example(k)])] })
}

// classLegend names the classes of the views, where the points are drawn.
func (s *scene) classLegend(data []*dataset.Data) (entries []canvas.Entry) {
	most := slices.MaxFunc(data, func(a, b *dataset.Data) int { return len(a.Classes) - len(b.Classes) })
	const limit = 20
	if len(most.Classes) > limit {
		s.note("The legend names the first %d of %s.", limit, diag.Count(len(most.Classes), "class"))
	}
	for i := range most.Classes[:min(limit, len(most.Classes))] {
		var names []string
		for _, d := range data {
			if i < len(d.Classes) && !slices.Contains(names, className(d, i)) {
				names = append(names, className(d, i))
			}
		}
		slices.Sort(names)
		entries = append(entries, canvas.Entry{Label: diag.Several(names, 3), Pen: s.theme.Class(i, s.mostClasses())})
	}
	return entries
}

// className puts the column's name before a class that is only a number.
func className(d *dataset.Data, i int) string {
	if name := d.Classes[i]; d.File != nil && (name[0] >= '0' && name[0] <= '9' || name[0] == '-') {
		return d.File.Label + " = " + name
	}
	return d.Classes[i]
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
			f.Shape = max(f.Shape, p.Aspect)
		}
	}
}
