package tex

import (
	"encoding/xml"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestPlain(t *testing.T) {
	t.Parallel()
	for typed, want := range map[string]string{
		`$5 and $10`:                   `$5 and $10`,
		`from $5-$10, or $ x$ or $y $`: `from $5-$10, or $ x$ or $y $`,
		`\$x\$ and $x_1$`:              `$x$ and x₁`,
		`损失$J(\theta)$下降`:              `损失J(θ)下降`,
		`$10^{-3}$ $$a=-b$$`:           `10⁻³ a = −b`,
		`$W^{[l]}h-\frac12$`:           `W^[l]h − 1/2`,
		`$\hat y=\sqrt{a+b}$`:          `ŷ = √(a + b)`,
		`$g'(z)\log x$`:                `g′(z) log x`,
		`$\left\|\mathbf w\right\|^2$`: `‖w‖²`,
		`$\mathcal{L}\in\mathbb R$`:    `L ∈ R`,
		`$\text{if } x\le 0$`:          `if x ≤ 0`,
		`$\nope x$`:                    `$\nope x$`,

		`$\begin{bmatrix}1&2\\3&4\\\end{bmatrix}$`: `[1 2; 3 4]`,
	} {
		if got := Plain(typed); got != want {
			t.Errorf("%s: got %s, want %s", typed, got, want)
		}
	}
}

func TestErrorsSayWhatIsWrong(t *testing.T) {
	t.Parallel()
	for source, want := range map[string]string{
		`\alhpa`:   `\alhpa is not`,
		`x^`:       "missing",
		`{x`:       "a } is missing",
		`x}`:       "} is out of place",
		`x_1_2`:    "twice",
		`\left(x`:  `\right is missing`,
		`\frac{a}`: "missing",
		"\theta":   "single quotes",
		"\nabla J": "single quotes",
		"\alpha":   "single quotes",

		strings.Repeat("{", 100):        "nested",
		strings.Repeat(`\sqrt[`, 100):   "nested",
		strings.Repeat("x", MaxBytes+1): "longer",
	} {
		if _, err := Parse(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %q", source, err, want)
		}
	}
}

func TestAnyTextMakesOnlyOurOwnElements(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	tokens := strings.Fields(`x 1.5 { } { } ^ _ ' & \\ \ $ " < <b> \frac \sqrt [ ] \left( \right.
		\text{<b>} \hat \sum \! \mathbb 中 \begin{cases} \end{cases} \operatorname{<b>}`)
	formulas := 0
	for range 20_000 {
		text := "$"
		for range 1 + random.IntN(6) {
			text += tokens[random.IntN(len(tokens))] + strings.Repeat(" ", random.IntN(2))
		}
		text += "y$"
		out := HTML(text)
		err := xml.Unmarshal([]byte("<p>"+out+"</p>"), new(struct{}))
		if err != nil || strings.Contains(out, "<b>") || Plain(text) == "" {
			t.Fatalf("%s became %s: %v", text, out, err)
		}
		formulas += strings.Count(out, "<math>")
	}
	if formulas < 2000 {
		t.Errorf("only %d were formulas", formulas)
	}
}
