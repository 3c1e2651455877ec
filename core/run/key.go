package run

import (
	"cmp"
	"strings"

	"github.com/sweep/sweep/core/words"
)

// A Key is something that tells runs apart: a setting, or the case.
type Key struct{ Setting *Setting }

// CaseKey tells runs apart by the name of their case.
var CaseKey = Key{}

// Key returns the key that tells runs apart by the setting.
func (setting *Setting) Key() Key { return Key{Setting: setting} }

// Name is the key's name in a manifest.
func (k Key) Name() string {
	if k == CaseKey {
		return "case"
	}
	return k.Setting.Name
}

// Of returns a run's value of the key.
func (k Key) Of(r *Run) Value {
	if k == CaseKey {
		return TextValue(r.Case)
	}
	return k.Setting.Get(&r.Settings)
}

// MakesRepeats reports whether runs that differ in this key alone are repeats of one configuration.
func (k Key) MakesRepeats() bool { return k != CaseKey && k.Setting.Repeats }

// Display is how a figure writes a setting. Tables and files keep its real name.
type Display struct {
	// Title names it on an axis. The default is its name, with spaces.
	Title words.English
	// Symbol stands before a value, as in "λ = 0.1". The default is the title.
	Symbol words.English
	// Bare is true if a value is shown without the symbol, as "tanh" is.
	Bare bool
	// Values gives the label of some values, by how a manifest writes them. A label needs no symbol.
	Values map[string]words.English
}

// Display says how a figure writes the key, with the defaults filled in.
func (k Key) Display() Display {
	display := Display{Bare: true}
	if k != CaseKey {
		display = k.Setting.Display
	}
	display.Title = cmp.Or(display.Title, words.English(strings.ReplaceAll(k.Name(), "_", " ")))
	display.Symbol = cmp.Or(display.Symbol, display.Title)
	return display
}
