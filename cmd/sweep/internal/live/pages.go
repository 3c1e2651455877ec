package live

import (
	"bytes"
	"embed"
	"fmt"
	"hash/crc32"
	"io"
	"net/http"
	"path"
	"slices"

	"github.com/sweep/sweep/cmd/sweep/internal/tryit"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/templates"
	"github.com/sweep/sweep/report/outdir"
	"github.com/sweep/sweep/report/page"
)

//go:embed assets
var assets embed.FS

var liveTemplates = templates.New(assets, nil)

const indexName = "index.html"

// A pageInfo describes a requested page: the index, an experiment's page, or one that does not exist.
type pageInfo struct {
	Name    string // the path in the results folder
	Version string // changes whenever the page does; "" if it is missing or being written
	Locale  words.Locale

	entries []outdir.IndexEntry // of the index

	// Of an experiment's page:
	folder       string
	manifestPath string
	panel        *tryit.Panel // nil if it has none
}

func (s *Site) describePage(name string, state buildState) *pageInfo {
	p := &pageInfo{Name: name}
	switch {
	case name == indexName:
		p.entries, p.Version = s.indexEntries(state)
	case path.Base(name) == indexName && isServable(name):
		p.folder = path.Dir(name)
		p.manifestPath, p.Version = s.dir.Version(p.folder)
		p.panel = state.panelOf(p.folder)
		if p.panel != nil && p.Version != "" { // so that a page served before its manifest was read reloads
			p.Version += " with a panel"
		}
	}
	p.Locale = state.localeOf(p.manifestPath)
	return p
}

// indexEntries lists the reports that still have their manifests, and returns the version of that list.
func (s *Site) indexEntries(state buildState) (entries []outdir.IndexEntry, version string) {
	checksum := crc32.NewIEEE()
	incomplete := false
	for _, entry := range s.dir.IndexEntries() {
		manifestPath, reportVersion := s.dir.Version(entry.Folder)
		if state.isOrphaned(entry.Folder, manifestPath) {
			continue
		}
		entries = append(entries, entry)
		fmt.Fprintln(checksum, entry.Folder, reportVersion)
		if reportVersion == "" {
			incomplete = true
		}
	}
	if incomplete && state.building {
		return entries, ""
	}
	return entries, fmt.Sprint(checksum.Sum32())
}

// serveNav links a page to its neighbours in the served index, which may not be those on disk.
func (s *Site) serveNav(w http.ResponseWriter, folder string) error {
	entries, _ := s.indexEntries(s.currentState())
	var own outdir.Link
	for _, link := range outdir.Links(entries) {
		if link.Folder == folder {
			own = link
		}
	}
	html, err := page.Nav(own)
	if err != nil {
		return err
	}
	writeHTML(w, http.StatusOK, html)
	return nil
}

// staticHTML returns a page without its live parts, or nil if it does not exist.
func (s *Site) staticHTML(p *pageInfo) ([]byte, error) {
	if len(p.entries) > 0 {
		return page.Index(p.entries)
	}
	if p.folder == "" {
		return nil, nil
	}
	file, _ := s.open(p.Name)
	if file == nil {
		return nil, nil
	}
	defer file.Close()
	return io.ReadAll(file)
}

// servePage serves a page with its panel and its status bar. A missing page has the bar too, so it reloads once it exists.
func (s *Site) servePage(w http.ResponseWriter, r *http.Request, name string) error {
	p := s.describePage(name, s.currentState()) // before the page is read, so that a build in between reloads it
	html, err := s.staticHTML(p)
	if err != nil {
		return err
	}
	code := http.StatusOK
	if html == nil {
		code = http.StatusNotFound
		html, err = liveTemplates.Render("not_found.html", p)
		if err != nil {
			return err
		}
	}
	if p.panel != nil {
		// Another site's link or frame must not start a try by the URL alone.
		fromOtherSite := slices.Contains([]string{"cross-site", "same-site"}, r.Header.Get("Sec-Fetch-Site"))
		html, err = p.panel.AddToServed(html, !fromOtherSite)
		if err != nil {
			return err
		}
	}
	statusBar, err := liveTemplates.Render("status.html", p)
	if err != nil {
		return err
	}
	writeHTML(w, code, bytes.Replace(html, []byte("</body>"), append(statusBar, "</body>"...), 1))
	return nil
}

func writeHTML(w http.ResponseWriter, code int, html []byte) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(code)
	w.Write(html)
}
