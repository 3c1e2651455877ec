package manifest

import (
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/lists"
)

// A keyTable defines the keys of a YAML mapping that describes a T. Both the reading of the mapping and
// its schema follow from it. The keys are read in the table's order, whatever their order in the file.
type keyTable[T any] []keyRow[T]

// A keyRow defines one key of a [keyTable].
type keyRow[T any] struct {
	name, doc string
	schema    *schema
	read      func(r *reader, into *T, n *node) // nil if a later stage reads it
}

func (table keyTable[T]) names() []string {
	return lists.Map(table, func(row keyRow[T]) string { return row.name })
}

// read reads the given value of each key.
func (table keyTable[T]) read(r *reader, into *T, given map[string]*node) {
	for _, row := range table {
		if n := given[row.name]; n != nil && row.read != nil {
			row.read(r, into, n)
		}
	}
}

func (table keyTable[T]) schema(required ...string) *schema {
	properties := map[string]*schema{}
	for _, row := range table {
		properties[row.name] = described(row.doc, row.schema)
	}
	return object(properties, required...)
}

// sections are the keys at the top of a manifest.
var sections = keyTable[Manifest]{
	{
		name: "name", doc: "The experiment's folder among the results. Default: the file's stem.",
		schema: anyText(),
		read:   func(r *reader, m *Manifest, n *node) { m.Name = r.readFileName(n) },
	}, {
		name: "title", doc: "Heading of the page.",
		schema: anyText(),
		read:   func(r *reader, m *Manifest, n *node) { m.Title = r.readProse(n) },
	}, {
		name: "notes", doc: "Markdown, shown above the figures.",
		schema: anyText(),
		read:   func(r *reader, m *Manifest, n *node) { m.Notes = r.readProse(n) },
	}, {
		name: "section", doc: "The heading that it stands under in the index.",
		schema: anyText(),
		read:   func(r *reader, m *Manifest, n *node) { m.Section = collapseSpaces(r.readProse(n)) },
	}, {
		name: "order", doc: "Its place in the index and among the previous and next links, lowest first. Default: last, by name.",
		schema: anyNumber(),
		read: func(r *reader, m *Manifest, n *node) {
			order, _ := r.readNumber(n, "order", run.Range{Min: -1e15, Max: 1e15})
			m.Order = &order
		},
	}, {
		name: "language", doc: "The language of all that sweep itself writes into figures, pages, summary.md and summary.tex.",
		schema: enum(words.Languages...),
		read: func(r *reader, m *Manifest, n *node) {
			m.Locale.Language = r.readChoice(n, "language", words.Languages)
		},
	}, {
		name: "rename", doc: "What to show there in place of a setting, metric, value, column or class.",
		schema: mapOf(anyText()),
		read:   func(r *reader, m *Manifest, n *node) { m.Locale.Names = r.readRename(n) },
	}, {
		name: "style", doc: "Type size, line weight and colour of the figures.",
		schema: enum(Styles...),
		read:   func(r *reader, m *Manifest, n *node) { m.Style = r.readChoice(n, "style", Styles) },
	}, {
		name: "formats", doc: "File formats of the figures. PNG is always written, for the page.",
		schema: oneOrListOf(enum(Formats...)),
		read:   func(r *reader, _ *Manifest, n *node) { r.readFormats(n) },
	}, {
		name: "font", doc: "A TrueType or OpenType file to draw text with.",
		schema: typed("string"),
	}, {
		name: "base", doc: "Settings that every run shares.",
		schema: ref("settings"),
		read:   gridSection((*reader).readBase),
	}, {
		name: "cases", doc: "Named groups of settings that belong together.",
		schema: mapOf(ref("settings")),
		read:   gridSection((*reader).readCases),
	}, {
		name: "sweep", doc: "Axes: every combination of their values is run, for each case.",
		schema: ref("axes"),
		read:   gridSection((*reader).readSweep),
	}, {
		name: "exclude", doc: "Drops the runs that match all keys of any one entry.",
		schema: oneOrListOf(ref("filter")),
		read:   gridSection((*reader).readExclude),
	}, {
		name: "sample", doc: "Keeps a repeatable random subset of the configurations.",
		schema: object(map[string]*schema{"count": anyInteger(), "seed": anyInteger()}, "count"),
		read:   gridSection((*reader).readSample),
	}, {
		name: "select", doc: "The validation metric that chooses the winner. Default: val_cost, wherever every run has a validation set.",
		schema: metricSchema(),
		read:   func(r *reader, m *Manifest, n *node) { m.Select = r.readSelect(n) },
	}, {
		name: "diagnoses", doc: "`false` leaves the diagnoses out.",
		schema: typed("boolean"),
		read: func(r *reader, m *Manifest, n *node) {
			m.NoDiagnoses = r.readBool(n, "diagnoses") == run.BoolValue(false)
		},
	}, {
		name: "figures", doc: "The figures. Without this key they are chosen to fit the sweep.",
		schema: oneOrListOf(ref("figure")),
		read:   func(r *reader, _ *Manifest, n *node) { r.readFigures(n) },
	}, {
		name: "expect", doc: "Claims, checked on every call.",
		schema: oneOrListOf(ref("claim")),
		read:   func(r *reader, m *Manifest, n *node) { m.Claims = r.readClaims(n) },
	}, {
		name: "may_change", doc: "Makes the manifest a rubric for `sweep mark`: the settings that a submission may change.",
		schema: oneOrListOf(enum(run.SettingNames()...)),
		read:   func(r *reader, m *Manifest, n *node) { m.MayChange = r.readMayChange(n) },
	},
}

// gridSection makes the read function of a section that decides which runs there are.
func gridSection(read func(r *reader, n *node)) func(*reader, *Manifest, *node) {
	return func(r *reader, _ *Manifest, n *node) {
		r.readGridPart(func() { read(r, n) })
	}
}

// claimKeys are the keys of one claim under `expect`.
var claimKeys = keyTable[Claim]{
	{
		name: "claim", doc: "The words.",
		schema: anyText(),
		read:   func(r *reader, c *Claim, n *node) { c.Text = r.readProse(n) },
	}, {
		name: "where", doc: "The runs to test. Default: all.",
		schema: ref("filter"),
		read:   func(r *reader, c *Claim, n *node) { c.Where = r.readFilter(n, "where") },
	}, {
		name: "metric", doc: "The metric to test, or a setting that is a number.",
		schema: anyOf(metricSchema(), enum(numericSettingNames()...)),
		read:   (*reader).readClaimMetric,
	}, {
		name: "over", doc: "Tests each configuration's repeats together.",
		schema: enum(aggregates...),
		read:   func(r *reader, c *Claim, n *node) { c.Over = r.readChoice(n, "over", aggregates) },
	}, {
		name: "min", doc: "The least value allowed.",
		schema: anyNumber(),
		read:   func(r *reader, c *Claim, n *node) { c.Min = r.readBound(n, "min", c.Metric) },
	}, {
		name: "max", doc: "The greatest value allowed.",
		schema: anyNumber(),
		read:   func(r *reader, c *Claim, n *node) { c.Max = r.readBound(n, "max", c.Metric) },
	}, {
		name: "equals", doc: "A number, a status, or `never`.",
		schema: anyOf(anyNumber(), enum(append([]string{"never"}, run.Statuses...)...)),
		read:   func(r *reader, c *Claim, n *node) { c.Equals = r.readEquals(n, c.Metric) },
	}, {
		name: "above", doc: "Every tested value must be above all of these runs' values.",
		schema: ref("filter"),
		read:   func(r *reader, c *Claim, n *node) { c.Above = new(r.readFilter(n, "above")) },
	}, {
		name: "below", doc: "Every tested value must be below all of these runs' values.",
		schema: ref("filter"),
		read:   func(r *reader, c *Claim, n *node) { c.Below = new(r.readFilter(n, "below")) },
	}, {
		name: "points", doc: "What `sweep mark` gives a submission if the claim holds. Default: 1.",
		schema: bounded("number", pointsRange),
		read:   func(r *reader, c *Claim, n *node) { c.Points, _ = r.readNumber(n, "points", pointsRange) },
	},
}
