package typeset

import (
	"bytes"
	"errors"
	"fmt"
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

	"github.com/sweep/sweep/internal/truetype"
)

// Fonts is the fonts that are searched for each character, in order: the manifest's, if there is one,
// Liberation Sans, DejaVu Sans, and then the system's. It is safe for concurrent use.
type Fonts struct{ custom *font.Font }

// NewFonts puts a font file, unless it is nil, ahead of the others.
func NewFonts(file []byte) (*Fonts, error) {
	if file == nil {
		return new(Fonts), nil
	}
	custom, err := parseFont(bytes.NewReader(file), 0)
	if err != nil {
		return nil, fmt.Errorf("this is not a TrueType or OpenType font: %w", err)
	}
	return &Fonts{custom: custom}, nil
}

// CheckFont returns the error that [NewFonts] has for a file.
func CheckFont(file []byte) error {
	_, err := NewFonts(file)
	return err
}

// Subset returns a TrueType font with those characters of a text that come from the manifest's font or the system's.
// With it, a machine without those fonts can draw the text. It is nil if the built-in fonts are enough.
func (f *Fonts) Subset(text string) []byte {
	characters := map[rune]bool{}
	for _, r := range text {
		characters[r] = true
	}
	t := New(f)
	faces := map[rune]*font.Face{}
	for r := range characters {
		if source := t.findFont(r, false); source != nil && source != regularFont() && source != symbolFont() {
			faces[r] = t.face(source)
		}
	}
	if len(faces) == 0 {
		return nil
	}
	return truetype.Encode(faces)
}

// parseFont reads the font with an index in a file, which may be a collection.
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

// lazyFont returns a function that parses a built-in font on its first call.
func lazyFont(file []byte) func() *font.Font {
	return sync.OnceValue(func() *font.Font {
		parsed, err := parseFont(bytes.NewReader(file), 0)
		if err != nil {
			panic(err)
		}
		return parsed
	})
}

var (
	regularFont = lazyFont(liberationsansregular.TTF)
	boldFont    = lazyFont(liberationsansbold.TTF)
	symbolFont  = lazyFont(dejavusans.TTF)
	mathFont    = lazyFont(lmmath.TTF)
)

// LoadFonts parses the fonts that nearly every figure needs, ahead of their first use.
func LoadFonts() {
	regularFont()
	boldFont()
	symbolFont()
}

// A fontMap is the [shaping.Fontmap] that chooses a font for each character, and notes those that no font has.
type fontMap struct {
	typesetter *Typesetter
	bold       bool
}

func (m fontMap) ResolveFace(r rune) *font.Face {
	t := m.typesetter
	if found := t.findFont(r, m.bold); found != nil {
		return t.face(found)
	}
	if !isInvisible(r) && !slices.Contains(t.missing, r) {
		t.missing = append(t.missing, r)
	}
	return t.face(symbolFont()) // which draws a box for what it lacks
}

// face returns the typesetter's own face of a font. A face is not safe to share, and is large to allocate.
func (t *Typesetter) face(f *font.Font) *font.Face {
	if t.faces[f] == nil {
		t.faces[f] = font.NewFace(f)
	}
	return t.faces[f]
}

// scriptDigits come from DejaVu. Liberation has only some of the raised ones, which do not line up with DejaVu's,
// and its lowered ones stand far from their letter.
const scriptDigits = "⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉"

// findFont returns the first font that has a character, or nil.
func (t *Typesetter) findFont(r rune, bold bool) *font.Font {
	if t.canDraw(t.fonts.custom, r) {
		return t.fonts.custom
	}
	textFont := regularFont
	if bold {
		textFont = boldFont
	}
	if !strings.ContainsRune(scriptDigits, r) && t.canDraw(textFont(), r) {
		return textFont()
	}
	if t.canDraw(symbolFont(), r) {
		return symbolFont()
	}
	for _, installed := range systemFonts() {
		if !installed.runes.Contains(r) {
			continue
		}
		if bold && installed.loadBold != nil && t.canDraw(installed.loadBold(), r) {
			return installed.loadBold()
		}
		if t.canDraw(installed.load(), r) {
			return installed.load()
		}
	}
	return nil
}

// canDraw reports whether a font, which may be nil, has a character as an outline. Emoji fonts hold only pictures.
func (t *Typesetter) canDraw(f *font.Font, r rune) bool {
	if f == nil {
		return false
	}
	glyph, has := f.NominalGlyph(r)
	if !has || r < unicode.MaxLatin1 || isInvisible(r) {
		return has
	}
	outline, _ := t.face(f).GlyphDataOutline(glyph)
	return len(outline.Segments) > 0
}

func isInvisible(r rune) bool {
	return unicode.IsSpace(r) || unicode.In(r, unicode.Cf, unicode.Variation_Selector)
}

func isCJK(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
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
	if slices.ContainsFunc(missing, isCJK) {
		install = "Noto Sans CJK (Debian and Ubuntu: fonts-noto-cjk)"
	}
	return fmt.Sprintf("no font has %s, so the figures show a box instead; install %s, or name a font file with `font:`",
		strings.Join(names, ", "), install)
}
