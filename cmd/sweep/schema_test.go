package main_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/figure"
)

// validator checks manifests against what `sweep schema` prints.
func validator(t *testing.T) func(text string) error {
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("sweep.json", testkit.Must(jsonschema.UnmarshalJSON(strings.NewReader(newProject(t, "").sweep("schema"))))); err != nil {
		t.Fatal(err)
	}
	schema := testkit.Must(compiler.Compile("sweep.json"))
	return func(text string) error {
		var document any
		text = strings.ReplaceAll(text, "1_0", `"1_0"`) // as editors read it, unlike yaml.v3
		if err := yaml.Unmarshal([]byte(text), &document); err != nil {
			t.Fatal(err)
		}
		return schema.Validate(testkit.Must(jsonschema.UnmarshalJSON(bytes.NewReader(testkit.Must(json.Marshal(document))))))
	}
}

func TestSchema(t *testing.T) {
	t.Parallel()
	validate := validator(t)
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

// Values of every shape are tried in every place.
func TestTheSchemaAcceptsWhatSweepDoes(t *testing.T) {
	t.Parallel()
	shapes := []string{"0", "2", "0.5", "1e1", "1_0", "true", "yes", "off", "~", "x1", "cost", "1 - train_acc", "hidden", "never", "[]", "[2]", "[1, 2]", "[[1, 2]]", "[x1, x2]",
		"{}", "[{}]", "{x: 1}", "{x: true}", "{x: 1, text: true}", "{seed: 1}", "{from: 1, to: 2}", "{from: 1, to: 1_0, count: 2}", "{count: 1_0}"}
	places := map[string][]string{} // with the choices that each has besides
	for _, key := range strings.Fields("name title notes section order language rename style formats base cases sweep exclude sample select figures expect") {
		places[key+": VALUE"] = nil
	}
	for _, key := range strings.Fields("claim where over min max equals above below") {
		places["expect: {metric: steps_to_target, "+key+": VALUE}"], places["expect: {metric: cost, max: 9, "+key+": VALUE}"] = nil, nil
	}
	places["base: {folds: 2}\nexpect: {max: 1, metric: VALUE}"] = append(run.MetricNames(), "grad_error_W1")
	for _, s := range run.AllSettings {
		places["base: {"+s.Name+": VALUE}"], places["sweep: {"+s.Name+": VALUE}"] = s.Spellings(), nil
	}
	for _, k := range figure.Kinds() {
		for _, o := range slices.Concat(manifest.CommonOptions, k.Options) {
			places["sweep: {hidden: [2, 3], seed: [1, 2]}\nfigures: {kind: "+k.Name+", "+o.Name+": VALUE}"] = o.Spellings()
		}
	}
	validate, loader, accepted := validator(t), testkit.Loader(), 0
	for place, choices := range places {
		for _, value := range slices.Concat(shapes, choices) {
			text := strings.Replace(place, "VALUE", value, 1)
			if _, err := loader.Parse("m.yaml", []byte(text)); err != nil {
				continue
			}
			accepted++
			if validate(text) != nil {
				t.Errorf("only the schema refuses %q", text)
			}
		}
	}
	if accepted < 1000 {
		t.Errorf("only %d manifests were accepted", accepted)
	}
}
