package figure

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
)

var layersKind = &kind{onlyFor(run.NetworkTasks, checked(ofRuns("layers",
	"The norm of each layer's gradient, and the standard deviation of its activations, on the training set, against depth.",
	atOption, colorOption), checkSteps)), drawDepths}

// layerQuantities are what [scene.profile] measures.
var layerQuantities = [2]struct {
	name  string
	title words.English
}{{"grad_norm", "‖dW‖"}, {"activation_std", "spread of A"}}

// profile measures each layer's gradient, and each hidden layer's activations.
func (s *scene) profile(o experiment.Outcome, w nn.Weights) (values [2][]float64) {
	train, network := &s.data(o).Sets[dataset.Train], s.network(o, w)
	grad := s.gradient(o, network)
	for l := 1; l <= w.Depth(); l++ {
		values[0] = append(values[0], kernel.Norm(grad.W(l).Data))
	}
	means, deviations := make([]float64, len(o.Hidden)), make([]float64, len(o.Hidden))
	eachRow := func(visit func(layer int, row []float64, count float64)) {
		for block := range network.Inspect(train) {
			for l, units := range o.Hidden {
				for i := range units {
					visit(l, block.A(l+1).Row(i), float64(units*train.Len()))
				}
			}
		}
	}
	eachRow(func(l int, row []float64, count float64) {
		for _, a := range row {
			means[l] += a / count
		}
	})
	var centred []float64
	eachRow(func(l int, row []float64, count float64) {
		centred = centred[:0]
		for _, a := range row {
			centred = append(centred, a-means[l])
		}
		deviations[l] = math.Hypot(deviations[l], kernel.Norm(centred)/math.Sqrt(count)) // squares might overflow
	})
	return [2][]float64{values[0], deviations}
}

// A depthLine is one quantity of a configuration, layer by layer, over its repeats.
type depthLine struct {
	pen                       canvas.Pen
	layers, median, low, high []float64
}

// depthLines measures a configuration at each step. A run counts until it diverges.
func (s *scene) depthLines(repeats experiment.Outcomes, steps []int, pen canvas.Pen) [][2]depthLine {
	profiles := make([][][2][]float64, len(steps))
	for _, o := range atMost(s, repeats, maxVoters, "repeat") {
		for i, w := range s.weightsAt(o, steps) {
			if o.Diverged() && steps[i] >= max(1, o.Step()) {
				s.note("A run counts until it diverges; choose an earlier step with “at”.")
				continue
			}
			if steps[i] > o.Step() && s.spec.Has(atOption) {
				s.note("A run that ended sooner is shown at its end.")
			}
			profiles[i] = append(profiles[i], s.profile(o, w))
		}
	}
	lines, last := make([][2]depthLine, len(steps)), longestRun(repeats).Step()
	for i, step := range steps {
		for q, quantity := range layerQuantities {
			line := &lines[i][q]
			line.pen = pen
			for l := range len(repeats[0].Hidden) + 1 - q {
				var values []float64
				for _, profile := range profiles[i] {
					if kernel.Finite(profile[q][l]) {
						values = append(values, profile[q][l])
					} else {
						s.note("Values that overflow are left out.")
					}
				}
				slices.Sort(values)
				spread := experiment.MedianRangeOf(values)
				line.layers, line.median = append(line.layers, float64(l+1)), append(line.median, spread.Median)
				line.low, line.high = append(line.low, spread.Min), append(line.high, spread.Max)
				s.numbers.add(repeats[0].Run, run.IntValue(min(step, last)), run.IntValue(l+1), run.TextValue(quantity.name),
					run.IntValue(len(values)), finite(spread.Median), finite(spread.Min), finite(spread.Max))
			}
		}
	}
	if len(repeats) > 1 {
		s.note("Lines are medians and bands span the %s.", s.locale.Count(min(len(repeats), maxVoters), "repeat"))
	}
	return lines
}

func longestRun(runs experiment.Outcomes) experiment.Outcome {
	return slices.MaxFunc(runs, func(a, b experiment.Outcome) int { return a.Step() - b.Step() })
}

func drawDepths(s *scene) *drawing {
	d := &drawing{description: s.say("The size of the gradient and of the activations in each layer")}
	colorKeys, rest := s.coloring()
	s.numbers.start(distinct(slices.Concat(s.TableKeys(), s.panelKeys(), colorKeys)), "step", "layer", "quantity", "repeats", "median", "min", "max")
	steps := atMost(s, s.steps(longestRun(s.chosen)), 4, "step")
	if !s.spec.Has(atOption) {
		steps = []int{run.MaxIterations}
	}
	g, pen := s.facets(rest...), s.linePens(colorKeys)
	var strips []strip
	var drawn experiment.Outcomes
	var depths canvas.Extent
	var sizes [2]canvas.Extent
	for k, f := range g.facets {
		var all [][][2]depthLine
		for _, repeats := range atMost(s, ordered(f.runs, colorKeys), canvas.MaxSeries, "line") {
			all, drawn = append(all, s.depthLines(repeats, steps, pen(repeats[0]))), append(drawn, repeats...)
		}
		for i := 0; i < len(steps) && f.runs != nil; i++ {
			row, when := g.strip(k), s.say("after training")
			if s.spec.Has(atOption) {
				when = s.stepTitle(steps[i])
			}
			row.heading = joined(" · ", row.heading, when)
			for q := range layerQuantities {
				for _, lines := range all {
					depths.Add(lines[i][q].layers...)
					sizes[q].Add(slices.Concat(lines[i][q].low, lines[i][q].high)...)
				}
				row.panels = append(row.panels, &canvas.Panel{Grid: true, Draw: func(a *canvas.Area) {
					for k, lines := range slices.Backward(all) {
						covering := 0
						for _, above := range all[:k] {
							if lines[i][q].near(above[i][q], a.Y) {
								covering++
							}
						}
						lines[i][q].draw(a, covering)
					}
				}})
			}
			strips = append(strips, row)
		}
	}
	for _, row := range strips {
		for q, p := range row.panels {
			p.X = s.axis(horizontal, canvas.Axis{Label: s.say("layer"), Integer: true}, depths, 0.04)
			p.Y = s.axis(vertical, canvas.Axis{Label: s.locale.DisplayNameOr(layerQuantities[q].name, s.say(layerQuantities[q].title)), Log: true}, sizes[q], 0.06)
		}
	}
	stack(&d.Figure, strips, 2, 4.6)
	d.Legend, d.PanelAspect = s.colorLegend(drawn, colorKeys), 0.9/math.Sqrt(float64(min(len(d.Panels)/d.Columns, 3)))
	return d
}

func (l depthLine) near(other depthLine, y *canvas.Axis) bool {
	return slices.EqualFunc(l.median, other.median, func(a, b float64) bool { return math.Abs(y.Position(a)-y.Position(b)) < 0.01 })
}

// draw makes the dots larger for each line that covers this one, so that they show as rings.
func (l depthLine) draw(a *canvas.Area, covering int) {
	a.Band(l.layers, l.low, l.high, canvas.Translucent(l.pen.Color, 0.18))
	a.Line(l.layers, l.median, l.pen)
	l.pen.Radius = (0.22 + 0.14*vg.Length(min(covering, 4))) * a.FontSize
	for i, layer := range l.layers {
		if at := a.At(layer, l.median[i]); a.Inside(at) {
			a.DrawMarker(at, l.pen)
		}
	}
}
