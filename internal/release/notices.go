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

// credits are what licences ask to be said in words, and the notices that no module has a file for.
//
//go:embed credits.txt
var credits string

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|notice|copying|patents)(-\w+)?(\.txt|\.md)?$`)

// An unusualNotice is one that licenceName does not find. In source code it is the passage from one phrase to another.
type unusualNotice struct{ file, from, to string }

// unusualNotices lists them by the package that brings them into the binary.
var unusualNotices = map[string][]unusualNotice{
	"github.com/sweep/sweep/experiments": {{file: "data/README.md"}},
	"github.com/golang/freetype/raster":          {{file: "../licenses/ftl.txt"}},
	"golang.org/x/image/font/gofont/goregular":   {{file: "../ttfs/README"}},
	"codeberg.org/go-pdf/fpdf": {
		{file: "fpdf.go", from: "Copyright (c)", to: "PERFORMANCE OF THIS SOFTWARE."},
		{file: "template.go", from: "Copyright (c)", to: "PERFORMANCE OF THIS SOFTWARE."},
		{file: "utf8fontfile.go", from: "Copyright (c)", to: "PERFORMANCE OF THIS SOFTWARE."},
	},
	"github.com/go-text/typesetting/fontscan": {
		{file: "langset_gen.go", from: "Copyright", to: "PERFORMANCE OF THIS SOFTWARE."},
	},
	"github.com/xuri/excelize/v2":          {{file: "hsl.go", from: "Copyright (c)", to: "SUCH DAMAGE."}},
	"crypto/internal/fips140/edwards25519": {{file: "scalar.go", from: "Copyright (c) 2015", to: "SUCH DAMAGE."}},

	"math":       {{file: "log.go", from: "Copyright (C)", to: "is preserved."}},
	"math/cmplx": {{file: "asin.go", from: "Cephes Math Library Release", to: "guarantee."}},
	"runtime":    {{file: "memmove_amd64.s", from: "Copyright", to: "DEALINGS IN\n// THE SOFTWARE."}},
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
		listing := s.goTool("list", "-deps", "-json=ImportPath,Dir,Module", program)
		list := json.NewDecoder(bytes.NewReader(listing))
		for list.More() {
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
	for _, unusual := range unusualNotices[p.ImportPath] {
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
	rule := strings.Repeat("=", 80) + "\n"
	all := credits
	for _, text := range order {
		all += "\n\n" + rule + strings.Join(files[text], "\n") + "\n" + rule + "\n" + text + "\n"
	}
	return all
}
