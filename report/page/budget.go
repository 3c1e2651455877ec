package page

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// goldmark's time or output is quadratic in a few shapes that no real text has. Past
// these limits, the signs that make them stay on the page as typed.
const (
	MaxSigns        = 500 // of one sort in one paragraph or table cell: [a]([a]([a](…
	MaxDepth        = 20  // of lists and quotations: - - - - …
	MaxEscapedPipes = 2000
)

// A budget is what one text may still make.
type budget struct {
	cells        int // short rows are filled up to the header's width
	addressBytes int // one long address may be referred to many times
	escapedPipes int // in tables, where each is compared with all
}

func newBudget(textBytes int) *budget {
	return &budget{cells: 10_000 + textBytes, addressBytes: 100_000 + 4*textBytes, escapedPipes: MaxEscapedPipes}
}

func spend(left *int, amount int) bool {
	if amount > *left {
		return false
	}
	*left -= amount
	return true
}

// rationed is an inline parser that gives up on a block after [MaxSigns].
type rationed struct {
	parser.InlineParser
	block ast.Node
	left  int
}

func (r *rationed) Parse(block ast.Node, reader text.Reader, context parser.Context) ast.Node {
	if block != r.block {
		r.block, r.left = block, MaxSigns
	}
	if !spend(&r.left, 1) {
		return nil
	}
	return r.InlineParser.Parse(block, reader, context)
}

func (r *rationed) CloseBlock(block ast.Node, reader text.Reader, context parser.Context) {
	if closer, ok := r.InlineParser.(parser.CloseBlocker); ok {
		closer.CloseBlock(block, reader, context)
	}
}

// shallow is a block parser that opens nothing below [MaxDepth].
type shallow struct{ parser.BlockParser }

func (s shallow) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	depth := 0
	for n := parent; n != nil; n = n.Parent() {
		if n.Kind() == ast.KindList || n.Kind() == ast.KindBlockquote {
			depth++
		}
	}
	if depth >= MaxDepth && parent.Kind() != ast.KindList {
		return nil, parser.NoChildren
	}
	return s.BlockParser.Open(parent, reader, context)
}

// fewDefinitions looks for links' definitions only in a paragraph of up to [MaxSigns] lines.
type fewDefinitions struct{ parser.ParagraphTransformer }

func (f fewDefinitions) Transform(paragraph *ast.Paragraph, reader text.Reader, context parser.Context) {
	if paragraph.Lines().Len() <= MaxSigns {
		f.ParagraphTransformer.Transform(paragraph, reader, context)
	}
}

// plausibleTables leaves a paragraph as it is if, as a table, it would pass the budget.
type plausibleTables struct {
	parser.ParagraphTransformer
	*budget
}

func (p plausibleTables) Transform(paragraph *ast.Paragraph, reader text.Reader, context parser.Context) {
	lines, columns, escaped := paragraph.Lines(), 0, 0
	for _, segment := range lines.Sliced(0, lines.Len()) {
		line := segment.Value(reader.Source())
		columns, escaped = max(columns, bytes.Count(line, []byte("|"))), escaped+bytes.Count(line, []byte(`\|`))
	}
	if spend(&p.cells, columns*lines.Len()) && spend(&p.escapedPipes, escaped) {
		p.ParagraphTransformer.Transform(paragraph, reader, context)
	}
}
