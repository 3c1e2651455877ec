// Package diag has the errors that users see: a message, its place in a source file, and advice.
package diag

import (
	"errors"
	"fmt"
	"strings"

	"github.com/sweep/sweep/internal/humanize"
)

// An Error says where, what, and what to try. Warnings have the same form.
type Error struct {
	Span    Span
	Message string
	Advice  string

	cause error // that [At] copied
}

// Errorf returns an error at a place in a source.
func Errorf(at Span, format string, arguments ...any) *Error {
	return &Error{Span: at, Message: fmt.Sprintf(format, arguments...)}
}

// Newf returns an error without a place. A caller can add one with [At].
func Newf(format string, arguments ...any) *Error { return Errorf(Span{}, format, arguments...) }

// At returns a copy of an error, with its advice, at the given place.
func At(at Span, err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok {
		return &Error{Span: at, Message: e.Message, Advice: e.Advice, cause: err}
	}
	return Errorf(at, "%v", err)
}

// Unwrap returns the error that this one is a copy of, or nil.
func (e *Error) Unwrap() error { return e.cause }

// Hint sets the error's advice, and returns the error.
func (e *Error) Hint(format string, arguments ...any) *Error {
	e.Advice = fmt.Sprintf(format, arguments...)
	return e
}

// Error formats the place and the message, then the source line, then the advice.
func (e *Error) Error() string {
	var out strings.Builder
	at := e.Span
	message := humanize.Printable(e.Message)
	switch {
	case at.Source == nil:
		out.WriteString(message)
	case !at.hasLine():
		fmt.Fprintf(&out, "%s: %s", at.Source.Name, message)
	default:
		fmt.Fprintf(&out, "%s:%d:%d: %s\n%s", at.Source.Name, at.Line, at.Column, message, at.excerpt())
	}
	if e.Advice != "" {
		out.WriteString("\n  " + humanize.Printable(e.Advice))
	}
	return out.String()
}
