package diag

import (
	"cmp"
	"errors"
	"slices"
)

// A List collects errors so that a user sees them all at once.
type List []*Error

// maxErrors is the most that a [List] holds, so that a wrong file does not fill the screen.
const maxErrors = 50

// Add appends e, unless the list has it already or is full.
func (l *List) Add(e *Error) {
	same := func(old *Error) bool { return old.Span == e.Span && old.Message == e.Message }
	if len(*l) < maxErrors && !slices.ContainsFunc(*l, same) {
		*l = append(*l, e)
	}
}

// Err joins the errors in the order of their lines. It is nil for an empty list.
func (l List) Err() error {
	slices.SortStableFunc(l, func(a, b *Error) int { return cmp.Compare(a.Span.Line, b.Span.Line) })
	errs := make([]error, len(l))
	for i, e := range l {
		errs[i] = e
	}
	return errors.Join(errs...)
}

// Flatten undoes [errors.Join], at any depth. An error that joins none comes back alone.
func Flatten(err error) []error {
	joined, ok := err.(interface{ Unwrap() []error })
	if !ok {
		return []error{err}
	}
	var errs []error
	for _, inner := range joined.Unwrap() {
		errs = append(errs, Flatten(inner)...)
	}
	return errs
}
