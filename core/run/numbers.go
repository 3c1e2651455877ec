package run

import (
	"iter"
	"unique"
)

// Numbers is a list of numbers, which may have names, that can be compared with ==. The zero value is empty.
type Numbers struct{ first unique.Handle[link] }

type link struct {
	name   string
	number float64
	rest   Numbers
}

// Prepend returns the list with one more number at its start.
func (n Numbers) Prepend(name string, x float64) Numbers {
	return Numbers{unique.Make(link{name, x, n})}
}

// All yields each name and number.
func (n Numbers) All() iter.Seq2[string, float64] {
	return func(yield func(string, float64) bool) {
		for n := n; n != (Numbers{}); {
			l := n.first.Value()
			if !yield(l.name, l.number) {
				return
			}
			n = l.rest
		}
	}
}

// Names lists the names.
func (n Numbers) Names() (names []string) {
	for name := range n.All() {
		names = append(names, name)
	}
	return names
}

// Values lists the numbers.
func (n Numbers) Values() (values []float64) {
	for _, x := range n.All() {
		values = append(values, x)
	}
	return values
}

// append appends "1, 2" or "x: 1, y: 2".
func (n Numbers) append(out []byte) []byte {
	separator := ""
	for name, x := range n.All() {
		out = append(out, separator...)
		if name != "" {
			out = append(append(out, name...), ": "...)
		}
		out, separator = appendReal(out, x), ", "
	}
	return out
}

// GoString shows the contents, where %#v would show an address.
func (n Numbers) GoString() string { return string(n.append(nil)) }
