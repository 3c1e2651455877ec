package figure_test

// The kinds that draw metrics: against time, against settings, and by class.

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/canvas/canvastest"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure"
)

var (
	widths = []int{2, 3, 5}
	rates  = []float64{0.1, 0.4}
)

// gridOfRuns returns a manifest, less its figures, of three repeats for each of the widths and rates.
func gridOfRuns(t *testing.T) string {
	return classifier(t, 3, "features: [u, v]") +
		"sweep: {hidden: [2, 3, 5], learning_rate: [0.1, 0.4], seed: [1, 2, 3]}\nselect: val_cost\n"
}

// repeatsOf returns the models of one configuration of [gridOfRuns].
func repeatsOf(t *testing.T, e *experiment.Experiment, width int, rate float64, step int) []*model {
	return modelsAt(t, e, step, func(o experiment.Outcome) bool { return o.Hidden[0] == width && o.LearningRate == rate })
}

func valCostsOf(t *testing.T, e *experiment.Experiment, width int, rate float64) []float64 {
	return lists.Map(repeatsOf(t, e, width, rate, lastStep), (*model).valCost)
}

// winnerOf returns the configuration of [gridOfRuns] with the lowest mean validation cost.
func winnerOf(t *testing.T, e *experiment.Experiment) (bestWidth int, bestRate float64) {
	lowest := math.Inf(1)
	for _, width := range widths {
		for _, rate := range rates {
			if cost := mean(valCostsOf(t, e, width, rate)); cost < lowest {
				lowest = cost
				bestWidth, bestRate = width, rate
			}
		}
	}
	return bestWidth, bestRate
}

func testCurves(t *testing.T) {
	e, r := trainAndRecord(t, gridOfRuns(t)+
		"figures: [{kind: curves, y: [train_cost, val_cost], color: hidden, columns: learning_rate, ylim: [0, 9]}]")
	costs := map[string]func(*model) float64{"training": (*model).trainCost, "validation": (*model).valCost}
	for _, rate := range rates {
		p := panelTitled(t, r, fmt.Sprint(rate))
		wantAxisLabels(t, p, "iteration", "cost")
		for _, width := range widths {
			for set, cost := range costs {
				var medians, extremes []point
				for step := 0; step <= lastStep; step += 10 {
					x, ys := float64(step), lists.Map(repeatsOf(t, e, width, rate, step), cost)
					medians = append(medians, point{X: x, Y: median(ys)})
					extremes = append(extremes, point{X: x, Y: slices.Min(ys)}, point{X: x, Y: slices.Max(ys)})
				}
				pen := legendEntry(t, r, fmt.Sprint(width, " units")).Pen
				pen.Dash = legendEntry(t, r, set).Pen.Dash
				wantLine(t, p, pen, medians)
				wantBand(t, p, pen, extremes)
			}
		}
	}
}

// A shownMetric is a metric, and how a figure sums up its repeats.
type shownMetric struct {
	name, label string
	measure     func(*model) float64
	average     func([]float64) float64
}

// shownMetrics has the metric that chooses the winner, which is shown as the mean that chose it, and another.
var shownMetrics = []shownMetric{
	{name: "val_cost", label: "validation cost", measure: (*model).valCost, average: mean},
	{name: "train_cost", label: "training cost", measure: (*model).trainCost, average: median},
}

func testSummary(t *testing.T) {
	for _, metric := range shownMetrics {
		e, r := trainAndRecord(t, gridOfRuns(t)+
			"figures: [{kind: summary, x: hidden, color: learning_rate, y: "+metric.name+"}]")
		p := r.Panels[0]
		wantAxisLabels(t, p, "hidden units", metric.label)
		for i := range p.Dots {
			p.Dots[i].At.X = math.Round(p.Dots[i].At.X) // series stand side by side in a slot
		}
		bestWidth, bestRate := winnerOf(t, e)
		for _, rate := range rates {
			pen := legendEntry(t, r, fmt.Sprint(rate)).Pen
			var averages, all []point
			for _, width := range widths {
				x := slot(t, p.X, fmt.Sprint(width))
				values := lists.Map(repeatsOf(t, e, width, rate, lastStep), metric.measure)
				average := point{X: x, Y: metric.average(values)}
				averages = append(averages, average)
				for _, value := range values {
					all = append(all, point{X: x, Y: value})
				}
				if width == bestWidth && rate == bestRate {
					wantDots(t, p, legendEntry(t, r, "winner").Pen, []point{average})
				}
			}
			wantDots(t, p, pen, averages)
			ofColor := lists.Filter(p.Dots, func(dot canvastest.Dot) bool { return sameRGB(dot.Color, pen.Color) })
			got := lists.Map(ofColor, func(dot canvastest.Dot) point { return dot.At })
			if !samePoints(p, got, append(all, averages...)) {
				t.Errorf("rate %g has dots at %v, and runs at %v", rate, got, all)
			}
		}
	}
}

func testHeatmap(t *testing.T) {
	for _, metric := range shownMetrics {
		e, r := trainAndRecord(t, gridOfRuns(t)+
			"figures: [{kind: heatmap, x: hidden, y: learning_rate, value: "+metric.name+"}]")
		p := r.Panels[0]
		wantAxisLabels(t, p, "hidden units", "learning rate")
		wantText(t, r.Figure.Bar.Axis.Label, metric.label)
		bestWidth, bestRate := winnerOf(t, e)
		for _, width := range widths {
			for _, rate := range rates {
				at := point{X: slot(t, p.X, fmt.Sprint(width)), Y: slot(t, p.Y, fmt.Sprint(rate))}
				want := metric.average(lists.Map(repeatsOf(t, e, width, rate, lastStep), metric.measure))
				text := textAt(t, p, at)
				wantNumber(t, text.Text, want)
				wantBarColor(t, r, p.ColorAt(at), want)
				if won := width == bestWidth && rate == bestRate; text.Style.Bold != won {
					t.Errorf("%d units at rate %g: bold is %v, and the winner is %v", width, rate, text.Style.Bold, won)
				}
			}
		}
	}
}

func testScatter(t *testing.T) {
	e, r := trainAndRecord(t, gridOfRuns(t)+"figures: [{kind: scatter, x: train_cost, y: val_cost, color: parameters}]")
	p := r.Panels[0]
	wantAxisLabels(t, p, "training cost", "validation cost")
	bestWidth, bestRate := winnerOf(t, e)
	for _, width := range widths {
		for _, rate := range rates {
			repeats := repeatsOf(t, e, width, rate, lastStep)
			at := point{X: mean(lists.Map(repeats, (*model).trainCost)), Y: mean(lists.Map(repeats, (*model).valCost))}
			i := slices.IndexFunc(p.Dots, func(dot canvastest.Dot) bool { return near(p, dot.At, at) })
			switch {
			case i < 0:
				t.Errorf("there is no dot at %v among %v", at, p.Dots)
			case width == bestWidth && rate == bestRate:
				wantDots(t, p, legendEntry(t, r, "winner").Pen, []point{at})
			default:
				wantBarColor(t, r, p.Dots[i].Color, float64(3*width+3*(width+1)))
			}
		}
	}
}

// readUprightAxis reads a point on one axis of parallel coordinates, between the two nearest labels of that axis.
func readUprightAxis(p *panel, at point) float64 {
	labels := lists.Filter(p.Texts, func(text canvastest.Text) bool { return math.Abs(text.At.X-at.X) < 0.5 })
	distance := func(text canvastest.Text) float64 { return math.Abs(text.At.Y - at.Y) }
	slices.SortFunc(labels, func(a, b canvastest.Text) int { return cmp.Compare(distance(a), distance(b)) })
	first, _ := readNumber(labels[0].Text)
	second, _ := readNumber(labels[1].Text)
	return first + (second-first)*(at.Y-labels[0].At.Y)/(labels[1].At.Y-labels[0].At.Y)
}

func testParallel(t *testing.T) {
	e, r := trainAndRecord(t, gridOfRuns(t)+"figures: [parallel]")
	p := r.Panels[0]
	wantText(t, strings.Join(p.X.Names, ","), "hidden units,learning rate α,validation cost")
	lines := lists.Filter(p.Lines, func(line canvastest.Line) bool { return len(line.Points) == 3 })
	bestWidth, bestRate := winnerOf(t, e)
	widest := slices.MaxFunc(lines, func(a, b canvastest.Line) int { return cmp.Compare(a.Width, b.Width) }).Width
	for _, width := range widths {
		for _, rate := range rates {
			cost := mean(valCostsOf(t, e, width, rate))
			i := slices.IndexFunc(lines, func(line canvastest.Line) bool {
				return math.Abs(readUprightAxis(p, line.Points[2])-cost) < 1e-6
			})
			if i < 0 {
				t.Fatalf("no line ends at %g", cost)
			}
			// Lines with one value of a setting are spread a little, so that all show.
			gotWidth, gotRate := readUprightAxis(p, lines[i].Points[0]), readUprightAxis(p, lines[i].Points[1])
			if math.Abs(gotWidth-float64(width)) > 0.4 || math.Abs(gotRate-rate) > 0.05 {
				t.Errorf("the line of %d units at rate %g passes %g and %g", width, rate, gotWidth, gotRate)
			}
			if bold := lines[i].Width == widest; bold != (width == bestWidth && rate == bestRate) {
				t.Errorf("%d units at rate %g: bold is %v", width, rate, bold)
			}
		}
	}
}

func testConfusion(t *testing.T) {
	e, r := trainAndRecord(t, classifier(t, 3, "hidden: 3")+"figures: [confusion]")
	m := modelAt(t, e, e.Outcomes[0], lastStep)
	wantConfusion(t, r, m, m.val, "validation")
}

func wantConfusion(t *testing.T, r *recording, m *model, rows []example, set string) {
	t.Helper()
	p := r.Panels[0]
	wantAxisLabels(t, p, "predicted class", "true class")
	accuracy, rest, _ := strings.Cut(p.Subtitle, " of ")
	wantNumber(t, accuracy, m.accuracy(rows))
	wantText(t, rest, fmt.Sprint(len(rows), " ", set))
	var counts [3][3]float64
	for _, row := range rows {
		predicted, _ := m.predictClass(row.x)
		counts[int(row.y)][predicted]++
	}
	for class, row := range counts {
		for predicted, count := range row {
			at := point{X: slot(t, p.X, classNames[predicted]), Y: slot(t, p.Y, classNames[class])}
			wantNumber(t, textAt(t, p, at).Text, count)
			wantBarColor(t, r, p.ColorAt(at), count/(row[0]+row[1]+row[2]))
		}
	}
}

func TestTheWinnersFigureShowsItsTestRows(t *testing.T) {
	t.Parallel()
	const choice = "sweep: {hidden: [1, 4]}\nselect: val_cost\nfigures: "
	// recordWinner also returns the run with the lower validation cost.
	recordWinner := func(text string, cost func(*model) float64) (*recording, *model) {
		e := testkit.Train(t, text)
		testkit.Must(0, e.ChooseWinner(t.Context(), e.Batch.LoadOrTrain))
		winner := modelAt(t, e, e.Outcomes[0], lastStep)
		if other := modelAt(t, e, e.Outcomes[1], lastStep); cost(other) < cost(winner) {
			winner = other
		}
		r := record(t, e, figure.For(e)[0])
		if len(r.Panels) != 1 {
			t.Fatalf("the winner has %d panels", len(r.Panels))
		}
		return r, winner
	}
	for _, figures := range []string{"[curves]", "[confusion]"} {
		r, winner := recordWinner(classifier(t, 3, "learning_rate: 0.4")+choice+figures, (*model).valCost)
		wantConfusion(t, r, winner, winner.test, "test")
	}
	file := testkit.DataFile(t, "x,y", 60, func(_ int, random *rand.Rand) string {
		x := random.Float64()
		return fmt.Sprint(x, ",", trueCurve(x)+random.NormFloat64())
	})
	base := fmt.Sprintf("base: {%s, val_fraction: 0.3, activation: tanh, iterations: %d}\n", file, lastStep)
	r, winner := recordWinner(base+choice+"[curves]", func(m *model) float64 { return rmse(m, m.val) })
	wantPredictions(t, r, winner, winner.test, "test")
}

func testROC(t *testing.T) {
	e, roc := trainAndRecord(t, classifier(t, 3, "hidden: 3")+"figures: [roc, {kind: roc, name: pr, curve: precision_recall}]")
	precisionRecall := record(t, e, e.Figures[1])
	wantAxisLabels(t, roc.Panels[0], "false positive rate", "true positive rate")
	wantAxisLabels(t, precisionRecall.Panels[0], "recall", "precision")
	m := modelAt(t, e, e.Outcomes[0], lastStep)
	for class, name := range classNames {
		ranked := slices.SortedFunc(slices.Values(m.val), func(a, b example) int {
			return cmp.Compare(m.probabilities(b.x)[class], m.probabilities(a.x)[class])
		})
		positives := float64(len(lists.Filter(ranked, func(row example) bool { return int(row.y) == class })))
		negatives := float64(len(ranked)) - positives
		rocPoints := []point{{X: 0, Y: 0}}
		precisionSteps := []point{{X: 0, Y: 1}}
		var hits, alarms, area, averagePrecision float64
		for _, row := range ranked {
			recallBefore := hits / positives
			if int(row.y) == class {
				hits++
				averagePrecision += hits / (hits + alarms) / positives
			} else {
				alarms++
				area += hits / positives / negatives
			}
			precision := hits / (hits + alarms)
			rocPoints = append(rocPoints, point{X: alarms / negatives, Y: hits / positives})
			precisionSteps = append(precisionSteps, point{X: recallBefore, Y: precision})
			precisionSteps = append(precisionSteps, point{X: hits / positives, Y: precision})
		}
		entry := legendEntry(t, roc, name)
		wantLine(t, roc.Panels[0], entry.Pen, rocPoints)
		wantNumber(t, entry.Label, area)
		entry = legendEntry(t, precisionRecall, name)
		wantLine(t, precisionRecall.Panels[0], entry.Pen, precisionSteps)
		wantNumber(t, entry.Label, averagePrecision)
	}
}

func testExamples(t *testing.T) {
	e, r := trainAndRecord(t, classifier(t, 3, "hidden: 3")+"figures: [{kind: examples, shape: [2, 2], only: wrong}]")
	m := modelAt(t, e, e.Outcomes[0], lastStep)
	var pixels []float64
	var mistakes []example
	for _, row := range m.val {
		pixels = append(pixels, row.x...)
		if class, _ := m.predictClass(row.x); class != int(row.y) {
			mistakes = append(mistakes, row)
		}
	}
	slices.SortFunc(mistakes, func(a, b example) int {
		return cmp.Compare(slices.Max(m.probabilities(b.x)), slices.Max(m.probabilities(a.x)))
	})
	if len(r.Panels) != len(mistakes) || len(mistakes) < 2 {
		t.Fatalf("%d images of %d mistakes", len(r.Panels), len(mistakes))
	}
	wantText(t, r.Text(), fmt.Sprintf("%d wrong of %d validation", len(mistakes), len(m.val)))
	for i, row := range mistakes {
		p := r.Panels[i]
		class, probability := m.predictClass(row.x)
		wantText(t, p.Title, classNames[class])
		wantNumber(t, p.Title, probability)
		wantText(t, p.Subtitle, "true: "+classNames[int(row.y)])
		for j, at := range pixelCentres {
			darkness := (255 - float64(p.ColorAt(at).R)) / (255 - float64(canvas.Ink.R))
			want := (row.x[j] - slices.Min(pixels)) / (slices.Max(pixels) - slices.Min(pixels))
			if math.Abs(darkness-want) > 0.005 { // one level of grey
				t.Errorf("pixel %d of image %d has the darkness %.3f, want %.3f", j, i, darkness, want)
			}
		}
	}
}

// pixelCentres are those of an image of 2 × 2, row by row from the top.
var pixelCentres = []point{{X: 0.25, Y: 0.75}, {X: 0.75, Y: 0.75}, {X: 0.25, Y: 0.25}, {X: 0.75, Y: 0.25}}
