package encode

import (
	"testing"

	"github.com/sweep/sweep/core/tabular"
)

func TestALabelMatchesInAnySpellingThatOnlyOneClassHas(t *testing.T) {
	t.Parallel()
	label := Label{Classes: []string{"3", "AA", "aa", "not sure", "."}, Spellings: map[string]string{"maybe": "not sure"}}
	index := label.ClassIndex()
	for text, want := range map[string]int{
		"3.0": 0, "AA": 1, " aa.": 2, "Not  Sure": 3, "maybe": 3, "Aa": -1, "4": -1, "": -1, "NA": -1,
	} {
		if got := index.Of(tabular.ParseCell(text)); got != want {
			t.Errorf("%q: got class %d, want %d", text, got, want)
		}
	}
}
