package words_test

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/constant"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/testkit"
)

const module = "github.com/sweep/sweep/"

type listedPackage struct {
	ImportPath, Dir, Export string
	GoFiles, EmbedFiles     []string
}

// prefixes start the keys of each type's constants.
var prefixes = map[string]string{module + "core/words.English": "", module + "core/words.Noun": "# "}

var (
	saidInTemplate    = regexp.MustCompile(`\.Say ("(?:\\.|[^"\\])*")`)
	countedInTemplate = regexp.MustCompile(`\.Count (?:\([^)]*\)|\S+) "([^"]*)"`)
)

// phrases finds all that the program can say, and a place where it does.
func phrases(t *testing.T) map[string]string {
	list := exec.Command("go", "list", "-export", "-deps", "-json=ImportPath,Dir,Export,GoFiles,EmbedFiles", module+"cmd/sweep")
	list.Stderr = os.Stderr
	packages := map[string]listedPackage{}
	for decoder := json.NewDecoder(strings.NewReader(string(testkit.Must(list.Output())))); decoder.More(); {
		var p listedPackage
		if err := decoder.Decode(&p); err != nil {
			t.Fatal(err)
		}
		packages[p.ImportPath] = p
	}
	found, positions := map[string]string{}, token.NewFileSet()
	config := types.Config{Importer: importer.ForCompiler(positions, "gc", func(path string) (io.ReadCloser, error) { return os.Open(packages[path].Export) })}
	for path, p := range packages {
		if !strings.HasPrefix(path, module) {
			continue
		}
		var files []*ast.File
		for _, name := range p.GoFiles {
			files = append(files, testkit.Must(parser.ParseFile(positions, filepath.Join(p.Dir, name), nil, 0)))
		}
		info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
		testkit.Must(config.Check(path, positions, files, info))
		for _, file := range files {
			ast.Inspect(file, func(n ast.Node) bool {
				if call, isCall := n.(*ast.CallExpr); isCall && miscounted(info, call) {
					t.Errorf("%s: the arguments are not as many as the format takes", positions.Position(call.Pos()))
				}
				e, _ := n.(ast.Expr)
				known := info.Types[e]
				if known.Value == nil {
					return true
				}
				if prefix, ours := prefixes[known.Type.String()]; ours {
					found[prefix+constant.StringVal(known.Value)] = positions.Position(e.Pos()).String()
				}
				return false
			})
		}
		for _, name := range slices.DeleteFunc(p.EmbedFiles, func(name string) bool { return filepath.Ext(name) != ".html" }) {
			text := string(testkit.Must(os.ReadFile(filepath.Join(p.Dir, name))))
			for _, match := range saidInTemplate.FindAllStringSubmatch(text, -1) {
				found[testkit.Must(strconv.Unquote(match[1]))] = name
			}
			for _, match := range countedInTemplate.FindAllStringSubmatch(text, -1) {
				found["# "+match[1]] = name
			}
		}
	}
	for _, key := range run.AllSettings { // some titles follow from the names
		found[string(run.Key{Setting: key}.Display().Title)] = "the setting " + key.Name
	}
	found[string(run.CaseKey.Display().Title)] = "the title of `case`"
	for _, wordless := range []string{"", "%s", "# "} {
		delete(found, wordless)
	}
	return found
}

// miscounted does for a constant phrase what go vet does only for a plain string.
func miscounted(info *types.Info, call *ast.CallExpr) bool {
	f, _ := info.TypeOf(call.Fun).(*types.Signature)
	if f == nil || f.Params().Len() < 2 || !strings.HasSuffix(f.Params().String(), "words.English, arguments []any)") {
		return false
	}
	given := call.Args[f.Params().Len()-2:]
	format := info.Types[given[0]].Value
	return format != nil && len(slots(constant.StringVal(format))) != len(given)-1
}

var verb = regexp.MustCompile(`%%|%[.\d]*(?:\[(\d+)\])?[a-z]|\{\w+\}|#`)

// slots lists what a phrase takes: each argument with its verb, a script's {names}, and a count's #.
func slots(phrase string) []string {
	set, argument := map[string]bool{}, 0
	for _, match := range verb.FindAllStringSubmatch(phrase, -1) {
		slot := match[0]
		if slot[0] == '%' && slot != "%%" {
			argument++
			if match[1] != "" {
				argument = testkit.Must(strconv.Atoi(match[1]))
			}
			slot = fmt.Sprint(argument, strings.Replace(slot, "["+match[1]+"]", "", 1))
		}
		set[slot] = true
	}
	return slices.Sorted(maps.Keys(set))
}

func TestEveryPhraseHasItsTranslation(t *testing.T) {
	var chinese map[string]string
	if err := json.Unmarshal(testkit.Must(os.ReadFile("zh.json")), &chinese); err != nil {
		t.Fatal(err)
	}
	said := phrases(t)
	for _, english := range slices.Sorted(maps.Keys(said)) {
		translation, found := chinese[english]
		if !found {
			t.Errorf("zh.json lacks %q, from %s", english, said[english])
		} else if want, got := slots(english), slots(translation); !slices.Equal(want, got) {
			t.Errorf("%q takes %v, but %q takes %v", english, want, translation, got)
		}
	}
	for _, english := range slices.Sorted(maps.Keys(chinese)) {
		if said[english] == "" {
			t.Errorf("nothing says %q any more; remove it from zh.json", english)
		}
	}
}
