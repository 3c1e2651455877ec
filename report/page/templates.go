package page

import (
	"embed"
	"html/template"
	"net/url"
	"path"
	"strings"

	"github.com/sweep/sweep/core/tex"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/templates"
	"github.com/sweep/sweep/report/outdir"
)

//go:embed assets
var assets embed.FS

// pages is the templates of all the pages.
var pages = templates.New(assets, template.FuncMap{
	"badges":    badges,
	"head":      newHead,
	"link":      relativeURL,
	"localeOf":  localeOf,
	"markdown":  markdownToHTML,
	"math":      mathToHTML,
	"plain":     tex.Plain,
	"navName":   func() string { return outdir.NavName },
	"signature": func() template.HTML { return outdir.Signature },
})

// A head is what the template of every page's <head> needs.
type head struct{ Language, Title string }

func newHead(locale words.Locale, title string) head {
	return head{Language: locale.Tag(), Title: title}
}

// relativeURL joins file names into a URL, whatever characters they hold.
func relativeURL(names ...string) string {
	segments := strings.Split(path.Join(names...), "/")
	for i, segment := range segments {
		segments[i] = url.PathEscape(segment)
	}
	return strings.Join(segments, "/")
}

// mathToHTML escapes a line of the manifest's text, and turns its formulas into MathML.
func mathToHTML(line string) template.HTML { return template.HTML(tex.HTML(line)) }
