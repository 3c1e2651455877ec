package live

import (
	"bytes"
	_ "embed"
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
)

//go:embed reload.js
var reloadScript string

const eventsPath = "/.sweep/events"

// placeholder stands in for a page that has not been built yet, and is reloaded like any other.
const placeholder = `<!doctype html><html lang="en"><meta charset="utf-8"><link rel="icon" href="data:,"><title>sweep</title>` +
	`<body><p>There is no report here yet.</p></body></html>`

// A Site serves a results folder, and tells open pages about new builds.
type Site struct {
	dir string

	mutex   sync.Mutex
	state   state
	changed chan struct{}
}

type state struct {
	Build string `json:"build"`
	Error string `json:"error"`
}

// NewSite serves dir, which need not exist yet.
func NewSite(dir string) *Site { return &Site{dir: dir, changed: make(chan struct{})} }

// Announce has open pages reload if the report is new, and show an error over it if there is one.
func (s *Site) Announce(rebuilt bool, err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.state.Error = ""; err != nil {
		s.state.Error = err.Error()
	}
	if rebuilt {
		s.state.Build = fmt.Sprint(time.Now().UnixNano())
	}
	close(s.changed)
	s.changed = make(chan struct{})
}

func (s *Site) current() (state, <-chan struct{}) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.state, s.changed
}

func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
	// Another site can point its own name at 127.0.0.1, but cannot make the browser send ours.
	host := strings.ToLower((&url.URL{Host: r.Host}).Hostname())
	switch {
	case !slices.Contains([]string{"localhost", "127.0.0.1", "::1"}, host):
		http.Error(w, "sweep answers only to localhost", http.StatusForbidden)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		http.Error(w, "sweep only serves files", http.StatusMethodNotAllowed)
	case r.URL.Path == eventsPath:
		s.serveEvents(w, r)
	default:
		s.serveFile(w, r)
	}
}

func (s *Site) serveEvents(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for {
		state, changed := s.current()
		message, _ := json.Marshal(state) // strings always encode
		fmt.Fprintf(w, "retry: 500\ndata: %s\n\n", message)
		if http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-changed:
		case <-r.Context().Done():
			return
		}
	}
}

func (s *Site) serveFile(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == "" || strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	// Hidden files are the cache and the records, or with `--out .` the user's own.
	if !fs.ValidPath(name) || strings.Contains("/"+name, "/.") || strings.Contains(name, `\`) {
		http.NotFound(w, r)
		return
	}
	state, _ := s.current() // before the page is read, so that a build in between reloads it
	contents, info := s.open(name)
	if contents != nil {
		defer contents.Close()
	}
	switch {
	case contents != nil && info.IsDir():
		http.Redirect(w, r, "./"+url.PathEscape(path.Base(name))+"/", http.StatusFound)
	case path.Base(name) == "index.html":
		servePage(w, contents, state)
	case contents != nil:
		http.ServeContent(w, r, name, time.Time{}, contents)
	default:
		http.NotFound(w, r)
	}
}

// open returns nil for what is missing, special, or behind a link that leaves the folder.
func (s *Site) open(name string) (*os.File, fs.FileInfo) {
	root, err := os.OpenRoot(s.dir)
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

func servePage(w http.ResponseWriter, contents *os.File, state state) {
	page, status := new(bytes.Buffer), http.StatusOK
	if _, err := page.ReadFrom(contents); err != nil {
		page, status = bytes.NewBufferString(placeholder), http.StatusNotFound
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	script := fmt.Sprintf("<script>(%s)(%q, %q)</script>\n</body>", reloadScript, eventsPath, state.Build)
	w.Write(bytes.Replace(page.Bytes(), []byte("</body>"), []byte(script), 1))
}
