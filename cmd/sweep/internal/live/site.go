// Package live serves a results folder to a browser on the same computer, and
// keeps the open pages told of the builds.
package live

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sweep/sweep/cmd/sweep/internal/tryit"
	"github.com/sweep/sweep/report/outdir"
)

// A Site serves a results folder.
type Site struct {
	dir   outdir.Dir
	bench *tryit.Bench

	mutex  sync.Mutex
	builds builds
}

// NewSite serves dir, which need not exist yet.
func NewSite(dir outdir.Dir) *Site { return &Site{dir: dir, bench: tryit.NewBench()} }

func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
	// Another site can point its own name at 127.0.0.1, but cannot make the browser send ours.
	host := strings.ToLower((&url.URL{Host: r.Host}).Hostname())
	switch {
	case !slices.Contains([]string{"localhost", "127.0.0.1", "::1"}, host):
		http.Error(w, "sweep answers only to localhost", http.StatusForbidden)
	case r.Method == http.MethodPost && r.URL.Path == "/.sweep/try":
		s.serveTry(w, r)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		http.Error(w, "sweep only serves files", http.StatusMethodNotAllowed)
	case r.URL.Path == "/.sweep/events":
		s.serveEvents(w, r)
	default:
		s.serveFile(w, r)
	}
}

func (s *Site) serveTry(w http.ResponseWriter, r *http.Request) {
	switch subject := s.current().subject(r.URL.Query().Get("folder")); {
	case r.Header.Get("Origin") != "http://"+r.Host: // a browser names the page behind every POST
		http.Error(w, "only sweep's own page may start a try", http.StatusForbidden)
	case subject == nil:
		http.Error(w, "this experiment is no longer served", http.StatusNotFound)
	default:
		s.bench.Serve(w, r, subject)
	}
}

// serveEvents looks at the folder itself, and so sees what other calls write there too.
func (s *Site) serveEvents(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for told := (*status)(nil); ; {
		start, b := time.Now(), s.current()
		now := b.status(s.view(r.FormValue("page"), b))
		pause := max(50*time.Millisecond, 20*time.Since(start))
		if told == nil || now != *told {
			message, _ := json.Marshal(now) // strings and a finite number always encode
			fmt.Fprintf(w, "retry: 500\ndata: %s\n\n", message)
			if http.NewResponseController(w).Flush() != nil {
				return
			}
			told = &now
		}
		select {
		case <-time.After(min(pause, time.Second)):
		case <-r.Context().Done():
			return
		}
	}
}

func (s *Site) serveFile(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == "" || strings.HasSuffix(name, "/") {
		name += indexName
	}
	contents, info := s.open(name)
	if contents != nil {
		defer contents.Close()
	}
	var err error
	switch {
	case path.Base(name) == outdir.NavName:
		err = s.serveNav(w, path.Dir(name))
	case contents != nil && info.IsDir():
		http.Redirect(w, r, (&url.URL{Path: "./" + path.Base(name) + "/", RawQuery: r.URL.RawQuery}).String(), http.StatusFound)
	case contents != nil && path.Base(name) != indexName:
		http.ServeContent(w, r, name, time.Time{}, contents)
	default:
		err = s.servePage(w, r, name)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
	}
}

// servable rules out hidden files: the cache and the records, or with `--out .` the user's own.
func servable(name string) bool {
	return fs.ValidPath(name) && !strings.Contains("/"+name, "/.") && !strings.Contains(name, `\`)
}

// open returns nil for what is hidden, missing, special, or behind a link that leaves the folder.
func (s *Site) open(name string) (*os.File, fs.FileInfo) {
	if !servable(name) {
		return nil, nil
	}
	root, err := os.OpenRoot(string(s.dir))
	if err != nil {
		return nil, nil
	}
	defer root.Close()
	info, err := root.Stat(name)
	if err != nil || !info.IsDir() && !info.Mode().IsRegular() {
		return nil, nil
	}
	file, _ := root.Open(name)
	return file, info
}
