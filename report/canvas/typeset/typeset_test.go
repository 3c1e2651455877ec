package typeset

import (
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/report/raster"
)

func TestBuiltInFontsCoverTheLecture(t *testing.T) {
	t.Parallel()
	typesetter := New(new(Fonts))
	for _, r := range "α ŷ x₁ 10⁻³ ∇ ∈ ‖W‖ → g′ é" {
		if found := typesetter.findFont(r, false); found != regularFont() && found != symbolFont() {
			t.Errorf("%c is missing, or from the system", r)
		}
	}
	const unassigned = '\U000E1234'
	typesetter.Size("a"+string(unassigned), Style{Bold: true})
	if missing := typesetter.Missing(); len(missing) != 1 || !strings.Contains(MissingMessage(missing), "U+E1234") {
		t.Errorf("missing: %q", missing)
	}
}

func TestWrappedTextFits(t *testing.T) {
	t.Parallel()
	typesetter := New(new(Fonts))
	style := Style{Size: 10}
	texts := []string{"a few ordinary words to be broken", strings.Repeat("unbroken", 40), "line\nbreak\tand tab"}
	for _, text := range texts {
		wrapped := typesetter.Wrap(text, style, 60, 3)
		if typesetter.Width(wrapped, style) > 60 || strings.Count(wrapped, "\n") > 2 || wrapped == "" {
			t.Errorf("%q became %q", text, wrapped)
		}
	}
}

func TestLinesBreakWhereTheyMay(t *testing.T) {
	t.Parallel()
	typesetter := New(new(Fonts))
	style := Style{Size: 10}
	const chinese = "训练损失（交叉熵），随着迭代下降。但是“验证损失”先降、后升：过拟合！"
	formula := Math(`$a + b + c + d = e_1$`)
	for width := vg.Length(45); width < 200; width += 3 {
		wrapped := typesetter.Wrap(chinese, style, width, 30)
		for line := range strings.SplitSeq(wrapped, "\n") {
			runes := []rune(line)
			badStart := strings.ContainsRune("），。”、：！", runes[0])
			badEnd := strings.ContainsRune("（“", runes[len(runes)-1])
			if badStart || badEnd || typesetter.Width(line, style) > width {
				t.Errorf("at %v a line is %q", width, line)
			}
		}
		if strings.ReplaceAll(wrapped, "\n", "") != chinese {
			t.Errorf("at %v it became %q", width, wrapped)
		}
		wrapped = typesetter.Wrap("the sum "+formula+" of it", style, width, 9)
		if !strings.Contains(wrapped, formula) {
			t.Errorf("at %v the formula is broken: %q", width, wrapped)
		}
	}
}

// darkPixels counts those of a text that is drawn in black.
func darkPixels(text string, bold bool) (count int) {
	c := raster.New(400, 200, 72)
	c.SetColor(nil)
	c.Fill(New(new(Fonts)).AppendOutline(nil, text, Style{Size: 100, Bold: bold}, vg.Point{X: 20, Y: 20}))
	pixels := c.Image()
	for y := range pixels.Height {
		for x := range pixels.Width {
			if pixels.Row(y)[3*x] < 128 {
				count++
			}
		}
	}
	return count
}

// The second is thickened from TrueType outlines, and the third from PostScript ones, which run the other way.
func TestBoldIsBolderInEveryFont(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"损失", "∇∈", Math("$x$")} {
		plain, bold := darkPixels(text, false), darkPixels(text, true)
		if bold < plain*5/4 || plain == 0 {
			t.Errorf("%s has %d pixels, and %d in bold", text, plain, bold)
		}
	}
}

func TestFormulasTakeTheirShape(t *testing.T) {
	t.Parallel()
	typesetter := New(new(Fonts))
	ink := func(source string) vg.Rectangle {
		line := typesetter.shapeLine(Math("$"+source+"$"), false)
		return bounds(line.appendOutline(nil, func(p vg.Point) vg.Point { return p }))
	}
	const tall = `\frac{\frac ab}{\frac cd}`
	x := ink("x")
	for name, holds := range map[string]bool{
		"a superscript is raised":  ink("x^2").Max.Y > x.Max.Y+0.3 && ink("x^2").Min.Y == x.Min.Y,
		"a subscript is lowered":   ink("x_2").Min.Y < x.Min.Y-0.1,
		"scripts are stacked":      ink("x_2^2").Max.X < ink("x^2").Max.X+0.01,
		"a hat is over its letter": ink(`\hat x`).Max.Y > x.Max.Y+0.15 && ink(`\hat x`).Max.X < x.Max.X+0.05,
		"a binary minus is spaced": ink("x-x").Max.X > ink("x{-}x").Max.X+0.4,
		"brackets grow":            ink(`\left(`+tall+`\right.`).Size().Y > 1.1*ink("(").Size().Y,
		"a root covers":            ink(`\sqrt{`+tall+`}`).Max.Y > ink(tall).Max.Y,
		"a line makes room":        typesetter.Height(Math("$"+tall+"$"), Style{Size: 1}) >= ink(tall).Size().Y,
	} {
		if !holds {
			t.Errorf("not true: %s", name)
		}
	}
	if missing := typesetter.Missing(); missing != nil {
		t.Errorf("missing: %q", missing)
	}
}

func TestTextThatIsCutShortEndsInAnEllipsis(t *testing.T) {
	t.Parallel()
	typesetter := New(new(Fonts))
	for words, cut := range map[int]bool{3: false, 30: true} {
		wrapped := typesetter.Wrap(strings.Repeat("word ", words), Style{Size: 10}, 60, 2)
		if strings.HasSuffix(wrapped, "…") != cut {
			t.Errorf("%d words became %q", words, wrapped)
		}
	}
}
