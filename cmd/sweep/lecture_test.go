package main_test

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/sweep/sweep/internal/testkit"
)

// In an empty folder the binary alone gives the whole lecture, with every claim true and no warning.
func TestTheLecture(t *testing.T) {
	t.Parallel()
	p := project{T: t, dir: t.TempDir()}
	p.sweep("init")
	stdout, stderr, status := p.try("experiments")
	if status != 0 || stderr != "" || !strings.Contains(stdout, "holds") {
		t.Fatalf("exit status %d\n%s", status, stderr)
	}
	for _, diagnosis := range []string{"stuck at the start", "oscillating", "unstable", "diverged"} {
		if !strings.Contains(p.read("results/learning_rate/index.html"), "<b>"+diagnosis+"</b>") {
			t.Errorf("no learning rate is diagnosed as %s", diagnosis)
		}
	}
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
	for _, text := range documentedManifests(t) {
		p.write("m.yaml", text)
		if _, stderr, status := p.try("m.yaml"); status != 0 || stderr != "" {
			t.Errorf("%s\nexit status %d\n%s", text, status, stderr)
		}
	}
}
