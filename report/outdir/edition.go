package outdir

import (
	"fmt"
	"hash/crc32"
	"path/filepath"
)

// Version returns the path of the manifest whose report is in a folder, and a stamp that changes
// with any of its files. The stamp is "" if there is no report, or while it is being replaced.
func (d Dir) Version(folder string) (manifestPath, stamp string) {
	r, err := d.readRecord(folder)
	if err != nil || r.Manifest == "" {
		return "", ""
	}
	if r.Coming == nil {
		stamp = fmt.Sprint(crc32.ChecksumIEEE(fmt.Append(nil, r.Files))) // a map prints in the order of its keys
	}
	return d.owner(r), stamp
}

// owner undoes [Dir.relative].
func (d Dir) owner(r record) string {
	path := filepath.FromSlash(r.Manifest)
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(Resolved(string(d)), path)
}
