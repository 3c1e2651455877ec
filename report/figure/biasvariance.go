package figure

import (
	"math"
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/display"
	"github.com/sweep/sweep/report/experiment"
)

var (
	biasVarianceX = manifest.KeyOption("x", "The setting, or `case`, along the axis. Default: the one with most values. `log_x` or `xlim` places numbers to scale.")

	biasVarianceKind = &kind{checked(onlyFor(run.Regression, ofRuns("bias_variance",
		"The expected squared error on new `formula` data, as the sum of bias², variance and noise, against a setting. It needs several values of `data_seed`.",
		biasVarianceX)), checkBiasVariance), drawBiasVariance}

	dataSeed = manifest.KeyNamed("data_seed")
)

func checkBiasVariance(f *manifest.Figure, runs []*run.Run) *diag.Error {
	if slices.ContainsFunc(runs, func(r *run.Run) bool { return r.DataSpec().Formula == "" }) {
		return f.Errorf(nil, "bias is measured from the true curve, which only `formula` data has").Hint("for a file, draw kind: summary")
	}
	if !slices.ContainsFunc(runs, func(r *run.Run) bool { return r.DataSeed != runs[0].DataSeed }) {
		return f.Errorf(nil, "variance is measured over training sets, and these runs have only one").Hint("add data_seed: {from: 1, to: 20} under sweep")
	}
	for _, o := range []*manifest.Option{biasVarianceX, manifest.Rows, manifest.Columns} {
		if slices.Contains(f.Keys(o), dataSeed) {
			return f.Errorf(o, "variance is measured over data_seed, so its values cannot be set apart")
		}
	}
	return horizontal.checkKey(f, biasVarianceX, runs)
}

// A decomposition is the parts of an expected squared error, in the order of partNames. They are NaN without two training sets.
type decomposition [4]float64

var partNames = [4]words.English{"total", "bias²", "variance", "noise"}

// evenPoints spreads points over a domain: the first column by equal steps, and the others by irrational ones.
func evenPoints(columns int, domain [2]float64) [][]float64 {
	points := make([][]float64, 1000)
	for j := range points {
		for k := range columns {
			stride := 1 / float64(len(points))
			if k > 0 {
				stride = math.Exp2(float64(k) / float64(columns))
			}
			points[j] = append(points[j], domain[0]+(domain[1]-domain[0])*math.Mod((float64(j)+0.5)*stride, 1))
		}
	}
	return points
}

// decompose measures the repeats of one configuration. At each point the mean of n training sets'
// predictions is itself off by chance, which adds s²/n to its squared error on average, where s² is
// their sample variance. That much is taken from bias², which makes it unbiased and leaves the sum exact.
func (s *scene) decompose(repeats experiment.Outcomes) decomposition {
	sets := repeats.GroupBy(dataSeed)
	if len(sets) < 2 {
		return decomposition{math.NaN(), math.NaN(), math.NaN(), math.NaN()}
	}
	formula, n := s.data(repeats[0]).Formula, float64(len(sets))
	points := evenPoints(len(formula.Columns), repeats[0].DataSpec().Domain)
	truth := formula.At(points)
	// Of the error at each point, over the training sets: its mean, that of its square, and that of each set's mean squared.
	mean, square, setSquare := make([]float64, len(points)), make([]float64, len(points)), make([]float64, len(points))
	for _, runs := range sets { // those on one training set are not independent
		setMean, count := make([]float64, len(points)), float64(len(runs))
		for _, o := range runs {
			data := s.data(o)
			for j, y := range predict(s.network(o, s.result(o).Final), data, new(data.Inputs(points))) {
				setMean[j] += (y - truth[j]) / count
				square[j] += (y - truth[j]) * (y - truth[j]) / count / n
			}
		}
		for j, e := range setMean {
			mean[j], setSquare[j] = mean[j]+e/n, setSquare[j]+e*e/n
		}
	}
	var bias, total, defined float64
	for j := range points {
		if kernel.Finite(square[j]) {
			bias += mean[j]*mean[j] - (setSquare[j]-mean[j]*mean[j])/(n-1)
			total, defined = total+square[j], defined+1
		}
	}
	if defined < float64(len(points)) {
		s.note("Points where the formula or a prediction has no value are left out.")
	}
	noise := repeats[0].Noise * repeats[0].Noise
	return decomposition{total/defined + noise, bias / defined, (total - bias) / defined, noise}
}

func partPen(theme canvas.Theme, part int) canvas.Pen {
	switch part {
	case 0:
		return canvas.Pen{Color: canvas.Ink, Width: 1.2 * theme.LineWidth, Radius: 0.3 * theme.FontSize}
	case 3:
		return canvas.Pen{Color: canvas.Rule, Width: 0.8 * theme.LineWidth, Dash: 2, Marker: canvas.Diamond, Radius: 0.18 * theme.FontSize}
	}
	pen := theme.SeriesPen(part-1, 2)
	pen.Marker, pen.Radius = canvas.Marker(part), 0.3*theme.FontSize
	if theme.Grey {
		pen.Color, pen.Dash = canvas.Muted, 2*part-1
	}
	return pen
}

func drawBiasVariance(s *scene) *drawing {
	key := append(s.spec.Keys(biasVarianceX), s.widestKey())[0]
	if key.MakesRepeats() && !s.spec.Has(biasVarianceX) { // there is one configuration
		key = s.suiting(horizontal, spareKeys)[0]
	}
	d := &drawing{description: s.say("Bias², variance and noise for each value of %s", display.KeyTitle(s.locale, key))}
	s.mention(key)
	slots, scaled := s.atMostValues(s.chosen.GroupSorted(key), key), s.toScale(horizontal, key)
	shown := append(s.panelKeys(), key)
	rest := s.Remaining(s.chosen, shown...)
	s.numbers.start(distinct(slices.Concat(shown, rest)), "repeats", "diverged", "training_sets", "total", "bias_squared", "variance", "noise")
	var across, up, totals canvas.Extent
	s.facets(rest...).place(&d.Figure, 3.8, func(f facet) *canvas.Panel {
		var xs []float64
		var parts [4][]float64
		for i, slot := range slots {
			value := key.Of(slot[0].Run)
			runs := slices.DeleteFunc(slices.Clone(f.runs), func(o experiment.Outcome) bool { return key.Of(o.Run) != value })
			if len(runs) == 0 {
				continue
			}
			if xs = append(xs, float64(i)); scaled {
				xs[len(xs)-1] = value.Number()
			}
			for part, size := range s.tabulateParts(runs) {
				parts[part] = append(parts[part], size)
			}
		}
		across.Add(xs...)
		up.Add(slices.Concat(parts[:]...)...)
		totals.Add(parts[0]...)
		return &canvas.Panel{Grid: true, Draw: func(a *canvas.Area) { drawParts(a, xs, parts, s.chosen.Numeric(key)) }}
	})
	x := s.categories(horizontal, s.axisTitle(key), s.slotNames(slots, key))
	if scaled {
		x = s.axis(horizontal, s.keyAxis(key), across, 0.06)
	}
	d.setAxes(x, s.axis(vertical, canvas.Axis{Label: s.say("expected squared error"), Log: spansDecades(totals, 3*totals.Min)}, up, 0.06))
	for part, name := range partNames {
		d.Legend = append(d.Legend, canvas.LegendEntry{Label: s.say(name), Pen: partPen(s.theme, part)})
	}
	plotShape(&d.Figure)
	return d
}

// tabulateParts decomposes the error of the runs that did not diverge, and says how.
func (s *scene) tabulateParts(runs experiment.Outcomes) decomposition {
	sound := slices.DeleteFunc(slices.Clone(runs), func(o experiment.Outcome) bool { return o.Diverged() })
	parts, sets := s.decompose(sound), sound.CountGroups(dataSeed)
	s.numbers.add(runs[0].Run, run.IntValue(len(runs)), run.IntValue(runs.Diverged()), run.IntValue(sets),
		finite(parts[0]), finite(parts[1]), finite(parts[2]), finite(parts[3]))
	s.note("Estimated from %s.", s.locale.Count(runs.CountGroups(dataSeed), "training set"))
	if len(sound) < len(runs) {
		s.note("Runs that diverged are left out, so the true error is larger.")
	}
	if parts[1] < 0 {
		s.note("Where bias² is too small to measure, its estimate can fall below 0.")
	}
	return parts
}

func drawParts(a *canvas.Area, xs []float64, parts [4][]float64, joinUp bool) {
	for part, ys := range slices.Backward(parts[:]) {
		pen := partPen(a.Theme, part)
		if joinUp {
			a.Line(xs, ys, pen)
		}
		for i, x := range xs {
			a.Dot(x, ys[i], pen)
		}
	}
}
