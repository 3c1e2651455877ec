package manifest

import (
	"slices"
	"strings"
	"unicode"

	"github.com/sweep/sweep/internal/humanize"
)

// This file reads YAML nodes as mappings, lists and texts. In each function, `what` names the node in an
// error, and `wanted` says what it should have been.

// fold puts a name in lower case with underscores, so that `Leaky ReLU` is leaky_relu.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || unicode.IsSpace(r) {
			return '_'
		}
		return unicode.ToLower(r)
	}, strings.TrimSpace(name))
}

// collapseSpaces trims a text, and replaces each stretch of white space in it by one space.
func collapseSpaces(text string) string { return strings.Join(strings.Fields(text), " ") }

// entries returns the entries of a mapping. It reports and leaves out those with an empty or repeated key.
func (r *reader) entries(n *node, what string) []entry {
	if n.kind != mapNode {
		err := r.wrongKind(n, what, "`name: value` pairs")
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
		name := fold(e.key.text)
		switch {
		case name == "":
			r.wrongKind(e.key, "a key", "a name")
		case seen[name] != nil:
			r.report(repeatedKeyError(e.key, seen[name]))
		default:
			seen[name] = e.key
			entries = append(entries, e)
		}
	}
	return entries
}

// fields returns the values of a mapping by key. It reports any key that is not among the known ones.
func (r *reader) fields(n *node, what string, known ...string) map[string]*node {
	fields := map[string]*node{}
	for _, e := range r.entries(n, what) {
		if name := fold(e.key.text); slices.Contains(known, name) {
			fields[name] = e.value
			continue
		}
		err := r.unknown(e.key, "key of "+what+":", known)
		if e.value.kind == nullNode && strings.Contains(e.key.text, " ") {
			err.Hint("between { and } a comma ends a text; put the text in quotes")
		}
	}
	return fields
}

// oneOrMore returns the items of a list that must not be empty. A single value counts as a list of one.
func (r *reader) oneOrMore(n *node) []*node {
	if n.kind != listNode {
		return []*node{n}
	}
	if len(n.items) == 0 {
		r.fail(n, "this list is empty").Hint("give it a value, or remove it")
	}
	return n.items
}

// list returns the items of a list that may have up to limit. A single value counts as a list of one.
func (r *reader) list(n *node, noun string, limit int) []*node {
	if n.kind != listNode {
		return []*node{n}
	}
	if len(n.items) > limit {
		r.fail(n, "a manifest may have up to %s, not %s", humanize.Count(limit, noun), humanize.Int(len(n.items)))
		return nil
	}
	return n.items
}

// scalar returns the trimmed text of a node that must be one value, and not blank.
func (r *reader) scalar(n *node, what, wanted string) (text string, ok bool) {
	text = strings.TrimSpace(n.text)
	if n.kind != scalarNode || text == "" || strings.ContainsRune(text, 0) {
		r.wrongKind(n, what, wanted)
		return "", false
	}
	return text, true
}

// prose returns free text, such as a title, as it stands. It reports any part that YAML dropped.
func (r *reader) prose(n *node) string {
	if n.kind != scalarNode {
		err := r.wrongKind(n, "this key", "text")
		if n.kind != nullNode {
			err.Hint("put the text in quotes")
		}
	}
	// YAML takes a first word that starts with ! or & for a tag or an anchor, and drops it.
	if first := n.span.First(); n.plain && (first == '!' || first == '&' && !n.aliased) {
		r.report(readAsSyntaxError(n.span, string(first)))
	}
	if len(n.comment) > 1 && n.comment[1] != ' ' {
		r.warn(n.span, "the text ends before %q, because # starts a comment", n.comment).
			Hint("put the text in quotes to keep it")
	}
	r.checkMath(n)
	return n.text
}

// choice returns the one of the choices that a node spells, or "" after an error.
func (r *reader) choice(n *node, what string, choices []string) string {
	text, ok := r.scalar(n, what, "one of "+humanize.List(choices, 8))
	if !ok {
		return ""
	}
	for _, choice := range choices {
		if fold(choice) == fold(text) {
			return choice
		}
	}
	r.unknown(n, what, choices)
	return ""
}
