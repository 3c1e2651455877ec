package marking

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/internal/lists"
)

// A file is what one row of the marks stands for: a student's manifest, or a folder or link without one.
type file struct {
	name     string // its path below the folder given, with forward slashes
	path     string
	err      error // why there is nothing to read at path
	siblings int   // how many other rows come from the same student's folder
}

// A finder lists the submissions that the command's arguments name.
type finder struct {
	root     string        // the absolute path of the folder that names are relative to
	excluded []os.FileInfo // the rubric and the results folder, which may lie among the submissions
	skipped  []string      // the names of files that are in no student's folder, and are not manifests
}

// findFiles returns the submissions, sorted by name, and the names of the files that it took for none.
func findFiles(arguments []string, excluded ...string) (files []file, skipped []string, err error) {
	var f finder
	for _, path := range excluded {
		info, _ := os.Stat(path) // to SameFile, nil differs from every file
		f.excluded = append(f.excluded, info)
	}
	paths := make([]string, len(arguments))
	for i, argument := range arguments {
		if paths[i], err = filepath.Abs(argument); err != nil {
			return nil, nil, err
		}
	}
	f.root = commonFolder(paths)
	for i, path := range paths {
		info, err := os.Stat(path)
		switch {
		case err != nil:
			return nil, nil, fmt.Errorf("cannot read %s: %w", arguments[i], errors.Unwrap(err))
		case f.isExcluded(path) || len(paths) > 1 && isStray(info.Name()):
		case info.IsDir():
			files = append(files, f.inGivenFolder(path)...)
		default:
			files = append(files, f.newFile(path, nil))
		}
	}
	slices.SortStableFunc(files, func(a, b file) int { return strings.Compare(a.name, b.name) })
	files = slices.CompactFunc(files, func(a, b file) bool { return a.path == b.path })
	if !slices.ContainsFunc(files, func(found file) bool { return found.path != f.root }) {
		return nil, nil, fmt.Errorf("found no submissions in %s\n"+
			"  they are .yaml files, or a folder for each student; unpack an archive first", strings.Join(arguments, ", "))
	}
	return files, f.skipped, nil
}

// commonFolder returns the deepest folder that holds all the absolute paths, or is one of them.
func commonFolder(paths []string) string {
	folder := paths[0]
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		folder = filepath.Dir(folder)
	}
	isInside := func(path string) bool {
		relative, err := filepath.Rel(folder, path)
		return err == nil && filepath.IsLocal(relative)
	}
	for !lists.All(paths, isInside) && folder != filepath.Dir(folder) {
		folder = filepath.Dir(folder)
	}
	return folder
}

var (
	errNoManifest = errors.New("this folder has no .yaml or .yml file")
	errLink       = errors.New("this is a link, and links are not followed")
)

// inGivenFolder lists the submissions in a folder that is an argument. Each of its subfolders is a student's.
func (f *finder) inGivenFolder(folder string) []file {
	var files []file
	entries, err := os.ReadDir(folder)
	if err != nil {
		return []file{f.newFile(folder, errors.Unwrap(err))}
	}
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		switch {
		case isStray(entry.Name()) || f.isExcluded(path):
		case entry.Type() == fs.ModeSymlink:
			files = append(files, f.newFile(path, errLink))
		case entry.IsDir():
			files = append(files, f.inStudentFolder(path)...)
		case isManifestName(entry.Name()):
			files = append(files, f.newFile(path, nil))
		default:
			f.skipped = append(f.skipped, f.nameOf(path))
		}
	}
	if files == nil {
		return []file{f.newFile(folder, errNoManifest)}
	}
	return files
}

// inStudentFolder lists the manifests in a folder, at any depth. Without any, it lists the folder itself.
func (f *finder) inStudentFolder(folder string) []file {
	var files []file
	_ = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error { // which returns no error
		switch {
		case err != nil:
			files = append(files, f.newFile(path, errors.Unwrap(err)))
		case isStray(entry.Name()) || f.isExcluded(path):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case entry.IsDir() || !isManifestName(entry.Name()):
		case entry.Type() == fs.ModeSymlink: // it might lead to the rubric, or to another student's work
			files = append(files, f.newFile(path, errLink))
		default:
			files = append(files, f.newFile(path, nil))
		}
		return nil
	})
	if files == nil {
		return []file{f.newFile(folder, errNoManifest)}
	}
	for i := range files {
		files[i].siblings = len(files) - 1
	}
	return files
}

func (f *finder) newFile(path string, err error) file {
	return file{name: f.nameOf(path), path: path, err: err}
}

// nameOf returns a path below the root. Control characters and bytes that are not UTF-8, as from
// a ZIP file in another encoding, are escaped, so that names stay printable and distinct.
func (f *finder) nameOf(path string) string {
	name, err := filepath.Rel(f.root, path)
	if err != nil { // it is on another drive
		name = path
	}
	name = filepath.ToSlash(name)
	if !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) {
		return strconv.Quote(name)
	}
	return name
}

func (f *finder) isExcluded(path string) bool {
	info, _ := os.Lstat(path)
	return slices.ContainsFunc(f.excluded, func(other os.FileInfo) bool { return os.SameFile(info, other) })
}

// isStray reports whether a name is that of a hidden file, or of one that macOS or an editor adds.
func isStray(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || name == "__MACOSX"
}

// isManifestName reports whether a file is YAML, even with the .txt that Notepad adds.
func isManifestName(name string) bool {
	extension := filepath.Ext(strings.TrimSuffix(manifest.FileKey(name), ".txt"))
	return extension == ".yaml" || extension == ".yml"
}
