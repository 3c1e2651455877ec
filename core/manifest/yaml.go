package manifest

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/internal/humanize"
)

// A nodeKind says whether a node is empty, one value, a list or a mapping.
type nodeKind int

const (
	nullNode nodeKind = iota
	scalarNode
	listNode
	mapNode
)

// A node is a piece of YAML with aliases and merges resolved. Scalars stay text,
// because yaml.v3's own conversions silently change values: 4.5 to 4, 010 to 8.
type node struct {
	kind    nodeKind
	span    diag.Span
	text    string
	comment string // on the same line as an unquoted scalar
	items   []*node
	entries []entry
	plain   bool // a scalar without quotes, a block sign or a tag
	aliased bool // an alias refers to it
	size    int  // nodes in all, with aliases expanded
}

// An entry is one pair of a mapping.
type entry struct{ key, value *node }

// describe names the node in an error.
func (n *node) describe() string {
	switch n.kind {
	case nullNode:
		return "an empty value"
	case listNode:
		return "a list"
	case mapNode:
		return "a mapping"
	}
	return `"` + humanize.Truncate(n.text, 40) + `"`
}

// harmlessLines are legal YAML that yaml.v3 refuses.
var harmlessLines = regexp.MustCompile(`(?m)^[ \t]*\t[ \t]*$|^%YAML 1\.\d[ \t]*$`)

// parseYAML returns the root node of a text that holds at most one YAML document.
func parseYAML(source *diag.Source, text string) (*node, *diag.Error) {
	if err := checkCharacters(source); err != nil {
		return nil, err
	}
	text = harmlessLines.ReplaceAllString(text, "")
	documents, err := decodeDocuments(text)
	switch {
	case err != nil:
		return nil, syntaxError(source, text, err)
	case len(documents) == 0:
		return &node{span: diag.Span{Source: source}}, nil
	case len(documents) > 1:
		return nil, diag.Errorf(diag.Span{Source: source, Line: documents[1].Line, Column: 1, Width: 3},
			"a second YAML document starts here").Hint("remove the `---`, or give each experiment its own file")
	}
	c := converter{source: source, anchored: map[*yaml.Node]*node{}}
	return c.convert(documents[0].Content[0], 0)
}

// decodeDocuments returns the first two documents that are not empty.
func decodeDocuments(text string) (documents []*yaml.Node, err error) {
	defer func() {
		if cause := recover(); cause != nil { // yaml.v3 has known panics on malformed input
			err = fmt.Errorf("%v", cause)
		}
	}()
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for len(documents) < 2 {
		document := new(yaml.Node)
		err := decoder.Decode(document)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		if len(document.Content) > 0 && document.Content[0].Tag != "!!null" {
			documents = append(documents, document)
		}
	}
	return documents, nil
}

var standardTags = []string{"!!str", "!!int", "!!float", "!!bool", "!!null", "!!seq", "!!map", "!!merge"}

// A converter turns the nodes of yaml.v3 into ours.
type converter struct {
	source   *diag.Source
	anchored map[*yaml.Node]*node // those with an anchor that are already converted
}

func (c *converter) convert(y *yaml.Node, depth int) (*node, *diag.Error) {
	span := diag.Span{Source: c.source, Line: y.Line, Column: y.Column, Width: utf8.RuneCountInString(y.Value)}
	n := &node{span: span, size: 1}
	if depth > MaxNesting {
		return nil, tooDeepError(n.span)
	}
	if y.Style&yaml.TaggedStyle != 0 && !slices.Contains(standardTags, y.Tag) {
		return nil, readAsSyntaxError(n.span, "!")
	}
	if y.Kind == yaml.AliasNode {
		target := c.anchored[y.Alias]
		if target == nil { // it is still being converted
			return nil, diag.Errorf(n.span, "the alias *%s refers to itself, in a cycle", y.Value)
		}
		target.aliased = true
		return target, nil
	}
	children := make([]*node, len(y.Content))
	for i, child := range y.Content {
		converted, err := c.convert(child, depth+1)
		if err != nil {
			return nil, err
		}
		children[i] = converted
		n.size += converted.size
		if n.size > MaxNodes {
			return nil, diag.Errorf(n.span, "the aliases here expand to more than %s", humanize.Count(MaxNodes, "value")).
				Hint("an alias repeats all that its anchor holds; write large axes as ranges")
		}
	}
	switch {
	case y.Kind == yaml.SequenceNode:
		n.kind = listNode
		n.items = children
	case y.Kind == yaml.MappingNode:
		n.kind = mapNode
		if err := n.addEntries(y, children); err != nil {
			return nil, err
		}
	case y.Tag == "!!null":
		n.text = y.Value // a case may be named null
	default:
		n.kind = scalarNode
		n.text = y.Value
		if y.Style == 0 {
			n.plain = true
			n.comment = y.LineComment
		} else if y.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
			n.span.Width += len(`""`)
		}
	}
	if y.Anchor != "" {
		c.anchored[y] = n
	}
	return n, nil
}

// addEntries pairs up the children of a mapping as keys and values, and applies each merge key, <<.
// Keys that are written out win over merged ones, and earlier merges over later.
func (n *node) addEntries(y *yaml.Node, children []*node) *diag.Error {
	taken := map[string]bool{}
	for i := 0; i < len(children); i += 2 {
		taken[normalizeName(children[i].text)] = true
	}
	for i := 0; i < len(children); i += 2 {
		key, value := children[i], children[i+1]
		if y.Content[i].Tag != "!!merge" {
			n.entries = append(n.entries, entry{key: key, value: value})
			continue
		}
		mappings := []*node{value}
		if value.kind == listNode {
			mappings = value.items
		}
		for _, mapping := range mappings {
			if mapping.kind != mapNode {
				return diag.Errorf(key.span, "<< merges a mapping, or a list of mappings")
			}
			if err := n.merge(mapping, taken); err != nil {
				return err
			}
		}
	}
	return nil
}

// merge adds the entries of a mapping whose keys are not yet taken, and marks those as taken.
func (n *node) merge(mapping *node, taken map[string]bool) *diag.Error {
	seen := map[string]*node{}
	for _, e := range mapping.entries {
		name := normalizeName(e.key.text)
		if seen[name] != nil { // a mapping that only holds an anchor is checked nowhere else
			return repeatedKeyError(e.key, seen[name])
		}
		seen[name] = e.key
		if !taken[name] {
			taken[name] = true
			n.entries = append(n.entries, e)
		}
	}
	return nil
}

func repeatedKeyError(key, first *node) *diag.Error {
	return diag.Errorf(key.span, "the key %q is repeated; it is also on line %d", key.text, first.span.Line).
		Hint("keep one of them")
}
