package main_test

import (
	"fmt"
	"os"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/sweep/sweep/internal/testkit"
)

const cleanManifest = `base:
  iterations: 10000
  learning_rate: 0.001
cases:
  "no":
    activation: leaky_relu
    hidden: 2
  "on":
    activation: leaky_relu
    hidden: 3
`

func TestManifestsAsPeopleTypeThem(t *testing.T) {
	t.Parallel()
	want := newProject(t, cleanManifest).sweep("m.yaml", "--dry-run", "--json")
	for name, text := range map[string]string{
		"CRLF":           strings.ReplaceAll(cleanManifest, "\n", "\r\n"),
		"BOM":            "\ufeff" + cleanManifest,
		"UTF-16":         testkit.Must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(cleanManifest)),
		"dashes":         "%YAML 1.2\n---\n" + cleanManifest + "---\n",
		"a line of tabs": strings.Replace(cleanManifest, "cases:", "\t\ncases:", 1),
		"exponents":      strings.NewReplacer("10000", "1e4", "0.001", "1e-3").Replace(cleanManifest),
		"spellings":      strings.NewReplacer("leaky_relu", "Leaky ReLU", "learning_rate", "learning-rate", "base", "Base").Replace(cleanManifest),
		"anchored text":  "title: &words Two cases\nnotes: *words\n" + cleanManifest,
		"no and on":      strings.ReplaceAll(cleanManifest, `"`, ""),
		"merge keys": "shared: &leaky {activation: leaky_relu, hidden: 2}\nbase: {iterations: 10_000, learning_rate: .001}\n" +
			"cases: {no: *leaky, on: {hidden: 3, <<: [*leaky]}}",
	} {
		if got, stderr, _ := newProject(t, text).try("m.yaml", "--dry-run", "--json"); got != want || stderr != "" {
			t.Errorf("%s: got %s%s", name, got, stderr)
		}
	}
}

func aliasBomb() string {
	text := "a0: &a0 [1, 1, 1, 1, 1, 1, 1, 1, 1]\n"
	for i := 1; i < 12; i++ {
		text += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 9))
	}
	return text
}

// Each manifest is refused with its place and cause, with nothing written and, on Linux, under a 2 GB cap.
func TestRefusals(t *testing.T) {
	t.Parallel()
	for _, c := range [][2]string{
		{"base:\n  learing_rate: 1\n", `2:3: unknown setting "learing_rate"\n  2 \|   learing_rate: 1\n    \|   \^~{11}\n  did you mean "learning_rate"`},
		{"base:\n  hidden: 4.5\n  seed: 010\n", `2:11: hidden needs a whole number(?s:.*)3:9: "010" has a leading zero`},
		{"base:\n  seed: 1\n  Seed: 2\n", `3:3: the key "Seed" is repeated; it is also on line 2`},
		{"x: &x {l2: 1, l2: 2}\nbase: {<<: *x}", `1:15: the key "l2" is repeated`},
		{"sweep: {hidden: [1, ~, 3]}", "1:21: .*not an empty value"},
		{"base: {l2: .nan}", "1:12: l2 needs a finite number"},
		{"base:\n\thidden: 3\n", "2:1: .*indented with a tab"},
		{"base:\n\u00a0\u00a0hidden: 3\n", "2:1: .*no-break space"},
		{"title: 好，很好：对\nbase:\n  hidden：3\n", "3:9: .*full-width colon"},
		{"sweep:\n  optimizer: [gd，adam]\n", "2:17: .*full-width comma"},
		{"base: {}\ntitle: Lecture 3: SGD\n", "2:17: a colon and a space"},
		{"title: !important result", "1:8: text that starts with ! is read as YAML syntax"},
		{"title: ! important", "1:8: text that starts with !"},
		{"title: &more tests", "1:8: text that starts with &"},
		{"title: *very* good", `1:8: text that starts with \*`},
		{"title: > 90% right", `1:8: text that starts with >`},
		{"title: \"Deep\" nets", `1:8: text that starts with "`},
		{"title: Rates, part 2: SGD", "1:21: a colon and a space"},
		{"base: {}\nfigures: [{kind: curves, caption: &c more}]", "2:35: text that starts with &"},
		{"expect: [{claim: *It learns, metric: cost, max: 1}]", `1:18: text that starts with \*`},
		{"expect: [{where: {case: !good}, metric: cost, max: 1}]", `1:25: text that starts with !`},
		{"expect:\n- {claim: Does it learn?, metric: cost, max: 1}", `2:24: .*unquoted text cannot hold \?`},
		{"expect:\n- {metric: cost,\n   claim: Does it learn?, max: 1}", `3:24: .*unquoted text cannot hold \?`},
		{"expect:\n- {claim: W[1] grows, metric: cost, max: 1}", `2:12: .*unquoted text cannot hold \[`},
		{"cases: {why?: {}}", `1:12: .*unquoted text cannot hold \?`},
		{"base: {dataset: \"C:\\Users\\a.csv\"}", "1:20: between double quotes a backslash"},
		{"base: {l2: 1\nsweep: {seed: [1, 2]}", "1:1: a bracket is not closed"},
		{"base:\n  l2: 1\n  seed:2\n  noise: 1", "3:3: expected `name: value`"},
		{"```yaml\nbase: {}\n```\n", "1:1: this line is a fence from Markdown"},
		{"base: {init: random.}", `1:14: unknown init(?s:.*)did you mean "random"`},
		{"base: {init: ｈｅ}", "1:14: unknown init(?s:.*)full-width letters; type he"},
		{"base: *shared", "1:7: no anchor above"},
		{"base: {dropout: 0.2}", "1:8: unknown setting(?s:.*)`keep_prob: 0.8`"},
		{"sweep: {dropout: [0, 0.7]}", `1:9: unknown setting(?s:.*)keep_prob: \[1, 0.3\]`},
		{"base: {layers: 3}", `1:8: unknown setting(?s:.*)hidden: \[8, 8, 8\]`},
		{"expect: [{metric: test_error, max: 1}]", `1:19: (?s:.*)1 - test_acc`},
		{"base: {}\ntitle: \"open\nnotes: x\n", "2:1: a quotation mark is not closed"},
		{"base:\n    l2: 1\n    seed: 1\n  noise: 2\n", "4:3: this line does not fit"},
		{"title: caf\xe9\n", "1:11: these bytes are not UTF-8"},
		{"title: a\n---\ntitle: b\n", "2:1: a second YAML document"},
		{"hidden: 3\n", `1:1: "hidden" is a setting, and belongs under base`},
		{"base: {l2: [0, 1]}", "1:12: .*needs one value(?s:.*)under sweep"},
		{"sweep: {l2: {from: 0, to: 1, step: 0}}", "1:36: a step of 0"},
		{"sweep: {l2: {from: 0, to: 1, count: 3, scale: log}}", "1:20: a log range cannot include 0"},
		{"name: COM¹", "1:7: .*is a device on Windows"},
		{"name: conin$", "1:7: .*is a device on Windows"},
		{"figures: [{kind: curves, name: Nul .v2}]", "1:32: .*is a device on Windows"},
		{"name: ../x\n", "1:7: .*has a path in it"},
		{"figures: [{kind: curves, name: a/b}]", "1:32: .*has a path in it"},
		{"base: {}\nfigures: [curves, {kind: data, name: Curves}]", `2:38: an earlier figure is named "Curves"`},
		{"base: &a {hidden: *a}\n", "1:19: .*cycle"},
		{aliasBomb(), `\d+:\d+: the aliases here expand to more than`},
		{"base: {hidden: [0]}", "1:17: a hidden layer needs at least 1 unit"},
		{"base: {keep_prob: 0}", "1:19: keep_prob must be above 0"},
		{"base: {record_every: 0}", "1:22: record_every must be at least 1"},
		{"base: {dataset: blobs, classes: 5, samples: 4}", "1:45: 4 samples are too few for 5 classes"},
		{"base: {rng: mt19937}\nsweep: {seed: [1, 4294967296]}", "2:19: mt19937 takes seeds up to 4294967295"},
		{"base: {features: [x1, log(x2)]}", `1:18: .*"log\(x2\)" is not a finite number`},
		{"sweep: {hidden: [1, 2]}\nexclude: [{hidden: 3}]", `2:11: no run has hidden = 3(?s:.*)hidden = 1, 2`},
		{"expect: [{where: {seed: 3}, metric: cost, max: 1}]", "1:18: no run has seed = 3"},
		{"expect: [{metric: train_acc, min: 85}]", "1:35: train_acc is a share"},
		{"base: {features: x1}\nfigures: [boundaries]", "2:11: .*exactly two columns"},
		{"figures: [{kind: graph, expression: 1/x, values: {x: 0}}]", "1:37: u1 = 1 / x is not a finite number"},
		{"font: m.yaml", "1:7: this is not a TrueType"},

		{"#" + strings.Repeat(" ", 1<<20), " has 1,048,577 bytes, over the limit"},
		{"base: " + strings.Repeat("[", 50) + strings.Repeat("]", 50), `1:\d+: .*nested more than 20`},
		{"base: " + strings.Repeat("[", 500_000), `1:\d+: .*nested more than 20`},
		{"sweep: {seed: {from: 0, to: 1e15}, hidden: {from: 1, to: 1000}}", "1:15: the sweep has 1e18 runs; the limit is 1,000,000"},
		{"sweep: {seed: {from: 0, to: 1e15}, hidden: [1, 2]}\nsample: {count: 1}", "1:15: the sweep has .* runs; the limit"},
		{"base: {hidden: [" + strings.Repeat("2, ", 101) + "]}", "1:16: .*up to 100 hidden layers"},
		{"base: {hidden: 1e9}", "1:16: hidden must be .*at most 100,000"},
		{"base: {hidden: [1e5, 1e5]}", "1:16: .*parameters; the limit is 20,000,000"},
		{"base: {samples: 1e12}", "1:17: samples must be .*at most 10,000,000"},
		{"base: {samples: 1e7, hidden: 1e5, keep_prob: 0.5}", "1:17: one run would need about"},
		{"base: {iterations: 1e9, record_every: 1}", "1:39: the history would have"},
		{"base: {}\nfigures: [{kind: curves, size: [90, 90]}]", "2:32: .*pixels; the limit"},
	} {
		p := newProject(t, c[0])
		command := p.command(binary, "m.yaml")
		if runtime.GOOS == "linux" {
			command = p.command("sh", "-c", `ulimit -v 2000000 && exec "$0" m.yaml`, binary)
		}
		_, stderr, status := outcome(command)
		if _, err := os.Stat(p.path("results")); status != 2 || err == nil || !regexp.MustCompile(`^m\.yaml:?`+c[1]).MatchString(stderr) {
			t.Errorf("%.60q: exit status %d\n%.600s\nwant %s", c[0], status, stderr, c[1])
		}
	}
}
