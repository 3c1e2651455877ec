package pipeline

import (
	"errors"
	"fmt"
	"slices"
)

// A Notice is an error or a warning of a call, for those who do not see the terminal.
type Notice struct {
	Manifest string // the path of the one that it concerns, or "" for all
	Text     string
	Warning  bool
}

func (c *Call) warn(manifest, format string, arguments ...any) {
	text := fmt.Sprintf(format, arguments...)
	c.Notices = append(c.Notices, Notice{manifest, text, true})
	fmt.Fprintln(c.Stderr, "warning:", text)
}

// notice notes an error, unless it is nil, and returns it.
func (c *Call) notice(manifest string, err error) error {
	if err != nil {
		c.Notices = append(c.Notices, Notice{Manifest: manifest, Text: err.Error()})
	}
	return err
}

// refuse leaves a manifest out of the call.
func (c *Call) refuse(manifest string, err error) {
	c.notice(manifest, err)
	// A bad --set is the same error for every manifest.
	if !slices.ContainsFunc(c.refusals, func(old error) bool { return old.Error() == err.Error() }) {
		c.refusals = append(c.refusals, err)
	}
}

// Refusals says why manifests were left out, or is nil if none was.
func (c *Call) Refusals() error { return errors.Join(c.refusals...) }

// A Failure is an error that is not the fault of the usage or the input.
type Failure struct{ error }

func (f Failure) Unwrap() error { return f.error }

// Failed marks an error, unless it is nil, as a [Failure].
func Failed(err error) error {
	if err == nil {
		return nil
	}
	return Failure{err}
}
