package plane

import (
	"image/color"
	"math"
	"slices"

	"github.com/sweep/sweep/core/analysis"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure/paint"
	"github.com/sweep/sweep/report/figure/scene"
)

// decisionRegions are the parts of the plane in which each class is predicted.
type decisionRegions struct {
	shades     []shade
	boundaries []canvas.Region // whose outlines are drawn
	overflows  bool
}

// A shade is a region that is painted over the paler ones before it.
type shade struct {
	region canvas.Region
	color  color.NRGBA
}

// probabilityLevels are those at which a class's colour deepens.
var probabilityLevels = [...]float64{0.6, 0.7, 0.8, 0.9}

// shadesPerClass counts the palest too, which is wherever the class is predicted.
const shadesPerClass = len(probabilityLevels) + 1

// shadeColor is the ith shade of a class, from the palest.
func shadeColor(theme canvas.Theme, class, classes, i int) color.NRGBA {
	return theme.RegionColor(class, classes, float64(i+1)/float64(shadesPerClass))
}

// probabilityRegions shades the plane by the probability of the likeliest class, and bounds where a run gives
// each answer. The two differ only under a threshold. The contours are traced on the logits,
// which are nearly linear between the points of the grid even where the probability jumps.
func probabilityRegions(theme canvas.Theme, v *view, o experiment.Outcome, logits [][]float64) *decisionRegions {
	margins := analysis.Margins(logits, run.DefaultThreshold)
	classes := len(margins)
	r := &decisionRegions{overflows: slices.ContainsFunc(margins[0], math.IsNaN)}
	logOdds := margins // of two classes they are the same
	if classes > 2 {
		logOdds = analysis.LogOdds(logits)
	}
	for class := range classes {
		likeliest := v.field(margins[class]).Above(0)
		r.shades = append(r.shades, shade{region: likeliest, color: shadeColor(theme, class, classes, 0)})
		switch threshold := o.Head().Threshold; {
		case classes > 2:
			r.boundaries = append(r.boundaries, likeliest)
		case class == 1: // two classes have one boundary
			r.boundaries = append(r.boundaries, v.field(logOdds[1]).Above(math.Log(threshold/(1-threshold))))
		}
		for i, p := range probabilityLevels {
			region := v.field(logOdds[class]).Above(math.Log(p / (1 - p)))
			if region == nil {
				break
			}
			r.shades = append(r.shades, shade{region: region, color: shadeColor(theme, class, classes, i+1)})
		}
	}
	return r
}

// agreementRegions shades where a majority of the repeats predict a class, more deeply the larger it is.
// Margins has those of each class, for each repeat.
func agreementRegions(theme canvas.Theme, v *view, margins [][][]float64) *decisionRegions {
	r := new(decisionRegions)
	classes := len(margins[0])
	majorities := majoritySizes(len(margins))
	for class := range classes {
		ofClass := lists.Map(margins, func(repeat [][]float64) []float64 { return repeat[class] })
		var region canvas.Region
		for i, margin := range analysis.KthLargest(ofClass, majorities) {
			region = v.field(margin).Above(0)
			strength := float64(i+1) / float64(len(majorities))
			r.shades = append(r.shades, shade{region: region, color: theme.RegionColor(class, classes, strength)})
		}
		r.boundaries = append(r.boundaries, region) // where all agree
	}
	return r
}

// majoritySizes lists up to five sizes of majority, from the least to all the voters.
func majoritySizes(voters int) []int {
	least := voters/2 + 1
	var sizes []int
	for i := range 5 {
		sizes = append(sizes, least+i*(voters-least)/4)
	}
	return slices.Compact(sizes)
}

// isEmpty reports whether no class is predicted anywhere.
func (r *decisionRegions) isEmpty() bool {
	return lists.All(r.shades, func(s shade) bool { return s.region == nil })
}

func (r *decisionRegions) draw(a *canvas.Area) {
	for _, s := range r.shades {
		a.FillRegion(s.region, s.color)
	}
	r.drawBoundaries(a, boundaryPen(a.Theme))
}

func (r *decisionRegions) drawBoundaries(a *canvas.Area, pen canvas.Pen) {
	for _, region := range r.boundaries {
		a.StrokeContour(region, pen)
	}
}

func boundaryPen(theme canvas.Theme) canvas.Pen {
	return canvas.Pen{Color: canvas.Ink, Width: 0.6 * theme.LineWidth}
}

// noteThreshold says where the boundary is, unless that is where two classes are equally likely.
func noteThreshold(s *scene.Scene) {
	moved := lists.Filter(s.Runs, func(o experiment.Outcome) bool {
		return o.Shape.Classes == 2 && o.Threshold != run.DefaultThreshold
	})
	if len(moved) == 0 {
		return
	}
	o := moved[0]
	class := s.ClassLabel(s.Data(o), o.Shape.Positive())
	switch {
	case s.Runs.Vary(run.PositiveSetting.Key()) || s.Runs.Vary(run.DatasetSetting.Key()):
		s.Note("The boundary is where the probability of the positive class equals the threshold.")
	case s.Runs.Vary(run.ThresholdSetting.Key()):
		s.Note("The boundary is where the probability of %s equals the threshold.", class)
	default:
		s.Note("The boundary is where the probability of %s is %s.", class, run.RealValue(o.Threshold).In(s.Locale))
	}
}

// probabilityBar explains the shades of two classes.
func probabilityBar(theme canvas.Theme, label string) *canvas.ColorBar {
	return &canvas.ColorBar{
		Axis: canvas.Axis{Label: label, Max: 1},
		Bands: paint.Bands(2*shadesPerClass, func(p float64) color.NRGBA {
			return theme.RegionColor(int(2*p), 2, math.Abs(2*p-1)+0.1)
		}),
	}
}
