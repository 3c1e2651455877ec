package figure_test

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"math"
	"os/exec"
	"reflect"
	"testing"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/internal/testkit"
)

func TestDrawingTwiceGivesTheSameBytes(t *testing.T) {
	t.Parallel()
	e := testkit.Train(t, "formats: [svg, pdf]\nbase: {iterations: 50, samples: 30}\n"+
		"sweep: {dataset: [spiral, moons], seed: [1, 2]}"+classifierFigures())
	for _, spec := range e.Figures {
		if !reflect.DeepEqual(render(t, e, spec), render(t, e, spec)) {
			t.Errorf("%s differs", spec.Name)
		}
	}
}

func TestPrintStyleIsGrey(t *testing.T) {
	t.Parallel()
	e := testkit.Train(t, "style: print\nbase: {iterations: 50, samples: 30}\n"+
		"sweep: {dataset: [spiral, moons]}"+classifierFigures())
	for _, spec := range e.Figures {
		picture := decode(file(render(t, e, spec), ".png"))
		if shareOfPixels(picture, func(c color.NRGBA) bool { return c.R != c.G || c.G != c.B }) > 0 {
			t.Errorf("%s has colour", spec.Name)
		}
	}
}

// tileDistance is the largest difference in mean colour between matching tiles, out of 255.
func tileDistance(a, b *image.RGBA, upsideDown bool) (worst float64) {
	const tile = 24
	size := a.Rect.Intersect(b.Rect).Size()
	sums := make([][3]float64, (size.X/tile)*(size.Y/tile))
	for y := range size.Y / tile * tile {
		otherY := y
		if upsideDown {
			otherY = size.Y - 1 - y
		}
		for x := range size.X / tile * tile {
			for c := range 3 {
				difference := float64(a.Pix[a.PixOffset(x, y)+c]) - float64(b.Pix[b.PixOffset(x, otherY)+c])
				sums[y/tile*(size.X/tile)+x/tile][c] += difference / (tile * tile)
			}
		}
	}
	for _, sum := range sums {
		worst = max(worst, math.Abs(sum[0]), math.Abs(sum[1]), math.Abs(sum[2]))
	}
	return worst
}

// The limit allows for each program's antialiasing of lines and text. A band with its alpha applied twice is off by 35.
func TestSVGAndPDFLookLikeThePNG(t *testing.T) {
	t.Parallel()
	rsvg, poppler := testkit.Need(t, "rsvg-convert"), testkit.Need(t, "pdftocairo")
	e := testkit.Train(t, `
formats: [svg, pdf]
base: {dataset: moons, iterations: 2000, hidden: 3}
sweep: {init_scale: [0.01, 30], seed: [1, 2, 3]}
figures: [{kind: boundaries, title: "第三讲 α ŷ x₁ 10⁻³", dpi: 144}, {kind: curves, dpi: 144}]`)
	for _, spec := range e.Figures {
		p := render(t, e, spec)
		if len(p.Missing) > 0 {
			testkit.Lack(t, "a Chinese font")
		}
		want := decode(file(p, ".png"))
		for extension, command := range map[string]*exec.Cmd{
			".svg": exec.Command(rsvg, "--dpi-x=144", "--dpi-y=144"),
			".pdf": exec.Command(poppler, "-png", "-singlefile", "-r", "144", "-", "-"),
		} {
			command.Stdin = bytes.NewReader(file(p, extension))
			got := decode(testkit.Must(command.Output()))
			upright, upsideDown := tileDistance(want, got, false), tileDistance(want, got, true)
			if upright > 12 || upsideDown < 50 {
				t.Errorf("%s%s differs from the PNG by %.1f, and upside down by %.1f",
					spec.Name, extension, upright, upsideDown)
			}
		}
	}
}

func TestAnimationHasItsFrames(t *testing.T) {
	t.Parallel()
	e := testkit.Train(t, "base: {iterations: 500}\nfigures: [{kind: animation, frames: 5, dpi: 40}]")
	p := render(t, e, e.Figures[0])
	images := testkit.Must(gif.DecodeAll(bytes.NewReader(file(p, ".gif")))).Image
	first, last := p.Frames[0].Step, p.Frames[4].Step
	if len(images) != 5 || first != 0 || last != 500 || bytes.Equal(p.Frames[1].Contents, p.Frames[2].Contents) {
		t.Errorf("%d frames, from step %d to %d", len(images), first, last)
	}
}

// BenchmarkRender draws each kind, with all its files, for the lecture's seven hidden sizes.
func BenchmarkRender(b *testing.B) {
	e := testkit.Train(b, `
sweep: {hidden: [1, 2, 3, 4, 5, 20, 50]}
figures: [curves, boundaries, summary, heatmap, data, confusion, activations,
  {kind: graph, expression: "sigmoid((a*b + c*d + e)*f + g)"},
  {kind: units, where: &one {hidden: 4}}, {kind: weights, where: *one}, {kind: flow, where: *one},
  {kind: network, where: *one}, {kind: animation, where: *one}, {kind: landscape, where: *one},
  {kind: layers, where: *one}, {kind: embedding, where: *one},
  roc, {kind: scatter, x: train_acc, y: test_acc}, parallel]`)
	for _, spec := range e.Figures {
		for _, format := range manifest.Formats {
			b.Run(spec.Name+"/"+format, func(b *testing.B) {
				e.Formats = []string{format}
				for b.Loop() {
					render(b, e, spec)
				}
			})
		}
	}
}
