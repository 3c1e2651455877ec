package figure

import (
	"image/color"
	"math"
	"slices"

	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/report/canvas"
)

// A territory is the plane shared out among the classes.
type territory struct {
	shades []shade
	// borders holds the region of each class; with two classes, that of the second.
	borders   []canvas.Region
	undefined bool
}

// A shade is a region painted over the paler ones before it.
type shade struct {
	region canvas.Region
	color  color.NRGBA
}

// confidences are the probabilities at which the colour deepens.
var confidences = []float64{0.6, 0.7, 0.8, 0.9}

// logits evaluates a layer's Z on the grid. Contours are traced on logits, which
// are nearly linear between grid points even where the probability jumps.
func (v *view) logits(network nn.Network, layer, units int) []canvas.Field {
	fields := make([]canvas.Field, units)
	for i := range fields {
		fields[i] = canvas.Field{N: v.n, Values: make([]float64, v.grid().Len())}
	}
	for block := range network.Inspect(v.grid()) {
		Z := block.Z(layer)
		for i, f := range fields {
			copy(f.Values[block.First:], Z.Row(i))
		}
	}
	return fields
}

// leads returns, for each class, by how much its logit exceeds the best of the others.
func leads(logits []canvas.Field) []canvas.Field {
	if len(logits) == 1 { // a sigmoid is the softmax of (0, z)
		opposite := canvas.Field{N: logits[0].N, Values: make([]float64, len(logits[0].Values))}
		addScaled(opposite.Values, -1, logits[0].Values)
		return []canvas.Field{opposite, logits[0]}
	}
	result := make([]canvas.Field, len(logits))
	for c := range result {
		result[c] = canvas.Field{N: logits[0].N, Values: make([]float64, len(logits[0].Values))}
	}
	for i := range result[0].Values {
		winner, best, second := 0, logits[0].Values[i], math.Inf(-1)
		for c := 1; c < len(logits); c++ {
			if z := logits[c].Values[i]; z > best || math.IsNaN(z) {
				winner, best, second = c, z, best
			} else if z > second {
				second = z
			}
		}
		for c := range result {
			result[c].Values[i] = logits[c].Values[i] - best
		}
		result[winner].Values[i] = best - second
	}
	return result
}

// logOdds turns the logits of three or more classes into log(p / (1−p)) for each, in place.
func logOdds(logits []canvas.Field) []canvas.Field {
	shares := make([]float64, len(logits))
	for i := range logits[0].Values {
		best, sum := math.Inf(-1), 0.0
		for _, f := range logits {
			best = max(best, f.Values[i])
		}
		for c, f := range logits {
			shares[c] = math.Exp(f.Values[i] - best)
			sum += shares[c]
		}
		for c, f := range logits {
			f.Values[i] -= best + math.Log(max(sum-shares[c], 1e-15))
		}
	}
	return logits
}

func (v *view) outputs(network nn.Network, w nn.Weights) []canvas.Field {
	return v.logits(network, w.Depth(), w.Sizes[w.Depth()])
}

// predictions shades each class's region by its probability.
func predictions(theme canvas.Theme, logits []canvas.Field) *territory {
	lead := leads(logits)
	odds := lead
	if len(logits) > 1 {
		odds = logOdds(logits)
	}
	t := &territory{undefined: slices.ContainsFunc(lead[0].Values, math.IsNaN)}
	for c := range lead {
		t.claim(theme, c, len(lead), lead[c].Above(0), 1/float64(len(confidences)+1))
		for i, p := range confidences {
			if region := odds[c].Above(math.Log(p / (1 - p))); region != nil {
				t.shades = append(t.shades, shade{region, theme.RegionColor(c, len(lead), float64(i+2)/float64(len(confidences)+1))})
			} else {
				break
			}
		}
	}
	return t
}

func (t *territory) claim(theme canvas.Theme, class, classes int, region canvas.Region, strength float64) {
	t.shades = append(t.shades, shade{region, theme.RegionColor(class, classes, strength)})
	if classes > 2 || class == 1 {
		t.borders = append(t.borders, region)
	}
}

// agreement shades where a majority of the repeats predict a class, more deeply the larger it is. At
// least k of them do so where the kth largest lead is positive, which gives smooth contours.
func agreement(theme canvas.Theme, repeats [][]canvas.Field) *territory {
	t, n, classes := new(territory), len(repeats), len(repeats[0])
	majorities := agreementLevels(n)
	votes := make([]float64, n)
	for c := range classes {
		fields := make([]canvas.Field, len(majorities))
		for k := range fields {
			fields[k] = canvas.Field{N: repeats[0][c].N, Values: make([]float64, len(repeats[0][c].Values))}
		}
		for i := range fields[0].Values {
			for r := range repeats {
				votes[r] = repeats[r][c].Values[i]
			}
			slices.Sort(votes)
			for k, majority := range majorities {
				fields[k].Values[i] = votes[n-majority]
			}
		}
		for k, f := range fields {
			t.shades = append(t.shades, shade{f.Above(0), theme.RegionColor(c, classes, float64(k+1)/float64(len(fields)))})
		}
		t.borders = append(t.borders, t.shades[len(t.shades)-1].region)
	}
	return t
}

// agreementLevels lists up to five sizes of majority, from the least to all n.
func agreementLevels(n int) (levels []int) {
	least := n/2 + 1
	for i := range 5 {
		levels = append(levels, least+i*(n-least)/4)
	}
	return slices.Compact(levels)
}

func borderPen(theme canvas.Theme) canvas.Pen {
	return canvas.Pen{Color: canvas.Ink, Width: 0.6 * theme.LineWidth}
}

func (t *territory) draw(a *canvas.Area) {
	for _, s := range t.shades {
		a.FillRegion(s.region, s.color)
	}
	for _, border := range t.borders {
		a.StrokeContour(border, borderPen(a.Theme))
	}
}

// probabilityBar explains the shades of two classes.
func probabilityBar(theme canvas.Theme, label string) *canvas.ColorBar {
	return &canvas.ColorBar{
		Axis: canvas.Axis{Label: label, Max: 1},
		Bands: ramp(2*(len(confidences)+1), func(p float64) color.NRGBA {
			return theme.RegionColor(int(2*p), 2, math.Abs(2*p-1)+0.1)
		}),
	}
}
