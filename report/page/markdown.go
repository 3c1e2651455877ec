package page

import (
	"bytes"
	"html/template"
	"net/url"
	"reflect"
	"slices"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// newConverter is goldmark without its HTML parsers, so that tags show as typed, and within a budget.
func newConverter(b *budget) goldmark.Markdown {
	blocks := replaced(parser.DefaultBlockParsers(), parser.NewHTMLBlockParser(), nil)
	for _, p := range []parser.BlockParser{parser.NewListParser(), parser.NewBlockquoteParser()} {
		blocks = replaced[parser.BlockParser](blocks, p, shallow{p})
	}
	blocks = append(blocks, util.Prioritized(displays{}, 900))
	inlines := replaced(parser.DefaultInlineParsers(), parser.NewRawHTMLParser(), nil)
	inlines = append(inlines, util.Prioritized(&rationed{InlineParser: formulas{}}, 600))
	inlines = replaced[parser.InlineParser](inlines, parser.NewEmphasisParser(), &rationed{InlineParser: asterisks{parser.NewEmphasisParser()}})
	for _, p := range []parser.InlineParser{parser.NewLinkParser(), parser.NewCodeSpanParser(), parser.NewAutoLinkParser()} {
		inlines = replaced[parser.InlineParser](inlines, p, &rationed{InlineParser: p})
	}
	tables := util.Prioritized(plausibleTables{extension.NewTableParagraphTransformer(), b}, 200)
	return goldmark.New(goldmark.WithParser(parser.NewParser(
		parser.WithBlockParsers(blocks...),
		parser.WithInlineParsers(inlines...),
		parser.WithParagraphTransformers(util.Prioritized(fewDefinitions{parser.LinkReferenceParagraphTransformer}, 100), tables),
		parser.WithASTTransformers(util.Prioritized(extension.NewTableASTTransformer(), 0), util.Prioritized(inert{b}, 1)),
	)), goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(extension.NewTableHTMLRenderer(), 500))))
}

// replaced puts another parser in place of the one of old's type; nil removes that one.
func replaced[P comparable](all []util.PrioritizedValue, old, with P) []util.PrioritizedValue {
	i := slices.IndexFunc(all, func(p util.PrioritizedValue) bool { return reflect.TypeOf(p.Value) == reflect.TypeOf(old) })
	if with == *new(P) {
		return slices.Delete(all, i, i+1)
	}
	all[i].Value = with
	return all
}

func markdown(source string) (template.HTML, error) {
	var out bytes.Buffer
	err := newConverter(newBudget(len(source))).Convert([]byte(source), &out)
	return template.HTML(out.String()), err
}

// inert turns images, which would be fetched, and links that could run code, into their text.
type inert struct{ *budget }

func (i inert) Transform(document *ast.Document, reader text.Reader, _ parser.Context) {
	var defuse func(n ast.Node)
	defuse = func(n ast.Node) {
		for child := n.FirstChild(); child != nil; {
			next := child.NextSibling()
			defuse(child)
			child = next
		}
		switch n := n.(type) {
		case *ast.Image:
			if spend(&i.addressBytes, len(n.Destination)) {
				unwrap(n, " ("+string(n.Destination)+")")
			} else {
				unwrap(n, "")
			}
		case *ast.Link:
			if !spend(&i.addressBytes, len(n.Destination)+len(n.Title)) {
				unwrap(n, "")
			} else if !harmless(n.Destination) {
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
