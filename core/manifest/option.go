package manifest

import (
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/run"
)

// A FigureKind is a kind of figure, as far as reading one goes. Package figure defines them.
type FigureKind struct {
	Name, Doc string
	Options   []*Option // besides [CommonOptions]
	OfRuns    bool      // it draws runs, so the manifest must train some
	Tasks     run.Task  // that it can draw
	// Check, if set, looks for what the options cannot say alone. It gets the runs that `where` chooses.
	Check func(f *Figure, runs []*run.Run) *diag.Error
	// Plots, if set, names the quantities whose least and greatest can be marked.
	Plots func(f *Figure, runs []*run.Run) []string
}

// A Form is the way that an option's values are written.
type Form int

// The forms.
const (
	Single  Form = iota // one value
	Several             // one value, or a list of up to [MaxOptionValues]
	Pair                // a list of two numbers
	Named               // a mapping; the values alternate between name and number
	Prose               // text as it stands
	Choose              // a [Filter]
	Renames             // a mapping from names to the texts that are shown for them
	Guides              // a list of [Mark]s
)

// MaxOptionValues is the longest list that an option takes.
const MaxOptionValues = 24

// An Option is a key of a figure.
type Option struct {
	Name, Doc string
	Form      Form
	run.Field
	Metric   bool // the value is a metric or a formula of metrics, unless it is one of the choices
	Column   bool // the same for the history
	Required bool
}

// KeyOption makes an option whose value is a setting, or `case`.
func KeyOption(name, doc string) *Option {
	return &Option{Name: name, Doc: doc, Field: run.Field{Kind: run.Text, Choices: KeyNames()}}
}

// KeyOrMetricOption makes an option whose value is a setting, `case` or a metric.
func KeyOrMetricOption(name, doc string) *Option {
	o := KeyOption(name, doc)
	o.Metric = true
	return o
}

// ChoiceOption makes an option with a few values, of which the first is the default.
func ChoiceOption(name, doc string, choices ...string) *Option {
	return &Option{Name: name, Doc: doc, Field: run.Field{Kind: run.Text, Choices: choices}}
}

// Options that many kinds share.
var (
	nameOption  = &Option{Name: "name", Doc: "The file name, without its extension. Default: the kind.", Form: Prose}
	whereOption = &Option{Name: "where", Doc: "Draws only the runs that match.", Form: Choose}

	Title   = &Option{Name: "title", Doc: "Drawn above the figure.", Form: Prose}
	Caption = &Option{Name: "caption", Doc: "Shown below it on the page.", Form: Prose}
	Size    = &Option{
		Name:  "size",
		Doc:   "`[width, height]` in inches.",
		Form:  Pair,
		Field: run.Field{Kind: run.Real, Range: run.Range{Min: 1, Max: 100}},
	}
	DPI = &Option{
		Name:  "dpi",
		Doc:   "Pixels per inch of the PNG. Default: 200.",
		Field: run.Field{Kind: run.Integer, Range: run.Range{Min: 10, Max: 2400}},
	}

	Legend = ChoiceOption("legend",
		"Where the legend goes. `auto` is inside where it covers nothing; the others apply to a colour bar too.",
		"auto", "right", "below", "none")
	Footnote = &Option{
		Name:  "footnote",
		Doc:   "`false` leaves the footnote to the page. That is the default for `style: slides`, and where it would crowd the plot.",
		Field: run.Field{Kind: run.Bool},
	}
	renameOption = &Option{Name: "rename", Doc: "Names to show in this figure. They override the manifest's `rename`.", Form: Renames}
	Marks        = &Option{
		Name: "marks",
		Doc:  "Labelled guides: `{y: 0.1, text: Bayes}`, `{x: 500}`, and in `curves` and `summary` `{min: test_cost}` or `{max: test_acc}`.",
		Form: Guides,
	}

	XLabel = &Option{Name: "xlabel", Doc: "Label of the horizontal axis.", Form: Prose}
	YLabel = &Option{Name: "ylabel", Doc: "Label of the vertical axis.", Form: Prose}
	XLim   = &Option{Name: "xlim", Doc: "`[low, high]` of the horizontal axis.", Form: Pair, Field: limitField}
	YLim   = &Option{Name: "ylim", Doc: "`[low, high]` of the vertical axis.", Form: Pair, Field: limitField}
	LogX   = &Option{Name: "log_x", Doc: "A logarithmic horizontal axis.", Field: run.Field{Kind: run.Bool}}
	LogY   = &Option{Name: "log_y", Doc: "A logarithmic vertical axis.", Field: run.Field{Kind: run.Bool}}

	Rows    = KeyOption("rows", "A setting, or `case`, whose values make rows of panels.")
	Columns = KeyOption("columns", "The same for columns.")

	limitField = run.Field{Kind: run.Real, Range: run.Range{Min: -1e300, Max: 1e300}}

	// CommonOptions belong to every kind, AxisOptions to those with axes, and PanelOptions to those of runs.
	CommonOptions = []*Option{nameOption, Title, Caption, whereOption, Size, DPI, Legend, Footnote, renameOption}
	AxisOptions   = []*Option{XLabel, YLabel, XLim, YLim, LogX, LogY, Marks}
	PanelOptions  = []*Option{Rows, Columns}
)

// DefaultDPI is the resolution of a figure that sets none.
const DefaultDPI = 200

// allOptions lists the common options and then the kind's own.
func (k *FigureKind) allOptions() []*Option { return slices.Concat(CommonOptions, k.Options) }
