package manifest

import (
	"strings"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
)

// A key is one row of a table, from which both the reading of a T and its schema follow.
type key[T any] struct {
	name, doc string
	schema    *schema
	read      func(r *reader, into *T, n *node)
}

// keys are read in their table's order, whatever their order in the file.
type keys[T any] []key[T]

// sections are the keys at the top of a manifest.
var sections = keys[Manifest]{
	{"name", "The experiment's folder among the results. Default: the file's stem.", anyText(),
		func(r *reader, m *Manifest, n *node) { m.Name = r.fileName(n) }},
	{"title", "Heading of the page.", anyText(),
		func(r *reader, m *Manifest, n *node) { m.Title = r.prose(n) }},
	{"notes", "Markdown, shown above the figures.", anyText(),
		func(r *reader, m *Manifest, n *node) { m.Notes = r.prose(n) }},
	{"section", "The heading that it stands under in the index.", anyText(),
		func(r *reader, m *Manifest, n *node) { m.Section = strings.Join(strings.Fields(r.prose(n)), " ") }},
	{"order", "Its place in the index and among the previous and next links, lowest first. Default: last, by name.", anyNumber(),
		func(r *reader, m *Manifest, n *node) {
			order, _ := r.number(n, "order", run.Range{Min: -1e15, Max: 1e15})
			m.Order = &order
		}},
	{"language", "The language of all that sweep itself writes into figures, pages, summary.md and summary.tex.", enum(words.Languages...),
		func(r *reader, m *Manifest, n *node) { m.Locale.Language = r.choice(n, "language", words.Languages) }},
	{"rename", "What to show there in place of a setting, metric, value, column or class.", mapOf(anyText()),
		func(r *reader, m *Manifest, n *node) { m.Locale.Names = r.readRename(n) }},
	{"style", "Type size, line weight and colour of the figures.", enum(Styles...),
		func(r *reader, m *Manifest, n *node) { m.Style = r.choice(n, "style", Styles) }},
	{"formats", "File formats of the figures. PNG is always written, for the page.", oneOrListOf(enum(Formats...)), by((*reader).readFormats)},
	{"font", "A TrueType or OpenType file to draw text with.", typed("string"), by((*reader).readFont)},
	{"base", "Settings that every run shares.", ref("settings"), by((*reader).readBase)},
	{"cases", "Named groups of settings that belong together.", mapOf(ref("settings")), by((*reader).readCases)},
	{"sweep", "Axes: every combination of their values is run, for each case.", ref("axes"), by((*reader).readSweep)},
	{"exclude", "Drops the runs that match all keys of any one entry.", oneOrListOf(ref("filter")), by((*reader).readExclude)},
	{"sample", "Keeps a repeatable random subset of the configurations.",
		object(map[string]*schema{"count": anyInteger(), "seed": anyInteger()}, "count"), by((*reader).readSample)},
	{"select", "The validation metric that chooses the winner. Default: val_cost, wherever every run has a validation set.", metricSchema(), by((*reader).readSelect)},
	{"figures", "The figures. Without this key they are chosen to fit the sweep.", oneOrListOf(ref("figure")), by((*reader).readFigures)},
	{"expect", "Claims, checked on every call.", oneOrListOf(ref("claim")), by((*reader).readClaims)},
}

// by adapts a method that knows where its section goes.
func by(method func(*reader, *node)) func(*reader, *Manifest, *node) {
	return func(r *reader, _ *Manifest, n *node) { method(r, n) }
}

var claimKeys = keys[Claim]{
	{"claim", "The words.", anyText(),
		func(r *reader, c *Claim, n *node) { c.Text = r.prose(n) }},
	{"where", "The runs to test. Default: all.", ref("filter"),
		func(r *reader, c *Claim, n *node) { c.Where = r.filter(n, "where") }},
	{"metric", "The metric to test.", metricSchema(),
		func(r *reader, c *Claim, n *node) { c.Metric = r.metric(n) }},
	{"over", "Tests each configuration's repeats together.", enum(reductions...),
		func(r *reader, c *Claim, n *node) { c.Over = r.choice(n, "over", reductions) }},
	testKey("min", "The least value allowed.", anyNumber()),
	testKey("max", "The greatest value allowed.", anyNumber()),
	testKey("equals", "A number, a status, or `never`.", anyOf(anyNumber(), enum(append([]string{"never"}, run.Statuses...)...))),
	testKey("above", "Every tested value must be above all of these runs' values.", ref("filter")),
	testKey("below", "Every tested value must be below all of these runs' values.", ref("filter")),
}

// testKey is a key that can make a claim false.
func testKey(name, doc string, s *schema) key[Claim] {
	return key[Claim]{name, doc, s, func(r *reader, c *Claim, n *node) {
		c.tests++
		r.readTest(c, name, n)
	}}
}

func (table keys[T]) names() (names []string) {
	for _, k := range table {
		names = append(names, k.name)
	}
	return names
}

func (table keys[T]) read(r *reader, into *T, given map[string]*node) {
	for _, k := range table {
		if n := given[k.name]; n != nil {
			k.read(r, into, n)
		}
	}
}

func (table keys[T]) schema(required ...string) *schema {
	properties := map[string]*schema{}
	for _, k := range table {
		properties[k.name] = described(k.doc, k.schema)
	}
	return object(properties, required...)
}
