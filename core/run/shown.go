package run

import (
	"cmp"
	"strings"

	"github.com/sweep/sweep/core/words"
)

// Shown is how a figure writes a setting. Tables and files keep its real name.
type Shown struct {
	// Title names it on an axis. The default is its name, with spaces.
	Title words.English
	// Symbol stands before a value, as in "λ = 0.1". The default is the title.
	Symbol words.English
	// Bare marks a setting whose values explain themselves.
	Bare bool
	// Values are words for some values, as a manifest writes them. They explain themselves too.
	Values map[string]words.English
}

// Shown says how a figure writes the key, with the defaults filled in.
func (k Key) Shown() Shown {
	shown := Shown{Bare: true}
	if k != CaseKey {
		shown = k.Setting.Shown
	}
	shown.Title = cmp.Or(shown.Title, words.English(strings.ReplaceAll(k.Name(), "_", " ")))
	shown.Symbol = cmp.Or(shown.Symbol, shown.Title)
	return shown
}
