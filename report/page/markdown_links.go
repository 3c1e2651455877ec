package page

import (
	"net/url"
	"slices"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// A linkSanitizer turns images, which would be fetched, and links that could run code, into plain text.
type linkSanitizer struct{ budget *budget }

func (s linkSanitizer) Transform(document *ast.Document, reader text.Reader, _ parser.Context) {
	s.sanitize(document, reader.Source())
}

func (s linkSanitizer) sanitize(node ast.Node, source []byte) {
	for child := node.FirstChild(); child != nil; {
		next := child.NextSibling() // read first, since the child may be replaced
		s.sanitize(child, source)
		child = next
	}
	switch node := node.(type) {
	case *ast.Image:
		if s.budget.urlBytes.spend(len(node.Destination)) {
			replaceWithText(node, " ("+string(node.Destination)+")")
		} else {
			replaceWithText(node, "")
		}
	case *ast.Link:
		if !s.budget.urlBytes.spend(len(node.Destination) + len(node.Title)) {
			replaceWithText(node, "")
		} else if !isSafeURL(node.Destination) {
			replaceWithText(node, " ("+string(node.Destination)+")")
		}
	case *ast.AutoLink:
		destination := node.URL(source)
		if !isSafeURL(destination) {
			replaceWithText(node, string(destination))
		}
	}
}

// isSafeURL checks the scheme of a URL as goldmark will write it, with its entities resolved.
func isSafeURL(destination []byte) bool {
	parsed, err := url.Parse(string(util.URLEscape(destination, true)))
	return err == nil && slices.Contains([]string{"", "http", "https", "mailto"}, parsed.Scheme)
}

// replaceWithText puts a node's children, and then the suffix, in place of the node.
func replaceWithText(node ast.Node, suffix string) {
	parent := node.Parent()
	for node.HasChildren() {
		parent.InsertBefore(parent, node, node.FirstChild())
	}
	parent.ReplaceChild(parent, node, ast.NewString([]byte(suffix)))
}
