package page

import (
	"strings"
	"testing"
)

// Each shape is quadratic in goldmark, so what is counted here is the work that it was spared.
func TestMarkdownPastItsLimitsStaysText(t *testing.T) {
	t.Parallel()
	repeat := strings.Repeat
	for _, c := range []struct {
		name, source, tag string
		want              int
	}{
		{"emphasis", repeat("*a* ", 5000), "<em>", MaxSigns / 2},
		{"formulas", repeat("$a$ ", 5000), "<math>", MaxSigns},
		{"links", repeat("[a](b) ", 5000), "<a ", MaxSigns / 2},
		{"open links", repeat("[a](", 50_000), "[a](", 50_000},
		{"lists", repeat("- ", 2000) + "a" + repeat("\n", 20_000), "<ul>", MaxDepth},
		{"quotations", repeat(">", 2000), "<blockquote>", MaxDepth},
		{"short rows", repeat("|a", 2000) + "\n" + repeat("|-", 2000) + "\n" + repeat("a\n", 500), "<td", 0},
		{"escaped pipes", "a|b\n-|-\n" + repeat("`\\|`|b\n", 5000), "<td", 0},
		{"references", "[a]: " + repeat("b", 100_000) + "\n\n" + repeat("[a]\n\n", 1000), "<a ", 5},
		{"definitions", repeat("[a]: b\n", 5000), "]: b", 5000},

		{"a reference", "[a]\n\n[a]: b", `<a href="b">`, 1},
		{"many paragraphs", repeat("*a* [b](c)\n\n", 5000), "<em>", 5000},
		{"a long list", repeat("- [b](c)\n", 5000), "<a ", 5000},
		{"a long table", "|a|b|\n|-|-|\n" + repeat("|*a*|b|\n", 5000), "<em>", 5000},
		{"a pipe in a table", "a|b\n-|-\n`x\\|y`|b", "<code>x|y</code>", 1},
	} {
		html, err := markdownToHTML(c.source)
		if got := strings.Count(string(html), c.tag); err != nil || got != c.want {
			t.Errorf("%s: %d of %s, want %d; %v", c.name, got, c.tag, c.want, err)
		}
	}
}

func TestNotesComeOutAsMeant(t *testing.T) {
	t.Parallel()
	for source, want := range map[string]string{
		"w*x + v*y":                "<p>w*x + v*y</p>",
		"(a+b)*(c+d)*e, x**2+y**2": "<p>(a+b)*(c+d)*e, x**2+y**2</p>",
		"*so w*x grows*, **a**b":   "<em>so w*x grows</em>, <strong>a</strong>b",
		"**注意：**测试，见**「甲」**和**乙**。": "<strong>注意：</strong>测试，见<strong>「甲」</strong>和<strong>乙</strong>。",
		"$5 and *so* $10":         "$5 and <em>so</em> $10",
		"`$x$` and \\$y$":         "<code>$x$</code> and $y$",
		`$\nope{<b>} *a* \{$`:     `$\nope{&lt;b&gt;} *a* \{$`,
		"$a*b$ and $c*d$":         `</math></span> and <span class="formula"><math>`,
		"> $a +\n> b$ c":          "𝑏</mi></mrow></math></span> c",
		"So\n$$\na\n+ b\n$$\n- c": "𝑏</mi></mrow></math>\n\n<ul>",
		"So $$a\n$$ and":          "</math> and",
		"$$\na\n$$":               `<math display="block">`,
		"$$a$$":                   `<math display="block">`,
	} {
		if html, err := markdownToHTML(source); err != nil || !strings.Contains(string(html), want) {
			t.Errorf("%q became %q, without %q; %v", source, html, want, err)
		}
	}
}
