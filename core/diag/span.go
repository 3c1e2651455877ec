package diag

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/sweep/sweep/internal/humanize"
)

// A Source is text that a user wrote: a file, or a command-line argument.
type Source struct {
	Name  string
	Lines []string
}

// NewSource returns a source with the given name, and text split into lines.
func NewSource(name, text string) *Source {
	return &Source{Name: name, Lines: strings.Split(text, "\n")}
}

// A Span is a range of characters on one line of a source. Lines and columns
// count from 1; a zero Line stands for the source as a whole.
type Span struct {
	Source              *Source
	Line, Column, Width int
}

// hasLine reports whether the span's line exists in its source.
func (s Span) hasLine() bool { return 1 <= s.Line && s.Line <= len(s.Source.Lines) }

// FirstRune returns the character at which the span starts, or 0 if there is none.
func (s Span) FirstRune() rune {
	if !s.hasLine() {
		return 0
	}
	column := 1
	for _, r := range s.Source.Lines[s.Line-1] {
		if column == s.Column {
			return r
		}
		column++
	}
	return 0
}

// excerpt quotes the span's line, shortened if long, and underlines the span.
func (s Span) excerpt() string {
	const limit = 70 // characters before the span, in it, and after it
	line := []rune(humanize.Printable(s.Source.Lines[s.Line-1]))
	start := min(max(s.Column-1, 0), len(line))
	end := min(start+min(s.Width, limit), len(line))
	before := string(line[max(0, start-limit):start])
	inside := string(line[start:end])
	after := string(line[end:min(len(line), end+limit)])

	number := strconv.Itoa(s.Line)
	margin := strings.Repeat(" ", len(number))
	indent := strings.Repeat(" ", runewidth.StringWidth(before))
	underline := "^" + strings.Repeat("~", max(0, runewidth.StringWidth(inside)-1))
	return fmt.Sprintf("  %s | %s\n  %s | %s", number, before+inside+after, margin, indent+underline)
}
