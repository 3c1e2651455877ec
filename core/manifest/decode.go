package manifest

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/sweep/sweep/core/diag"
)

// fold makes `Leaky ReLU` and `learning-rate` the names that they mean.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || unicode.IsSpace(r) {
			return '_'
		}
		return unicode.ToLower(r)
	}, strings.TrimSpace(name))
}

func (r *reader) report(err *diag.Error) {
	r.faults++
	r.errors.Add(err)
}

func (r *reader) fail(at *node, format string, arguments ...any) *diag.Error {
	err := diag.Errorf(at.span, format, arguments...)
	r.report(err)
	return err
}

func (r *reader) warn(at diag.Span, format string, arguments ...any) *diag.Error {
	warning := diag.Errorf(at, format, arguments...)
	r.m.Warnings.Add(warning)
	return warning
}

func (n *node) describe() string {
	switch n.kind {
	case nullNode:
		return "an empty value"
	case listNode:
		return "a list"
	case mapNode:
		return "a mapping"
	}
	return `"` + diag.Shorten(n.text, 40) + `"`
}

func (r *reader) wrongKind(n *node, what, wanted string) *diag.Error {
	err := r.fail(n, "%s needs %s, not %s", what, wanted, n.describe())
	if n.kind == nullNode {
		err.Hint("give a value, or remove it; YAML reads ~, null and all after # as empty")
	}
	return err
}

// entries returns the entries of a mapping, without any repeated keys.
func (r *reader) entries(n *node, what string) (entries []entry) {
	if n.kind != mapNode {
		if err := r.wrongKind(n, what, "`name: value` pairs"); strings.Contains(n.text, ":") {
			err.Hint("put a space after the colon")
		} else if strings.Contains(n.text, "=") {
			err.Hint("write `name: value`, with a colon")
		} else if n.kind == listNode {
			err.Hint("remove the dashes or the square brackets")
		}
		return nil
	}
	seen := map[string]*node{}
	for _, e := range n.entries {
		name := fold(e.key.text)
		switch first := seen[name]; {
		case name == "":
			r.wrongKind(e.key, "a key", "a name")
		case first != nil:
			r.report(repeatedKey(e.key, first))
		default:
			seen[name], entries = e.key, append(entries, e)
		}
	}
	return entries
}

// fields returns the values of a mapping whose keys must be among the known ones.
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

// oneOrMore treats a single value as a list of one.
func (r *reader) oneOrMore(n *node) []*node {
	if n.kind != listNode {
		return []*node{n}
	}
	if len(n.items) == 0 {
		r.fail(n, "this list is empty").Hint("give it a value, or remove it")
	}
	return n.items
}

// list is oneOrMore, but allows none and has a limit.
func (r *reader) list(n *node, noun string, limit int) []*node {
	if n.kind != listNode {
		return []*node{n}
	}
	if len(n.items) > limit {
		r.fail(n, "a manifest may have up to %s, not %s", diag.Count(limit, noun), diag.Grouped(len(n.items)))
		return nil
	}
	return n.items
}

func (r *reader) scalar(n *node, what, wanted string) (text string, ok bool) {
	text = strings.TrimSpace(n.text)
	if n.kind != scalarNode || text == "" || strings.ContainsRune(text, 0) {
		r.wrongKind(n, what, wanted)
		return "", false
	}
	return text, true
}

func (r *reader) prose(n *node) string {
	if n.kind != scalarNode {
		if err := r.wrongKind(n, "this key", "text"); n.kind != nullNode {
			err.Hint("put the text in quotes")
		}
	}
	// YAML takes a first word that starts with ! or & for a tag or an anchor, and drops it.
	if sign := n.span.First(); n.plain && (sign == '!' || sign == '&' && !n.aliased) {
		r.report(readAsSyntax(n.span, string(sign)))
	}
	if len(n.comment) > 1 && n.comment[1] != ' ' {
		r.warn(n.span, "the text ends before %q, because # starts a comment", n.comment).Hint("put the text in quotes to keep it")
	}
	r.checkMath(n)
	return n.text
}

func (r *reader) choice(n *node, what string, choices []string) string {
	text, ok := r.scalar(n, what, "one of "+diag.Several(choices, 8))
	if i := slices.IndexFunc(choices, func(c string) bool { return fold(c) == fold(text) }); ok && i >= 0 {
		return choices[i]
	}
	if ok {
		r.unknown(n, what, choices)
	}
	return ""
}

// Windows ignores what follows a dot in these names, and spaces before it.
var deviceName = regexp.MustCompile(`(?i)^(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$)`)

// nameFault says why a name is not a plain file name on every system, or returns "".
func nameFault(name string) string {
	switch {
	case strings.ContainsAny(name, `/\`):
		return "has a path in it"
	case strings.ContainsAny(name, `:*?"<>|`) || strings.ContainsFunc(name, unicode.IsControl):
		return `holds one of : * ? " < > | or a control character`
	case name == "" || strings.Trim(name, ". ") != name:
		return "starts or ends with a dot or a space"
	case len(name) > 120:
		return "is longer than 120 bytes"
	case deviceName.MatchString(name):
		return "is a device on Windows"
	}
	return ""
}

func (r *reader) fileName(n *node) string {
	name, ok := r.scalar(n, "name", "a plain file name")
	if fault := nameFault(name); ok && fault != "" {
		r.fail(n, "the name %s %s", n.describe(), fault).Hint("a name becomes a file name; use `title` for anything else")
	}
	return name
}

// FileKey is equal for names that some file system takes for the same.
func FileKey(name string) string { return cases.Fold().String(norm.NFC.String(name)) }
