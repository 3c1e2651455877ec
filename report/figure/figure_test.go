package figure_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure"
)

func render(t testing.TB, e *experiment.Experiment, spec *manifest.Figure) *figure.Picture {
	t.Helper()
	p, err := figure.Render(t.Context(), e, spec, canvas.NewTheme(e.Style, testkit.Must(canvas.NewFonts(e.Font))))
	if err != nil {
		t.Fatalf("%s: %v", spec.Name, err)
	}
	return p
}

func only(t *testing.T, text string) *figure.Picture {
	e := testkit.Train(t, text)
	return render(t, e, e.Figures[0])
}

func file(p *figure.Picture, extension string) []byte {
	return p.Files[slices.IndexFunc(p.Files, func(f figure.File) bool { return strings.HasSuffix(f.Name, extension) })].Contents
}

func decode(contents []byte) *image.RGBA {
	decoded := testkit.Must(png.Decode(bytes.NewReader(contents)))
	if pixels, ok := decoded.(*image.RGBA); ok {
		return pixels
	}
	pixels := image.NewRGBA(decoded.Bounds())
	draw.Draw(pixels, pixels.Rect, decoded, image.Point{}, draw.Src)
	return pixels
}

// everyKind asks for each kind that draws a classifier, and for the options that change how one is drawn.
func everyKind(dpi int) string {
	specs := []string{
		"name: log, kind: curves, log_x: true, log_y: true, y: [cost, test_cost, weight_norm]",
		"name: limits, kind: curves, xlim: [0, 1e-9], ylim: [0.1, 0.2], size: [1, 1]",
		"name: agreement, kind: boundaries, repeats: agreement, points: test",
		"name: filmstrip, kind: boundaries, at: [0], log_x: true",
		"name: steps, kind: summary, y: steps_to_target, log_x: true, rows: activation, columns: hidden",
		"name: norms, kind: heatmap, value: weight_norm",
	}
	for _, k := range figure.Kinds() {
		if k.Tasks == run.Regression {
			continue
		}
		specs = append(specs, "kind: "+k.Name+map[string]string{"animation": ", frames: 3", "examples": ", shape: [1, 2]", "graph": ", expression: 'x*x + 1', values: {x: 1e150}"}[k.Name])
	}
	return fmt.Sprintf("\nfigures: [{dpi: %d, %s}]", dpi, strings.Join(specs, fmt.Sprintf("}, {dpi: %d, ", dpi)))
}

// regressionKinds is [everyKind] for a formula with several values of data_seed.
const regressionKinds = `
figures: [{dpi: 30, kind: fit, at: [0]}, {dpi: 30, kind: fit, name: last, log_y: true, points: test}, {dpi: 30, kind: predictions},
  {dpi: 30, kind: predictions, name: residuals, residuals: true, log_x: true}, {dpi: 30, kind: bias_variance}, {dpi: 30, kind: units}, {dpi: 30, kind: animation, frames: 2},
  {dpi: 30, kind: data}, {dpi: 30, kind: network}, {dpi: 30, kind: flow}, {dpi: 30, kind: weights}, {dpi: 30, kind: heatmap}, {dpi: 30, kind: summary, x: train_rmse},
  {dpi: 30, kind: curves, x: epoch, log_x: true, y: [cost, test_rmse, 1/(cost - cost), grad_norm_W1]}]`

func TestEveryKindDrawsAwkwardRegressions(t *testing.T) {
	for name, base := range map[string]string{
		"diverged":         "formula: x, optimizer: gd, learning_rate: 50, activation: linear",
		"diverged at once": "formula: x1*x2, init_scale: 1e300, hidden: [3, 3], activation: linear",
		"constant":         "formula: 0*x, noise: 0, iterations: 3",
		"undefined":        "formula: log(x), features: sqrt(x), samples: 2, iterations: 3",
		"batch norm":       "formula: x1*x2, batch_norm: true, hidden: [3, 9], folds: 2, patience: 1, epochs: 9",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			drawsSoundly(t, "formats: svg\nbase: {"+base+"}\nsweep: {data_seed: [1, 2]}"+regressionKinds)
		})
	}
}

func TestEveryKindDrawsAwkwardResults(t *testing.T) {
	for name, text := range map[string]string{
		"flat":               "formats: svg\nbase: {init: zeros, iterations: 200}",
		"all diverged":       "formats: svg\nbase: {activation: linear, learning_rate: 50}\nsweep: {hidden: [2, 4], seed: [1, 2]}",
		"diverged at once":   "formats: svg\nbase: {activation: linear, init_scale: 1e300, hidden: [3, 3], dataset: spiral}",
		"no iterations":      "formats: pdf\nstyle: slides\nbase: {iterations: 0}",
		"huge weights":       "formats: svg\nbase: {init_scale: 1e150, iterations: 20, hidden: [3, 3]}\nsweep: {activation: [tanh, relu]}",
		"two samples":        "formats: svg\nstyle: print\nbase: {samples: 2, iterations: 20}",
		"undefined features": "formats: svg\nbase: {dataset: xor, features: [sqrt(x1 + 1), log(x2 + 1)], iterations: 20}",
		"many classes":       "base: {dataset: blobs, classes: 50, hidden: [50, 2, 2, 2, 2, 2, 2, 2], iterations: 2}",
		"200 configurations": "base: {iterations: 5, samples: 20}\nsweep: {hidden: {from: 0, to: 19}, l2: {from: 0, to: 9}}",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			drawsSoundly(t, text+everyKind(30))
		})
	}
}

func drawsSoundly(t *testing.T, text string) {
	e := testkit.Train(t, text)
	for _, spec := range e.Figures {
		p := render(t, e, spec)
		if ink := share(decode(file(p, ".png")), func(c color.NRGBA) bool { return c != canvas.White }); ink < 0.005 {
			t.Errorf("%s is blank", spec.Name)
		}
		for _, f := range p.Files {
			if !strings.HasSuffix(f.Name, ".png") && !strings.HasSuffix(f.Name, ".pdf") && !strings.HasSuffix(f.Name, ".gif") &&
				(bytes.Contains(f.Contents, []byte("NaN")) || bytes.Contains(f.Contents, []byte("Inf"))) {
				t.Errorf("%s holds a number that is not finite", f.Name)
			}
		}
	}
}

func share(img image.Image, test func(color.NRGBA) bool) float64 {
	count, size := 0, img.Bounds().Size()
	for i := range size.X * size.Y {
		if test(color.NRGBAModel.Convert(img.At(i%size.X, i/size.X)).(color.NRGBA)) {
			count++
		}
	}
	return float64(count) / float64(size.X*size.Y)
}

func TestDrawingTwiceGivesTheSameBytes(t *testing.T) {
	e := testkit.Train(t, "formats: [svg, pdf]\nbase: {iterations: 50, samples: 30}\nsweep: {dataset: [spiral, moons], seed: [1, 2]}"+everyKind(20))
	for _, spec := range e.Figures {
		if !reflect.DeepEqual(render(t, e, spec), render(t, e, spec)) {
			t.Errorf("%s differs", spec.Name)
		}
	}
}

func TestPrintStyleIsGrey(t *testing.T) {
	e := testkit.Train(t, "style: print\nbase: {iterations: 50, samples: 30}\nsweep: {dataset: [spiral, moons]}"+everyKind(20))
	for _, spec := range e.Figures {
		if share(decode(file(render(t, e, spec), ".png")), func(c color.NRGBA) bool { return c.R != c.G || c.G != c.B }) > 0 {
			t.Errorf("%s has colour", spec.Name)
		}
	}
}

// tileDistance is the largest difference in mean colour between matching tiles, out of 255.
func tileDistance(a, b image.Image, flipped bool) (worst float64) {
	const tile = 24
	size := a.Bounds().Intersect(b.Bounds()).Size()
	for i := range (size.X / tile) * (size.Y / tile) {
		var sums [3]float64
		for k := range tile * tile {
			x, y := i%(size.X/tile)*tile+k%tile, i/(size.X/tile)*tile+k/tile
			ar, ag, ab, _ := a.At(x, y).RGBA()
			br, bg, bb, _ := b.At(x, map[bool]int{false: y, true: size.Y - 1 - y}[flipped]).RGBA()
			for c, d := range [3]float64{float64(ar) - float64(br), float64(ag) - float64(bg), float64(ab) - float64(bb)} {
				sums[c] += d / 257 / tile / tile
			}
		}
		worst = max(worst, math.Abs(sums[0]), math.Abs(sums[1]), math.Abs(sums[2]))
	}
	return worst
}

// The limit allows for each program's antialiasing of lines and text. A band with its alpha applied twice is off by 35.
func TestSVGAndPDFLookLikeThePNG(t *testing.T) {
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
			if same, flipped := tileDistance(want, got, false), tileDistance(want, got, true); same > 12 || flipped < 50 {
				t.Errorf("%s%s differs from the PNG by %.1f, and upside down by %.1f", spec.Name, extension, same, flipped)
			}
		}
	}
}

// The weights say class 1 wherever x2 > 0, so the top must be blue and the bottom red.
func TestFieldIsTheRightWayUp(t *testing.T) {
	weights := filepath.Join(t.TempDir(), "w.json")
	if err := os.WriteFile(weights, []byte(`{"W1": [[0, 9]], "b1": [0]}`), 0o666); err != nil {
		t.Fatal(err)
	}
	img := decode(file(only(t, fmt.Sprintf("base: {hidden: 0, iterations: 0, init: %q}\nfigures: [{kind: boundaries, points: none, dpi: 50}]", weights)), ".png"))
	size := img.Bounds().Size()
	topRed, _, topBlue, _ := img.At(size.X/2, size.Y/4).RGBA()
	bottomRed, _, bottomBlue, _ := img.At(size.X/2, 2*size.Y/3).RGBA()
	if topBlue <= topRed || bottomRed <= bottomBlue {
		t.Error("the classes are on the wrong sides")
	}
}

func TestAValueKeepsItsColour(t *testing.T) {
	e := testkit.Train(t, `
base: {iterations: 100}
sweep: {hidden: [2, 3, 4]}
figures: [{kind: curves, where: {hidden: [3, 4]}}, {name: alone, kind: curves, where: {hidden: 4}}]`)
	theme := canvas.NewTheme("report", nil)
	for _, spec := range e.Figures {
		img := decode(file(render(t, e, spec), ".png"))
		has := func(i int) bool {
			return share(img, func(c color.NRGBA) bool { return c == theme.Ordered(i, 3).Color }) > 0
		}
		if has(0) || !has(2) {
			t.Errorf("%s: the colour of 2 units is there: %v; that of 4 units: %v", spec.Name, has(0), has(2))
		}
	}
}

func TestGraphOfTheLecture(t *testing.T) {
	p := only(t, `figures: [{kind: graph, expression: "sigmoid((x1*w1 + x2*w2 + b)*w3 + x3)",
  values: {x1: 1, x2: 2, x3: 0.5, w1: 0.5, w2: -0.3, w3: 2, b: 0.1}}]`)
	var got []string
	for line := range strings.Lines(string(file(p, ".csv"))) {
		cells := strings.Split(strings.TrimSpace(line), ",")
		for i := 3; i < 5; i++ {
			if x, err := strconv.ParseFloat(cells[i], 64); err == nil {
				cells[i] = fmt.Sprintf("%.4f", x)
			}
		}
		got = append(got, strings.Join(cells, ","))
	}
	for _, want := range []string{"node,op,inputs,value,gradient", "w2,input,,-0.3000,0.9400", "u1,multiply,x1 w1,0.5000,0.4700", "u7,sigmoid,u6,0.6225,1.0000"} {
		if !slices.Contains(got, want) || len(got) != 15 {
			t.Errorf("%q lacks %q", got, want)
		}
	}
}

func TestActivationTableTellsTheGELUsApart(t *testing.T) {
	rows := only(t, "figures: [{kind: activations, functions: [gelu, gelu_tanh]}]").Table
	if got, want := fmt.Sprint(rows[1], rows[3]), "[gelu −0.0455 −0.1587 −0.1543 0.0000 0.3457 0.8413 1.9545] [gelu_tanh −0.0454 −0.1588 −0.1543 0.0000 0.3457 0.8412 1.9546]"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestCurveNumbersAreMediansOverRepeats(t *testing.T) {
	e := testkit.Train(t, "base: {iterations: 100}\nsweep: {seed: [1, 2, 3]}\nfigures: [curves]")
	costs := []float64{e.Outcomes[0].Get(run.Cost), e.Outcomes[1].Get(run.Cost), e.Outcomes[2].Get(run.Cost)}
	slices.Sort(costs)
	if got, want := string(file(render(t, e, e.Figures[0]), ".csv")), fmt.Sprintf("cost,100,3,%v,%v,%v,0,0\n", costs[1], costs[0], costs[2]); !strings.HasSuffix(got, want) {
		t.Errorf("got %s, want it to end with %s", got, want)
	}
}

func TestAnimationHasItsFrames(t *testing.T) {
	p := only(t, "base: {iterations: 500}\nfigures: [{kind: animation, frames: 5, dpi: 40}]")
	movie := testkit.Must(gif.DecodeAll(bytes.NewReader(file(p, ".gif"))))
	if len(movie.Image) != 5 || p.Frames[0].Step != 0 || p.Frames[4].Step != 500 || bytes.Equal(p.Frames[1].Contents, p.Frames[2].Contents) {
		t.Errorf("%d frames, from step %d to %d", len(movie.Image), p.Frames[0].Step, p.Frames[len(p.Frames)-1].Step)
	}
}

func TestDefaultFiguresFitTheSweep(t *testing.T) {
	for text, want := range map[string]string{
		"base: {iterations: 1}":                                                                                          "cost boundaries",
		"base: {iterations: 1}\nsweep: {seed: [1, 2]}":                                                                   "cost boundaries accuracy",
		"base: {iterations: 1}\nsweep: {hidden: [1, 2], l2: [0, 1]}":                                                     "cost boundaries accuracy heatmap",
		"base: {iterations: 1, formula: x}\nsweep: {hidden: [1, 2]}":                                                     "cost fit rmse",
		"base: {iterations: 1, formula: x1 + x3, folds: 2}":                                                              "cost predictions rmse",
		"base: {iterations: 9, objective: x^2, start: {x: 1}, schedule: cosine}":                                         "cost schedule landscape",
		"base: {iterations: 1, batch_norm: true}":                                                                        "cost boundaries flow",
		"cases: {a: {iterations: 1}, b: {iterations: 1, formula: x}, c: {iterations: 1, objective: x^2, start: {x: 1}}}": "cost final_cost",
		"base: {iterations: 1, gradient_check: true, features: x1}":                                                      "cost confusion gradient_check",
	} {
		var names []string
		e := testkit.Train(t, text)
		for _, spec := range figure.For(e) {
			names = append(names, render(t, e, spec).Name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestAPanicWhileDrawingIsAnError(t *testing.T) {
	e := testkit.Train(t, "base: {iterations: 1}\nfigures: [boundaries]")
	e.Runs[0].Features = "x1" // after the check, so that there is no plane
	if _, err := figure.Render(t.Context(), e, e.Figures[0], canvas.NewTheme("report", new(canvas.Fonts))); err == nil || !strings.Contains(err.Error(), "internal error") {
		t.Errorf("got %v", err)
	}
}

// BenchmarkRender draws each kind, with all its files, for the lecture's seven hidden sizes.
func BenchmarkRender(b *testing.B) {
	e := testkit.Train(b, `
sweep: {hidden: [1, 2, 3, 4, 5, 20, 50]}
figures: [curves, boundaries, summary, heatmap, data, confusion, activations, {kind: graph, expression: "sigmoid((a*b + c*d + e)*f + g)"},
  {kind: units, where: &one {hidden: 4}}, {kind: weights, where: *one}, {kind: flow, where: *one}, {kind: network, where: *one}, {kind: animation, where: *one},
  {kind: landscape, where: *one}, {kind: layers, where: *one}, {kind: embedding, where: *one}, roc, {kind: scatter, x: train_acc, y: test_acc}, parallel]`)
	for _, spec := range e.Figures {
		for _, format := range manifest.Formats {
			b.Run(spec.Name+"/"+format, func(b *testing.B) {
				for e.Formats = []string{format}; b.Loop(); {
					render(b, e, spec)
				}
			})
		}
	}
}
