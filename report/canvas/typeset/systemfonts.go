package typeset

import (
	"cmp"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
)

// A systemFont is an installed font, which is read only once one of its characters is needed.
type systemFont struct {
	runes    fontscan.RuneSet
	load     func() *font.Font // returns nil if the file cannot be read
	loadBold func() *font.Font // of the same family; nil if there is none
}

// systemFonts lists the installed fonts, the most suitable first.
// It is called only once a character is missing, since the scan takes tens of milliseconds.
var systemFonts = sync.OnceValue(func() []systemFont {
	found := scanSystemFonts()
	slices.SortFunc(found, func(a, b fontscan.Footprint) int {
		return cmp.Or(
			cmp.Compare(fontPenalty(a), fontPenalty(b)),
			cmp.Compare(a.Location.File, b.Location.File),
			cmp.Compare(a.Location.Index, b.Location.Index),
		)
	})
	fonts := make([]systemFont, len(found))
	boldOfFamily := map[string]func() *font.Font{}
	for i, f := range found {
		fonts[i] = systemFont{runes: f.Runes, load: lazySystemFont(f.Location)}
		isBold := f.Aspect.Weight == font.WeightBold && f.Aspect.Style == font.StyleNormal
		if isBold && boldOfFamily[f.Family] == nil {
			boldOfFamily[f.Family] = fonts[i].load
		}
	}
	for i, f := range found {
		fonts[i].loadBold = boldOfFamily[f.Family]
	}
	return fonts
})

// scanSystemFonts finds the installed fonts. If it fails there are none, and their characters are reported missing.
func scanSystemFonts() []fontscan.Footprint {
	// The scan fails unless it can write its index, and a cluster's home folder may be read-only.
	userCache, err := os.UserCacheDir()
	indexDir := filepath.Join(userCache, "sweep")
	if err != nil || os.MkdirAll(indexDir, 0o777) != nil || !isWritable(indexDir) {
		indexDir, err = os.MkdirTemp("", "sweep-fonts")
		if err != nil {
			return nil
		}
		defer os.RemoveAll(indexDir)
	}
	found, _ := fontscan.SystemFonts(log.New(io.Discard, "", 0), indexDir)
	return found
}

func isWritable(dir string) bool {
	probe, err := os.MkdirTemp(dir, "")
	return err == nil && os.Remove(probe) == nil
}

// preferredFamilies have the Chinese forms of Han characters. A plain scan would pick the Japanese ones.
var preferredFamilies = []string{
	"notosanscjksc", "sourcehansanssc", "pingfangsc", "microsoftyahei", "hiraginosansgb", "notosanssc",
}

// fontPenalty is lowest for a preferred family, then for an upright sans serif, and then for a normal weight.
func fontPenalty(f fontscan.Footprint) (penalty float64) {
	if !slices.Contains(preferredFamilies, f.Family) {
		penalty += 2000
	}
	isSans := strings.Contains(f.Family, "sans") && !strings.Contains(f.Family, "mono")
	if !isSans || f.Aspect.Style == font.StyleItalic {
		penalty += 1000
	}
	return penalty + float64(max(f.Aspect.Weight-font.WeightNormal, font.WeightNormal-f.Aspect.Weight))
}

// lazySystemFont returns a function that reads an installed font on its first call.
func lazySystemFont(location fontscan.Location) func() *font.Font {
	return sync.OnceValue(func() *font.Font {
		file, err := os.Open(location.File)
		if err != nil {
			return nil
		}
		defer file.Close()
		parsed, _ := parseFont(file, int(location.Index)) // on failure the next font is tried
		return parsed
	})
}
