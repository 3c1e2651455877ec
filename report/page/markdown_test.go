package page

import (
	"strings"
	"testing"
)

// Each shape is quadratic in goldmark, so what is counted here is the work that it was spared.
func TestMarkdownPastItsLimitsStaysText(t *testing.T) {
	repeat := strings.Repeat
	for _, c := range []struct {
		name, source, tag string
		want              int
	}{
		{"emphasis", repeat("*a* ", 5000), "<em>", MaxSigns / 2},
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
		html, err := markdown(c.source)
		if got := strings.Count(string(html), c.tag); err != nil || got != c.want {
			t.Errorf("%s: %d of %s, want %d; %v", c.name, got, c.tag, c.want, err)
		}
	}
}
