package manifest

import (
	"slices"
	"strings"
	"unicode"

	"github.com/sweep/sweep/internal/humanize"
)

// This file reads YAML nodes as mappings, lists and texts. In each function, `what` names the node in an
// error, and `wanted` says what it should have been.

// normalizeName puts a name in lower case with underscores, so that `Leaky ReLU` is leaky_relu.
func normalizeName(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || unicode.IsSpace(r) {
			return '_'
		}
		return unicode.ToLower(r)
	}, strings.TrimSpace(name))
}

// collapseSpaces trims a text, and replaces each stretch of white space in it by one space.
func collapseSpaces(text string) string { return strings.Join(strings.Fields(text), " ") }

// readEntries returns the entries of a mapping. It reports and leaves out those with an empty or repeated key.
func (r *reader) readEntries(n *node, what string) []entry {
	if n.kind != mapNode {
		err := r.reportWrongKind(n, what, "`name: value` pairs")
		switch {
		case strings.Contains(n.text, ":"):
			err.Hint("put a space after the colon")
		case strings.Contains(n.text, "="):
			err.Hint("write `name: value`, with a colon")
		case n.kind == listNode:
			err.Hint("remove the dashes or the square brackets")
		}
		return nil
	}
	var entries []entry
	seen := map[string]*node{}
	for _, e := range n.entries {
		name := normalizeName(e.key.text)
		switch {
		case name == "":
			r.reportWrongKind(e.key, "a key", "a name")
		case seen[name] != nil:
			r.report(repeatedKeyError(e.key, seen[name]))
		default:
			seen[name] = e.key
			entries = append(entries, e)
		}
	}
	return entries
}

// readFields returns the values of a mapping by key. It reports any key that is not among the known ones.
func (r *reader) readFields(n *node, what string, known ...string) map[string]*node {
	fields := map[string]*node{}
	for _, e := range r.readEntries(n, what) {
		if name := normalizeName(e.key.text); slices.Contains(known, name) {
			fields[name] = e.value
			continue
		}
		err := r.reportUnknownName(e.key, "key of "+what+":", known)
		if e.value.kind == nullNode && strings.Contains(e.key.text, " ") {
			err.Hint("between { and } a comma ends a text; put the text in quotes")
		}
	}
	return fields
}

// readOneOrMore returns the items of a list that must not be empty. A single value counts as a list of one.
func (r *reader) readOneOrMore(n *node) []*node {
	if n.kind != listNode {
		return []*node{n}
	}
	if len(n.items) == 0 {
		r.errorAt(n, "this list is empty").Hint("give it a value, or remove it")
	}
	return n.items
}

// readList returns the items of a list that may have up to limit. A single value counts as a list of one.
func (r *reader) readList(n *node, noun string, limit int) []*node {
	if n.kind != listNode {
		return []*node{n}
	}
	if len(n.items) > limit {
		r.errorAt(n, "a manifest may have up to %s, not %s", humanize.Count(limit, noun), humanize.Int(len(n.items)))
		return nil
	}
	return n.items
}

// readScalar returns the trimmed text of a node that must be one value, and not blank.
func (r *reader) readScalar(n *node, what, wanted string) (text string, ok bool) {
	text = strings.TrimSpace(n.text)
	if n.kind != scalarNode || text == "" || strings.ContainsRune(text, 0) {
		r.reportWrongKind(n, what, wanted)
		return "", false
	}
	return text, true
}

// readProse returns free text, such as a title, as it stands. It reports any part that YAML dropped.
func (r *reader) readProse(n *node) string {
	if n.kind != scalarNode {
		err := r.reportWrongKind(n, "this key", "text")
		if n.kind != nullNode {
			err.Hint("put the text in quotes")
		}
	}
	// YAML takes a first word that starts with ! or & for a tag or an anchor, and drops it.
	if first := n.span.FirstRune(); n.plain && (first == '!' || first == '&' && !n.aliased) {
		r.report(readAsSyntaxError(n.span, string(first)))
	}
	if len(n.comment) > 1 && n.comment[1] != ' ' {
		r.warn(n.span, "the text ends before %q, because # starts a comment", n.comment).
			Hint("put the text in quotes to keep it")
	}
	r.checkMath(n)
	return n.text
}

// readChoice returns the one of the choices that a node spells, or "" after an error.
func (r *reader) readChoice(n *node, what string, choices []string) string {
	text, ok := r.readScalar(n, what, "one of "+humanize.List(choices, 8))
	if !ok {
		return ""
	}
	for _, choice := range choices {
		if normalizeName(choice) == normalizeName(text) {
			return choice
		}
	}
	r.reportUnknownName(n, what, choices)
	return ""
}
