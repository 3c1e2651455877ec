package figure

import (
	"image/color"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/report/canvas"
)

const contourCount = 10

// contourLevels are short decimals that ring a bowl evenly, however steep its walls are.
func contourLevels(f canvas.Field) (levels []float64) {
	sorted := slices.DeleteFunc(slices.Clone(f.Values), func(x float64) bool { return !kernel.Finite(x) })
	slices.Sort(sorted)
	if len(sorted) == 0 {
		return nil
	}
	below := sorted[0]
	for k := 1.0; k <= contourCount; k++ {
		level := sorted[int(math.Pow(k/(contourCount+0.4), 2)*float64(len(sorted)))]
		if level-below <= 1e-9*math.Abs(level) { // rounding errors have no shape
			continue
		}
		for digits := 0; ; digits++ {
			rounded := must(strconv.ParseFloat(strconv.FormatFloat(level, 'e', digits, 64), 64))
			if math.Abs(rounded-level) <= 0.2*(level-below) {
				levels, below = append(levels, rounded), max(level, rounded)
				break
			}
		}
	}
	return levels
}

// drawContours shades a field, deepest where it is lowest, and labels its levels away from some points.
func (s *scene) drawContours(a *canvas.Area, f canvas.Field, taken []vg.Point) {
	levels := contourLevels(f)
	tint := func(band int) color.NRGBA {
		return canvas.Mix(canvas.White, a.DensityColor(1), 0.24*float64(len(levels)-band)/contourCount)
	}
	a.FillRegion(f.Above(math.Inf(-1)), tint(0))
	regions := make([]canvas.Region, len(levels))
	for i, level := range levels {
		regions[i] = f.Above(level)
		a.FillRegion(regions[i], tint(i+1))
	}
	for _, region := range regions {
		a.StrokeContour(region, canvas.Pen{Color: canvas.Rule, Width: 0.3 * a.LineWidth})
	}
	style := canvas.Style{Size: 0.66 * a.FontSize, Color: canvas.Muted}.Centred()
	for i, level := range levels {
		text := short(level, 10)
		half := a.TextSize(text, style).Scale(0.5).Add(vg.Point{X: 1})
		if at, found := clearSpot(a, f, level, half, taken); found {
			a.Fill(canvas.RoundedBox(vg.Rectangle{Min: at.Sub(half), Max: at.Add(half)}, 2), canvas.Mix(tint(i), tint(i+1), 0.5))
			a.DrawText(text, style, at)
			taken = append(taken, at, at.Add(half), at.Sub(half))
		}
	}
	if levels == nil {
		a.Remark(s.say("the cost is flat here, or overflows"))
	}
}

// clearSpot finds room for a label on a contour, where its neighbours are farthest, so that it is plain which is meant.
func clearSpot(a *canvas.Area, f canvas.Field, level float64, half vg.Point, taken []vg.Point) (spot vg.Point, found bool) {
	gentlest := math.Inf(1)
	for i, here := range f.Values[:len(f.Values)-f.N] {
		right, above := f.Values[i+1], f.Values[i+f.N]
		slope := math.Abs(right-here) + math.Abs(above-here)
		if (here > level) == (right > level) && (here > level) == (above > level) || !(slope < gentlest) {
			continue
		}
		at := a.AtPosition(float64(i%f.N)/float64(f.N-1), float64(i/f.N)/float64(f.N-1))
		if a.Inside(at.Add(half.Scale(1.3))) && a.Inside(at.Sub(half.Scale(1.3))) && !slices.ContainsFunc(taken, func(p vg.Point) bool {
			return max(p.X-at.X, at.X-p.X) < half.X+0.4*a.FontSize && max(p.Y-at.Y, at.Y-p.Y) < half.Y+0.4*a.FontSize
		}) {
			spot, found, gentlest = at, true, slope
		}
	}
	return spot, found
}
