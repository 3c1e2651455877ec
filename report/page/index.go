package page

import (
	"cmp"
	"slices"

	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/outdir"
)

// maxFailedClaims is how many of an experiment's failed claims the index quotes.
const maxFailedClaims = 3

// IndexEntry returns what the index shows of the experiment.
func (e *Experiment) IndexEntry() outdir.IndexEntry {
	entry := outdir.IndexEntry{
		Title:     e.Title,
		Section:   e.Section,
		Language:  e.Locale.Language,
		Order:     e.Order,
		Runs:      len(e.Runs),
		Claims:    len(e.Verdicts),
		Held:      experiment.CountHolding(e.Verdicts),
		Trial:     e.Trial,
		Thumbnail: e.thumbnail(),
	}
	for _, verdict := range e.Verdicts {
		if !verdict.Holds && len(entry.FailedClaims) < maxFailedClaims {
			entry.FailedClaims = append(entry.FailedClaims, verdict.Claim)
		}
	}
	return entry
}

// thumbnail names the PNG of the decision boundaries, or else of the first figure.
func (e *Experiment) thumbnail() string {
	for _, f := range e.Figures {
		if f.Name == "boundaries" {
			return f.Files[0].Name
		}
	}
	if len(e.Figures) == 0 {
		return ""
	}
	return e.Figures[0].Files[0].Name
}

// An indexPage is what the index's template shows.
type indexPage struct {
	Locale   words.Locale
	Failing  []outdir.IndexEntry // the experiments that have a failed claim
	Sections []section
}

// A section is the experiments under one heading of the index.
type section struct {
	Title   string
	Entries []outdir.IndexEntry
}

// Index returns the page that lists the experiments. Those of a section must be next to each other.
func Index(entries []outdir.IndexEntry) ([]byte, error) {
	index := indexPage{Locale: words.Locale{Language: commonestLanguage(entries)}}
	for i, entry := range entries {
		if entry.Held < entry.Claims {
			index.Failing = append(index.Failing, entry)
		}
		if i == 0 || entry.Section != entries[i-1].Section {
			index.Sections = append(index.Sections, section{Title: entry.Section})
		}
		last := &index.Sections[len(index.Sections)-1]
		last.Entries = append(last.Entries, entry)
	}
	return pages.Render("index.html", index)
}

// commonestLanguage is the language of most experiments. A tie goes to the default language.
func commonestLanguage(entries []outdir.IndexEntry) string {
	counts := map[string]int{}
	for _, entry := range entries {
		counts[cmp.Or(entry.Language, words.Languages[0])]++
	}
	return slices.MaxFunc(words.Languages, func(a, b string) int { return counts[a] - counts[b] })
}

// Nav returns the iframe that links an experiment's page to the previous and the next.
func Nav(link outdir.Link) ([]byte, error) { return pages.Render("nav.html", link) }

func localeOf(entry outdir.IndexEntry) words.Locale { return words.Locale{Language: entry.Language} }

// A badge is a short label with a CSS class.
type badge struct{ Class, Text string }

// badges say how many of an experiment's claims hold, and whether it is a trial.
func badges(locale words.Locale, entry outdir.IndexEntry) []badge {
	var list []badge
	if entry.Claims > 0 {
		list = append(list, claimsBadge(locale, entry.Held, entry.Claims))
	}
	if entry.Trial {
		list = append(list, badge{Class: "badge", Text: locale.Say("trial")})
	}
	return list
}

func claimsBadge(locale words.Locale, held, total int) badge {
	text := ClaimsHeld(locale, held, total)
	if held == total {
		return badge{Class: "badge good", Text: "✓ " + text}
	}
	return badge{Class: "badge bad", Text: "✗ " + text}
}

// ClaimsHeld says how many of an experiment's claims hold: "3 of 4 claims hold".
func ClaimsHeld(locale words.Locale, held, total int) string {
	claims := locale.Count(total, "claim")
	switch {
	case total == 1 && held == 1:
		return locale.Say("%s holds", claims)
	case total == 1:
		return locale.Say("%s fails", claims)
	case held == total:
		return locale.Say("%s hold", claims)
	case held == 1:
		return locale.Say("1 of %s holds", claims)
	}
	return locale.Say("%d of %s hold", held, claims)
}
