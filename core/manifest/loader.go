package manifest

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/userfile"
)

// A Loader reads manifests.
type Loader struct {
	Kinds           []*FigureKind
	Overrides       []string // the arguments of --set, each NAME=VALUE
	Datasets        *dataset.Cache
	Memory          int  // bytes that one run, or the results of all, may take
	TrainsElsewhere bool // the runs train on another machine, which checks that each fits in its memory

	// CheckFont returns an error if the contents of the `font` file cannot be used.
	CheckFont func(font []byte) error
	// OnRead, if set, is called with the path of each file that a manifest names, readable or not.
	OnRead func(path string)
}

// A reader holds the state of loading one manifest. Its methods report errors and go on, so that
// the user sees them all at once.
type reader struct {
	*Loader
	m      *Manifest
	source *diag.Source
	// sectionNames is a copy of those in sections, which the functions in that table cannot refer to.
	sectionNames []string

	errors     diag.List
	errorCount int // the number of errors, with those that the list leaves out as repeated or too many

	grid       grid
	brokenGrid bool // some setting could not be read, so the runs are not the ones meant

	renameKeys []*node // the keys of every `rename`
}

// Parse loads a manifest from the contents of the file at path, and reads the files that it names.
func (l *Loader) Parse(path string, contents []byte) (*Manifest, error) {
	text := userfile.DecodeText(contents)
	r := &reader{
		Loader: l,
		m: &Manifest{
			Path:           path,
			Text:           text,
			Style:          Styles[0],
			Formats:        Formats[:1],
			DefaultFigures: true,
			Trial:          len(l.Overrides) > 0,
		},
		source:       diag.NewSource(path, text),
		sectionNames: sections.names(),
	}
	if err := r.parse(text, r.load); err != nil {
		return nil, err
	}
	return r.m, nil
}

// parse reads the text as YAML, calls load with its root, and returns all the errors that were reported.
func (r *reader) parse(text string, load func(root *node)) error {
	root, syntaxErr := parseYAML(r.source, text)
	if syntaxErr != nil {
		r.report(syntaxErr)
	} else {
		load(root)
	}
	if r.errorCount == 0 {
		return nil
	}
	if errs := lookalikeErrors(r.source, syntaxErr != nil); errs != nil {
		return errs.Err() // the other errors only follow from these
	}
	return r.errors.Err()
}

// load takes the manifest through each stage, as far as its errors allow.
func (r *reader) load(root *node) {
	given := r.topLevelFields(root)
	sections.read(r, r.m, given)
	r.readGridPart(r.readOverrides)
	r.setNameAndTitle(given["name"])

	files := newResolver(r.Loader, r.m.Path)
	if given["font"] != nil {
		r.resolveFont(files, given["font"])
	}
	hasGrid := given["base"] != nil || given["cases"] != nil || given["sweep"] != nil
	if hasGrid || given["figures"] == nil { // figures alone train nothing
		if !r.expand() {
			return
		}
	}
	if r.brokenGrid || !r.resolveRuns(files) {
		return
	}

	r.warnOfIneffectiveSettings()
	r.warnOfRepeatedTestSet()
	r.warnOfChangedActivation()
	r.checkSelect(given["select"])
	r.checkFigures()
	r.checkClaims()
	r.checkRubric(given["may_change"])
	r.checkRenames(files.dataNames)
}

// topLevelFields returns the value of each section that the manifest has, and reports any other key.
func (r *reader) topLevelFields(root *node) map[string]*node {
	given := map[string]*node{}
	if root.kind == nullNode {
		r.warn(root.span, "the manifest is empty, so it stands for one run with the default settings")
		return given
	}
	for _, e := range r.readEntries(root, "a manifest") {
		name := normalizeName(e.key.text)
		switch {
		case slices.Contains(r.sectionNames, name):
			given[name] = e.value
		case run.Lookup(name) != nil:
			r.brokenGrid = true
			r.errorAt(e.key, "%q is a setting, and belongs under base or sweep", e.key.text).
				Hint("write `base:` on a line of its own, and indent %s below it", name)
		case e.value.aliased: // the key is there only to hold an anchor
		default:
			r.brokenGrid = true
			r.reportUnknownName(e.key, "key", r.sectionNames)
		}
	}
	return given
}

// setNameAndTitle fills in their defaults, and checks that the name can be a folder's. given is the `name`, or nil.
func (r *reader) setNameAndTitle(given *node) {
	at := diag.Span{Source: r.source}
	if given != nil {
		at = given.span
	} else {
		r.m.Name = strings.TrimSuffix(filepath.Base(r.m.Path), filepath.Ext(r.m.Path))
		if reason := whyNotFileName(r.m.Name); reason != "" {
			r.report(diag.Errorf(at, "the file's stem cannot name a folder: it %s", reason).
				Hint("add `name: something` to the manifest"))
		}
	}
	if lower := strings.ToLower(r.m.Name); lower == "index.html" || strings.HasSuffix(lower, trialSuffix) {
		r.report(diag.Errorf(at, "the name %q is kept for sweep's own files", r.m.Name).Hint("choose another with `name:`"))
	}
	r.m.Title = cmp.Or(collapseSpaces(r.m.Title), r.m.Name)
}

func (r *reader) readFormats(n *node) {
	var formats []string
	for _, item := range r.readOneOrMore(n) {
		formats = append(formats, r.readChoice(item, "format", Formats))
	}
	r.m.Formats = WithPNG(formats)
}

// resolveFont reads the file that `font` names.
func (r *reader) resolveFont(files *resolver, n *node) {
	name, ok := r.readScalar(n, "font", "the path of a font file")
	if !ok {
		return
	}
	font, err := files.readFont(name)
	if err != nil {
		r.report(diag.At(n.span, err))
	}
	r.m.Font = font
}

// resolveRuns resolves each run and gives it its ID. It stops at the first that fails, and then returns false.
func (r *reader) resolveRuns(files *resolver) bool {
	for i := range r.m.Runs {
		this := &r.m.Runs[i]
		if errs := files.resolve(this); errs != nil {
			for _, err := range errs {
				r.reportAtSetting(this, err)
			}
			return false
		}
		this.ComputeID()
	}
	r.m.LoadReports = files.loadReports
	return true
}
