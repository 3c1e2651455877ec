package main_test

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/sweep/sweep/internal/testkit"
)

// serve starts the server and returns its address, without a closing slash.
func (p project) serve(arguments ...string) string {
	address, _ := p.startServer(arguments...)
	return address
}

func (p project) startServer(arguments ...string) (address string, server *os.Process) {
	command := p.command(binary, append([]string{"serve", "--port", "0"}, arguments...)...)
	stdout := bufio.NewReader(testkit.Must(command.StdoutPipe()))
	if err := command.Start(); err != nil {
		p.Fatal(err)
	}
	p.Cleanup(func() { command.Wait() }) // the test's context has ended it
	address = regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(testkit.Must(stdout.ReadString('\n')))
	go io.Copy(io.Discard, stdout)
	return address, command.Process
}

func get(address, host string) (status int, body string) {
	request := testkit.Must(http.NewRequest(http.MethodGet, address, nil))
	request.Host = host
	response := testkit.Must(http.DefaultClient.Do(request))
	defer response.Body.Close()
	return response.StatusCode, string(testkit.Must(io.ReadAll(response.Body)))
}

func (p project) awaitPage(address, text string) {
	p.Helper()
	eventually(p.T, text+" at "+address, func() bool { _, body := get(address, ""); return strings.Contains(body, text) })
}

// saveByRename saves as Vim and many other editors do.
func (p project) saveByRename(name, contents string) {
	p.write(".saving", contents)
	if err := os.Rename(p.path(".saving"), p.path(name)); err != nil {
		p.Fatal(err)
	}
}

func TestEditReloadErrorRecovery(t *testing.T) {
	t.Parallel()
	const rest = "\nbase: {iterations: 100}\nsweep: {hidden: [2, 3]}"
	b := newBrowser(t)
	p := newProject(t, "title: First"+rest)
	page := p.serve("m.yaml") + "/m/index.html"
	p.awaitPage(page, "First")
	b.do(chromedp.Navigate(page))
	const state = `[document.title, scrollY, document.getElementById("sweep-errors").offsetHeight > 0]`
	b.await("(scrollTo(0, 500), "+state+")", "First,500,false")

	p.saveByRename("m.yaml", "title: Second"+rest)
	b.await(state, "Second,500,false")

	p.write("m.yaml", "title: Broken\nbase: {<i>hiden</i>: 3}")
	b.await(state, "Second,500,true")
	b.await(`document.querySelector("#sweep-errors pre").textContent.split("\n")[0]`, `m.yaml:2:8: unknown setting "<i>hiden</i>"`)

	p.saveByRename("m.yaml", "title: Third"+rest)
	b.await(state, "Third,500,false")
	if p.cachedRuns() != 2 {
		t.Errorf("%d runs were trained", p.cachedRuns())
	}
}

func TestASaveKeepsTheTableTheSliderAndTheTry(t *testing.T) {
	t.Parallel()
	const rest = "\norder: 1\nbase: {iterations: 50, samples: 20}\nsweep: {hidden: [2, 3, 13]}\nfigures: [{kind: animation, frames: 2, where: {hidden: 2}}]"
	b := newBrowser(t)
	p := newProject(t, "title: First"+rest)
	page := p.serve("m.yaml") + "/m/"
	p.awaitPage(page, "First")
	b.do(chromedp.Navigate(page + "?try&l2=0.5"))
	b.sortBy("hidden")
	b.sortBy("hidden")
	b.pressAt("#filter", "hidden>2")
	b.pressAt(".player input", kb.Home)
	b.enter("seed", "7")
	const state = `[document.title, document.querySelector(".player a").text, ...[...document.querySelectorAll("#results tbody tr")].map(row => row.cells[0].textContent)]`
	b.await(state, "First,step 0,13,3")
	p.write("m.yaml", "title: Second"+rest)
	b.await(state, "Second,step 0,13,3")
	b.awaitTry("samples: 20", "hidden: 2", "l2: 0.5", "seed: 7", "iterations: 50")
}

func TestPagesTellOfTheBuild(t *testing.T) {
	t.Parallel()
	const sound = "base: {iterations: 1}\nfigures: []"
	shown := func(id string) string { return byID(id) + ".checkVisibility()" }
	b := newBrowser(t)
	p := newProject(t, sound)
	address, server := p.startServer("m.yaml")
	p.awaitPage(address+"/m/", "Try it")
	b.do(chromedp.EmulateViewport(400, 700), chromedp.Navigate(address+"/nowhere.png"), chromedp.Click(chromedp.CSS("nav a")), chromedp.Click(chromedp.CSS(".cards a")))

	p.write("m.yaml", "base: {"+strings.Repeat("long", 40)+": 1}")
	b.await(shown("sweep-errors"), "true")
	b.await(`document.documentElement.scrollWidth <= innerWidth && `+byID("sweep-errors")+`.getBoundingClientRect().top > document.querySelector("h1").getBoundingClientRect().bottom`, "true")

	// The error goes, and the warning comes, while the one run has barely begun.
	p.write("m.yaml", "base: {iterations: 1e9, record_every: 1e9, beta1: 0.5}")
	b.await("["+shown("sweep-errors")+", "+byID("sweep-building")+".innerText, "+byID("sweep-building")+".lastChild.value > 0]", "false,Training: 0 of 1 finished,true")
	b.await(byID("sweep-warnings")+`.innerText.includes("beta1 has no effect") && `+shown("sweep-warnings"), "true")
	b.do(chromedp.Click(chromedp.CSS("#sweep-warnings button")))
	b.await(shown("sweep-warnings"), "false")

	p.write("m.yaml", sound)
	b.await(shown("sweep-building"), "false")
	b.do(chromedp.Click(chromedp.CSS("nav a")))
	const cards = `[...document.querySelectorAll(".cards li a")].map(a => a.pathname.split("/")[1]).sort()`
	b.await(cards, "m")
	p.sweep("m.yaml", "--set", "hidden=2")
	b.await(cards, "m,m.trial")

	b.await(shown("sweep-stopped"), "false")
	server.Kill()
	b.await(shown("sweep-stopped"), "true")
}

func TestServeOutlastsBrokenManifestsAndReplacedFolders(t *testing.T) {
	t.Parallel()
	p := newProject(t, "")
	fill := func(folder, title string) {
		os.Mkdir(p.path(folder), 0o777)
		p.write(folder+"/a.yaml", "base: {dataset: d.csv/a/x.csv}")
		p.write(folder+"/b.yaml", "title: "+title+"\nbase: {dataset: d.csv, iterations: 1, test_fraction: 0}\nfigures: []")
		p.write(folder+"/d.csv", "a,b,label\n1,2,cat\n4,3,dog\n")
	}
	move := func(from, to string) {
		if err := os.Rename(p.path(from), p.path(to)); err != nil {
			t.Fatal(err)
		}
	}
	fill("course", "First")
	address := p.serve("course")
	p.awaitPage(address+"/", "First")

	fill("next", "Second")
	move("course", "old")
	move("next", "course")
	p.awaitPage(address+"/", "Second")
	p.write("course/d.csv", "a,b,label\n1,2,cat\n4,3,fox\n")
	p.awaitPage(address+"/b/", "fox")

	move("course/b.yaml", "course/c.yaml")
	p.awaitPage(address+"/", "c/index.html")
	p.write("course/c.yaml", "name: e\n"+p.read("course/c.yaml"))
	p.awaitPage(address+"/", "e/index.html")
	for _, page := range []string{"/", "/e/nav.html"} {
		if status, links := get(address+page, ""); status != 200 || strings.Contains(links, "b/index.html") || strings.Contains(links, "c/index.html") {
			t.Errorf("%s has status %d, or leads to what was renamed", page, status)
		}
	}
	p.awaitPage(address+"/b/", "Second") // it is only hidden
}

func TestServeFollowsFilesAndCancelsOldWork(t *testing.T) {
	t.Parallel()
	p := newProject(t, "cases: {endless: {iterations: 1e9, record_every: 1e9}, quick: {iterations: 1}}")
	address := p.serve(".", "--workers", "2")
	eventually(t, "training to start", func() bool { return p.cachedRuns() == 1 })

	// The data's folder does not even exist yet.
	p.write("m.yaml", "base: {dataset: data/d.csv, iterations: 5, test_fraction: 0}")
	os.Mkdir(p.path("data"), 0o777)
	p.saveByRename("data/d.csv", "a,b,label\n1,2,cat\n4,3,dog\n")
	p.awaitPage(address+"/m/index.html", "dog (1)")
	p.write("data/d.csv", "a,b,label\n1,2,cat\n4,3,fox\n")
	p.awaitPage(address+"/m", "fox (1)")

	p.write("new.yaml", "title: Newcomer\nfigures: [activations]")
	p.awaitPage(address+"/", "Newcomer")
}

func TestALongBuildHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	p := newProject(t, "title: Quick\nbase: {iterations: 1}\nfigures: []")
	p.write("endless.yaml", "base: {iterations: 1e9, record_every: 1e9}")
	address := p.serve(".", "--workers", "1")
	p.awaitPage(address+"/m/", "Quick")

	eventually(t, "the results to be deleted", func() bool { return os.RemoveAll(p.path("results")) == nil })
	p.awaitPage(address+"/m/", "Quick")
}

func TestServeKeepsToItsFolderAndHost(t *testing.T) {
	t.Parallel()
	p := newProject(t, "title: Private\nfigures: [activations]")
	address := p.serve("m.yaml")
	p.awaitPage(address+"/", "Private")
	linked := os.Symlink(p.path("m.yaml"), p.path("results/link.txt")) == nil
	if _, err := os.Stat(p.path("results/m/.sweep.json")); err != nil || !linked {
		testkit.Lack(t, "symbolic links")
	}
	for path, want := range map[string]int{
		"/m/activations.png": 200, "/../m.yaml": 404, "/%2e%2e/m.yaml": 404, "/link.txt": 404, "/m/.sweep.json": 404, "/m/data/": 404,
	} {
		if status, body := get(address+path, ""); status != want || strings.Contains(body, "Private") {
			t.Errorf("%s: status %d", path, status)
		}
	}
	for host, want := range map[string]int{"localhost:1": 200, "[::1]:1": 200, "rebound.invalid": 403, "localhost.invalid:1": 403} {
		if status, _ := get(address+"/", host); status != want {
			t.Errorf("Host %s: status %d", host, status)
		}
	}
}
