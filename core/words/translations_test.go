package words_test

import (
	"bytes"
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

// keyPrefixes gives, for each translatable type, what comes before a constant's value in its key of zh.json.
var keyPrefixes = map[string]string{module + "core/words.English": "", module + "core/words.Noun": "# "}

var (
	saidInTemplate    = regexp.MustCompile(`\.Say ("(?:\\.|[^"\\])*")`)
	countedInTemplate = regexp.MustCompile(`\.Count (?:\([^)]*\)|\S+) "([^"]*)"`)
)

// listPackages describes cmd/sweep and all that it imports, by import path.
func listPackages(t *testing.T) map[string]listedPackage {
	const fields = "-json=ImportPath,Dir,Export,GoFiles,EmbedFiles"
	list := exec.Command("go", "list", "-export", "-deps", fields, module+"cmd/sweep")
	list.Stderr = os.Stderr
	decoder := json.NewDecoder(bytes.NewReader(testkit.Must(list.Output())))
	packages := map[string]listedPackage{}
	for decoder.More() {
		var p listedPackage
		if err := decoder.Decode(&p); err != nil {
			t.Fatal(err)
		}
		packages[p.ImportPath] = p
	}
	return packages
}

// phrasePlaces maps each translatable text to a place where it is used.
type phrasePlaces map[string]string

// addFromGo adds a package's translatable constants, and checks the number of arguments that each is given.
func (found phrasePlaces) addFromGo(t *testing.T, p listedPackage, config *types.Config, positions *token.FileSet) {
	var files []*ast.File
	for _, name := range p.GoFiles {
		files = append(files, testkit.Must(parser.ParseFile(positions, filepath.Join(p.Dir, name), nil, 0)))
	}
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
	testkit.Must(config.Check(p.ImportPath, positions, files, info))
	for _, file := range files {
		ast.Inspect(file, func(n ast.Node) bool {
			if call, isCall := n.(*ast.CallExpr); isCall && hasWrongArgumentCount(info, call) {
				t.Errorf("%s: the arguments are not as many as the format takes", positions.Position(call.Pos()))
			}
			expression, _ := n.(ast.Expr)
			known := info.Types[expression]
			if known.Value == nil {
				return true
			}
			if prefix, translatable := keyPrefixes[known.Type.String()]; translatable {
				found[prefix+constant.StringVal(known.Value)] = positions.Position(n.Pos()).String()
			}
			return false
		})
	}
}

// addFromTemplates adds what a package's HTML templates pass to Say and Count.
func (found phrasePlaces) addFromTemplates(p listedPackage) {
	for _, name := range p.EmbedFiles {
		if filepath.Ext(name) != ".html" {
			continue
		}
		text := string(testkit.Must(os.ReadFile(filepath.Join(p.Dir, name))))
		for _, match := range saidInTemplate.FindAllStringSubmatch(text, -1) {
			found[testkit.Must(strconv.Unquote(match[1]))] = name
		}
		for _, match := range countedInTemplate.FindAllStringSubmatch(text, -1) {
			found["# "+match[1]] = name
		}
	}
}

// findPhrases finds every translatable text of the program.
func findPhrases(t *testing.T) phrasePlaces {
	packages := listPackages(t)
	positions := token.NewFileSet()
	openExports := func(path string) (io.ReadCloser, error) { return os.Open(packages[path].Export) }
	config := &types.Config{Importer: importer.ForCompiler(positions, "gc", openExports)}
	found := phrasePlaces{}
	for path, p := range packages {
		if strings.HasPrefix(path, module) {
			found.addFromGo(t, p, config, positions)
			found.addFromTemplates(p)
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

// hasWrongArgumentCount compares a call's arguments with its format, which go vet does only for a plain string.
func hasWrongArgumentCount(info *types.Info, call *ast.CallExpr) bool {
	f, _ := info.TypeOf(call.Fun).(*types.Signature)
	if f == nil || f.Params().Len() < 2 || !strings.HasSuffix(f.Params().String(), "words.English, arguments []any)") {
		return false
	}
	given := call.Args[f.Params().Len()-2:]
	format := info.Types[given[0]].Value
	return format != nil && len(placeholders(constant.StringVal(format))) != len(given)-1
}

var placeholder = regexp.MustCompile(`%%|%[.\d]*(?:\[(\d+)\])?[a-z]|\{\w+\}|#`)

// placeholders lists what a phrase takes: each argument with its verb, a script's {names}, and a count's #.
func placeholders(phrase string) []string {
	set := map[string]bool{}
	argument := 0
	for _, match := range placeholder.FindAllStringSubmatch(phrase, -1) {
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
	t.Parallel()
	var chinese map[string]string
	if err := json.Unmarshal(testkit.Must(os.ReadFile("zh.json")), &chinese); err != nil {
		t.Fatal(err)
	}
	said := findPhrases(t)
	for _, english := range slices.Sorted(maps.Keys(said)) {
		translation, found := chinese[english]
		if !found {
			t.Errorf("zh.json lacks %q, from %s", english, said[english])
		} else if want, got := placeholders(english), placeholders(translation); !slices.Equal(want, got) {
			t.Errorf("%q takes %v, but %q takes %v", english, want, translation, got)
		}
	}
	for _, english := range slices.Sorted(maps.Keys(chinese)) {
		if said[english] == "" {
			t.Errorf("nothing says %q any more; remove it from zh.json", english)
		}
	}
}
