package engine

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sweep/sweep/internal/atomicfile"
)

// gonum/plot registers every file format, a LaTeX typesetter and sixteen fonts when it starts, so the linker
// keeps them all. They would be 3 MB of the download, and the engine uses none. So it gets a copy without them.
const plotModule = "gonum.org/v1/plot"

var leftOutOfPlot = []string{"vgall.go", "text/latex.go"}

// oneFont takes the place of gonum/plot's list of fonts.
const oneFont = `package liberation

import (
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font/opentype"
	"gonum.org/v1/plot/font"
)

func Collection() font.Collection {
	face, _ := opentype.Parse(liberationsansregular.TTF)
	return font.Collection{{Font: font.Font{Typeface: "Liberation", Variant: "Serif"}, Face: face}}
}
`

// writeWorkspace makes a folder a Go workspace of sweep's source and the smaller copy of gonum/plot.
func writeWorkspace(ctx context.Context, workspace, source string) error {
	if _, err := runGo(ctx, workspace, "work", "init", source); err != nil {
		return err
	}
	original, err := runGo(ctx, workspace, "list", "-mod=readonly", "-f", "{{.Dir}}", plotModule)
	if err != nil {
		return err
	}
	files, err := readGoFiles(os.DirFS(original))
	if err != nil {
		return err
	}
	files["font/liberation/liberation.go"] = []byte(oneFont)
	files["go.mod"] = []byte("module " + plotModule + "\ngo 1.24\n")
	for name, contents := range files {
		if slices.Contains(leftOutOfPlot, name) {
			continue
		}
		if err := atomicfile.WriteFile(filepath.Join(workspace, "plot", name), contents, 0o666); err != nil {
			return err
		}
	}
	_, err = runGo(ctx, workspace, "work", "use", "plot")
	return err
}

// readGoFiles returns a module's Go files, apart from its tests, by their paths.
func readGoFiles(module fs.FS) (map[string][]byte, error) {
	files := map[string][]byte{}
	err := fs.WalkDir(module, ".", func(name string, _ fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			files[name], err = fs.ReadFile(module, name)
		}
		return err
	})
	return files, err
}
