package page

import (
	"bytes"
	"html/template"
	"reflect"
	"slices"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"
)

// markdownToHTML converts a manifest's notes or caption. Formulas become MathML, and HTML tags show as typed.
func markdownToHTML(source string) (template.HTML, error) {
	var out bytes.Buffer
	err := newConverter(newBudget(len(source))).Convert([]byte(source), &out)
	return template.HTML(out.String()), err
}

// newConverter is goldmark with tables and formulas, without its HTML parsers, and with limits on its work.
// The numbers are goldmark's priorities: the lowest is tried first.
func newConverter(b *budget) goldmark.Markdown {
	markdownParser := parser.NewParser(
		parser.WithBlockParsers(blockParsers()...),
		parser.WithInlineParsers(inlineParsers()...),
		parser.WithParagraphTransformers(
			util.Prioritized(limitedDefinitions{parser.LinkReferenceParagraphTransformer}, 100),
			util.Prioritized(limitedTables{ParagraphTransformer: extension.NewTableParagraphTransformer(), budget: b}, 200),
		),
		parser.WithASTTransformers(
			util.Prioritized(extension.NewTableASTTransformer(), 0),
			util.Prioritized(linkSanitizer{budget: b}, 1),
		),
	)
	tableRenderer := renderer.WithNodeRenderers(util.Prioritized(extension.NewTableHTMLRenderer(), 500))
	return goldmark.New(goldmark.WithParser(markdownParser), goldmark.WithRendererOptions(tableRenderer))
}

func blockParsers() parserList {
	all := parserList(parser.DefaultBlockParsers()).without(parser.NewHTMLBlockParser())
	for _, p := range []parser.BlockParser{parser.NewListParser(), parser.NewBlockquoteParser()} {
		all[all.indexOfType(p)].Value = limitedNesting{p}
	}
	return append(all, util.Prioritized(displayMathParser{}, 900))
}

func inlineParsers() parserList {
	all := parserList(parser.DefaultInlineParsers()).without(parser.NewRawHTMLParser())
	for _, p := range []parser.InlineParser{parser.NewLinkParser(), parser.NewCodeSpanParser(), parser.NewAutoLinkParser()} {
		all[all.indexOfType(p)].Value = &limitedInline{InlineParser: p}
	}
	emphasis := parser.NewEmphasisParser()
	all[all.indexOfType(emphasis)].Value = &limitedInline{InlineParser: emphasisParser{emphasis}}
	return append(all, util.Prioritized(&limitedInline{InlineParser: mathParser{}}, 600))
}

// A parserList is some of goldmark's parsers, with their priorities.
type parserList []util.PrioritizedValue

// indexOfType finds the parser that has the same type as example. goldmark does not export those types.
func (l parserList) indexOfType(example any) int {
	return slices.IndexFunc(l, func(p util.PrioritizedValue) bool {
		return reflect.TypeOf(p.Value) == reflect.TypeOf(example)
	})
}

// without removes the parser that has the same type as example.
func (l parserList) without(example any) parserList {
	i := l.indexOfType(example)
	return slices.Delete(l, i, i+1)
}
