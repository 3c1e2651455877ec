package page

import (
	"bytes"
	"html/template"
	"net/url"
	"reflect"
	"slices"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// converter is goldmark without its HTML parsers, so that tags show as typed.
var converter = sync.OnceValue(func() goldmark.Markdown {
	without := func(all []util.PrioritizedValue, unwanted reflect.Type) []util.PrioritizedValue {
		return slices.DeleteFunc(all, func(p util.PrioritizedValue) bool { return reflect.TypeOf(p.Value) == unwanted })
	}
	return goldmark.New(goldmark.WithParser(parser.NewParser(
		parser.WithBlockParsers(without(parser.DefaultBlockParsers(), reflect.TypeOf(parser.NewHTMLBlockParser()))...),
		parser.WithInlineParsers(without(parser.DefaultInlineParsers(), reflect.TypeOf(parser.NewRawHTMLParser()))...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
		parser.WithASTTransformers(util.Prioritized(inert{}, 0)),
	)), goldmark.WithExtensions(extension.Table))
})

func markdown(source string) (template.HTML, error) {
	var out bytes.Buffer
	err := converter().Convert([]byte(source), &out)
	return template.HTML(out.String()), err
}

// inert turns images, which would be fetched, and links that could run code, into their text.
type inert struct{}

func (inert) Transform(document *ast.Document, reader text.Reader, _ parser.Context) {
	var defuse func(n ast.Node)
	defuse = func(n ast.Node) {
		for child := n.FirstChild(); child != nil; {
			next := child.NextSibling()
			defuse(child)
			child = next
		}
		switch n := n.(type) {
		case *ast.Image:
			unwrap(n, " ("+string(n.Destination)+")")
		case *ast.Link:
			if !harmless(n.Destination) {
				unwrap(n, " ("+string(n.Destination)+")")
			}
		case *ast.AutoLink:
			if address := n.URL(reader.Source()); !harmless(address) {
				unwrap(n, string(address))
			}
		}
	}
	defuse(document)
}

// harmless judges the address as goldmark will write it, with its entities resolved.
func harmless(destination []byte) bool {
	address, err := url.Parse(string(util.URLEscape(destination, true)))
	return err == nil && slices.Contains([]string{"", "http", "https", "mailto"}, address.Scheme)
}

func unwrap(n ast.Node, suffix string) {
	parent := n.Parent()
	for n.HasChildren() {
		parent.InsertBefore(parent, n, n.FirstChild())
	}
	parent.ReplaceChild(parent, n, ast.NewString([]byte(suffix)))
}
