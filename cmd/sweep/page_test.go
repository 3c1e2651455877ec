package main_test

import (
	"encoding/csv"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/internal/testkit"
)

// Expressions for the text beside the filter, and for the first cell of each row that it keeps.
const (
	filterStatus = `document.getElementById("filter-status").value`
	firstCells   = `Array.from(results.tBodies[0].rows, row => row.cells[0].textContent).join(" ")`
)

// filter replaces the text of the table's filter.
func (b *browser) filter(query string) {
	b.Helper()
	b.await(fmt.Sprintf(`(filter.value = %q, filter.dispatchEvent(new Event("input")), filter.value)`, query), query)
}

// download clicks an element, and returns the name and the contents of the file that the browser saves.
func (b *browser) download(selector string) (name, contents string) {
	b.Helper()
	folder := project{T: b.T, dir: b.TempDir()}
	testkit.Must(chromedp.Call(b.tab, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{
		Behavior: "allow", DownloadPath: folder.dir,
	}))
	b.do(chromedp.Click(chromedp.CSS(selector)))
	eventually(b.T, "a download", func() bool {
		entries := testkit.Must(os.ReadDir(folder.dir))
		if len(entries) != 1 {
			return false
		}
		name = entries[0].Name()
		return !strings.HasPrefix(name, ".") && !strings.HasSuffix(name, ".crdownload")
	})
	return name, folder.read(name)
}

// csvColumn returns the cells under a header.
func csvColumn(t *testing.T, text, name string) []string {
	t.Helper()
	rows := testkit.Must(csv.NewReader(strings.NewReader(strings.TrimPrefix(text, "\ufeff"))).ReadAll())
	index := slices.Index(rows[0], name)
	if index < 0 {
		t.Fatalf("no column %s in %q", name, rows[0])
	}
	var cells []string
	for _, row := range rows[1:] {
		cells = append(cells, row[index])
	}
	return cells
}

// signsThatKeepEachRow compares a column with the number that each row shows, and lists the signs that keep the row.
// Rows that agree are listed once.
const signsThatKeepEachRow = `[...new Set(Array.from(results.tBodies[0].rows).map(row =>
	["<", "<=", "=", "!=", ">=", ">"].filter(sign => {
		filter.value = %q + sign + row.cells[%s].textContent;
		filter.dispatchEvent(new Event("input"));
		return row.isConnected;
	}).join(" ")))]`

func TestTheFilterReadsWhatPeopleType(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	p := newProject(t, `
rename: {tanh: Tanh unit, relu: '$\max(0, z)$', learning_rate: Step size}
base: {iterations: 30, samples: 40}
cases: {a: {}, "lr=1": {init_scale: 1}}
sweep: {activation: [tanh, relu], hidden: [2, 50, [2, 50]], learning_rate: [0.5, 1]}
figures: []`)
	p.sweep("m.yaml")
	b.open(p.path("results/m/index.html"))
	check := func(query, want string) {
		t.Helper()
		b.filter(query)
		if got := b.evaluate(filterStatus); !strings.HasPrefix(got, want) {
			t.Errorf("%s gives %q, want %q", query, got, want)
		}
	}
	for want, queries := range map[string][]string{
		"24 of": {"activation=tanh,relu", "hidden = 2, [2, 50], 50"},
		"16 of": {"hidden=50,2", "hidden!=[2, 50]"},
		"12 of": {
			"activation=tanh", "activation!=tanh", "activation=Tanh unit", `activation != "tanh unit"`, "activation: relu",
			"activation=max(0,z)", "relu", "lr=1", "case=lr=1", "learning_rate=1", "Step size > 0.5", `"step size"<1`,
			"learning_rate=>1", "learning_rate =< 0.5", "learning_rate ≥ 1", "learning_rate > = 1", "learning_rate≠1",
			"ｌｅａｒｎｉｎｇ＿ｒａｔｅ＞＝１", "learning_rate《1", "activation！＝relu",
		},
		"8 of": {"hidden=2", "hidden=2,50", "hidden=[2,50]", "hidden==50"},
		"4 of": {
			"hidden=2 activation=tanh", "hidden=2,activation=tanh", "hidden=2, tanh", "hidden = 2 and activation = Tanh unit",
			"activation=Tanh unit AND hidden=2", "hidden＝2，activation＝tanh", "hidden>2 && case=a", "hidden>2,case=a",
		},
		"0 of":                       {"hidden>50", "hidden=2 hidden=50"},
		"No column is named hiden":   {"hiden=2", "hiden >= 2", "case=a, hiden！＝2"},
		"No row has activation=tahn": {"activation=tahn", "activation!=tahn"},
		"No row has hidden=[2, 7]":   {"hidden=[2, 7]"},
		"Cannot read":                {"cost<abc", "cost<0,3", "activation>2", "<3", "hidden=2 or hidden=50"},
	} {
		for _, query := range queries {
			check(query, want)
		}
	}
	b.filter("activation!=tanh")
	b.await(`results.tBodies[0].textContent.includes("Tanh unit")`, "false")

	// Whichever way a number was rounded, the filter compares the one that is shown.
	for _, name := range []string{"cost", "test_acc"} {
		b.filter("")
		b.await(fmt.Sprintf(signsThatKeepEachRow, name, columnOf(name)), "<= = >=")
	}
	b.checkNoErrorsOrRemoteRequests()
}

func TestDownloadsAreWhatThePageShows(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	p := newProject(t, `
rename: {tanh: Tanh unit}
formats: svg
base: {iterations: 600, samples: 20}
cases: {"=1+1": {hidden: 1}, '甲, "乙"': {hidden: 2}, left out: {hidden: 3}}
sweep: {activation: [tanh], seed: [1, 2]}
figures: [{kind: animation, frames: 4, dpi: 30, where: {hidden: 1}}]`)
	page := p.serve("m.yaml") + "/m/"
	p.awaitPage(page, "Results")
	b.do(chromedp.Navigate(page))

	b.pressAt(".player input", kb.Home+kb.ArrowRight)
	b.await(`document.querySelector(".player a").text`, "step 22")
	name, png := b.download("figure .downloads a")
	if name != "animation_step_22.png" || png != p.read("results/m/frames/animation/001.png") {
		t.Errorf("at step 22, PNG gives %s, or another picture", name)
	}
	b.await(`document.querySelector("figure [href$='.svg']").text`, "SVG (step 600)")
	b.pressAt(".player input", kb.End)
	b.await(`document.querySelector("figure .downloads a").pathname`, "/m/animation.png")

	b.open(p.path("results/m/index.html"))
	b.filter(`case!=left out`)
	b.sortBy("cost")
	_, table := b.download("#download-table")
	summary := p.read("results/m/summary.csv")
	costs := csvColumn(t, summary, "cost_median")
	for name, want := range map[string][]string{
		"case":        {`甲, "乙"`, "'=1+1"},
		"activation":  {"tanh", "tanh"},
		"cost_median": {costs[1], costs[0]},
	} {
		if got := csvColumn(t, table, name); !slices.Equal(got, want) {
			t.Errorf("table.csv has %s %q, want %q", name, got, want)
		}
	}
	if !strings.HasPrefix(table, "\ufeff") || !strings.Contains(csvColumn(t, table, "cost_range")[0], " to ") {
		t.Errorf("table.csv lacks its byte-order mark, or the ranges:\n%s", table)
	}
}

func TestTheWinnerSortsFirstAndCanBeRepeated(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	p := newProject(t, `
select: val_cost
base: {iterations: 150, samples: 60, folds: 3, data_seed: 3}
sweep: {learning_rate: [0.5, 1, 2, 3, 4, 5, 6.89392144486, 8, 10]}
figures: []`)
	page := p.serve("m.yaml") + "/m/"
	p.awaitPage(page, "Results")
	summary := p.read("results/m/summary.csv")
	lowest := func(column string) int {
		numbers := lists.Map(csvColumn(t, summary, column), func(cell string) float64 {
			return testkit.Must(strconv.ParseFloat(cell, 64))
		})
		return slices.Index(numbers, slices.Min(numbers))
	}
	if lowest("val_cost_mean") == lowest("val_cost_median") {
		t.Fatal("the test needs a sweep in which the mean and the median choose differently")
	}
	b.do(chromedp.Navigate(page))
	b.sortBy("val_cost")
	b.await(`results.tBodies[0].rows[0].className + " " + document.querySelector("[aria-sort] small").textContent`, "winner mean")

	const rate = "6.89392144486"
	b.await(firstCells+`.split(" ").includes("`+rate+`")`, "true")
	b.do(chromedp.Navigate(page + "?try=learning_rate%3D" + rate))
	copied := b.awaitTry("samples: 60", "data_seed: 3", "folds: 3", "fold: 1", "learning_rate: "+rate, "iterations: 150")
	field := byID("try-set-learning_rate")
	b.await(fmt.Sprintf("[%s.value, %[1]s.scrollWidth <= %[1]s.clientWidth]", field), rate+",true")
	id := regexp.MustCompile(`^\w+`).FindString(newProject(t, copied).sweep("m.yaml", "--dry-run"))
	runs := p.read("results/m/runs.csv")
	if i := slices.Index(csvColumn(t, runs, "id"), id); i < 0 || csvColumn(t, runs, "learning_rate")[i] != rate {
		t.Errorf("the copied manifest is the run %s, which is not the report's", id)
	}

	// A value that is submitted by the click on the button is in the copy.
	b.evaluate(`navigator.clipboard.writeText = text => { window.copied = text; }`)
	b.evaluate(fmt.Sprintf(`(%s.value = "2.5", %[1]s.dispatchEvent(new Event("change")), %s.click())`, field, byID("try-copy")))
	b.await("window.copied", strings.Replace(copied, rate, "2.5", 1))
}

// placeholderContrast is WCAG's contrast ratio of the filter's placeholder against its background.
const placeholderContrast = `(() => {
	const luminance = color => color.match(/[\d.]+/g).slice(0, 3)
		.map(channel => ((channel / 255 + 0.055) / 1.055) ** 2.4)
		.reduce((sum, linear, i) => sum + linear * [0.2126, 0.7152, 0.0722][i], 0.05);
	const text = luminance(getComputedStyle(filter, "::placeholder").color);
	const background = luminance(getComputedStyle(filter).backgroundColor);
	return Math.max(text / background, background / text);
})()`

func TestPagesOnAPhoneInTheDark(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	formula := "$" + strings.Repeat("w_1 x_1 + ", 14) + "b$"
	p := newProject(t, strings.ReplaceAll(`
title: Long FORMULA
notes: "A unit is FORMULA, and\n\n- so is **FORMULA**"
base: {iterations: 1, samples: 20, val_fraction: 0.2}
sweep: {hidden: [1, 2]}
figures: []
expect: [{claim: Perfect FORMULA, metric: cost, max: 0}]`, "FORMULA", formula))
	p.write("a.yaml", "{title: Sound, base: {iterations: 1}, figures: [], expect: [{metric: cost, min: 0}]}")
	p.try(".")
	b.resize(390)
	const fitsWindow = "document.documentElement.scrollWidth <= 390"

	b.open(p.path("results/index.html"))
	b.await(fitsWindow, "true")
	b.await(`Array.from(document.querySelectorAll("h1 + .failed-claims li > *"), e => e.firstChild.data.trim())`,
		"Long,✗ 1 claim fails,Perfect")
	b.do(chromedp.Click(chromedp.CSS(".failed-claims a")))
	b.await(`document.readyState + " " + document.querySelector(":target + ul .badge").textContent`, "complete ✗ fails")

	b.await(fitsWindow, "true")
	b.await(`Array.from(document.querySelectorAll(".notes .formula"), m => (m.scrollLeft = 50, m.scrollLeft))`, "50,50")
	b.await("[document.querySelector('.answer code').textContent, document.body.innerText.includes('`')]", "folds,false")
	for _, scheme := range []string{"light", "dark"} {
		testkit.Must(chromedp.Call(b.tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
		}))
		b.await(placeholderContrast+" >= 4.5", "true")
	}
}
