package canvas

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"codeberg.org/go-fonts/latin-modern/lmmath"
	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
)

// Fonts takes each character from the first font that has it: the manifest's,
// Liberation Sans, DejaVu Sans, and then the system's. It is safe for concurrent use.
type Fonts struct{ own *font.Font }

// NewFonts puts a font file, if there is one, ahead of the others.
func NewFonts(file []byte) (*Fonts, error) {
	if file == nil {
		return new(Fonts), nil
	}
	own, err := parseFont(bytes.NewReader(file), 0)
	if err != nil {
		return nil, fmt.Errorf("this is not a TrueType or OpenType font: %w", err)
	}
	return &Fonts{own}, nil
}

func parseFont(file opentype.Resource, index int) (*font.Font, error) {
	loaders, err := opentype.NewLoaders(file)
	if err != nil {
		return nil, err
	}
	if index >= len(loaders) {
		return nil, errors.New("the collection has too few fonts")
	}
	return font.NewFont(loaders[index])
}

func embedded(file []byte) func() *font.Font {
	return sync.OnceValue(func() *font.Font {
		parsed, err := parseFont(bytes.NewReader(file), 0)
		if err != nil {
			panic(err)
		}
		return parsed
	})
}

var (
	regular = embedded(liberationsansregular.TTF)
	bold    = embedded(liberationsansbold.TTF)
	symbols = embedded(dejavusans.TTF)

	mathematics = embedded(lmmath.TTF)
)

// LoadFonts parses the fonts that nearly every figure needs, ahead of their first use.
func LoadFonts() { _, _, _ = regular(), bold(), symbols() }

// find returns nil if no font has the character.
func (f *Fonts) find(r rune, isBold bool) *font.Font {
	if f.own != nil && draws(f.own, r) {
		return f.own
	}
	main := regular
	if isBold {
		main = bold
	}
	// Liberation has some raised digits only, and they do not line up with DejaVu's. Its lowered ones stand far from their letter.
	if !strings.ContainsRune("⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉", r) && draws(main(), r) {
		return main()
	}
	if draws(symbols(), r) {
		return symbols()
	}
	for _, installed := range systemFonts() {
		if !installed.runes.Contains(r) {
			continue
		}
		if isBold && installed.bold != nil && draws(installed.bold(), r) {
			return installed.bold()
		}
		if draws(installed.load(), r) {
			return installed.load()
		}
	}
	return nil
}

// draws is false for a character that a font holds only as a picture, as emoji fonts do.
func draws(f *font.Font, r rune) bool {
	if f == nil {
		return false
	}
	glyph, has := f.NominalGlyph(r)
	if !has || r < unicode.MaxLatin1 || invisible(r) {
		return has
	}
	outline, _ := font.NewFace(f).GlyphDataOutline(glyph)
	return len(outline.Segments) > 0
}

func invisible(r rune) bool {
	return unicode.IsSpace(r) || unicode.In(r, unicode.Cf, unicode.Variation_Selector)
}

type systemFont struct {
	runes fontscan.RuneSet
	load  func() *font.Font // nil if the file cannot be read
	bold  func() *font.Font // of the same family, if there is one
}

// Han characters differ by country, and a plain scan would pick the Japanese forms.
var preferredFamilies = []string{"notosanscjksc", "sourcehansanssc", "pingfangsc", "microsoftyahei", "hiraginosansgb", "notosanssc"}

// systemFonts is scanned only once a character is missing, since that takes tens of milliseconds.
var systemFonts = sync.OnceValue(func() (fonts []systemFont) {
	// The scan fails unless it can write its index, and a cluster's home folder may be read-only.
	cache, err := os.UserCacheDir()
	if cache = filepath.Join(cache, "sweep"); err != nil || os.MkdirAll(cache, 0o777) != nil || !writable(cache) {
		if cache, err = os.MkdirTemp("", "sweep-fonts"); err != nil {
			return nil
		}
		defer os.RemoveAll(cache)
	}
	found, _ := fontscan.SystemFonts(log.New(io.Discard, "", 0), cache) // without any, the characters are reported missing
	rank := func(f fontscan.Footprint) (rank float64) {
		if !slices.Contains(preferredFamilies, f.Family) {
			rank += 2000
		}
		if !strings.Contains(f.Family, "sans") || strings.Contains(f.Family, "mono") || f.Aspect.Style == font.StyleItalic {
			rank += 1000
		}
		return rank + float64(max(f.Aspect.Weight-font.WeightNormal, font.WeightNormal-f.Aspect.Weight))
	}
	slices.SortFunc(found, func(a, b fontscan.Footprint) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Location.File, b.Location.File), cmp.Compare(a.Location.Index, b.Location.Index))
	})
	boldFaces := map[string]func() *font.Font{}
	for _, f := range found {
		fonts = append(fonts, systemFont{runes: f.Runes, load: installedAt(f.Location)})
		if f.Aspect.Weight == font.WeightBold && f.Aspect.Style == font.StyleNormal && boldFaces[f.Family] == nil {
			boldFaces[f.Family] = fonts[len(fonts)-1].load
		}
	}
	for i, f := range found {
		fonts[i].bold = boldFaces[f.Family]
	}
	return fonts
})

func installedAt(place fontscan.Location) func() *font.Font {
	return sync.OnceValue(func() *font.Font {
		file, err := os.Open(place.File)
		if err != nil {
			return nil
		}
		defer file.Close()
		parsed, _ := parseFont(file, int(place.Index)) // the next font gets its turn
		return parsed
	})
}

func writable(dir string) bool {
	probe, err := os.MkdirTemp(dir, "")
	return err == nil && os.Remove(probe) == nil
}

// MissingMessage names characters that no font has, and says what to do.
func MissingMessage(missing []rune) string {
	var names []string
	for _, r := range missing[:min(len(missing), 12)] {
		names = append(names, fmt.Sprintf("%c (%U)", r, r))
	}
	if len(missing) > len(names) {
		names = append(names, "…")
	}
	install := "a Noto font for that script (Debian and Ubuntu: fonts-noto-core, or fonts-symbola for symbols)"
	if slices.ContainsFunc(missing, func(r rune) bool {
		return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
	}) {
		install = "Noto Sans CJK (Debian and Ubuntu: fonts-noto-cjk)"
	}
	return fmt.Sprintf("no font has %s, so the figures show a box instead; install %s, or name a font file with `font:`", strings.Join(names, ", "), install)
}

// CheckFont reports whether [NewFonts] accepts a file.
func CheckFont(file []byte) error {
	_, err := NewFonts(file)
	return err
}
