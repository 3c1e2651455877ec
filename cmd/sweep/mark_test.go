package main_test

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/sweep/sweep/internal/testkit"
)

const smallRubric = `base: {dataset: moons, samples: 40, data_seed: 86420973, iterations: 20}
sweep: {seed: [86420971, 86420972]}
may_change: [hidden, learning_rate]
figures: {kind: curves, dpi: 30}
expect:
  - {claim: Is small, metric: parameters, max: 13, points: 0.2}
  - {claim: =Is gentle, metric: learning_rate, max: 1, points: 0.1}
  - {metric: status, equals: ok}
`

// newClass returns a project with the rubric m.yaml, and these files in the folder class.
func newClass(t *testing.T, files map[string]string) project {
	p := newProject(t, smallRubric)
	for name, text := range files {
		testkit.Must(0, os.MkdirAll(filepath.Dir(p.path("class/"+name)), 0o777))
		p.write("class/"+name, text)
	}
	return p
}

// marks returns the rows of a marks.csv, each with | between its cells.
func (p project) marks(rubricName string) []string {
	text := strings.TrimPrefix(p.read("results/"+rubricName+".marks/marks.csv"), "\ufeff")
	var rows []string
	for _, cells := range testkit.Must(csv.NewReader(strings.NewReader(text)).ReadAll()) {
		rows = append(rows, strings.Join(cells, "|"))
	}
	return rows
}

func (p project) wantMarks(rubricName string, want ...string) {
	p.Helper()
	if got := p.marks(rubricName); !slices.Equal(got, want) {
		p.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestMarkingAnExportedFolder(t *testing.T) {
	t.Parallel()
	p := newClass(t, map[string]string{
		"Ann Lee/hw.yaml":            "base: {hidden: 3, learning_rate: 0.5}",
		"Ann Lee/._hw.yaml":          "\x00\x05",
		"__MACOSX/Ann Lee/hw.yaml":   "\x00\x05",
		"王芳/upload/hw.YML":           "base: {learning_rate: 5e-1, hidden: [3], iterations: 999}\nexpect: []",
		"=Bo&/hw.yaml.txt":           testkit.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("base: {hidden: 4}")),
		"0042/essay.pdf":             "%PDF",
		"Cy/first.yaml":              "base:\n  hiden: 2",
		"Cy/second.yaml":             "base: {hidden: 2, learning_rate: 1000}",
		"grading worksheet (1).xlsx": "",
	})
	stdout, stderr, status := p.try("mark", "m.yaml", "class")
	if status != 0 || !strings.Contains(stdout, "4 marked, 2 invalid\n6 trained") || !strings.Contains(stderr, "worksheet (1).xlsx") {
		t.Fatalf("exit status %d\n%s%s", status, stdout, stderr)
	}
	p.wantMarks("m",
		"submission|status|points|possible|notes|Is small|'=Is gentle|status = ok",
		"0042/|invalid|0|1.3|this folder has no .yaml or .yml file|||",
		"'=Bo&/hw.yaml.txt|marked|1|1.3||17|1.2|ok",
		"Ann Lee/hw.yaml|marked|1.3|1.3||13|0.5|ok",
		`Cy/first.yaml|invalid|0|1.3|line 2: unknown setting "hiden" (did you mean "hidden"?); one of 2 submissions in its folder|||`,
		"Cy/second.yaml|marked|0.2|1.3|one of 2 submissions in its folder|9|1000|unstable",
		"王芳/upload/hw.YML|marked|1.3|1.3|ignored: iterations, expect|13|0.5|ok")

	files := p.report("results/m.marks")
	_, equal, _ := strings.Cut(files["index.html"], "Equal settings")
	equal, _, _ = strings.Cut(equal, "</ul>")
	if strings.Count(equal, "<a ") != 2 || !strings.Contains(equal, ">Ann Lee/") || !strings.Contains(equal, ">王芳/") {
		t.Errorf("the equal settings are %s", equal)
	}

	wantOnPage := map[string][]string{
		"0042":      {"Mark: 0 of 1.3", "has no .yaml"},
		"Bo":        {"=Bo&amp;/hw.yaml.txt", "Mark: 1 of 1.3", "all 2 runs: 17"},
		"Ann":       {"Mark: 1.3 of 1.3", "hidden: 3\nlearning_rate: 0.5", `<img src="data:image/png;base64,iVBOR`},
		"Cy-first":  {"Cy/first.yaml:2:3: unknown setting", "^~~~~"},
		"Cy-second": {"Diagnoses", ">unstable</b>"},
		"王芳-upload": {"Ignored in your file: iterations, expect."},
	}
	dataURL := regexp.MustCompile(`(src|href)="data:[^"]*"`)
	studentName := regexp.MustCompile(`0042|Bo&|Ann Lee|Cy/first|Cy/second|王芳`)
	for student, wanted := range wantOnPage {
		paths := testkit.Must(filepath.Glob(p.path("results/m.marks/students/" + student + "-*.html")))
		if len(paths) != 1 {
			t.Fatalf("%s has the pages %q", student, paths)
		}
		html := string(testkit.Must(os.ReadFile(paths[0])))
		for _, text := range wanted {
			if !strings.Contains(html, text) {
				t.Errorf("the page of %s lacks %q", student, text)
			}
		}
		html = dataURL.ReplaceAllString(html, "")
		if names := slices.Compact(studentName.FindAllString(html, -1)); len(names) != 1 {
			t.Errorf("the page of %s names %q", student, names)
		}
		for _, text := range []string{"8642097", "src=", "href=", "class/", p.dir} {
			if strings.Contains(html, text) {
				t.Errorf("the page of %s has %q", student, text)
			}
		}
	}
}

func TestMarkingAgainTrainsOnlyALateSubmission(t *testing.T) {
	t.Parallel()
	p := newClass(t, map[string]string{"a/hw.yaml": "base: {hidden: 2}", "b/hw.yaml": "base: {hidden: 3}"})
	p.sweep("mark", "m.yaml", "class")
	first := p.report("results/m.marks")
	p.sweep("clean")
	p.sweep("mark", "m.yaml", "class/a", "class/b", "--workers", "1", "--kernel", "portable", "--out", "other")
	if other := p.report("other/m.marks"); other["marks.csv"] != first["marks.csv"] {
		t.Errorf("with the folders named one by one, and another kernel:\n%s", other["marks.csv"])
	}

	p.write("class/late.yaml", "base: {hidden: 5}")
	if stdout := p.sweep("mark", "m.yaml", "class"); !strings.Contains(stdout, "2 trained, 4 reused") {
		t.Error(stdout)
	}
	for name, html := range first {
		if strings.HasPrefix(name, "students/") && p.read("results/m.marks/"+name) != html {
			t.Errorf("%s changed", name)
		}
	}

	p.write("lesson.yaml", "base: {iterations: 1}\nfigures: []")
	p.sweep("lesson.yaml")
	if strings.Contains(p.read("results/index.html"), "m.marks") {
		t.Error("the index of results leads to the marks")
	}
}

func TestMarkingFollowsNoLinkAndGivesEveryNameItsOwnPage(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" {
		t.Skip("other systems do not allow these names")
	}
	names := []string{"a.yaml", "A.yaml", "a?.yaml", "con.yaml", "\xcd\xf5.yaml", "a\nb.yaml", strings.Repeat("长", 80) + ".yaml"}
	files := map[string]string{"b/notes.txt": ""}
	for _, name := range names {
		files[name] = "base: {hidden: 2}"
	}
	p := newClass(t, files)
	testkit.Must(0, os.Symlink("../../m.yaml", p.path("class/b/hw.yaml")))
	testkit.Must(0, os.Symlink("..", p.path("class/c")))
	if stdout := p.sweep("mark", "m.yaml", "class"); !strings.Contains(stdout, "7 marked, 2 invalid") || strings.Count(stdout, "is a link") != 2 {
		t.Error(stdout)
	}
	pages := map[string]bool{}
	for name := range p.report("results/m.marks/students") {
		pages[strings.ToLower(name)] = true
		if !regexp.MustCompile(`^[\pL\d-]+-[0-9a-f]{8}\.html$`).MatchString(name) {
			t.Errorf("a page is named %q", name)
		}
	}
	if len(pages) != 9 {
		t.Errorf("the pages are %v", pages)
	}
}

func TestMarkRefusesBadUsage(t *testing.T) {
	t.Parallel()
	p := newClass(t, map[string]string{"a.yaml": "base: {hidden: 2}"})
	p.write("no_claims.yaml", "may_change: hidden")
	testkit.Must(0, os.Mkdir(p.path("empty"), 0o777))
	for arguments, want := range map[string]string{
		"m.yaml":                    "name a rubric, and then",
		"class m.yaml":              "class is a folder",
		"class/a.yaml m.yaml":       "has no `may_change`",
		"no_claims.yaml class":      "has no claims",
		"m.yaml clas":               "cannot read clas",
		"m.yaml empty":              "found no submissions in empty",
		"m.yaml class --set seed=1": "neither --set",
	} {
		if _, stderr, status := p.try(strings.Fields("mark " + arguments)...); status != 2 || !strings.Contains(stderr, want) {
			t.Errorf("%s: exit status %d\n%s", arguments, status, stderr)
		}
	}
}

func TestTheSampleHomeworkIsMarkedAsTheDocsSay(t *testing.T) {
	t.Parallel()
	p := project{T: t, dir: t.TempDir()}
	testkit.Must(0, os.CopyFS(p.dir, os.DirFS("../../homework/spirals")))
	p.sweep("mark", "spirals.yaml", "submissions")
	docs := string(testkit.Must(os.ReadFile("../../docs/homework.md")))
	_, rubric, _ := strings.Cut(p.read("spirals.yaml"), "\ntitle:")
	for _, text := range []string{"title:" + rubric, p.read("results/spirals.marks/marks.csv")} {
		if !strings.Contains(docs, text) {
			t.Errorf("docs/homework.md lacks\n%s", text)
		}
	}
}
