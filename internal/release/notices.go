package main

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"log"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// credits are what licences ask to be said in words, and what no file of theirs says.
//
//go:embed credits.txt
var credits string

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|notice|copying|patents)(-\w+)?(\.txt|\.md)?$`)

// unusualNotices are those that licenceName does not find, by the package that brings them into the binary.
// Where a file is source code, the notice is the passage from one phrase to another.
var unusualNotices = map[string]struct{ file, from, to string }{
	"github.com/sweep/sweep/experiments": {file: "data/README.md"},
	"github.com/golang/freetype/raster":          {file: "../licenses/ftl.txt"},
	"golang.org/x/image/font/gofont/goregular":   {file: "../ttfs/README"},
	"codeberg.org/go-pdf/fpdf":                   {"fpdf.go", "Copyright (c)", "PERFORMANCE OF THIS SOFTWARE."},
	"github.com/go-text/typesetting/fontscan":    {"langset_gen.go", "Copyright", "PERFORMANCE OF THIS SOFTWARE."},
	"github.com/xuri/excelize/v2":                {"hsl.go", "Copyright (c)", "SUCH DAMAGE."},
	"crypto/internal/fips140/edwards25519":       {"scalar.go", "Copyright (c) 2015", "SUCH DAMAGE."},
	"math":                                       {"log.go", "Copyright (C)", "is preserved."},
	"math/cmplx":                                 {"asin.go", "Cephes Math Library Release", "guarantee."},
	"runtime":                                    {"memmove_amd64.s", "Copyright", "DEALINGS IN\n// THE SOFTWARE."},
}

// A goPackage is a part of what `go list` tells.
type goPackage struct {
	ImportPath, Dir string
	Module          *struct { // nil in the standard library
		Path, Dir string
		Main      bool
	}
}

// linked returns the packages that go into the binary on any system.
func linked() map[string]goPackage {
	packages := map[string]goPackage{}
	for _, s := range systems {
		for list := json.NewDecoder(bytes.NewReader(s.goTool("list", "-deps", "-json=ImportPath,Dir,Module", program))); list.More(); {
			var p goPackage
			check(list.Decode(&p))
			packages[p.ImportPath] = p
		}
	}
	return packages
}

var goRoot = sync.OnceValue(func() string { return strings.TrimSpace(string(systems[0].goTool("env", "GOROOT"))) })

// origin returns the name and the folder of the module that a package comes from.
func (p goPackage) origin() (name, folder string) {
	if p.Module == nil {
		return "Go", goRoot()
	}
	return p.Module.Path, p.Module.Dir
}

// notices returns the package's, by their files' paths: those in its folder and in each above it.
func (p goPackage) notices() map[string]string {
	origin, root := p.origin()
	texts := map[string]string{}
	add := func(file, text string) {
		texts[path.Join(origin, filepath.ToSlash(must(filepath.Rel(root, file))))] = text
	}
	if p.Module == nil || !p.Module.Main {
		for folder := p.Dir; strings.HasPrefix(folder, root); folder = filepath.Dir(folder) {
			for _, entry := range must(os.ReadDir(folder)) {
				if file := filepath.Join(folder, entry.Name()); !entry.IsDir() && licenceName.MatchString(entry.Name()) {
					add(file, readText(file))
				}
			}
		}
		if len(texts) == 0 {
			log.Fatalf("found no licence for %s", p.ImportPath)
		}
	}
	if unusual, has := unusualNotices[p.ImportPath]; has {
		file := filepath.Join(p.Dir, unusual.file)
		add(file, passage(file, unusual.from, unusual.to))
	}
	return texts
}

var commentMark = regexp.MustCompile(`(?m)^(//| \*)[ \t]*`)

func passage(file, from, to string) string {
	text := readText(file)
	if from == "" {
		return text
	}
	found := regexp.MustCompile("(?s)" + regexp.QuoteMeta(from) + ".*?" + regexp.QuoteMeta(to)).FindString(text)
	if found == "" {
		log.Fatalf("the notice in %s has changed", file)
	}
	return commentMark.ReplaceAllString(found, "")
}

func readText(file string) string {
	raw := must(os.ReadFile(file))
	if !utf8.Valid(raw) { // FreeType's is in Latin-1
		raw = must(charmap.ISO8859_1.NewDecoder().Bytes(raw))
	}
	return strings.Trim(strings.ReplaceAll(string(raw), "\r\n", "\n"), "\n\ufeff")
}

// notices returns the credits, and then each text once, under the names of all the files that hold it.
func notices() string {
	texts := map[string]string{}
	for _, p := range linked() {
		maps.Copy(texts, p.notices())
	}
	var order []string
	files := map[string][]string{}
	for _, file := range slices.Sorted(maps.Keys(texts)) {
		text := texts[file]
		if files[text] == nil {
			order = append(order, text)
		}
		files[text] = append(files[text], file)
	}
	all, rule := credits, strings.Repeat("=", 80)+"\n"
	for _, text := range order {
		all += "\n\n" + rule + strings.Join(files[text], "\n") + "\n" + rule + "\n" + text + "\n"
	}
	return all
}
