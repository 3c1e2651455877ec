// Package diag shows an error at its place in a source file.
package diag

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"
)

// A Source is text that a user wrote: a file, or an argument.
type Source struct {
	Name  string
	Lines []string
}

// NewSource splits text into lines.
func NewSource(name, text string) *Source { return &Source{name, strings.Split(text, "\n")} }

// A Span is a place in a source. Lines and columns count characters from 1; a
// zero Line stands for the source as a whole.
type Span struct {
	Source              *Source
	Line, Column, Width int
}

// First returns the character at which the span starts, or 0 if there is none.
func (at Span) First() rune {
	if at.Line < 1 || at.Line > len(at.Source.Lines) {
		return 0
	}
	column := 0
	for _, r := range at.Source.Lines[at.Line-1] {
		if column++; column == at.Column {
			return r
		}
	}
	return 0
}

// An Error says where, what, and what to try. Warnings have the same form.
type Error struct {
	Span    Span
	Message string
	Advice  string
}

// Errorf returns an error at a place.
func Errorf(at Span, format string, arguments ...any) *Error {
	return &Error{Span: at, Message: fmt.Sprintf(format, arguments...)}
}

// Newf returns an error whose place a caller will supply with [At].
func Newf(format string, arguments ...any) *Error { return Errorf(Span{}, format, arguments...) }

// At places an error, keeping its advice.
func At(at Span, err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok {
		return &Error{at, e.Message, e.Advice}
	}
	return Errorf(at, "%v", err)
}

// Hint adds what to try.
func (e *Error) Hint(format string, arguments ...any) *Error {
	e.Advice = fmt.Sprintf(format, arguments...)
	return e
}

func (e *Error) Error() string {
	var out strings.Builder
	at := e.Span
	switch {
	case at.Source == nil:
		out.WriteString(Printable(e.Message))
	case at.Line < 1 || at.Line > len(at.Source.Lines):
		fmt.Fprintf(&out, "%s: %s", at.Source.Name, Printable(e.Message))
	default:
		fmt.Fprintf(&out, "%s:%d:%d: %s\n%s", at.Source.Name, at.Line, at.Column, Printable(e.Message), at.excerpt())
	}
	if e.Advice != "" {
		out.WriteString("\n  " + Printable(e.Advice))
	}
	return out.String()
}

// excerpt quotes the span's line, shortened if long, and underlines the span.
func (at Span) excerpt() string {
	const context = 70
	line := []rune(Printable(at.Source.Lines[at.Line-1]))
	start := min(max(at.Column-1, 0), len(line))
	end := min(start+min(at.Width, context), len(line))
	before, marked := string(line[max(0, start-context):start]), string(line[start:end])
	after := string(line[end:min(len(line), end+context)])
	number := fmt.Sprint(at.Line)
	return fmt.Sprintf("  %s | %s\n  %*s | %*s^%s", number, before+marked+after, len(number), "",
		runewidth.StringWidth(before), "", strings.Repeat("~", max(0, runewidth.StringWidth(marked)-1)))
}

// Printable replaces control characters, which a terminal would obey, by spaces.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// A List collects errors so that a user sees them all at once.
type List []*Error

// listLimit is more than anyone reads; it keeps a wrong file from filling the screen.
const listLimit = 50

// Add appends e, unless the list has it or is full.
func (l *List) Add(e *Error) {
	known := func(old *Error) bool { return old.Span == e.Span && old.Message == e.Message }
	if len(*l) < listLimit && !slices.ContainsFunc(*l, known) {
		*l = append(*l, e)
	}
}

// Err joins the errors in the order of their lines. It is nil for an empty list.
func (l List) Err() error {
	slices.SortStableFunc(l, func(a, b *Error) int { return cmp.Compare(a.Span.Line, b.Span.Line) })
	joined := make([]error, len(l))
	for i, e := range l {
		joined[i] = e
	}
	return errors.Join(joined...)
}

// Each lists the errors that one joins, or else that one.
func Each(err error) (list []error) {
	joined, several := err.(interface{ Unwrap() []error })
	if !several {
		return []error{err}
	}
	for _, one := range joined.Unwrap() {
		list = append(list, Each(one)...)
	}
	return list
}
