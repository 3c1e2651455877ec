package main_test

import (
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/sweep/sweep/internal/testkit"
)

func byID(id string) string { return fmt.Sprintf("document.getElementById(%q)", id) }

// enter replaces a setting's text, by keyboard.
func (b *browser) enter(setting, text string) {
	b.Helper()
	b.await(fmt.Sprintf("(%s.focus(), %[1]s.select(), document.activeElement.id)", byID("try-set-"+setting)), "try-set-"+setting)
	b.do(chromedp.KeyEvent(text + kb.Enter))
}

func (b *browser) pressAt(selector, keys string) {
	b.Helper()
	b.do(chromedp.Focus(chromedp.CSS(selector)), chromedp.KeyEvent(keys))
}

// awaitTry waits for a finished try of these settings, and returns its manifest.
func (b *browser) awaitTry(settings ...string) string {
	b.Helper()
	text := "base:\n  " + strings.Join(settings, "\n  ") + "\n"
	b.await(byID("try")+".dataset.state + "+byID("try-manifest")+".textContent", "done"+text)
	return text
}

func (p project) files() map[string]string {
	all := map[string]string{}
	fs.WalkDir(os.DirFS(p.dir), ".", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			all[name] = p.read(name)
		}
		return nil
	})
	return all
}

func TestTryItByKeyboard(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	p := newProject(t, "base: {dataset: moons, iterations: 300}\nsweep: {hidden: [2, 3]}\nfigures: []")
	page := p.serve("m.yaml") + "/m/"
	p.awaitPage(page, "Try it")
	b.do(chromedp.Navigate(page))
	b.await(byID("sweep-building")+".hidden", "true")
	untouched := p.files()

	b.pressAt("#try > summary", kb.Enter)
	b.awaitTry("dataset: moons", "hidden: 2", "iterations: 300")
	b.pressAt("#try-start", kb.ArrowDown)
	b.awaitTry("dataset: moons", "hidden: 3", "iterations: 300")
	b.pressAt("[data-name=learning_rate] [type=range]", kb.ArrowRight)
	b.pressAt("#try-set-hidden > button", " ")
	b.awaitTry("dataset: moons", "hidden: [3, 3]", "learning_rate: 3", "iterations: 300")

	const beta1Hidden = `document.querySelector("[data-name=beta1]").hidden`
	b.await(beta1Hidden, "true")
	b.pressAt("#try-set-optimizer", kb.ArrowDown)
	b.await(beta1Hidden, "false")
	b.enter("l2", "-1")
	b.await(byID("try-set-l2-note")+".innerText", "l2 must be at least 0, not -1")
	b.enter("l2", "0.1")
	settings := []string{"dataset: moons", "hidden: [3, 3]", "l2: 0.1", "optimizer: momentum", "learning_rate: 3", "iterations: 300"}
	text := b.awaitTry(settings...)
	b.await(`document.querySelector(".try-previous small").innerText.includes("l2=0")`, "true")
	b.await(`[...document.querySelectorAll("#try img")].map(image => image.naturalWidth > 0 && image.alt != "")`, "true,true")

	// The address brings it all back, with the frame of the replay.
	b.pressAt("#try-frame", kb.Home)
	b.await(byID("try-step")+".value + location.search.includes('try_frame=0')", "step 0true")
	bookmark := testkit.Must(chromedp.Run(b.tab, chromedp.Evaluate[string]("location.href")))
	b.do(chromedp.Navigate(page), chromedp.Navigate(bookmark))
	b.awaitTry(settings...)
	b.await("["+byID("try-step")+".value, "+byID("try-set-l2")+".value, "+byID("try-start")+".value]", "step 0,0.1,hidden=3")
	b.pressAt("#try-play", " ")
	b.await(byID("try-step")+".value != 'step 0'", "true")
	b.pressAt("#try-frame", kb.End)
	b.await(byID("try-step")+".value + "+byID("try-play")+".innerText", "step 300Play")

	b.pressAt("#try-copy", kb.Enter)
	b.await(byID("try-status")+".value", "The manifest is on the clipboard.")
	id := testkit.Must(chromedp.Run(b.tab, chromedp.Evaluate[string]("JSON.parse(sessionStorage['sweep-tries:/m/'])[0]")))
	if plan := newProject(t, text).sweep("m.yaml", "--dry-run"); len(id) != 24 || !strings.HasPrefix(plan, id) {
		t.Errorf("the try was %s, and its manifest gives %s", id, plan)
	}

	// A long run shows itself, and the next change takes its place.
	b.enter("iterations", "1e8")
	b.await(`document.querySelector("#try progress").value > 0 && `+byID("try-status")+`.value.endsWith("of 100,000,000")`, "true")
	b.pressAt("#try-set-hidden span button", " ")
	b.pressAt("#try-reset", " ")
	b.awaitTry("dataset: moons", "hidden: 3", "iterations: 300")

	if !maps.Equal(untouched, p.files()) {
		t.Error("a try changed a file")
	}
	if static := p.read("results/m/index.html"); strings.Contains(static, "try-controls") || !strings.Contains(static, "sweep serve") {
		t.Error("the static page has the panel, or does not say how to get it")
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.console != nil {
		t.Errorf("console: %q", b.console)
	}
}

func TestThePanelFollowsFingersAndAddresses(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	p := newProject(t, "base: {iterations: 20, samples: 20}\nfigures: []")
	page := p.serve("m.yaml") + "/m/"
	p.awaitPage(page, "Try it")
	b.do(chromedp.Navigate(page + "?try&learnig_rate=3&sort=cost&hidden=1000,+128"))
	b.awaitTry("samples: 20", "hidden: [1000, 128]", "iterations: 20")
	b.await(byID("try-warning")+".innerText",
		"The address has learnig_rate, which is not a setting and is ignored. Did you mean learning_rate?")
	b.await(`[...document.querySelectorAll("#try input")].some(box => box.scrollWidth > box.clientWidth)`, "false")
	b.pressAt("#try-reset", " ")
	b.awaitTry("samples: 20", "iterations: 20")

	// A drag passes a notch, whose try is not the previous one.
	const slider = `document.querySelector("[data-name=learning_rate] [type=range]")`
	for range 2 {
		b.evaluate(slider + ".stepUp() + " + slider + `.dispatchEvent(new Event("input", {bubbles: true}))`)
		b.await(tryState, "done")
	}
	b.evaluate(slider + `.dispatchEvent(new Event("change"))`)
	b.await(`document.querySelector(".try-previous small").innerText`, "learning_rate=1.2")

	// A tap leaves the focus in the box that is being typed in.
	b.evaluate(byID("try-set-seed") + ".select()")
	b.pressAt("#try-set-seed", "77")
	b.evaluate(byID("try-copy") + ".click()")
	b.await(`getSelection().toString().includes("seed: 77")`, "true")

	// The replay's slider leaves a running try alone.
	b.enter("iterations", "1e8")
	b.await(`document.querySelector("#try progress").value > 0`, "true")
	b.evaluate(`window.fetch = () => { window.requested = true; }`)
	b.pressAt("#try-frame", kb.Home)
	b.await("["+byID("try-frame")+".value, window.requested ?? false]", "0,false")
}

func TestThePanelOutlastsSavesAndRestarts(t *testing.T) {
	t.Parallel()
	const rest = "\nbase: {iterations: 20, samples: 20}\nsweep: {hidden: [2, 3]%s}\nfigures: [curves, boundaries]"
	b := newBrowser(t)
	p := newProject(t, "title: First"+fmt.Sprintf(rest, ""))
	address, server := p.startServer("m.yaml")
	p.awaitPage(address+"/m/", "Try it")
	b.do(chromedp.Navigate(address + "/m/?try=hidden%3D3&optimizer=adam"))
	b.await(tryState, "done")
	b.pressAt(".try-more > summary", kb.Enter)
	b.evaluate(`document.querySelector("figure").scrollIntoView()`)
	const place = `[document.title, document.querySelector(".try-more").open, ` + tryState +
		`, Math.abs(document.querySelector("figure").getBoundingClientRect().top) < 2]`
	b.await(place, "First,true,done,true")
	p.write("m.yaml", "title: Second"+fmt.Sprintf(rest, ""))
	b.await(place, "Second,true,done,true")

	b.pressAt("#try-full-screen", kb.Enter)
	b.await("document.fullscreenElement != null", "true")
	p.write("m.yaml", "title: Third"+fmt.Sprintf(rest, ", seed: [5], l2: [0.5, 1]"))
	b.awaitTry("samples: 20", "hidden: 3", "l2: 0.5", "seed: 5", "optimizer: adam", "iterations: 20")
	b.await("document.fullscreenElement != null", "true")
	b.pressAt("#try-full-screen", kb.Enter)
	b.await("document.title + "+byID("try-start")+".value + "+tryState, "Thirdhidden=3 l2=0.5done")

	b.enter("iterations", "1e8")
	b.await(`document.querySelector("#try progress").value > 0`, "true")
	server.Kill()
	b.await(byID("try-status")+".value", "The server did not answer.")
	p.serve("m.yaml", "--port", address[strings.LastIndex(address, ":")+1:])
	b.await(byID("try-status")+`.value.endsWith("of 100,000,000")`, "true")
	// The new server's build may reload the page at any moment, which starts the try again.
	eventually(t, "Enter on Stop to stop the try", func() bool {
		if b.evaluate("("+byID("try-stop")+".focus(), document.activeElement.id)") == "try-stop" {
			b.do(chromedp.KeyEvent(kb.Enter))
		}
		return b.evaluate(tryState) == "stopped"
	})
}

func TestTheLivePageSpeaksTheManifestsLanguage(t *testing.T) {
	t.Parallel()
	p := newProject(t, "language: zh\nrename: {l2: 正则化}\nbase: {iterations: 1}\nfigures: []")
	address := p.serve("m.yaml")
	for _, text := range []string{"动手试试", ">正则化</label>", "sweep serve 已停止"} {
		p.awaitPage(address+"/m/", text)
	}
	p.awaitPage(address+"/nowhere", "全部实验")
}

func TestOnlyItsOwnPageStartsATry(t *testing.T) {
	t.Parallel()
	p := newProject(t, "base: {iterations: 1}\nfigures: []")
	p.write("other.csv", "a,b,label\n1,2,cat\n4,3,dog\n")
	address := p.serve("m.yaml")
	p.awaitPage(address+"/m/", "Try it")
	for _, c := range []struct{ method, origin, host, body, want string }{
		{"POST", address, "", `{}`, `"state":"done"`},
		{"POST", "", "", `{}`, "403"},
		{"POST", "null", "", `{}`, "403"},
		{"POST", "http://127.0.0.1:1", "", `{}`, "403"},
		{"POST", "http://rebound.invalid", "rebound.invalid", `{}`, "403"},
		{"GET", address, "", `{}`, "404"},
		{"POST", address, "", `{"start": "` + strings.Repeat("x", 300_000) + `"}`, "400"},
		{"POST", address, "", `{"start": "hidden=9"}`, "no longer has this configuration"},
		{"POST", address, "", `{"changes": {"dataset": "other.csv"}}`, "only the files that the manifest names"},
		{"POST", address, "", `{"changes": {"hidden": "90000, 90000"}}`, "the limit is 20,000,000"},
	} {
		request := testkit.Must(http.NewRequest(c.method, address+"/.sweep/try?folder=m", strings.NewReader(c.body)))
		request.Host = c.host
		request.Header.Set("Origin", c.origin)
		response := testkit.Must(http.DefaultClient.Do(request))
		got := response.Status
		if response.StatusCode == http.StatusOK {
			got = string(testkit.Must(io.ReadAll(response.Body)))
		}
		response.Body.Close()
		if !strings.Contains(got, c.want) {
			t.Errorf("%s from %q with %.50s: %.200s", c.method, c.origin, c.body, got)
		}
	}

	// A link from another site, which a file is too, leaves the panel for a person to open.
	b := newBrowser(t)
	p.write("link.html", `<a href="`+address+`/m/?try&hidden=7">link</a>`)
	b.open(p.path("link.html"))
	b.do(chromedp.Click(chromedp.CSS("a")))
	b.await("document.readyState + "+byID("try")+".open", "completefalse")
	b.pressAt("#try > summary", kb.Enter)
	b.awaitTry("hidden: 7", "iterations: 1")
}
