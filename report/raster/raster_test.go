package raster_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/raster"
)

var black = color.NRGBA{A: 255}

// inkArea is the area of what is drawn in black, with lines 10 wide, on 200 × 100 pixels.
func inkArea(draw func(c *raster.Canvas)) (area float64) {
	c := raster.New(200, 100, 72)
	c.SetColor(black)
	c.SetLineWidth(10)
	draw(c)
	pixels := c.Image()
	for y := range pixels.Height {
		for _, value := range pixels.Row(y) {
			area += float64(255-value) / (3 * 255)
		}
	}
	return area
}

// polyline joins points, which are given as x, y, x, y, ….
func polyline(xys ...vg.Length) (path vg.Path) {
	path.Move(vg.Point{X: xys[0], Y: xys[1]})
	for i := 2; i < len(xys); i += 2 {
		path.Line(vg.Point{X: xys[i], Y: xys[i+1]})
	}
	return path
}

func polygon(xys ...vg.Length) vg.Path {
	path := polyline(xys...)
	path.Close()
	return path
}

func TestShapesCoverTheirArea(t *testing.T) {
	t.Parallel()
	check := func(name string, want float64, draw func(c *raster.Canvas)) {
		// Chords cut a little off a curve, and edges that coincide count twice.
		if got := inkArea(draw); math.Abs(got-want) > 0.004*want {
			t.Errorf("%s covers %.2f pixels, want %.2f", name, got, want)
		}
	}
	fill := func(path vg.Path) func(*raster.Canvas) { return func(c *raster.Canvas) { c.Fill(path) } }
	stroke := func(path vg.Path) func(*raster.Canvas) { return func(c *raster.Canvas) { c.Stroke(path) } }

	check("triangle", 180.5*70.25/2, fill(polygon(3.25, 9.5, 183.75, 9.5, 77.1, 79.75)))
	check("past every edge", 200*100, fill(polygon(-900, -50, 900, -70, 100, 900)))
	square, hole := polygon(10, 10, 90, 10, 90, 90, 10, 90), polygon(30, 30, 30, 70, 70, 70, 70, 30)
	check("hole", 80*80-40*40, fill(append(square, hole...)))
	check("slanted line", 100*10, stroke(polyline(20, 20, 100, 80)))
	check("not a number", 100*10, stroke(polyline(20, 20, 20, 20, vg.Length(math.NaN()), 3, 100, 80)))
	check("about-turn", 100*10+math.Pi*25/2, stroke(polyline(20, 50, 120, 50, 60, 50)))
	check("round corners", 60*60-40*40-(4-math.Pi)*25, stroke(polygon(20, 20, 70, 20, 70, 70, 20, 70)))
	check("dashes", (30+30+20)*10, func(c *raster.Canvas) {
		c.SetLineDash([]vg.Length{30, 10}, 0)
		c.Stroke(polyline(20, 50, 35, 50, 55, 50, 120, 50))
	})
	check("sprite", math.Pi*400, func(c *raster.Canvas) {
		c.FillShape(canvas.Circle, vg.Point{X: 50.3, Y: 60.6}, 20, black)
	})
	check("sprite in a corner", math.Pi*100, func(c *raster.Canvas) {
		c.FillShape(canvas.Circle, vg.Point{X: 200}, 20, black)
	})
}

func TestSpritesLieWhereTheirPathsDo(t *testing.T) {
	t.Parallel()
	at := vg.Point{X: 10.25, Y: 31.5}
	for marker := range canvas.Cross + 1 {
		bySprite := raster.New(40, 70, 72)
		bySprite.FillShape(marker, at, 9, canvas.Ink)
		byPath := raster.New(40, 70, 72)
		byPath.SetColor(canvas.Ink)
		byPath.Fill(marker.Path(at, 9))
		got, want := bySprite.Image(), byPath.Image()
		for y := range got.Height {
			for i := 3; i < 3*got.Width; i++ { // an edge that leaves the picture is less exact in the first column
				if d := int(got.Row(y)[i]) - int(want.Row(y)[i]); d*d > 1 { // rounding
					t.Fatalf("marker %d is off by %d in row %d, at byte %d", marker, d, y, i)
				}
			}
		}
	}
}

func wantPixels(t *testing.T, got *image.RGBA, want *raster.Image) {
	t.Helper()
	if got.Rect != image.Rect(0, 0, want.Width, want.Height) {
		t.Fatalf("the picture is %v, want %d × %d", got.Rect, want.Width, want.Height)
	}
	for y := range want.Height {
		for x := range want.Width {
			if c := got.RGBAAt(x, y); !bytes.Equal([]byte{c.R, c.G, c.B}, want.Row(y)[3*x:][:3]) {
				t.Fatalf("the pixel at (%d, %d) is %v", x, y, c)
			}
		}
	}
}

func TestPNGHoldsThePixels(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(3, 4))
	for _, width := range []int{1, 2, 3, 8, 63, 64, 5000} {
		c := raster.New(width, 96+width%7, 72)
		x := func() vg.Length { return vg.Length(random.Float64() * float64(width)) }
		y := func() vg.Length { return vg.Length(100 * random.Float64()) }
		for range 50 {
			bits := random.Uint32()
			c.SetColor(color.NRGBA{R: uint8(bits), G: uint8(bits >> 8), B: uint8(bits >> 16), A: 200})
			c.Fill(polygon(x(), y(), x(), y(), x(), y()))
		}
		decoded, err := png.Decode(bytes.NewReader(c.PNG())) // which verifies both checksums
		if err != nil {
			t.Fatal(err)
		}
		wantPixels(t, decoded.(*image.RGBA), c.Image())
	}
}

func TestPNGStatesItsResolution(t *testing.T) {
	t.Parallel()
	const tenThousandPerMetre = "pHYs\x00\x00\x27\x10\x00\x00\x27\x10\x01"
	if !bytes.Contains(raster.New(1, 1, 254).PNG(), []byte(tenThousandPerMetre)) {
		t.Error("254 dpi is not stated as 10,000 pixels a metre")
	}
}

// The typical frame lacks green, so only the required colours can supply it.
func TestGIFPlaysItsFrames(t *testing.T) {
	t.Parallel()
	red, green := color.NRGBA{R: 200, A: 255}, color.NRGBA{G: 200, A: 255}
	square := func(left vg.Length, fill color.NRGBA) *raster.Canvas {
		c := raster.New(50, 40, 72)
		c.SetColor(fill)
		c.Fill(polygon(left, 5, left+20, 5, left+20, 25, left, 25))
		return c
	}
	frames := []*raster.Canvas{square(3, red), square(14, red), square(30, green)}
	encoder := raster.NewGIFEncoder(frames[0], []color.NRGBA{green})
	for _, frame := range frames {
		encoder.Add(frame, 20)
	}
	file, err := encoder.Encode()
	if err != nil {
		t.Fatal(err)
	}
	decoded, err := gif.DecodeAll(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	screen := image.NewRGBA(image.Rect(0, 0, 50, 40))
	for i, frame := range frames {
		draw.Draw(screen, screen.Rect, decoded.Image[i], image.Point{}, draw.Over)
		wantPixels(t, screen, frame.Image())
	}
}
