package engine

import (
	"context"
	"encoding/json"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sweep/sweep/internal/atomicfile"
)

// Some libraries register fonts, file formats and tables when they start, so the linker keeps them all.
// They would add megabytes to the download. So the engine is compiled with smaller copies of these modules.
var (
	copiedModules = []string{"gonum.org/v1/plot", "golang.org/x/text", "codeberg.org/go-fonts/latin-modern"}
	// Each of these packages gives way to the one of the same name in replacements/.
	replacedPackages = []string{
		"gonum.org/v1/plot/font/liberation",
		"golang.org/x/text/encoding/htmlindex",
		"golang.org/x/text/encoding/simplifiedchinese",
		"codeberg.org/go-fonts/latin-modern/lmmath",
	}
	leftOutFiles = []string{"gonum.org/v1/plot/vgall.go", "gonum.org/v1/plot/text/latex.go"}
)

// MathFontName is the file from which the engine reads the font of formulas.
const MathFontName = "/math"

// A goPackage is a part of what `go list` tells.
type goPackage struct {
	ImportPath, Dir string
	GoFiles         []string
	Module          struct{ Path, GoVersion string }
}

// writeWorkspace makes a folder a Go workspace of sweep's source and the smaller copies.
func writeWorkspace(ctx context.Context, workspace, source string) error {
	if _, err := runGo(ctx, workspace, "work", "init", source); err != nil {
		return err
	}
	listing, err := runGo(ctx, workspace,
		"list", "-mod=readonly", "-deps", "-json=ImportPath,Dir,GoFiles,Module", mainPackage)
	if err != nil {
		return err
	}
	files := map[string][]byte{}
	for packages := json.NewDecoder(strings.NewReader(listing)); packages.More(); {
		var p goPackage
		if err := packages.Decode(&p); err != nil {
			return err
		}
		if !slices.Contains(copiedModules, p.Module.Path) {
			continue
		}
		copied, err := p.smallerCopy(source)
		if err != nil {
			return err
		}
		maps.Copy(files, copied)
		files[p.Module.Path+"/go.mod"] = []byte("module " + p.Module.Path + "\ngo " + p.Module.GoVersion + "\n")
	}
	for name, contents := range files {
		if err := atomicfile.WriteFile(filepath.Join(workspace, name), contents, 0o666); err != nil {
			return err
		}
	}
	_, err = runGo(ctx, workspace, append([]string{"work", "use"}, copiedModules...)...)
	return err
}

// smallerCopy returns the files that the engine gets of a package, by their import path and name.
func (p goPackage) smallerCopy(source string) (map[string][]byte, error) {
	if slices.Contains(replacedPackages, p.ImportPath) {
		name := path.Base(p.ImportPath)
		p.Dir = filepath.Join(source, "internal", "engine", "replacements", name)
		p.GoFiles = []string{name + "_js.go"}
	}
	files := map[string][]byte{}
	for _, name := range p.GoFiles {
		file := path.Join(p.ImportPath, name)
		if slices.Contains(leftOutFiles, file) {
			continue
		}
		contents, err := os.ReadFile(filepath.Join(p.Dir, name))
		if err != nil {
			return nil, err
		}
		files[file] = contents
	}
	return files, nil
}
