package run

import (
	"cmp"
	"strings"

	"github.com/sweep/sweep/core/words"
)

// Display is how a figure writes a setting. Tables and files keep its real name.
type Display struct {
	// Title names it on an axis. The default is its name, with spaces.
	Title words.English
	// Symbol stands before a value, as in "λ = 0.1". The default is the title.
	Symbol words.English
	// Bare marks a setting whose values explain themselves.
	Bare bool
	// Values are words for some values, as a manifest writes them. They explain themselves too.
	Values map[string]words.English
}

// Display says how a figure writes the key, with the defaults filled in.
func (k Key) Display() Display {
	shown := Display{Bare: true}
	if k != CaseKey {
		shown = k.Setting.Display
	}
	shown.Title = cmp.Or(shown.Title, words.English(strings.ReplaceAll(k.Name(), "_", " ")))
	shown.Symbol = cmp.Or(shown.Symbol, shown.Title)
	return shown
}
