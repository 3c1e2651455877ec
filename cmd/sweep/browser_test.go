package main_test

import (
	"context"
	"encoding/csv"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/sweep/sweep/internal/testkit"
)

// A browser is a tab in real Chromium, with a log of its console and its requests.
type browser struct {
	*testing.T
	tab context.Context

	mutex             sync.Mutex
	console, requests []string
}

func newBrowser(t *testing.T) *browser {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(testkit.Need(t, "chromium")),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), // a request that a test catches goes nowhere
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	tab, closeTab := chromedp.NewContext(allocator)
	t.Cleanup(func() { closeTab(); stop() })
	b := &browser{T: t, tab: tab}
	messages := chromedp.Console(tab)
	requests := chromedp.Events(tab, network.RequestWillBeSent)
	go func() {
		for message, err := range messages {
			if err == nil {
				b.log(&b.console, message.String())
			}
		}
	}()
	go func() {
		for event, err := range requests {
			if err == nil {
				b.log(&b.requests, event.Request.URL)
			}
		}
	}()
	return b
}

func (b *browser) log(to *[]string, line string) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	*to = append(*to, line)
}

func (b *browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.tab, steps...); err != nil {
		b.Fatal(err)
	}
}

func (b *browser) open(path string) {
	b.do(chromedp.Navigate(fileAddress(path)))
}

func fileAddress(path string) string {
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()
}

func (b *browser) await(expression, want string) {
	b.Helper()
	await(b.T, b, expression, want)
}

func (b *browser) evaluate(expression string) string {
	got, _ := chromedp.Run(b.tab, chromedp.Evaluate[string]("String("+expression+")"))
	return got
}

func (b *browser) resize(width int) { b.do(chromedp.EmulateViewport(int64(width), 800)) }

func (b *browser) press(keys string) { b.do(chromedp.KeyEvent(keys)) }

// columnOf is an expression for the position of a column of the results table.
func columnOf(name string) string {
	return fmt.Sprintf(`[...document.querySelectorAll("#results th")].findIndex(th => th.dataset.title == %q)`, name)
}

func (b *browser) sortBy(name string) {
	b.Helper()
	column := testkit.Must(chromedp.Run(b.tab, chromedp.Evaluate[int](columnOf(name))))
	if column < 0 {
		b.Fatalf("the table has no column %s", name)
	}
	b.do(chromedp.Click(chromedp.CSS(fmt.Sprintf("#results th:nth-child(%d) button", column+1))))
}

// checkNoErrorsOrRemoteRequests waits for the images, and checks the console and the requests so far.
func (b *browser) checkNoErrorsOrRemoteRequests() {
	b.Helper()
	b.await(`[...document.images].every(image => image.complete && image.naturalWidth > 0)`, "true")
	b.mutex.Lock()
	defer b.mutex.Unlock()
	remote := slices.ContainsFunc(b.requests, func(address string) bool {
		return !strings.HasPrefix(address, "file:") && !strings.HasPrefix(address, "data:")
	})
	if len(b.console) > 0 || remote || len(b.requests) == 0 {
		b.Errorf("console: %q\nrequests: %q", b.console, b.requests)
	}
}

func TestPagesInChromium(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	p := newProject(t, `
name: "50% of #1 中"
base: {iterations: 300}
cases: {slow: {learning_rate: 0.01}, good: {}, wide: {hidden: 10, init_scale: 1, record_every: 1}, wild: {activation: linear, learning_rate: 50}}
figures: [curves, {kind: animation, frames: 4, where: {case: good}, name: "a #b"}]`)
	p.sweep("m.yaml")
	b.open(p.path("results/index.html"))
	b.checkNoErrorsOrRemoteRequests()
	b.do(chromedp.Click(chromedp.CSS(".cards a")))
	const cases = `[...document.querySelectorAll("#results tbody tr")].filter(row => row.offsetHeight).map(row => row.cells[0].textContent)`
	b.await(cases, "slow,good,wide,wild")

	b.sortBy("steps_to_target")
	b.await(cases, "wide,good,slow,wild") // as numbers, then never, then none
	b.sortBy("steps_to_target")
	b.await(cases, "slow,good,wide,wild")
	b.do(chromedp.SendKeys(chromedp.CSS("#filter"), "STUCK"))
	b.await(cases, "slow")

	const shown = `document.querySelector(".player a").text + " " + document.querySelectorAll("figure img")[1].src.slice(-7)`
	b.do(chromedp.Focus(chromedp.CSS(".player input")), chromedp.KeyEvent(kb.Home))
	b.await(shown, "step 0 000.png")
	b.do(chromedp.Click(chromedp.CSS(".player button")))
	b.await(shown, "step 300 003.png")
	b.checkNoErrorsOrRemoteRequests()

	// While a frame's picture is missing, the label stays with the picture on show.
	if err := os.Remove(testkit.Must(filepath.Glob(p.path("results/*/frames/*/001.png")))[0]); err != nil {
		t.Fatal(err)
	}
	b.open(p.path("results/50% of #1 中/index.html"))
	b.do(chromedp.Focus(chromedp.CSS(".player input")), chromedp.KeyEvent(kb.Home))
	b.await(shown, "step 0 000.png")
	b.press(kb.ArrowRight)
	b.await(`document.querySelector(".player input").value + " " + `+shown, "1 step 0 000.png")
	b.sortBy("test_acc")
	b.do(chromedp.SendKeys(chromedp.CSS("#filter"), "case=good"))

	b.do(chromedp.EmulateViewport(360, 700))
	b.await("document.documentElement.scrollWidth <= innerWidth", "true")
	for media, background := range map[string]string{"screen": "rgb(22, 24, 27)", "print": "rgb(255, 255, 255)"} {
		testkit.Must(chromedp.Call(b.tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Media: media, Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}},
		}))
		b.await("getComputedStyle(document.body).backgroundColor", background)
		b.await(`document.body.innerText.includes("Sorted by test_acc, greatest first. 1 of 4 rows match the filter case=good.")`, fmt.Sprint(media == "print"))
	}
}

// extremeIn returns the least or greatest number in a column of summary.csv.
func extremeIn(p project, column string, choose func([]float64) float64) string {
	rows := testkit.Must(csv.NewReader(strings.NewReader(p.read("results/m/summary.csv"))).ReadAll())
	at := slices.IndexFunc(rows[0], func(name string) bool { return name == column || name == column+"_median" })
	var numbers []float64
	for _, row := range rows[1:] {
		numbers = append(numbers, testkit.Must(strconv.ParseFloat(row[at], 64)))
	}
	return strconv.FormatFloat(choose(numbers), 'g', -1, 64)
}

func TestLongTablesSortAndFilterEveryRow(t *testing.T) {
	t.Parallel()
	testkit.OnlyInCI(t)
	b := newBrowser(t)
	const text = "base: {iterations: 2, samples: 8, test_samples: 8, init_scale: 1}\nfigures: []\n" +
		"sweep: {hidden: [8, 80, [8, 8]], learning_rate: {from: 0.001, to: %s, step: 0.001}}"
	const shownRows = `[...document.querySelectorAll("#results tbody tr")].filter(row => row.checkVisibility()).length`
	firstCost := `document.querySelector("#results tbody tr").cells[` + columnOf("cost") + `].dataset.sort`
	sortsByCost := func(p project) {
		p.sweep("m.yaml")
		b.open(p.path("results/m/index.html"))
		for _, choose := range []func([]float64) float64{slices.Min[[]float64], slices.Max[[]float64]} {
			b.sortBy("cost")
			b.await(firstCost, extremeIn(p, "cost", choose))
		}
	}
	p := newProject(t, fmt.Sprintf(text, "1"))
	sortsByCost(p)
	b.await(shownRows, "1000")
	b.do(chromedp.Click(chromedp.CSS("#pager button")))
	b.await(shownRows, "2000")
	for query, want := range map[string]string{
		"hidden=8":                            "1,000 of 3,000 match",
		"Hidden = [8, 8] learning_rate<=0.01": "10 of 3,000 match",
		"hidden!=8":                           "2,000 of 3,000 match",
		"hidden>8 learning_rate>0.9":          "100 of 3,000 match",
		"learning_rate=1e-3":                  "3 of 3,000 match",
		"hiden=8":                             "No column is named hiden",
		"train_acc<=100":                      "3,000 of 3,000 match",
		"train_acc>100%":                      "0 of 3,000 match",
		"hidden=":                             "",
	} {
		b.filter(query)
		b.await(filterStatus, want)
	}

	p.write("m.yaml", fmt.Sprintf(text, "3.4"))
	sortsByCost(p)
	b.await(`document.body.innerText.includes("of the 10,200 configurations: the 100 highest and lowest")`, "true")
}

const manifestWithMarkup = `
title: <script>console.log(1)</script>
notes: |
  <img src=x onerror="console.log(2)"> <b>tag</b>

  <iframe src="//pages.invalid"></iframe>

  [one](javascript:console.log(3)) [two](JaVa&#x53;cript:x) <javascript:console.log(4)> [three][r]
  ![remote](https://images.invalid/a.png) [fine](https://example.org/) **bold**

  [r]: data:text/html,x
formats: svg
base: {iterations: 1}
cases: {"=1+1": {}, "+2+A1": {}, "-3+A1": {}, "@SUM(A1)": {}, "</td><script>console.log(5)</script> | [x](javascript:y)": {}}
figures: [{kind: curves, title: "</svg><script>console.log(6)</script>", caption: "<style>body{display:none}</style> ![i](//images.invalid/b.png)"}]
expect: [{claim: "<img src=//images.invalid/c.png>", metric: cost, max: 1}]
`

func TestUsersTextStaysText(t *testing.T) {
	t.Parallel()
	p := newProject(t, manifestWithMarkup)
	p.sweep("m.yaml")
	for _, name := range []string{"runs.csv", "summary.csv", "data/curves.csv"} {
		for _, want := range []string{"'=1+1,", "'+2+A1,", "'-3+A1,", "'@SUM(A1),"} {
			if !strings.Contains(p.read("results/m/"+name), want) {
				t.Errorf("%s lacks %s", name, want)
			}
		}
	}
	if text := p.read("results/m/summary.md"); !strings.Contains(text, `&lt;/script&gt; \| \[x\](javascript\:y) |`) {
		t.Errorf("summary.md:\n%s", text)
	}
	if strings.Contains(p.read("results/m/curves.svg"), "script") {
		t.Error("the SVG holds the user's markup")
	}

	b := newBrowser(t)
	b.open(p.path("results/index.html"))
	b.await("document.scripts.length + document.querySelector('strong').textContent", "0<script>console.log(1)</script>")
	b.open(p.path("results/m/index.html"))
	b.await(`[...document.querySelectorAll(".notes :not(p), figcaption p:first-child *")].map(e => e.href ?? e.tagName)`, "https://example.org/,STRONG")
	b.await(`["<b>tag</b>", "javascript:console.log(3)", "images.invalid/a.png"].every(text => document.querySelector(".notes").innerText.includes(text))`, "true")
	b.await("[document.scripts.length, document.images.length]", "1,1")
	b.checkNoErrorsOrRemoteRequests()
}
