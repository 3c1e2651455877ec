package canvas

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/plot/vg"
)

// inkArea is the area of what is drawn in black on 200×100 pixels.
func inkArea(draw func(r *raster)) (area float64) {
	r := newRaster(200, 100, 72)
	r.SetColor(color.Black)
	r.SetLineWidth(10)
	draw(r)
	for i, value := range r.pixels() {
		if i%r.stride() > 0 {
			area += float64(255-value) / (3 * 255)
		}
	}
	return area
}

func points(xys ...vg.Length) (line []vg.Point) {
	for i := 0; i < len(xys); i += 2 {
		line = append(line, vg.Point{X: xys[i], Y: xys[i+1]})
	}
	return line
}

func TestShapesCoverTheirArea(t *testing.T) {
	nan, black := vg.Length(math.NaN()), color.NRGBA{A: 255}
	for name, c := range map[string]struct {
		area float64
		draw func(r *raster)
	}{
		"triangle":        {180.5 * 70.25 / 2, func(r *raster) { r.Fill(closedPath(points(3.25, 9.5, 183.75, 9.5, 77.1, 79.75))) }},
		"past every edge": {200 * 100, func(r *raster) { r.Fill(closedPath(points(-900, -50, 900, -70, 100, 900))) }},
		"hole": {80*80 - 40*40, func(r *raster) {
			r.Fill(append(closedPath(points(10, 10, 90, 10, 90, 90, 10, 90)), closedPath(points(30, 30, 30, 70, 70, 70, 70, 30))...))
		}},
		"slanted line":  {100 * 10, func(r *raster) { r.Stroke(openPath(points(20, 20, 100, 80))) }},
		"not a number":  {100 * 10, func(r *raster) { r.Stroke(openPath(points(20, 20, 20, 20, nan, 3, 100, 80))) }},
		"about-turn":    {100*10 + math.Pi*25/2, func(r *raster) { r.Stroke(openPath(points(20, 50, 120, 50, 60, 50))) }},
		"round corners": {60*60 - 40*40 - (4-math.Pi)*25, func(r *raster) { r.Stroke(closedPath(points(20, 20, 70, 20, 70, 70, 20, 70))) }},
		"dashes": {(30 + 30 + 20) * 10, func(r *raster) {
			r.SetLineDash([]vg.Length{30, 10}, 0)
			r.Stroke(openPath(points(20, 50, 35, 50, 55, 50, 120, 50)))
		}},
		"stamp":             {math.Pi * 400, func(r *raster) { r.mark(Circle, vg.Point{X: 50.3, Y: 60.6}, 20, black) }},
		"stamp in a corner": {math.Pi * 100, func(r *raster) { r.mark(Circle, vg.Point{X: 200}, 20, black) }},
	} {
		if got := inkArea(c.draw); math.Abs(got-c.area) > 0.004*c.area { // chords cut a little off a curve, and edges that coincide count twice
			t.Errorf("%s covers %.2f pixels, want %.2f", name, got, c.area)
		}
	}
}

func TestStampsLieWhereTheirPathsDo(t *testing.T) {
	for m := range Cross + 1 {
		at, stamped, filled := vg.Point{X: 10.25, Y: 31.5}, newRaster(40, 70, 72), newRaster(40, 70, 72)
		stamped.mark(m, at, 9, Ink)
		filled.SetColor(Ink)
		filled.Fill(m.path(at, 9))
		want := filled.pixels()
		for i, value := range stamped.pixels() {
			if d := int(value) - int(want[i]); i%filled.stride() > 3 && d*d > 1 { // rounding; an edge that leaves the picture is less exact
				t.Fatalf("marker %d has %d for %d, at byte %d", m, value, want[i], i)
			}
		}
	}
}

func TestPNGHoldsThePixelsWhateverTheWorkers(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, width := range []int{1, 2, 3, 8, 63, 64, 5000} {
		r := newRaster(width, 3*stripRows+width%7, 72)
		for range 50 {
			somewhere := func() vg.Point {
				return vg.Point{X: vg.Length(random.Float64() * float64(width)), Y: vg.Length(100 * random.Float64())}
			}
			r.SetColor(color.NRGBA{uint8(random.Uint32()), uint8(random.Uint32()), uint8(random.Uint32()), 200})
			r.Fill(closedPath([]vg.Point{somewhere(), somewhere(), somewhere()}))
		}
		file := r.png(1, nil)
		decoded, err := png.Decode(bytes.NewReader(file)) // which verifies both checksums
		if err != nil {
			t.Fatal(err)
		}
		var got []byte
		for i, value := range decoded.(*image.RGBA).Pix {
			if i%(4*width) == 0 {
				got = append(got, 0)
			}
			if i%4 < 3 {
				got = append(got, value)
			}
		}
		if !bytes.Equal(got, r.pixels()) || !bytes.Equal(file, r.png(3, nil)) {
			t.Errorf("width %d came back changed", width)
		}
	}
}
