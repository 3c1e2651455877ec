// Package templates renders embedded HTML templates, with their CSS and JavaScript inlined.
package templates

import (
	"bytes"
	"html/template"
	"io/fs"
	"regexp"
	"strings"
	"sync"
)

// A Set is the templates of one package.
type Set struct {
	parsed func() *template.Template
}

// New returns the templates assets/*.html of files, which are parsed when one is first rendered.
// Besides funcs, they can call:
//
//	{{css "a.css" "b.css"}}  the contents of those files in assets/
//	{{js "a.js" "b.js"}}     likewise
//	{{code .Sentence}}       [Code]
func New(files fs.FS, funcs template.FuncMap) Set {
	common := template.FuncMap{
		"code": Code,
		"css": func(names ...string) (template.CSS, error) {
			text, err := concatenate(files, names)
			return template.CSS(text), err
		},
		"js": func(names ...string) (template.JS, error) {
			text, err := concatenate(files, names)
			return template.JS(text), err
		},
	}
	return Set{parsed: sync.OnceValue(func() *template.Template {
		return template.Must(template.New("").Funcs(common).Funcs(funcs).ParseFS(files, "assets/*.html"))
	})}
}

// Render executes the named template.
func (s Set) Render(name string, data any) ([]byte, error) {
	var out bytes.Buffer
	err := s.parsed().ExecuteTemplate(&out, name, data)
	return out.Bytes(), err
}

func concatenate(files fs.FS, names []string) (string, error) {
	var all strings.Builder
	for _, name := range names {
		text, err := fs.ReadFile(files, "assets/"+name)
		if err != nil {
			return "", err
		}
		all.Write(text)
	}
	return all.String(), nil
}

var betweenBackticks = regexp.MustCompile("`(.*?)`")

// Code escapes one of sweep's own sentences, and puts what is between backticks in <code>.
func Code(sentence string) template.HTML {
	escaped := template.HTMLEscapeString(sentence)
	if strings.Contains(escaped, "`") { // most have none, and a table may have thousands of sentences
		escaped = betweenBackticks.ReplaceAllString(escaped, "<code>$1</code>")
	}
	return template.HTML(escaped)
}
