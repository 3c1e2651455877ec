package site

import (
	"bytes"
	"fmt"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/sweep/sweep/cmd/sweep/internal/tryit"
	"github.com/sweep/sweep/report/canvas/typeset"
)

// fontSubsets adds a font with the site's characters that the engine lacks, such as Chinese ones, and returns each
// lesson's. Lessons with the same `font`, or with none, share one. A lesson that needs none has nil.
func (s *Site) fontSubsets(files Files) (map[*lesson]*tryit.File, error) {
	text := s.allText(files)
	byFont := map[string]*tryit.File{}
	byLesson := map[*lesson]*tryit.File{}
	for _, l := range s.lessons {
		if _, done := byFont[string(l.Font)]; !done {
			fonts, err := typeset.NewFonts(l.Font)
			if err != nil {
				return nil, err
			}
			byFont[string(l.Font)] = nil
			if subset := fonts.Subset(text); subset != nil {
				byFont[string(l.Font)] = new(files.addDownload("font.ttf", subset))
			}
		}
		byLesson[l] = byFont[string(l.Font)]
	}
	return byLesson, nil
}

// allText joins whatever the pages and the panels may show: the pages, sweep's own phrases and the published tables.
func (s *Site) allText(files Files) string {
	var text strings.Builder
	for _, l := range s.lessons {
		text.Write(files[path.Join(l.Folder(), pageName)])
		text.WriteString(l.Locale.Characters())
		for _, contents := range l.data {
			if l.hasPanel() && utf8.Valid(contents) {
				text.Write(contents)
			}
		}
	}
	return text.String()
}

// addFontFace has a page fall back on a font, unless that is nil, for a reader who has no font with its characters.
func (f Files) addFontFace(page string, font *tryit.File) {
	if font == nil || f[page] == nil {
		return
	}
	url := font.URL
	if page == pageName { // the index is not in a lesson's folder
		url = strings.TrimPrefix(url, "../")
	}
	const style = `<style>
@font-face { font-family: sweep; src: url(%q); font-display: swap; }
body { font-family: system-ui, sans-serif, sweep; }
pre, code { font-family: ui-monospace, monospace, sweep; }
</style>
</head>`
	f[page] = bytes.Replace(f[page], []byte("</head>"), fmt.Appendf(nil, style, url), 1)
}
