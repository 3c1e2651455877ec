package site

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/sweep/sweep/internal/atomicfile"
)

// listName is the file that lists what sweep wrote in a site's folder.
const listName = ".sweep-site.json"

// A fileList has the CRC-32 of each file that sweep wrote, by its path.
// While a site is being replaced it has the old and the new, so that an interrupted call can be repeated.
type fileList map[string][]uint32

// Write makes a folder hold the site. It replaces and removes only what it wrote there before, and nobody has edited.
// If any other file is in the way it changes nothing. The warnings name the edited files that it would have removed.
func (f Files) Write(folder string) (warnings []string, err error) {
	old, err := readList(folder)
	if err != nil {
		return nil, err
	}
	current := fileList{}
	both := maps.Clone(old)
	var changed []string
	for _, name := range slices.Sorted(maps.Keys(f)) {
		checksum := crc32.ChecksumIEEE(f[name])
		current[name] = []uint32{checksum}
		both[name] = append(both[name], checksum)
		file := filepath.Join(folder, name)
		existing, err := os.ReadFile(file)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			changed = append(changed, name)
		case err != nil:
			return nil, err
		case bytes.Equal(existing, f[name]):
		case old.has(name, existing):
			changed = append(changed, name)
		default:
			return nil, fmt.Errorf("%s is not a file that sweep published, or has been edited, so nothing was published\n"+
				"  move it, or choose another --out", file)
		}
	}

	if err := both.write(folder); err != nil {
		return nil, err
	}
	for _, name := range changed {
		if err := atomicfile.WriteFile(filepath.Join(folder, name), f[name], 0o666); err != nil {
			return nil, err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(old)) {
		if current[name] != nil {
			continue
		}
		file := filepath.Join(folder, name)
		existing, err := os.ReadFile(file)
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case !old.has(name, existing):
			warnings = append(warnings, file+" is no longer part of the site, and stays because it has been edited")
		default:
			if err := removeFile(folder, name); err != nil {
				return warnings, err
			}
		}
	}
	return warnings, current.write(folder)
}

// readList reads a folder's list. Where there is none, it is empty.
func readList(folder string) (fileList, error) {
	file := filepath.Join(folder, listName)
	text, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return fileList{}, nil
	}
	if err != nil {
		return nil, err
	}
	var list fileList
	valid := json.Unmarshal(text, &list) == nil && list != nil
	for name := range list {
		valid = valid && filepath.IsLocal(name)
	}
	if !valid {
		return nil, fmt.Errorf("%s is damaged, so sweep cannot tell its own files from yours; move or delete the folder", file)
	}
	return list, nil
}

func (l fileList) write(folder string) error {
	text, _ := json.Marshal(l) // strings and integers always encode
	return atomicfile.WriteFile(filepath.Join(folder, listName), text, 0o666)
}

// has reports whether sweep wrote a file with these contents.
func (l fileList) has(name string, contents []byte) bool {
	return slices.Contains(l[name], crc32.ChecksumIEEE(contents))
}

// removeFile deletes a file of the site, and the subfolders that this leaves empty.
func removeFile(folder, name string) error {
	err := os.Remove(filepath.Join(folder, name))
	for parent := path.Dir(name); parent != "."; parent = path.Dir(parent) {
		syscall.Rmdir(filepath.Join(folder, parent)) // fails unless it is empty
	}
	return err
}
