package landscape

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/figure/paint"
	"github.com/sweep/sweep/report/figure/scene"
)

const contourCount = 10

// contourLevels are short decimals that ring a bowl evenly, however steep its walls are.
func contourLevels(f canvas.Field) []float64 {
	sorted := lists.Filter(f.Values, kernel.Finite)
	if sorted == nil {
		return nil
	}
	slices.Sort(sorted)
	var levels []float64
	below := sorted[0]
	for k := 1.0; k <= contourCount; k++ {
		// The area inside a ring grows with the square of its radius.
		level := sorted[int(math.Pow(k/(contourCount+0.4), 2)*float64(len(sorted)))]
		if level-below <= 1e-9*math.Abs(level) { // rounding errors have no shape
			continue
		}
		rounded := shortestWithin(level, 0.2*(level-below))
		levels = append(levels, rounded)
		below = max(level, rounded)
	}
	return levels
}

// shortestWithin rounds x to as few significant digits as keep it within a tolerance.
func shortestWithin(x, tolerance float64) float64 {
	for digits := 1; digits < 17; digits++ {
		if rounded := run.Round(x, digits); math.Abs(rounded-x) <= tolerance {
			return rounded
		}
	}
	return x
}

// drawContours shades a field, deepest where it is lowest, and labels its levels away from the points that are taken.
// It reports whether there are any levels.
func drawContours(a *canvas.Area, f canvas.Field, taken []vg.Point) bool {
	levels := contourLevels(f)
	tint := func(band int) color.NRGBA {
		return canvas.Mix(canvas.White, a.DensityColor(1), 0.24*float64(len(levels)-band)/contourCount)
	}
	a.FillRegion(f.Above(math.Inf(-1)), tint(0))
	regions := lists.Map(levels, f.Above)
	for i, region := range regions {
		a.FillRegion(region, tint(i+1))
	}
	for _, region := range regions {
		a.StrokeContour(region, paint.ThinPen(a.Theme))
	}
	style := canvas.Style{Size: 0.66 * a.FontSize, Color: canvas.Muted}.Centred()
	for i, level := range levels {
		text := scene.FormatNumber(level, 10)
		half := a.TextSize(text, style).Scale(0.5).Add(vg.Point{X: 1})
		if at, found := placeLabel(a, f, level, half, taken); found {
			box := vg.Rectangle{Min: at.Sub(half), Max: at.Add(half)}
			a.Fill(canvas.RoundedBox(box, 2), canvas.Mix(tint(i), tint(i+1), 0.5))
			a.DrawText(text, style, at)
			taken = append(taken, at, box.Max, box.Min)
		}
	}
	return len(levels) > 0
}

// placeLabel finds room on a contour for a label of twice the size half. It chooses the gentlest slope,
// where the neighbouring contours are farthest, so that it is plain which is meant.
func placeLabel(a *canvas.Area, f canvas.Field, level float64, half vg.Point, taken []vg.Point) (spot vg.Point, found bool) {
	gentlest := math.Inf(1)
	for i, here := range f.Values[:len(f.Values)-f.N] {
		right, above := f.Values[i+1], f.Values[i+f.N]
		onContour := (here > level) != (right > level) || (here > level) != (above > level)
		slope := math.Abs(right-here) + math.Abs(above-here)
		if !onContour || math.IsNaN(slope) || slope >= gentlest {
			continue
		}
		at := a.AtPosition(float64(i%f.N)/float64(f.N-1), float64(i/f.N)/float64(f.N-1))
		overlaps := func(p vg.Point) bool {
			return max(p.X-at.X, at.X-p.X) < half.X+0.4*a.FontSize && max(p.Y-at.Y, at.Y-p.Y) < half.Y+0.4*a.FontSize
		}
		fits := a.Inside(at.Add(half.Scale(1.3))) && a.Inside(at.Sub(half.Scale(1.3)))
		if fits && !slices.ContainsFunc(taken, overlaps) {
			spot = at
			found = true
			gentlest = slope
		}
	}
	return spot, found
}
