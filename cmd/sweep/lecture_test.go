package main_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"

	"github.com/sweep/sweep/internal/testkit"
)

// In an empty folder the binary alone gives the whole lecture, with every claim true and no warning.
func TestTheLecture(t *testing.T) {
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
	p := project{T: t, dir: t.TempDir()}
	p.sweep("init")
	for _, text := range documentedManifests(t) {
		p.write("m.yaml", text)
		if _, stderr, status := p.try("m.yaml"); status != 0 || stderr != "" {
			t.Errorf("%s\nexit status %d\n%s", text, status, stderr)
		}
	}
}

func TestSchema(t *testing.T) {
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("sweep.json", testkit.Must(jsonschema.UnmarshalJSON(strings.NewReader(newProject(t, "").sweep("schema"))))); err != nil {
		t.Fatal(err)
	}
	schema := testkit.Must(compiler.Compile("sweep.json"))
	validate := func(text string) error {
		var document any
		if err := yaml.Unmarshal([]byte(text), &document); err != nil {
			t.Fatal(err)
		}
		return schema.Validate(testkit.Must(jsonschema.UnmarshalJSON(bytes.NewReader(testkit.Must(json.Marshal(document))))))
	}
	manifests := append(documentedManifests(t), "", "shared: &s {hidden: 2}\nbase: *s",
		"expect: {metric: cost, max: 1}", "base: {}\nfigures: curves", "base: {}\nfigures: {kind: curves}")
	for _, path := range testkit.Must(filepath.Glob("../../experiments/*.yaml")) {
		text := string(testkit.Must(os.ReadFile(path)))
		if manifests = append(manifests, text); !strings.HasPrefix(text, "# yaml-language-server: $schema=sweep.schema.json\n") {
			t.Errorf("%s does not point editors to the schema", path)
		}
	}
	for _, text := range manifests {
		if err := validate(text); err != nil {
			t.Errorf("%.80s\n%v", text, err)
		}
	}
	for _, text := range []string{
		"hidden: 4", "base: {hiden: 4}", "base: {hidden: 4.5}", "base: {keep_prob: 0}", "base: {dataset: mons}", "sweep: {seed: {from: 1}}",
		"cases: {a: {activation: tan}}", "figures: [{kind: curves, frames: 3}]", "figures: [{kind: graph}]", "expect: [{metric: loss}]",
	} {
		if validate(text) == nil {
			t.Errorf("the schema accepts %s", text)
		}
	}
}
