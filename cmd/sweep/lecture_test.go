package main_test

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/sweep/sweep/internal/testkit"
)

// In an empty folder the binary alone gives the whole course, with every claim true and no warning.
func TestTheCourse(t *testing.T) {
	t.Parallel()
	p := project{T: t, dir: t.TempDir()}
	p.sweep("init")
	stdout, stderr, status := p.try("experiments")
	if status != 0 || stderr != "" || !strings.Contains(stdout, "claims hold") {
		t.Fatalf("exit status %d\n%s", status, stderr)
	}
	pages := testkit.Must(filepath.Glob(p.path("results/*/index.html")))
	if lines := strings.Count(stdout, "\n"); lines != len(pages)+2 {
		t.Errorf("%d lessons print %d lines:\n%s", len(pages), lines, stdout)
	}
	for _, diagnosis := range []string{"stuck at the start", "oscillating", "unstable", "diverged"} {
		if !strings.Contains(p.read("results/learning_rate/index.html"), "<b>"+diagnosis+"</b>") {
			t.Errorf("no learning rate is diagnosed as %s", diagnosis)
		}
	}
	t.Run("each first figure starts on the first screen", func(t *testing.T) {
		const width, height, visible = 1280, 720, 100 // in pixels
		b := newBrowser(t)
		b.do(chromedp.EmulateViewport(width, height))
		for _, page := range pages {
			b.open(page)
			top := b.evaluate(`document.querySelector("figure img").getBoundingClientRect().top`)
			if testkit.Must(strconv.ParseFloat(top, 64)) > height-visible {
				t.Errorf("%s: it starts %s pixels down", page, top)
			}
		}
	})
}

var yamlBlock = regexp.MustCompile("(?s)```yaml\n(.*?)```")

// documentedManifests returns each block of YAML in the docs that is not for Kubernetes.
func documentedManifests(t *testing.T) (manifests []string) {
	for _, page := range append(testkit.Must(filepath.Glob("../../docs/*.md")), "../../README.md") {
		for _, block := range yamlBlock.FindAllSubmatch(testkit.Must(os.ReadFile(page)), -1) {
			if !bytes.HasPrefix(block[1], []byte("apiVersion:")) {
				manifests = append(manifests, string(block[1]))
			}
		}
	}
	if len(manifests) < 10 {
		t.Fatalf("found only %d manifests", len(manifests))
	}
	return manifests
}

func TestEveryManifestInTheDocsRuns(t *testing.T) {
	t.Parallel()
	p := project{T: t, dir: t.TempDir()}
	p.sweep("init")
	for i, text := range documentedManifests(t) {
		name := "m" + strconv.Itoa(i) + ".yaml"
		p.write(name, text)
		if _, stderr, status := p.try(name); status != 0 || stderr != "" {
			t.Errorf("%s\nexit status %d\n%s", text, status, stderr)
		}
	}
}
