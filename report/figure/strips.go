package figure

import (
	"cmp"
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
)

// A subject is a run that gets a row of panels to itself.
type subject struct {
	experiment.Outcome
	heading string
	place
}

// A place is where a subject's panels stand among those of the others.
type place struct{ row, column int }

func (s subject) strip() strip { return strip{heading: s.heading, place: s.place} }

// subjects go one under another, or side by side where they differ only in the key of `columns`.
func (s *scene) subjects(limit int) (subjects []subject) {
	columnKeys := s.spec.Keys(manifest.Columns)
	rowKeys := append(s.spec.Keys(manifest.Rows), s.Remaining(s.chosen, s.panelKeys()...)...)
	keys := distinct(slices.Concat(rowKeys, columnKeys))
	var configurations []experiment.Outcomes
	for _, runs := range s.chosen.GroupBy(s.spec.Keys(manifest.Rows)...) {
		for _, row := range runs.GroupBy(rowKeys...) {
			configurations = append(configurations, row.GroupBy(columnKeys...)...)
		}
	}
	rows, columns := numbering(rowKeys), numbering(columnKeys)
	for _, runs := range atMost(s, configurations, limit, "configuration") {
		o, repeat := s.representative(runs)
		heading := joined(" · ", cmp.Or(s.label(o, keys), s.label(o, s.Varying)), repeat)
		if o.Diverged() {
			heading = joined(" · ", heading, s.divergedAt(o))
		}
		subjects = append(subjects, subject{o, heading, place{rows(o), columns(o)}})
	}
	return subjects
}

// numbering counts the values of the keys from 0, as they first come.
func numbering(keys []run.Key) func(o experiment.Outcome) int {
	seen := map[string]int{}
	return func(o experiment.Outcome) int {
		identity := experiment.Identity(o.Run, keys)
		if _, known := seen[identity]; !known {
			seen[identity] = len(seen)
		}
		return seen[identity]
	}
}

func (s *scene) divergedAt(o experiment.Outcome) string {
	return s.say("diverged at step %s", diag.Grouped(o.Step()))
}

// A strip is a row of panels under a heading.
type strip struct {
	heading string
	panels  []*canvas.Panel
	place
}

// stack lays strips in their places, wrapping any that is longer than width panels.
func stack(f *canvas.Figure, strips []strip, width int, inches float64) {
	across, longest := 1, 1
	for _, s := range strips {
		across, longest = max(across, s.column+1), max(longest, len(s.panels))
	}
	if across > 1 {
		width = max(2, maxPerSide/across&^1) // even, to keep pairs together
	}
	width = min(width, longest)
	f.Columns, f.Headings = across*width, map[int]string{}
	free := make([]int, across) // the next row of panels in each column of strips
	for i, s := range strips {
		if i > 0 && s.row != strips[i-1].row {
			free = slices.Repeat([]int{slices.Max(free)}, across)
		}
		first := free[s.column]*f.Columns + s.column*width
		free[s.column] += (len(s.panels) + width - 1) / width
		f.Panels = append(f.Panels, make([]*canvas.Panel, slices.Max(free)*f.Columns-len(f.Panels))...)
		f.Headings[first] = s.heading
		for k, p := range s.panels {
			f.Panels[first+k/width*f.Columns+k%width] = p
		}
	}
	f.SetColumnWidth(inches)
}

// strip starts a row of panels in the place of a facet.
func (g grid) strip(i int) strip {
	across := max(1, g.columns)
	return strip{heading: g.facets[i].title, place: place{i / across, i % across}}
}
