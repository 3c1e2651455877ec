package main_test

import (
	"fmt"
	"maps"
	"math"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/sweep/sweep/internal/testkit"
)

// A lesson that reads a table gets no panel without --with-data, so these tests compile no engine.
const privateLesson = "base: {dataset: d.csv, iterations: 2, val_fraction: 0.25}\n" +
	"sweep: {hidden: [1, 2]}\nselect: val_acc\nfigures: [data, curves]"

func newPrivateProject(t *testing.T) project {
	p := newProject(t, privateLesson)
	rows := "a,b,label\n"
	for i := range 20 {
		rows += fmt.Sprintf("%d.765432,%d.5,%c\n", i, i*7%5, 'x'+i%2)
	}
	p.write("d.csv", rows)
	return p
}

func TestPublishLeavesOutWhatIsPrivate(t *testing.T) {
	t.Parallel()
	p := newPrivateProject(t)
	p.write("exam.yaml", "title: Final exam\nfigures: [activations]")
	p.sweep("exam.yaml", "m.yaml")
	p.write("results/m/marks.txt", "Final exam")
	if report := p.report("results"); report["m/data/curves.csv"] == "" || report["m/model.json"] == "" {
		t.Fatal("the report has nothing to leave out")
	}

	_, stderr, status := p.try("publish", filepath.Join("..", filepath.Base(p.dir), "m.yaml"))
	if status != 0 || !strings.Contains(stderr, `has no "Try it": only --with-data publishes d.csv`) {
		t.Fatalf("exit status %d: %s", status, stderr)
	}
	site := p.report("site")
	for name, contents := range site {
		for _, secret := range []string{".765432", "Final exam", p.dir, filepath.Base(p.dir) + "/m.yaml", "model.json", "sweep serve"} {
			if strings.Contains(contents, secret) {
				t.Errorf("%s has %q", name, secret)
			}
		}
		if strings.Contains(name, ".sweep.json") || strings.Contains(name, "data/") || strings.Contains(name, "model") {
			t.Errorf("%s is published", name)
		}
	}
	for _, link := range regexp.MustCompile(`(?:href|src)="([\w/.]+)"`).FindAllStringSubmatch(site["m/index.html"], -1) {
		if site[filepath.ToSlash(filepath.Join("m", link[1]))] == "" {
			t.Errorf("the link to %s is broken", link[1])
		}
	}

	p.write("m.yaml", strings.Replace(privateLesson, "d.csv", strconv.Quote(p.path("d.csv")), 1))
	if _, stderr, status := p.try("publish", "m.yaml"); status != 2 || !strings.Contains(stderr, "path of this machine") {
		t.Errorf("an absolute path gives exit status %d: %s", status, stderr)
	}
}

func TestPublishReplacesOnlyItsOwnFiles(t *testing.T) {
	t.Parallel()
	p := newPrivateProject(t)
	p.write("old.yaml", "figures: [activations]")
	p.sweep("publish", "m.yaml", "old.yaml")
	p.write("site/CNAME", "mine")
	p.write("site/old/index.html", "edited")
	_, stderr, _ := p.try("publish", "m.yaml")
	site := p.report("site")
	if site["CNAME"] != "mine" || site["old/index.html"] != "edited" || site["old/activations.png"] != "" ||
		!strings.Contains(stderr, "has been edited") {
		t.Errorf("the site has %v: %s", slices.Sorted(maps.Keys(site)), stderr)
	}

	p.write("site/index.html", "my own index")
	before := p.report("site")
	_, stderr, status := p.try("publish", "m.yaml", "old.yaml")
	if status != 1 || !strings.Contains(stderr, "nothing was published") || !maps.Equal(before, p.report("site")) {
		t.Errorf("exit status %d, or the site has changed: %s", status, stderr)
	}
}

func TestPublishNamesTheMissingStep(t *testing.T) {
	t.Parallel()
	p := newProject(t, "base: {iterations: 1}")
	p.environment = []string{"PATH="}
	if _, stderr, status := p.try("publish", "m.yaml"); status != 1 || !strings.Contains(stderr, "install Go") {
		t.Errorf("exit status %d: %s", status, stderr)
	}
}

const (
	tryState       = `document.getElementById("try").dataset.state`
	tryScores      = `[...document.querySelectorAll(".try-current td")].map(cell => cell.textContent).slice(0, 3).join(" ")`
	maxEngineBytes = 6_000_000
)

// costOfTry returns the cost in the panel's table, with all its digits.
func costOfTry(b tab) float64 {
	return testkit.Must(strconv.ParseFloat(b.evaluate(`document.querySelector(".try-current td").title`), 64))
}

// It compiles the engine once, and then uses the site as readers do, from a subfolder of a plain file server.
func TestThePublishedSite(t *testing.T) {
	t.Parallel()
	testkit.OnlyInCI(t)
	p := newProject(t, "base: {dataset: moons, iterations: 300}\nsweep: {hidden: [2, 3]}\nfigures: []")
	rows := "长度,宽度,类别\n"
	for i := range 40 {
		rows += fmt.Sprintf("%d.5,%d.25,%s\n", i%2*3+i%5, i*7%11, []string{"猫", "狗"}[i%2])
	}
	p.write("d.csv", testkit.Must(simplifiedchinese.GBK.NewEncoder().String(rows)))
	p.write("zh.yaml", "language: zh\nrename: {cost: 代价 $J$}\nbase: {dataset: d.csv, encoding: gbk, iterations: 50}\nfigures: []")
	command := p.command(binary, "publish", p.dir, "--with-data", "--out", p.path("www/course"), "--results", p.path("results"))
	command.Dir = "." // in the clone
	if _, stderr, status := outcome(command); status != 0 {
		t.Fatal(stderr)
	}
	for name, contents := range p.report("www") {
		if strings.HasSuffix(name, "engine.bin") && len(contents) > maxEngineBytes {
			t.Errorf("the engine has %d bytes", len(contents))
		}
	}
	if !strings.Contains(p.read("www/course/engine/NOTICES.txt"), "Reserved Font Name Liberation") {
		t.Error("the notices are missing")
	}

	var engineRequests atomic.Int32
	var engineIsMissing atomic.Bool
	files := http.FileServer(http.Dir(p.path("www")))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "engine.bin") {
			if engineIsMissing.Load() {
				http.NotFound(w, r)
				return
			}
			engineRequests.Add(1)
		}
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	site := server.URL + "/course/"

	// The same tries, served natively.
	b := newBrowser(t)
	served := p.serve(".", "--out", "served")
	p.awaitPage(served+"/zh/", "动手试试")
	const bookmark = "m/index.html?try=hidden%3D3&l2=0.1"
	b.do(chromedp.Navigate(served + "/" + bookmark))
	b.await(tryState, "done")
	wantScores := b.evaluate(tryScores)
	wantCost := costOfTry(b)
	b.do(chromedp.Navigate(served + "/zh/?try"))
	b.await(tryState, "done")
	wantChinese := b.evaluate(tryScores)

	b = newBrowser(t)
	engineIsMissing.Store(true)
	b.do(chromedp.Navigate(site + "m/?try"))
	b.await(tryState+` + document.getElementById("try-status").value.includes("The report below")`, "refusedtrue")
	engineIsMissing.Store(false)
	b.do(chromedp.Navigate(site + "m/"))
	if engineRequests.Load() != 0 {
		t.Error("a closed panel loads the engine")
	}
	b.do(chromedp.Navigate(site + bookmark))
	b.await(tryState+"+"+tryScores, "done"+wantScores)
	if cost := costOfTry(b); math.Abs(cost/wantCost-1) > 1e-9 {
		t.Errorf("the cost is %v in the browser, and %v when served", cost, wantCost)
	}

	// A long try shows progress, and gives way to Stop and to a change.
	const showsProgress = `document.getElementById("try-status").value.endsWith("of 100,000,000")`
	b.enter("iterations", "1e8")
	b.await(showsProgress, "true")
	b.pressAt("#try-stop", kb.Enter)
	b.await(tryState, "stopped")
	b.enter("seed", "5")
	b.await(showsProgress, "true")
	b.pressAt("#try-reset", " ")
	b.awaitTry("dataset: moons", "hidden: 3", "iterations: 300")
	b.await(`document.querySelector(".try-previous small").innerText`, "l2=0.1") // so the worker was not replaced

	b.resize(390)
	b.do(chromedp.Navigate(site + "zh/?try"))
	b.await(tryState+"+"+tryScores, "done"+wantChinese)
	b.await("document.documentElement.scrollWidth <= innerWidth", "true")
	b.await(`(document.fonts.load("1em sweep", "猫"), [...document.fonts][0].status)`, "loaded")
	if engineRequests.Load() != 1 {
		t.Errorf("the engine was sent %d times", engineRequests.Load())
	}
	b.mutex.Lock()
	for _, address := range b.requests {
		if strings.HasPrefix(address, "http") && !strings.HasPrefix(address, site) {
			t.Errorf("a request went to %s", address)
		}
	}
	b.mutex.Unlock()

	b.do(chromedp.Navigate(fileAddress(p.path("www/course/zh/index.html")) + "?try"))
	b.await(tryState+"+"+tryScores, "done"+wantChinese)

	f := newFirefox(t)
	for address, want := range map[string]string{
		site + bookmark: wantScores,
		fileAddress(p.path("www/course/zh/index.html")) + "?try": wantChinese,
	} {
		f.must("browsingContext.navigate", fmt.Sprintf(`{"context": %q, "url": %q, "wait": "complete"}`, f.tab, address))
		await(t, f, tryState+"+"+tryScores, "done"+want)
	}
}
