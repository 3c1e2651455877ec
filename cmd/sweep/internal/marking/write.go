package marking

import (
	"context"
	"crypto/sha256"
	"embed"
	"fmt"
	"html/template"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/sync/errgroup"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/store"
	"github.com/sweep/sweep/core/tex"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/internal/templates"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/canvas/typeset"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/outdir"
	"github.com/sweep/sweep/report/table"
)

// The names in the marks' folder, beside index.html.
const (
	marksFile      = "marks.csv"
	studentsFolder = "students"
)

//go:embed assets
var assets embed.FS

var pages = templates.New(assets, template.FuncMap{
	"math":  func(line string) template.HTML { return template.HTML(tex.HTML(line)) },
	"plain": tex.Plain,
})

// write replaces the marks' folder. The results' index does not list it, since that may be shown to the class.
func (c *class) write(ctx context.Context) error {
	staging, err := c.call.Dir().NewStaging(c.folder())
	if err != nil {
		return err
	}
	defer staging.Discard()
	if err := c.addStudentPages(ctx, staging); err != nil {
		return err
	}
	if err := staging.Stream(marksFile, c.writeCSV); err != nil {
		return err
	}
	html, err := pages.Render("class.html", c.newClassPage())
	if err != nil {
		return err
	}
	if err := staging.Add("index.html", html); err != nil {
		return err
	}
	warnings, err := staging.Commit(c.rubric.Path, outdir.IndexEntry{Unlisted: true})
	for _, warning := range warnings {
		c.warn("%s", warning)
	}
	if err != nil {
		return err
	}

	var ids []run.ID
	for _, job := range c.call.Jobs {
		ids = append(ids, job.Run.ID)
	}
	return c.call.Batch.Store.SetRefs(c.folder(), store.RefsTo(ids, nil)) // so that `sweep clean` keeps the runs
}

// addStudentPages stages every student's page, several at a time, and warns of the figures that they lack.
func (c *class) addStudentPages(ctx context.Context, staging *outdir.Staging) error {
	fonts, err := typeset.NewFonts(c.rubric.Font)
	if err != nil {
		return err
	}
	theme := canvas.NewTheme(c.rubric.Style, fonts)
	warnings := make([][]string, len(c.marks))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(c.call.Workers)
	for i, m := range c.marks {
		group.Go(func() error {
			page := c.newStudentPage(ctx, m, theme)
			if err := ctx.Err(); err != nil {
				return err
			}
			warnings[i] = page.warnings
			html, err := pages.Render("student.html", page)
			if err != nil {
				return err
			}
			return staging.Add(studentsFolder+"/"+pageName(m.file.name), html)
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for i, m := range c.marks {
		for _, warning := range warnings[i] {
			c.warn("%s: %s", m.file.name, warning)
		}
	}
	return nil
}

var notAlphanumeric = regexp.MustCompile(`[^\pL\pM\pN]+`)

// pageName returns the file name of a submission's page, which any file system allows. It ends in a hash of the
// whole name, so that names that differ only in case or punctuation never share a page.
func pageName(submission string) string {
	const maxLetters = 50 // of up to 4 bytes each, where a file name may have 255
	readable := strings.Trim(notAlphanumeric.ReplaceAllString(submission, "-"), "-")
	hash := sha256.Sum256([]byte(submission))
	return strings.TrimPrefix(fmt.Sprintf("%.*s-%x.html", maxLetters, readable, hash[:4]), "-")
}

// writeCSV writes marks.csv, with a row for each submission and a column for each claim.
func (c *class) writeCSV(w io.Writer) error {
	claims := lists.Map(c.rubric.Claims, func(claim manifest.Claim) string {
		return tex.Plain(experiment.ClaimText(words.Locale{}, claim))
	})
	header := append([]string{"submission", "status", "points", "possible", "notes"}, claims...)
	rows := lists.Map(c.marks, func(m *mark) []run.Value {
		name := m.file.name
		if !strings.ContainsFunc(name, unicode.IsLetter) { // a spreadsheet would read the folder 0042 as 42
			name += "/"
		}
		status := "marked"
		if m.err != nil {
			status = "invalid"
		}
		measured := make([]run.Value, len(claims))
		for i, verdict := range m.verdicts {
			measured[i] = verdict.Worst
		}
		return append([]run.Value{
			run.TextValue(name),
			run.TextValue(status),
			run.RealValue(m.points),
			run.RealValue(sumPoints(c.rubric.Claims)),
			run.TextValue(m.notes(words.Locale{})),
		}, measured...)
	})
	return table.WriteCSV(w, header, slices.Values(rows))
}
