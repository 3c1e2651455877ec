// Package page writes the HTML: a page for each experiment, and the index. The
// pages work from file:// and fetch nothing but their own figures.
package page

import (
	"bytes"
	"cmp"
	"embed"
	"html/template"
	"math"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/tex"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/diagnose"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure"
	"github.com/sweep/sweep/report/outdir"
	"github.com/sweep/sweep/report/table"
)

//go:embed *.html page.css page.js
var files embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"grouped":   diag.Grouped,
		"markdown":  markdown,
		"code":      withCode,
		"math":      withMath,
		"plain":     tex.Plain,
		"link":      link,
		"extension": func(name string) string { return strings.ToUpper(path.Ext(name)[1:]) },
		"breakable": breakable,
		"navName":   func() string { return outdir.NavName },
		"head":      func(locale words.Locale, title string) head { return head{locale.Tag(), title} },
		"status":    status,
		"locale":    localeOf,
		"last":      func(frames []figure.Frame) int { return len(frames) - 1 },
		"signature": func() template.HTML { return outdir.Signature },
		"style":     func() (template.CSS, error) { text, err := files.ReadFile("page.css"); return template.CSS(text), err },
		"script":    func() (template.JS, error) { text, err := files.ReadFile("page.js"); return template.JS(text), err },
	}).ParseFS(files, "*.html"))
})

// A head is what every page starts with.
type head struct{ Language, Title string }

func localeOf(c outdir.IndexEntry) words.Locale { return words.Locale{Language: c.Language} }

// status is the badges of a card: how its claims fare, and whether it is a trial.
func status(locale words.Locale, c outdir.IndexEntry) template.HTML {
	var badges []string
	add := func(class, text string) {
		badges = append(badges, `<span class="`+class+`">`+template.HTMLEscapeString(text)+"</span>")
	}
	holds := locale.Say("%s hold", locale.Count(c.Claims, "claim"))
	if c.Held == 1 {
		holds = locale.Say("%s holds", locale.Count(c.Claims, "claim"))
	}
	switch {
	case c.Claims == 0:
	case c.Held == c.Claims:
		add("badge good", "✓ "+holds)
	case c.Held == 1:
		add("badge bad", "✗ "+locale.Say("1 of %s holds", locale.Count(c.Claims, "claim")))
	default:
		add("badge bad", "✗ "+locale.Say("%d of %s hold", c.Held, locale.Count(c.Claims, "claim")))
	}
	if c.Trial {
		add("badge", locale.Say("trial"))
	}
	return template.HTML(strings.Join(badges, " "))
}

// link turns file names into a relative address, whatever characters they hold.
func link(names ...string) string {
	segments := strings.Split(path.Join(names...), "/")
	for i, segment := range segments {
		segments[i] = url.PathEscape(segment)
	}
	return strings.Join(segments, "/")
}

// withCode escapes one of sweep's own sentences, and sets what is between backticks as code.
func withCode(sentence string) template.HTML {
	return template.HTML(backticked.ReplaceAllString(template.HTMLEscapeString(sentence), "<code>$1</code>"))
}

var backticked = regexp.MustCompile("`(.*?)`")

// sortKey writes a number as JavaScript reads it, and nothing for NaN.
func sortKey(x float64) string {
	switch {
	case math.IsNaN(x):
		return ""
	case math.IsInf(x, 1):
		return "Infinity"
	}
	return strconv.FormatFloat(x, 'g', -1, 64)
}

// An Experiment is all that one page shows.
type Experiment struct {
	*experiment.Experiment
	Locale    words.Locale // for sentences
	Command   string
	Problems  []string
	Diagnoses *diagnose.Report
	Verdicts  []experiment.Verdict
	Lead      *Figure // that of the answer
	Figures   []Figure
	Datasets  []Dataset

	Columns []Column
	Rows    []Row
}

// A Figure is a picture with the manifest's words about it.
type Figure struct {
	*figure.Picture
	Locale         words.Locale
	Title, Caption string
}

// A Row is one configuration in the table.
type Row struct {
	Cells     []table.Cell
	Diagnoses []diagnose.Diagnosis
	Winner    bool
}

// IndexEntry sums the experiment up for the index. A boundary makes the best thumbnail.
func (e *Experiment) IndexEntry() outdir.IndexEntry {
	card := outdir.IndexEntry{Title: e.Title, Section: e.Section, Language: e.Locale.Language, Order: e.Order, Runs: len(e.Runs), Claims: len(e.Verdicts), Held: experiment.Held(e.Verdicts), Trial: e.Trial}
	if len(e.Figures) > 0 {
		card.Thumbnail = e.Figures[max(0, slices.IndexFunc(e.Figures, func(f Figure) bool { return f.Name == "boundaries" }))].Files[0].Name
	}
	return card
}

// TableNote says what the table's numbers are.
func (e *Experiment) TableNote() string { return e.Locale.Say(table.SummaryNote) }

// Render returns the experiment's page.
func (e *Experiment) Render() ([]byte, error) { return render("experiment.html", e) }

// Index returns the page that lists the experiments, under the headings of their sections, in the language of most.
func Index(cards []outdir.IndexEntry) ([]byte, error) {
	var sections [][]outdir.IndexEntry
	speakers := map[string]int{}
	for i, card := range cards {
		speakers[cmp.Or(card.Language, words.Languages[0])]++
		if i == 0 || card.Section != cards[i-1].Section {
			sections = append(sections, nil)
		}
		sections[len(sections)-1] = append(sections[len(sections)-1], card)
	}
	language := slices.MaxFunc(words.Languages, func(a, b string) int { return speakers[a] - speakers[b] })
	return render("index.html", struct {
		Locale   words.Locale
		Sections [][]outdir.IndexEntry
	}{words.Locale{Language: language}, sections})
}

// Nav returns the frame that leads from an experiment's page to its neighbours'.
func Nav(link outdir.Link) ([]byte, error) { return render("nav.html", link) }

func render[T any](name string, data T) ([]byte, error) {
	var out bytes.Buffer
	err := templates().ExecuteTemplate(&out, name, data)
	return out.Bytes(), err
}
