package main_test

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// A tab is what a reader can do in any browser.
type tab interface {
	open(path string)
	resize(width int)
	press(keys string)
	evaluate(expression string) string // empty while a page loads
}

// await waits until an expression has a value.
func await(t *testing.T, b tab, expression, want string) {
	t.Helper()
	logged := ""
	eventually(t, expression+" to be "+want, func() bool {
		got := b.evaluate(expression)
		if got != logged && got != want {
			t.Logf("%s is %s", expression, got)
			logged = got
		}
		return got == want
	})
}

// badlyLaidOutCells lists the cells that leave the window, overflow, stray from under their header, or break a word or number.
const badlyLaidOutCells = `[...document.querySelectorAll("#results :is(th, td)")].filter(cell => {
	const box = cell.getBoundingClientRect(), header = results.rows[0].cells[cell.cellIndex].getBoundingClientRect();
	const words = [], texts = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT);
	while (texts.nextNode()) for (const word of texts.currentNode.data.matchAll(/[\w.,%]+/g)) {
		const range = new Range();
		range.setStart(texts.currentNode, word.index);
		range.setEnd(texts.currentNode, word.index + word[0].length);
		words.push(range);
	}
	return box.width && (box.right > innerWidth || cell.scrollWidth > cell.clientWidth || box.left != header.left ||
		words.some(word => new Set([...word.getClientRects()].map(part => part.top)).size > 1));
}).map(cell => cell.textContent).concat(document.documentElement.scrollWidth > innerWidth ? "the page" : []).join() || "none"`

func TestAReaderWithAKeyboard(t *testing.T) {
	t.Parallel()
	p := newProject(t, `
title: First
notes: A formula wider than a phone, $a + b + c + d + e + f + g + h + i + j + k + l + m + n + o + p$.
order: 1
base: {iterations: 30, samples: 60, folds: 2}
cases: {a rather long name for a case: {}}
sweep: {hidden: [2, 5], learning_rate: [0.00012345678, 0.5, 3], activation: [tanh, leaky_relu], l2: [0]}
figures: [{kind: animation, frames: 4, dpi: 50, where: {hidden: 5, learning_rate: 3, activation: tanh}}]`)
	p.write("a.yaml", "{title: Second, order: 2, base: {iterations: 1}, figures: []}")
	winner := regexp.MustCompile(`The best is hidden=(\S+) learning_rate=(\S+) activation=(\w+)`).FindStringSubmatch(p.sweep("m.yaml"))
	p.sweep("a.yaml")

	read := func(t *testing.T, b tab, background string) {
		see := func(expression, want string) { t.Helper(); await(t, b, expression, want) }
		focus := func(selector string) {
			t.Helper()
			see(fmt.Sprintf(`(document.querySelector(%q).focus(), document.activeElement.matches(%[1]q))`, selector), "true")
		}
		const (
			order  = `document.querySelector("[aria-sort] button").textContent + " " + document.querySelector("[aria-sort]").ariaSort`
			frame  = `[document.querySelector(".player a").text, ...[...document.querySelectorAll("figure :is(img, .enlarge, .player > a)")].map(e => (e.src ?? e.href).slice(-7))]`
			loaded = `document.readyState + " " + document.title`
		)
		b.open(p.path("results/m/index.html"))
		see("getComputedStyle(document.body).backgroundColor", background)
		see(`[...document.querySelectorAll(".winner .key")].slice(1, 4).map(cell => cell.textContent).join(" ")`, winner[1]+" "+winner[2]+" "+winner[3])
		for _, width := range []int{1280, 700, 390} {
			b.resize(width)
			see("innerWidth", fmt.Sprint(width))
			see(badlyLaidOutCells, "none")
		}
		see(`(results.rows[6].scrollIntoView(), Math.round(results.tHead.getBoundingClientRect().top))`, "0")

		focus("figure .enlarge")
		b.press(kb.Enter)
		see(`large.open && large.querySelector("img").width > 1.5 * innerWidth`, "true")
		b.press(kb.Escape)
		see("large.open", "false")
		b.press(kb.Tab + kb.Tab + kb.Home + kb.ArrowRight)
		const second = "step 1,001.png,001.png,001.png,001.png"
		see(frame, second)

		focus("#filter")
		b.press("hidden=5" + kb.Tab + kb.Enter)
		see(order, "case ascending")
		focus(`[data-name="val_cost"] button`)
		b.press(kb.Enter)
		see(order, "val_cost ascending")
		b.press(kb.Tab + kb.Enter)
		see(order, "val_acc descending")
		const rows = `[...results.tBodies[0].rows].map(row => row.textContent)`
		before := b.evaluate(rows)
		unchanged := func() {
			t.Helper()
			see(loaded, "complete First")
			see(order+` + ", " + filter.value + ", " + document.getElementById("filter-status").value`, "val_acc descending, hidden=5, 6 of 12 match")
			see(rows, before)
			see(frame, second)
		}
		b.evaluate("(window.stale = true, location.reload())")
		see("window.stale", "undefined")
		unchanged()

		focus("nav.top a")
		b.press(kb.Tab + kb.Enter)
		see(loaded, "complete Second")
		b.evaluate("history.back()")
		unchanged()
	}
	t.Run("Chromium", func(t *testing.T) { read(t, newBrowser(t), "rgb(255, 255, 255)") })
	t.Run("Firefox", func(t *testing.T) { read(t, newFirefox(t), "rgb(22, 24, 27)") })
}
