package live

import (
	"bytes"
	"embed"
	"fmt"
	"hash/crc32"
	"html/template"
	"io"
	"net/http"
	"path"
	"regexp"
	"slices"
	"sync"

	"github.com/sweep/sweep/cmd/sweep/internal/tryit"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/outdir"
	"github.com/sweep/sweep/report/page"
)

//go:embed *.html *.css *.js
var assets embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"style": func() (template.CSS, error) {
			text, err := assets.ReadFile("status.css")
			return template.CSS(text), err
		},
		"script": func() (template.JS, error) { text, err := assets.ReadFile("status.js"); return template.JS(text), err },
	}).ParseFS(assets, "*.html"))
})

// A view is a page as it stands: the index, an experiment's, or one that is not there.
type view struct {
	words.Locale
	Name    string // in the results folder
	folder  string
	owner   string         // the manifest of an experiment's page
	subject *tryit.Subject // nil without a panel
	edition string
	cards   []outdir.IndexEntry // of the index
}

// panelPlace is the line in which a static report says how to get the panel.
var panelPlace = regexp.MustCompile(`<p [^>]*id="try">.*?</p>`)

const indexName = "index.html"

func (s *Site) view(name string, b builds) *view {
	v := &view{Name: name}
	switch folder := path.Dir(name); {
	case name == indexName:
		v.cards, v.edition = s.cards(b)
	case path.Base(name) == indexName && servable(name):
		v.folder = folder
		v.owner, v.edition = s.dir.Version(folder)
		v.subject = b.subject(folder)
		if v.subject != nil && v.edition != "" { // a page served before its manifest was read has no panel
			v.edition += " with a panel"
		}
	}
	v.Locale = b.voice(v.owner)
	return v
}

// cards lists the experiments that have not outlived their manifests, with the edition of that list.
func (s *Site) cards(b builds) (cards []outdir.IndexEntry, edition string) {
	sum, settled := crc32.NewIEEE(), true
	for _, card := range s.dir.IndexEntries() {
		if owner, stamp := s.dir.Version(card.Folder); !b.outlived(card.Folder, owner) {
			fmt.Fprintln(sum, card.Folder, stamp)
			cards, settled = append(cards, card), settled && stamp != ""
		}
	}
	if !settled && b.building {
		return cards, ""
	}
	return cards, fmt.Sprint(sum.Sum32())
}

// serveNav links a page to its neighbours in the served index, which may not be those on disk.
func (s *Site) serveNav(w http.ResponseWriter, folder string) error {
	cards, _ := s.cards(s.current())
	var own outdir.Link
	for _, link := range outdir.Chain(cards) {
		if link.Folder == folder {
			own = link
		}
	}
	html, err := page.Nav(own)
	if err == nil {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Write(html)
	}
	return err
}

// Edition is that of the page as it is served.
func (v *view) Edition() string { return v.edition }

// contents returns nil for a page that is not there.
func (s *Site) contents(v *view) ([]byte, error) {
	if len(v.cards) > 0 {
		return page.Index(v.cards)
	}
	if v.folder == "" {
		return nil, nil
	}
	file, _ := s.open(v.Name)
	if file == nil {
		return nil, nil
	}
	defer file.Close()
	return io.ReadAll(file)
}

// servePage adds what makes a page live. One that is not there yet is reloaded like any other.
func (s *Site) servePage(w http.ResponseWriter, r *http.Request, name string) error {
	b := s.current()
	v := s.view(name, b) // before the page is read, so that a build in between reloads it
	html, err := s.contents(v)
	if err != nil {
		return err
	}
	code := http.StatusOK
	if html == nil {
		code = http.StatusNotFound
		if html, err = v.render("absent.html"); err != nil {
			return err
		}
	}
	if v.subject != nil {
		// Another site's link or frame must not start a try by the address alone.
		foreign := slices.Contains([]string{"cross-site", "same-site"}, r.Header.Get("Sec-Fetch-Site"))
		panel, err := v.subject.Panel(r.URL.Query().Has("try") && !foreign)
		if err != nil {
			return err
		}
		html = panelPlace.ReplaceAllLiteral(html, []byte(panel))
	}
	banners, err := v.render("status.html")
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(code)
	w.Write(bytes.Replace(html, []byte("</body>"), append(banners, "</body>"...), 1))
	return nil
}

func (v *view) render(name string) ([]byte, error) {
	var out bytes.Buffer
	err := templates().ExecuteTemplate(&out, name, v)
	return out.Bytes(), err
}
