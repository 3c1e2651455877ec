package live

import (
	"os"
	"slices"
	"strings"

	"github.com/sweep/sweep/cmd/sweep/internal/pipeline"
	"github.com/sweep/sweep/cmd/sweep/internal/tryit"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/outdir"
)

// builds is what the site knows of the builds so far. Manifests go by their resolved paths.
type builds struct {
	building  bool
	progress  pipeline.Progress
	notices   []pipeline.Notice
	manifests map[string]*tryit.Subject // the last sound reading of each
}

func (s *Site) change(edit func(b *builds)) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	edit(&s.builds)
}

// current may be read without the lock, since a change replaces slices and maps whole.
func (s *Site) current() builds {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.builds
}

// Begin says that a build has started.
func (s *Site) Begin() {
	s.change(func(b *builds) { b.building, b.progress = true, pipeline.Progress{} })
}

// Planned shows what is wrong with the manifests, or no longer is, without waiting for training.
func (s *Site) Planned(c *pipeline.Call) {
	notices, earlier, manifests := noticesOf(c), s.current().manifests, map[string]*tryit.Subject{}
	for _, n := range notices {
		if m := earlier[n.Manifest]; m != nil { // its page stays up
			manifests[n.Manifest] = m
		}
	}
	for _, m := range c.Manifests {
		manifests[outdir.Resolved(m.Path)] = tryit.NewSubject(m, c.Batch)
	}
	s.change(func(b *builds) { b.notices, b.manifests = notices, manifests })
}

// Advance says how far training has got.
func (s *Site) Advance(p pipeline.Progress) { s.change(func(b *builds) { b.progress = p }) }

// End says that a build is over.
func (s *Site) End(c *pipeline.Call) {
	notices := noticesOf(c)
	s.change(func(b *builds) { b.building, b.notices = false, notices })
}

func noticesOf(c *pipeline.Call) []pipeline.Notice {
	notices := slices.Clone(c.Notices)
	for i, n := range notices {
		if n.Manifest != "" {
			notices[i].Manifest = outdir.Resolved(n.Manifest)
		}
	}
	return notices
}

// subject returns what the tries on a folder's page start from, or nil if there can be none.
func (b builds) subject(folder string) *tryit.Subject {
	for _, m := range b.manifests {
		if m.Folder() == folder && len(m.Runs) > 0 {
			return m
		}
	}
	return nil
}

// voice is that of a page's manifest. A page without one has the language that all the manifests share, or else English.
func (b builds) voice(owner string) (shared words.Locale) {
	if m := b.manifests[owner]; m != nil {
		return m.Locale
	}
	for _, m := range b.manifests {
		if !m.Locale.IsChinese() {
			return words.Locale{}
		}
		shared.Language = m.Locale.Language
	}
	return shared
}

// outlived reports whether the manifest that wrote a folder is gone, or has another name now.
func (b builds) outlived(folder, owner string) bool {
	if m := b.manifests[owner]; m != nil && manifest.FileKey(strings.TrimSuffix(folder, ".trial")) != manifest.FileKey(m.Name) {
		return true
	}
	_, err := os.Stat(owner)
	return err != nil
}

// A status is what an open page is told.
type status struct {
	Edition  string  `json:"edition"` // the page reloads when this is new, and not ""
	Building string  `json:"building"`
	Share    float64 `json:"share"` // 0 where it is not known
	Errors   string  `json:"errors"`
	Warnings string  `json:"warnings"`
}

// status leaves out the notices of other manifests than the page's own, if it has one.
func (b builds) status(p *view) status {
	st := status{Edition: p.edition}
	switch {
	case !b.building:
	case b.progress.Runs == 0:
		st.Building = p.Say("Building the report…")
	case b.progress.Trained == b.progress.Runs:
		st.Building = p.Say("Drawing the figures…")
	default:
		st.Building = p.Say("Training: %s of %s finished", diag.Grouped(b.progress.Trained), diag.Grouped(b.progress.Runs))
		st.Share = b.progress.Share
	}
	var errors, warnings []string
	if p.owner != "" && b.outlived(p.folder, p.owner) {
		warnings = append(warnings, p.Say("This page is no longer kept up to date: its manifest has been renamed or deleted."))
	}
	for _, n := range b.notices {
		switch {
		case p.owner != "" && n.Manifest != "" && n.Manifest != p.owner:
		case n.Warning:
			warnings = append(warnings, n.Text)
		default:
			errors = append(errors, n.Text)
		}
	}
	st.Errors, st.Warnings = strings.Join(slices.Compact(errors), "\n"), strings.Join(warnings, "\n")
	return st
}
