// Package live serves a results folder to a browser on the same computer, and
// tells the open pages of each build's progress, errors and end.
package live

import (
	"io"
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

// A Site is the HTTP handler of a results folder.
type Site struct {
	dir     outdir.Dir
	trainer *tryit.Trainer

	mutex sync.Mutex
	state buildState
}

// NewSite serves dir, which need not exist yet.
func NewSite(dir outdir.Dir) *Site { return &Site{dir: dir, trainer: tryit.NewTrainer()} }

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

// serveTry answers the "Try it" panel.
func (s *Site) serveTry(w http.ResponseWriter, r *http.Request) {
	panel := s.currentState().panelOf(r.URL.Query().Get("folder"))
	switch {
	case r.Header.Get("Origin") != "http://"+r.Host: // a browser names the page behind every POST
		http.Error(w, "only sweep's own page may start a try", http.StatusForbidden)
	case panel == nil:
		http.Error(w, "this experiment is no longer served", http.StatusNotFound)
	default:
		s.streamTry(w, r, panel)
	}
}

const maxRequestBytes = 256 << 10

// streamTry writes a line of JSON for each update of a try. The page cancels the try by disconnecting.
func (s *Site) streamTry(w http.ResponseWriter, r *http.Request, panel *tryit.Panel) {
	request, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequestBytes))
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "application/x-ndjson")
	s.trainer.Respond(r.Context(), panel, request, func(update []byte) { // if a write fails, the context ends too
		w.Write(append(update, '\n'))
		http.NewResponseController(w).Flush()
	})
}

// serveFile serves a page or any other file. It redirects a folder to the same URL with a final slash.
func (s *Site) serveFile(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == "" || strings.HasSuffix(name, "/") {
		name += indexName
	}
	file, info := s.open(name)
	if file != nil {
		defer file.Close()
	}
	var err error
	switch {
	case path.Base(name) == outdir.NavName:
		err = s.serveNav(w, path.Dir(name))
	case file != nil && info.IsDir():
		withSlash := url.URL{Path: "./" + path.Base(name) + "/", RawQuery: r.URL.RawQuery}
		http.Redirect(w, r, withSlash.String(), http.StatusFound)
	case file != nil && path.Base(name) != indexName:
		http.ServeContent(w, r, name, time.Time{}, file)
	default:
		err = s.servePage(w, r, name)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
	}
}

// isServable rules out hidden files: the cache and the records, or with `--out .` the user's own.
func isServable(name string) bool {
	return fs.ValidPath(name) && !strings.Contains("/"+name, "/.") && !strings.Contains(name, `\`)
}

// open opens a file or folder of the results. It returns nil for what is hidden, missing, special,
// or behind a link that leaves the folder.
func (s *Site) open(name string) (*os.File, fs.FileInfo) {
	if !isServable(name) {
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
