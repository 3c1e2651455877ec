package figure

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
)

func newShapeOption(doc string) *manifest.Option {
	return &manifest.Option{Name: "shape", Doc: doc, Form: manifest.Pair, Field: run.Field{Kind: run.Integer, Range: run.Range{Min: 1, Max: 1000}}}
}

// imageShape is the rows and columns that an option gives, or else the nearest square.
func imageShape(f *manifest.Figure, o *manifest.Option, r *run.Run) (rows, columns int) {
	if shape := f.Values(o); shape != nil {
		return int(shape[0].Int), int(shape[1].Int)
	}
	side := int(math.Round(math.Sqrt(float64(r.Shape.Features))))
	return side, side
}

func checkShape(f *manifest.Figure, o *manifest.Option, runs []*run.Run) *diag.Error {
	for _, r := range runs {
		if rows, columns := imageShape(f, o, r); rows*columns != r.Shape.Features {
			return f.Errorf(o, "an image of %d × %d has %s, and these runs have %s", rows, columns, diag.Count(rows*columns, "pixel"), diag.Count(r.Shape.Features, "input")).
				Hint("give shape: [rows, columns], and under `features` only the pixels, row by row")
		}
	}
	return nil
}

// imagePanel shows pixels, row by row from the top, inside a border.
func imagePanel(rows, columns int, pixel func(i int) color.NRGBA, border canvas.Pen) *canvas.Panel {
	bare := canvas.Axis{Max: 1, Hidden: true}
	return &canvas.Panel{X: bare, Y: bare, Frameless: true, Aspect: float64(rows) / float64(columns), Draw: func(a *canvas.Area) {
		for i := range rows * columns {
			// Each reaches under the next ones, or else a seam of paper would show between them.
			left, top := float64(i%columns), float64(rows-i/columns)
			a.Fill(vg.Rectangle{
				Min: a.AtPosition(left/float64(columns), max(0, top-1.5)/float64(rows)),
				Max: a.AtPosition(min(1, (left+1.5)/float64(columns)), top/float64(rows)),
			}.Path(), pixel(i))
		}
		a.Stroke(a.Box.Path(), border)
	}}
}

func thinBorder(theme canvas.Theme) canvas.Pen {
	return canvas.Pen{Color: canvas.Rule, Width: 0.3 * theme.LineWidth}
}
