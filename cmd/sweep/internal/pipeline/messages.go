package pipeline

import (
	"errors"
	"fmt"
	"slices"
)

// A Message is an error or a warning of a call, kept so that serve can show it in the browser.
type Message struct {
	Manifest string // the path of the one that it concerns, or "" for all
	Text     string
	Warning  bool
}

// warn prints a warning and records it as a [Message].
func (c *Call) warn(manifestPath, format string, arguments ...any) {
	text := fmt.Sprintf(format, arguments...)
	c.Messages = append(c.Messages, Message{Manifest: manifestPath, Text: text, Warning: true})
	printWrapped(c.Stderr, "warning: "+text)
}

// recordError records an error as a [Message]. The command prints it.
func (c *Call) recordError(manifestPath string, err error) {
	c.Messages = append(c.Messages, Message{Manifest: manifestPath, Text: err.Error()})
}

// rejectManifest records why a manifest is left out of the call.
func (c *Call) rejectManifest(path string, err error) {
	c.recordError(path, err)
	// A bad --set is the same error for every manifest.
	isRepeat := slices.ContainsFunc(c.inputErrors, func(old error) bool { return old.Error() == err.Error() })
	if !isRepeat {
		c.inputErrors = append(c.inputErrors, err)
	}
}

// InputErrors joins the errors of the manifests that were left out. It is nil if none was.
func (c *Call) InputErrors() error { return errors.Join(c.inputErrors...) }

// A Failure is an error that bad usage or bad input did not cause, and so has another exit status.
type Failure struct{ error }

func (f Failure) Unwrap() error { return f.error }

// Failed marks an error, unless it is nil, as a [Failure].
func Failed(err error) error {
	if err == nil {
		return nil
	}
	return Failure{error: err}
}
