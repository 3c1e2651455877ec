package figure_test

// The kinds that draw the inside of a network.

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/canvas/canvastest"
	"github.com/sweep/sweep/report/experiment"
)

func testUnits(t *testing.T) {
	e, r := trainAndRecord(t, classifier(t, 2, "features: [u, v], hidden: 3")+"figures: [units]")
	m := modelAt(t, e, e.Outcomes[0], lastStep)
	for i, outgoing := range m.weights[1][0][:3] {
		p := panelTitled(t, r, fmt.Sprint("unit ", i+1))
		z := func(at point) float64 {
			z, _ := m.forward([]float64{at.X, at.Y})
			return z[1][i]
		}
		wantNumber(t, p.Subtitle, outgoing)
		wantContour(t, p, legendEntry(t, r, "z = 0").Pen, z)
		for _, at := range samplePoints(p) {
			wantBarColor(t, r, p.ColorAt(at), math.Tanh(z(at)))
		}
	}
	output := panelTitled(t, r, "output")
	wantRegions(t, r, output, m, output.ColorAt)

	e, r = trainAndRecord(t, regression("hidden: 3")+"figures: [units]")
	m = modelAt(t, e, e.Outcomes[0], lastStep)
	for i, outgoing := range m.weights[1][0][:3] {
		p := panelTitled(t, r, fmt.Sprint("unit ", i+1))
		wantCurve(t, p, canvas.Pen{Color: p.Lines[0].Color}, func(x float64) float64 {
			_, a := m.forward([]float64{x})
			return m.targetScale.deviation * outgoing * a[1][i]
		})
	}
}

func testWeights(t *testing.T) {
	e, r := trainAndRecord(t, classifier(t, 3, "hidden: 2")+"figures: [weights, {kind: weights, name: images, shape: [2, 2]}]")
	for when, step := range map[string]int{"before": 0, "after": lastStep} {
		for l, units := range modelAt(t, e, e.Outcomes[0], step).weights {
			p := panelTitled(t, r, fmt.Sprintf("W%d and b%[1]d %s", l+1, when))
			wantAxisLabels(t, p, "input", "unit")
			for i, weights := range units {
				for j, weight := range weights {
					input := fmt.Sprint(j + 1)
					if j == len(weights)-1 {
						input = "b"
					}
					at := point{X: slot(t, p.X, input), Y: slot(t, p.Y, fmt.Sprint(i+1))}
					wantNumber(t, textAt(t, p, at).Text, weight)
					wantBarColor(t, r, p.ColorAt(at), weight)
				}
			}
		}
	}

	r = record(t, e, e.Figures[1])
	for i, weights := range modelAt(t, e, e.Outcomes[0], lastStep).weights[0] {
		p := panelTitled(t, r, fmt.Sprint("unit ", i+1))
		for j, at := range pixelCentres {
			wantBarColor(t, r, p.ColorAt(at), weights[j])
		}
	}

	e, r = trainAndRecord(t, classifier(t, 2, "hidden: 0")+"figures: [weights]")
	p := r.Panels[0]
	before := modelAt(t, e, e.Outcomes[0], 0).weights[0][0]
	after := modelAt(t, e, e.Outcomes[0], lastStep).weights[0][0]
	var starts []point
	for j, name := range []string{"u", "v", "w", "z", "bias"} {
		y := slot(t, p.Y, name)
		starts = append(starts, point{X: before[j], Y: y})
		painted := func(share float64) bool { return p.ColorAt(point{X: share * after[j], Y: y}) != canvas.White }
		if painted(-0.001) || !painted(0.001) || !painted(0.999) || painted(1.001) {
			t.Errorf("the bar of %s does not go from 0 to %g", name, after[j])
		}
	}
	wantDots(t, p, legendEntry(t, r, "before").Pen, starts)
}

// wantHistogram checks that each bar is as high as the share of the values that are nearest to it.
func wantHistogram(t *testing.T, p *panel, values []float64) {
	t.Helper()
	shares := make([]float64, len(p.Fills))
	for _, value := range values {
		distances := lists.Map(p.Fills, func(bar canvastest.Fill) float64 {
			return math.Abs(canvastest.Centre(bar.Loops[0]).X - value)
		})
		shares[slices.Index(distances, slices.Min(distances))] += 1 / float64(len(values))
	}
	for i, bar := range p.Fills {
		if low, high := canvastest.Bounds(bar.Loops[0]); math.Abs(low.Y)+math.Abs(high.Y-shares[i]) > 1e-9 {
			t.Errorf("%s: the bar from %v to %v holds %g of the values", p.Title, low, high, shares[i])
		}
	}
}

func testFlow(t *testing.T) {
	e, r := trainAndRecord(t, classifier(t, 3, "hidden: [3, 2]")+"figures: [{kind: flow, at: [5]}]")
	m := modelAt(t, e, e.Outcomes[0], 5)
	for layer := 1; layer <= 3; layer++ {
		zs, as := m.layerValues(layer)
		zPanel := panelTitled(t, r, fmt.Sprintf("Z%d =", layer))
		wantHistogram(t, zPanel, zs)
		wantText(t, zPanel.Subtitle, fmt.Sprintf("→ (%d, %d)", len(m.weights[layer-1]), len(m.train)))
		aPanel := panelTitled(t, r, fmt.Sprintf("A%d =", layer))
		wantHistogram(t, aPanel, as)
		norm, _, _ := strings.Cut(aPanel.Subtitle, "\n")
		wantNumber(t, norm, m.gradientNorm(layer))
	}
}

func testLayers(t *testing.T) {
	e, r := trainAndRecord(t, classifier(t, 3, "hidden: [3, 2]")+
		"sweep: {learning_rate: [0.1, 0.4], seed: [1, 2, 3]}\nfigures: [{kind: layers, color: learning_rate}]")
	spread := func(m *model, layer int) float64 {
		_, as := m.layerValues(layer)
		return scaleOf(as).deviation
	}
	for i, quantity := range []struct {
		label   string
		layers  int
		measure func(m *model, layer int) float64
	}{
		{label: "‖dW‖", layers: 3, measure: (*model).gradientNorm},
		{label: "spread of A", layers: 2, measure: spread},
	} {
		p := r.Panels[i]
		wantAxisLabels(t, p, "layer", quantity.label)
		for _, rate := range rates {
			repeats := modelsAt(t, e, lastStep, func(o experiment.Outcome) bool { return o.LearningRate == rate })
			var medians, extremes []point
			for layer := 1; layer <= quantity.layers; layer++ {
				x := float64(layer)
				ys := lists.Map(repeats, func(m *model) float64 { return quantity.measure(m, layer) })
				medians = append(medians, point{X: x, Y: median(ys)})
				extremes = append(extremes, point{X: x, Y: slices.Min(ys)}, point{X: x, Y: slices.Max(ys)})
			}
			pen := legendEntry(t, r, fmt.Sprint(rate)).Pen
			wantLine(t, p, pen, medians)
			wantBand(t, p, pen, extremes)
		}
	}
}

func testEmbedding(t *testing.T) {
	e, r := trainAndRecord(t, classifier(t, 2, "features: [u, v], hidden: [3, 2]")+"figures: [embedding]")
	m := modelAt(t, e, e.Outcomes[0], lastStep)
	for layer, title := range []string{"input", "layer 1", "layer 2"} {
		outputs := lists.Map(m.train, func(row example) []float64 {
			_, a := m.forward(row.x)
			return a[layer]
		})
		place := func(j int) point { return point{X: outputs[j][0], Y: outputs[j][1]} }
		if len(outputs[0]) > 2 {
			projected := principalCoordinates(outputs)
			place = func(j int) point { return point{X: projected[0][j], Y: projected[1][j]} }
		}
		wantClassDots(t, r, panelTitled(t, r, title), m, m.train, place)
	}
	last := panelTitled(t, r, "layer 2")
	wantAxisLabels(t, last, "unit 1", "unit 2")
	wantContour(t, last, legendEntry(t, r, "decision boundary").Pen, func(at point) float64 {
		return dot(m.weights[2][0], []float64{at.X, at.Y, 1})
	})
}

// nodesByLayer returns the centres of a diagram's nodes, column by column and from the top.
func nodesByLayer(p *panel) (layers [][]point) {
	nodes := lists.Map(p.Fills, func(f canvastest.Fill) point { return canvastest.Centre(f.Loops[0]) })
	column := func(at point) float64 { return math.Round(1000 * at.X) }
	slices.SortFunc(nodes, func(a, b point) int { return cmp.Or(cmp.Compare(column(a), column(b)), cmp.Compare(b.Y, a.Y)) })
	for i, node := range nodes {
		if i == 0 || column(node) != column(nodes[i-1]) {
			layers = append(layers, nil)
		}
		layers[len(layers)-1] = append(layers[len(layers)-1], node)
	}
	return layers
}

func testNetwork(t *testing.T) {
	e, r := trainAndRecord(t, classifier(t, 3, "hidden: 2")+"figures: [network]")
	p, m := r.Panels[0], modelAt(t, e, e.Outcomes[0], lastStep)
	nodes := nodesByLayer(p)
	if sizes := lists.Map(nodes, func(layer []point) int { return len(layer) }); !slices.Equal(sizes, []int{4, 2, 3}) {
		t.Fatalf("the layers have %v nodes", sizes)
	}
	for layer, names := range map[int][]string{0: {"u", "v", "w", "z"}, 2: classNames} {
		for i, name := range names {
			node := nodes[layer][i]
			if !slices.ContainsFunc(p.Texts, func(text canvastest.Text) bool {
				return text.Text == name && math.Abs(text.At.Y-node.Y) < 1e-6 && math.Abs(text.At.X-node.X) < 0.1
			}) {
				t.Errorf("%s is not beside its node", name)
			}
		}
	}
	var sizes, lineWidths []float64
	for l, units := range m.weights {
		for i, weights := range units {
			for j, weight := range weights[:len(weights)-1] {
				ends := []point{nodes[l][j], nodes[l+1][i]}
				k := slices.IndexFunc(p.Lines, func(line canvastest.Line) bool { return samePoints(p, line.Points, ends) })
				sign := "positive"
				if weight < 0 {
					sign = "negative"
				}
				if k < 0 || !sameRGB(p.Lines[k].Color, legendEntry(t, r, sign).Pen.Color) {
					t.Fatalf("W%d[%d,%d] has no %s edge", l+1, i+1, j+1, sign)
				}
				sizes = append(sizes, math.Abs(weight))
				lineWidths = append(lineWidths, float64(p.Lines[k].Width))
			}
		}
	}
	for a := range sizes {
		for b := range a {
			if (sizes[a] > sizes[b]) != (lineWidths[a] > lineWidths[b]) {
				t.Fatalf("weights of the sizes %v have the widths %v", sizes, lineWidths)
			}
		}
	}
	wantNumber(t, p.Subtitle, slices.Max(sizes))
}
