package figure

import (
	"fmt"
	"math"
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/rng"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
)

// A costIdentity is equal for runs that descend the same function.
type costIdentity struct {
	space
	formula string
}

// A space is equal for runs whose parameters mean the same.
type space struct {
	data   dataset.Spec
	layout string
}

func costOf(o experiment.Outcome) costIdentity {
	return costIdentity{space{o.DataSpec(), fmt.Sprint(o.Architecture())}, fmt.Sprintln(o.Objective, o.Activation, o.Loss, o.ClassWeight, o.L1, o.L2)}
}

// costRows is how many training rows a landscape can afford to pass over, a thousand times.
func costRows(o experiment.Outcome) int {
	return min(o.Shape.Rows[dataset.Train], max(1000, 5e6/o.Architecture().Count()))
}

// costSet draws those rows by lot. It is nil for an objective.
func (s *scene) costSet(o experiment.Outcome) *dataset.Set {
	if o.HasObjective() {
		return nil
	}
	train := &s.data(o).Sets[dataset.Train]
	if costRows(o) == train.Len() {
		return train
	}
	s.note("The contours are the cost on %s of the %s, drawn at random.", diag.Grouped(costRows(o)), s.locale.Count(train.Len(), "training row"))
	order, sample := make([]int32, train.Len()), dataset.NewSet(train.X.Rows-1, costRows(o))
	rng.Permute(rng.PCG64(0), order)
	sample.Gather(train, order[:sample.Len()])
	return &sample
}

// costFunction is a run's `cost` on a set, at any parameters that have been through pack. It serves one goroutine.
func (s *scene) costFunction(o experiment.Outcome, set *dataset.Set) (cost func(theta []float64) float64, pack func(parameters []float64) []float64) {
	layout := o.Architecture()
	if o.HasObjective() {
		graph := must(o.ObjectiveGraph())
		values := make([]float64, len(graph.Nodes))
		return func(parameters []float64) float64 {
			for i, name := range layout.Variables {
				values[graph.Variable(name)] = parameters[i]
			}
			return graph.Forward(values)
		}, slices.Clone
	}
	design := o.NetworkConfig(s.data(o))
	design.Reference = set
	network := nn.New(s.Batch.Kernel, design, nn.NewWeights(layout))
	cost = func(theta []float64) float64 {
		network.SetWeights(nn.Weights{Architecture: layout, Values: must(theta, s.ctx.Err())})
		return network.Evaluate(set).Cost + network.PenaltyValue()
	}
	return cost, slices.Clone
}

// A terrain is the cost over a plane of parameters, framed to hold some trails.
type terrain struct {
	section
	reference *trail       // the one that ended lowest
	set       *dataset.Set // that the cost is taken on
	x, y      canvas.Axis
	aspect    float64
	heights   func() []float64 // on a square grid; for one parameter, along x
}

// gridSide is as fine as a run's cost can be sampled in a moment.
func gridSide(o experiment.Outcome) int {
	if o.HasObjective() {
		return 200
	}
	return int(min(max(math.Sqrt(5e7/float64(o.Architecture().Count()*o.Shape.Rows[dataset.Train])), 31), 101))
}

// framed picks the points that a panel must hold, and the one that its plane passes through.
// Of a runaway it holds only as much as leaves the others in sight.
func framed(trails []*trail) (points [][]float64, reference *trail, anchor []float64) {
	final := func(t *trail) float64 { return run.Cost.Of(t.MetricValues).Number() }
	for _, t := range trails {
		if !t.runaway() && (reference == nil || final(t) < final(reference)) {
			reference = t
		}
	}
	last, reach := 0, 0.0
	if reference == nil {
		reference = trails[0]
		reach = 3 * reference.distance(min(1, len(reference.points)-1))
	} else {
		last = len(reference.points) - 1
		reach = 2 * reference.distance(last)
	}
	for _, t := range trails {
		if t.runaway() {
			points = append(points, t.opening(reach)...)
		} else {
			points = append(points, t.points...)
		}
	}
	return points, reference, reference.points[last]
}

// chooseSection finds the plane that the manifest names, or else the one in which the points spread most.
func (s *scene) chooseSection(layout nn.Architecture, points [][]float64, anchor []float64) (c section, labels [2]string) {
	chosen := [2]int{parameterIndex(layout, s.spec.Text(landscapeX, "")), parameterIndex(layout, s.spec.Text(landscapeY, ""))}
	switch {
	case chosen == [2]int{-1, -1} && len(anchor) > 2:
		c, shares := principalSection(points, anchor)
		s.note("The axes are the directions in which the parameters moved most, each with its share of the movement.")
		return c, s.directionLabels(shares)
	case chosen == [2]int{-1, -1} || len(anchor) == 1:
		chosen = [2]int{0, 1}
	case slices.Contains(chosen[:], -1):
		moved := make([]float64, len(anchor))
		for _, point := range points {
			for j, x := range point {
				moved[j] = max(moved[j], math.Abs(x-anchor[j]))
			}
		}
		moved[slices.Max(chosen[:])] = -1
		chosen[slices.Index(chosen[:], -1)] = slices.Index(moved, slices.Max(moved))
	}
	return axisSection(anchor, chosen[0], chosen[1]), [2]string{parameterName(layout, chosen[0]), parameterName(layout, chosen[1])}
}

// newTerrain starts sampling the cost of one run.
func (s *scene) newTerrain(o experiment.Outcome, trails []*trail) *terrain {
	points, reference, anchor := framed(trails)
	c, labels := s.chooseSection(reference.Architecture(), points, anchor)
	t := &terrain{section: c, reference: reference, set: s.costSet(o)}
	var extents [2]canvas.Extent
	for _, point := range points {
		x, y := c.project(point)
		extents[0].Add(x)
		extents[1].Add(y)
	}
	beyond := slices.Clone(anchor) // the far side of the valley
	addScaled(beyond, 0.35, difference(anchor, reference.points[0]))
	x, y := c.project(beyond)
	var axes [2]canvas.Axis
	for i, options := range directions {
		if !s.spec.Has(options.limits) {
			extents[i].Add([]float64{x, y}[i])
		}
		if i < len(anchor) {
			axes[i] = s.axis(options, canvas.Axis{Label: labels[i]}, extents[i], 0.1)
		}
	}
	t.x, t.y = axes[0], axes[1]
	n, rows := 600, 1
	if len(anchor) > 1 {
		n, rows = gridSide(o), gridSide(o)
		t.aspect = s.equalise(&t.x, &t.y)
	}
	xAxis, yAxis, heights := t.x, t.y, make([]float64, n*rows)
	parts := make([]func() []float64, min(max(s.Batch.Workers, 1), 8))
	for k := range parts {
		cost, pack := s.costFunction(o, t.set)
		parts[k] = background(s, func() []float64 {
			packed, theta := section{pack(c.origin), [2][]float64{pack(c.along[0]), pack(c.along[1])}}, pack(c.origin)
			for i := k; i < len(heights); i += len(parts) {
				heights[i] = cost(packed.point(theta, xAxis.Value(float64(i%n)/float64(n-1)), yAxis.Value(float64(i/n)/float64(n-1))))
			}
			return heights
		})
	}
	t.heights = func() []float64 {
		for _, wait := range parts {
			wait()
		}
		return heights
	}
	return t
}

// equalise widens the axes that have no limits until a unit is as long on both: only then does a gradient
// cross the contours at right angles, and a ravine look narrow. It returns the panel's height over its width.
func (s *scene) equalise(x, y *canvas.Axis) (aspect float64) {
	const usual = 0.8
	ratio := (y.Max - y.Min) / (x.Max - x.Min)
	switch {
	case ratio > usual && !s.spec.Has(manifest.XLim) && kernel.Finite(ratio):
		widen(x, ratio/usual)
	case ratio <= usual && !s.spec.Has(manifest.YLim) && kernel.Finite(1/ratio):
		widen(y, usual/ratio)
	case ratio > 0.2 && ratio < 2.5:
		return ratio
	default:
		s.note("The axes have different scales, which distorts angles.")
	}
	return usual
}
