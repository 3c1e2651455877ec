// Package site turns reports into a folder of static files, whose "Try it" panels train in the reader's browser.
// It copies only what a reader needs, and no data file unless it is asked to.
package site

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"path"
	"slices"

	"github.com/sweep/sweep/cmd/sweep/internal/pipeline"
	"github.com/sweep/sweep/cmd/sweep/internal/tryit"
	"github.com/sweep/sweep/internal/engine"
	"github.com/sweep/sweep/report/outdir"
	"github.com/sweep/sweep/report/page"
)

// A Site is the lessons that are to be published.
type Site struct {
	call    *pipeline.Call
	lessons []*lesson
}

// Plan decides what is published of each manifest in a planned call. It writes no file.
func Plan(c *pipeline.Call, withData bool) (*Site, error) {
	s := &Site{call: c}
	for _, m := range c.Manifests {
		l, err := newLesson(c, m, withData)
		if err != nil {
			return nil, err
		}
		s.lessons = append(s.lessons, l)
	}
	return s, nil
}

// NeedsEngine reports whether any lesson has a panel.
func (s *Site) NeedsEngine() bool { return slices.ContainsFunc(s.lessons, (*lesson).hasPanel) }

// Notes says, for each lesson that trains and has no panel, why not.
func (s *Site) Notes() []string {
	var notes []string
	for _, l := range s.lessons {
		if l.whyNoPanel != "" {
			notes = append(notes, fmt.Sprintf(`%s has no "Try it": %s`, l.Path, l.whyNoPanel))
		}
	}
	return notes
}

// Files holds the contents of a site's files, by their paths below its folder.
type Files map[string][]byte

const (
	pageName = "index.html"
	// sharedFolder has what the pages share. A lesson may have this name too, since no name of a file is in both.
	sharedFolder = "engine"
	noticesName  = sharedFolder + "/NOTICES.txt"
)

//go:embed assets/worker.js
var workerScript []byte

// Files assembles the site from the reports, which the call must have built.
func (s *Site) Files(e engine.Engine, notices string) (Files, error) {
	files := Files{".nojekyll": nil} // or GitHub Pages would leave out some files, and convert others
	for _, l := range s.lessons {
		if err := l.copyReport(s.call.Dir(), files); err != nil {
			return nil, err
		}
	}
	if err := s.addIndex(files); err != nil {
		return nil, err
	}
	var shared tryit.Downloads
	if s.NeedsEngine() {
		// The page makes a worker of the function's text, since one from a file cannot start where the page is a file too.
		script := slices.Concat([]byte("function sweepWorker() {\n"), e.Runtime, workerScript, []byte("}\n"))
		shared.Worker = "../" + files.addHashed("worker.js", script)
		shared.Engine = files.addDownload("engine.bin", e.Wasm) // some hosts unpack a .gz, and others do not
		shared.Notices = "../" + noticesName
		files[noticesName] = []byte(notices)
	}
	fonts, err := s.fontSubsets(files)
	if err != nil {
		return nil, err
	}
	for _, l := range s.lessons {
		if err := l.addPanel(s.call, files, shared, fonts[l]); err != nil {
			return nil, err
		}
		files.addFontFace(path.Join(l.Folder(), pageName), fonts[l])
		files.addFontFace(path.Join(l.Folder(), outdir.NavName), fonts[l])
	}
	files.addFontFace(pageName, fonts[s.lessons[0]])
	return files, nil
}

// addIndex adds the index and each page's links to its neighbours. They leave out the results folder's other reports.
func (s *Site) addIndex(files Files) (err error) {
	var entries []outdir.IndexEntry
	for _, entry := range s.call.Dir().IndexEntries() {
		if files[path.Join(entry.Folder, pageName)] != nil {
			entries = append(entries, entry)
		}
	}
	for _, link := range outdir.Links(entries) {
		files[path.Join(link.Folder, outdir.NavName)], err = page.Nav(link)
		if err != nil {
			return err
		}
	}
	files[pageName], err = page.Index(entries)
	return err
}

// addHashed adds a shared file, and returns its path. That has a hash of the contents, so browsers may cache it for ever.
func (f Files) addHashed(name string, contents []byte) string {
	hash := sha256.Sum256(contents)
	hashed := fmt.Sprintf("%s/%x-%s", sharedFolder, hash[:6], name)
	f[hashed] = contents
	return hashed
}

// addDownload adds a shared file that the lessons' pages load, with the script that stands in for it on a disk.
func (f Files) addDownload(name string, contents []byte) tryit.File {
	hashed := f.addHashed(name, contents)
	var script bytes.Buffer
	script.WriteString(`document.currentScript.base64 = "`)
	script.WriteString(base64.StdEncoding.EncodeToString(contents))
	script.WriteString("\";\n")
	f[hashed+".js"] = script.Bytes()
	return tryit.File{URL: "../" + hashed, Bytes: len(contents)}
}
