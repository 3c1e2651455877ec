package pipeline

import (
	"path/filepath"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/sweep/sweep/core/manifest"
)

// commandLine returns the shell command that a page says made it. It leaves out the flags that change no
// byte of the report, and any part of a path that would tell of this machine.
func (c *Call) commandLine(m *manifest.Manifest) string {
	path := relativePath(m.Path)
	if c.HidesFolders {
		path = filepath.Base(path)
	}
	arguments := []string{"sweep", ArgumentFor(path)}
	return shellescape.QuoteCommand(append(arguments, c.ContentFlags()...))
}

// relativePath makes an absolute path relative to the current folder, or only a file name if it lies outside.
func relativePath(path string) string {
	if !filepath.IsAbs(path) {
		return path
	}
	here, _ := filepath.Abs(".") // if this fails, so does Rel
	relative, err := filepath.Rel(here, path)
	if err != nil || !filepath.IsLocal(relative) {
		return filepath.Base(path)
	}
	return relative
}

// ArgumentFor writes a path as a command's argument, so that it cannot pass for a flag.
func ArgumentFor(path string) string {
	path = filepath.ToSlash(filepath.Clean(path))
	if strings.HasPrefix(path, "-") {
		return "./" + path
	}
	return path
}

// ContentFlags returns those of the call's flags that change what a report holds.
func (c *Call) ContentFlags() []string {
	var flags []string
	for _, setting := range c.Set {
		flags = append(flags, "--set", setting)
	}
	if c.Formats != nil {
		flags = append(flags, "--formats", strings.Join(c.Formats, ","))
	}
	if c.Style != "" {
		flags = append(flags, "--style", c.Style)
	}
	if c.Language != "" {
		flags = append(flags, "--language", c.Language)
	}
	return flags
}
