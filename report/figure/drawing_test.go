package figure_test

// This file has what the tests of drawings share: each reads a figure's marks through its axes, legend and colour bar.

import (
	"image/color"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/canvas/canvastest"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure"
)

var drawingTests = map[string]func(t *testing.T){
	"activations":   testActivations,
	"animation":     testAnimation,
	"bias_variance": testBiasVariance,
	"boundaries":    testBoundaries,
	"confusion":     testConfusion,
	"curves":        testCurves,
	"data":          testData,
	"embedding":     testEmbedding,
	"examples":      testExamples,
	"fit":           testFit,
	"flow":          testFlow,
	"graph":         testGraph,
	"heatmap":       testHeatmap,
	"landscape":     testLandscape,
	"layers":        testLayers,
	"network":       testNetwork,
	"parallel":      testParallel,
	"predictions":   testPredictions,
	"roc":           testROC,
	"scatter":       testScatter,
	"summary":       testSummary,
	"units":         testUnits,
	"weights":       testWeights,
}

func TestEveryKindDrawsWhatWasComputed(t *testing.T) {
	t.Parallel()
	for _, kind := range figure.Kinds() {
		t.Run(kind.Name, func(t *testing.T) {
			t.Parallel()
			test := drawingTests[kind.Name]
			if test == nil {
				t.Fatal("this kind has no test of what it draws")
			}
			test(t)
		})
	}
}

type (
	point     = canvastest.Point
	panel     = canvastest.Panel
	recording = canvastest.Recording
)

func record(t *testing.T, e *experiment.Experiment, spec *manifest.Figure) *recording {
	return canvastest.Record(figure.Lay(t.Context(), e, spec))
}

// trainAndRecord trains a manifest, chooses its winner, and records its first figure.
func trainAndRecord(t *testing.T, text string) (*experiment.Experiment, *recording) {
	t.Helper()
	e := testkit.Train(t, text)
	testkit.Must(0, e.ChooseWinner(t.Context(), e.Batch.LoadOrTrain))
	return e, record(t, e, e.Figures[0])
}

// panelTitled returns the first panel whose title holds a text.
func panelTitled(t *testing.T, r *recording, title string) *panel {
	t.Helper()
	for _, p := range r.Panels {
		if strings.Contains(p.Title, title) {
			return p
		}
	}
	t.Fatalf("no panel is titled %q in\n%s", title, r.Text())
	return nil
}

// legendEntry returns the first entry of the legend whose label holds a text.
func legendEntry(t *testing.T, r *recording, label string) canvas.LegendEntry {
	t.Helper()
	for _, entry := range r.Figure.Legend {
		if strings.Contains(entry.Label, label) {
			return entry
		}
	}
	t.Fatalf("the legend %v lacks %q", r.Figure.Legend, label)
	return canvas.LegendEntry{}
}

// slot returns the value at which an axis of names has one.
func slot(t *testing.T, axis canvas.Axis, name string) float64 {
	t.Helper()
	i := slices.Index(axis.Names, name)
	if i < 0 {
		t.Fatalf("the axis %q lacks %q", axis.Names, name)
	}
	return float64(i)
}

func wantText(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("%q does not say %q", got, part)
		}
	}
}

func wantAxisLabels(t *testing.T, p *panel, x, y string) {
	t.Helper()
	wantText(t, p.X.Label, x)
	wantText(t, p.Y.Label, y)
}

var numberPattern = regexp.MustCompile(`−?\d+(?:\.(\d+))?(%?)`)

// readNumber reads the last number in a text, and says by how much rounding to its digits may have moved it.
func readNumber(text string) (value, rounding float64) {
	matches := numberPattern.FindAllStringSubmatch(text, -1)
	if matches == nil {
		return math.NaN(), 0
	}
	last := matches[len(matches)-1]
	digits := strings.NewReplacer("−", "-", "%", "e-2").Replace(last[0])
	decimals := len(last[1]) + 2*len(last[2])
	return testkit.Must(strconv.ParseFloat(digits, 64)), 0.5001 * math.Pow(10, -float64(decimals))
}

// wantNumber checks that the last number in a text is a value, rounded to two digits or more.
func wantNumber(t *testing.T, text string, want float64) {
	t.Helper()
	got, rounding := readNumber(text)
	if !(math.Abs(got-want) <= min(rounding, 0.05*math.Abs(want)+1e-12)) {
		t.Errorf("%q stands for %g", text, want)
	}
}

// near reports whether two points are within a millionth of the axes: far over rounding, and far under a pixel.
func near(p *panel, a, b point) bool {
	return math.Abs(p.X.Position(a.X)-p.X.Position(b.X)) < 1e-6 && math.Abs(p.Y.Position(a.Y)-p.Y.Position(b.Y)) < 1e-6
}

// sameRGB compares colours whatever their opacity.
func sameRGB(a, b color.NRGBA) bool { return a.R == b.R && a.G == b.G && a.B == b.B }

// linesOf returns the lines that have a pen's colour, and are dashed if it is.
func linesOf(t *testing.T, p *panel, pen canvas.Pen) []canvastest.Line {
	t.Helper()
	lines := lists.Filter(p.Lines, func(l canvastest.Line) bool {
		return l.Color == pen.Color && l.Dashed == (pen.Dash > 0)
	})
	if lines == nil {
		t.Fatalf("no line has the pen %+v", pen)
	}
	return lines
}

// wantLine checks that a line of a pen goes through exactly these points.
func wantLine(t *testing.T, p *panel, pen canvas.Pen, want []point) {
	t.Helper()
	lines := linesOf(t, p, pen)
	for _, line := range lines {
		if slices.EqualFunc(line.Points, want, func(a, b point) bool { return near(p, a, b) }) {
			return
		}
	}
	t.Errorf("no line goes through %v; those of its pen are %v", want, lines)
}

// wantCurve checks that the lines of a pen are the graph of f, over at least half of the axis.
func wantCurve(t *testing.T, p *panel, pen canvas.Pen, f func(x float64) float64) {
	t.Helper()
	covered := 0.0
	for _, line := range linesOf(t, p, pen) {
		low, high := canvastest.Bounds(line.Points)
		covered += p.X.Position(high.X) - p.X.Position(low.X)
		for _, at := range line.Points[1 : len(line.Points)-1] { // the frame may have cut the ends
			if !near(p, at, point{X: at.X, Y: f(at.X)}) {
				t.Fatalf("the curve in %q goes through %v, where it should be at %g", p.Title, at, f(at.X))
			}
		}
	}
	if covered < 0.5 {
		t.Errorf("the curve covers %.2f of the axis", covered)
	}
}

// wantBand checks that a translucent band of a pen's colour has exactly these corners.
func wantBand(t *testing.T, p *panel, pen canvas.Pen, corners []point) {
	t.Helper()
	for _, fill := range p.Fills {
		if sameRGB(fill.Color, pen.Color) && samePoints(p, fill.Loops[0], corners) {
			return
		}
	}
	t.Errorf("no band has the corners %v; the fills are %v", corners, p.Fills)
}

// samePoints compares two sets of points, in any order.
func samePoints(p *panel, a, b []point) bool {
	within := func(points, others []point) bool {
		return lists.All(points, func(at point) bool {
			return slices.ContainsFunc(others, func(other point) bool { return near(p, at, other) })
		})
	}
	return within(a, b) && within(b, a)
}

// dotsOf returns the places of the dots that have a pen's colour and shape.
func dotsOf(p *panel, pen canvas.Pen) (places []point) {
	for _, dot := range p.Dots {
		if dot.Color == pen.Color && dot.Marker == pen.Marker && dot.Hollow == pen.Hollow {
			places = append(places, dot.At)
		}
	}
	return places
}

// wantDots checks that the dots of a pen are exactly at these points.
func wantDots(t *testing.T, p *panel, pen canvas.Pen, want []point) {
	t.Helper()
	if got := dotsOf(p, pen); len(got) != len(want) || len(want) == 0 || !samePoints(p, got, want) {
		t.Errorf("the dots in %q are at %v, want %v", p.Title, got, want)
	}
}

// wantClassDots checks that each row has a dot, as the legend shows its class.
func wantClassDots(t *testing.T, r *recording, p *panel, m *model, rows []example, place func(j int) point) {
	t.Helper()
	for class, name := range classNames[:m.classes] {
		var want []point
		for j, row := range rows {
			if int(row.y) == class {
				want = append(want, place(j))
			}
		}
		wantDots(t, p, legendEntry(t, r, name).Pen, want)
	}
}

// textAt returns the text that is anchored at a point.
func textAt(t *testing.T, p *panel, at point) canvastest.Text {
	t.Helper()
	for _, text := range p.Texts {
		if near(p, text.At, at) {
			return text
		}
	}
	t.Fatalf("there is no text at %v among %v", at, p.Texts)
	return canvastest.Text{}
}

// wantBarColor checks that the colour bar has a colour at a value, give or take one of its bands.
func wantBarColor(t *testing.T, r *recording, got color.NRGBA, value float64) {
	t.Helper()
	bar := r.Figure.Bar
	if bar == nil {
		t.Fatal("there is no colour bar")
	}
	distances := lists.Map(bar.Bands, func(band color.NRGBA) float64 {
		difference := func(a, b uint8) float64 { return float64(a) - float64(b) }
		return math.Hypot(difference(band.R, got.R), math.Hypot(difference(band.G, got.G), difference(band.B, got.B)))
	})
	bands := float64(len(bar.Bands))
	middle := (float64(slices.Index(distances, slices.Min(distances))) + 0.5) / bands
	position := min(max(bar.Axis.Position(value), 0), 1)
	if slices.Min(distances) > 8 || !(math.Abs(middle-position) <= 1/bands) { // a smooth scale has colours between the bands
		t.Fatalf("%g has the colour %v, which the bar has at %g", value, got, bar.Axis.Value(middle))
	}
}

// samplePoints spreads points over a panel.
func samplePoints(p *panel) (points []point) {
	const side = 7
	for row := range side {
		for column := range side {
			u, v := (float64(column)+0.4)/side, (float64(row)+0.6)/side
			points = append(points, point{X: p.X.Value(u), Y: p.Y.Value(v)})
		}
	}
	return points
}

// wantContour checks that the lines of a pen lie where f is 0, to within what interpolation on a grid allows.
func wantContour(t *testing.T, p *panel, pen canvas.Pen, f func(at point) float64) {
	t.Helper()
	for _, line := range linesOf(t, p, pen) {
		for _, at := range line.Points {
			if math.Abs(f(at)) > 0.01 {
				t.Fatalf("the line in %q goes through %v, where the function is %g", p.Title, at, f(at))
			}
		}
	}
}
