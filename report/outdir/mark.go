package outdir

import (
	"encoding/binary"
	"io"
	"path"
	"slices"
	"unicode/utf8"
)

// byteOrderMark tells Excel that a CSV file is UTF-8. Plain ASCII reads the same without it.
const byteOrderMark = "\uFEFF"

func needsMark(name string, contents []byte) bool {
	if path.Ext(name) != ".csv" {
		return false
	}
	for len(contents) >= 8 && binary.LittleEndian.Uint64(contents)&0x8080808080808080 == 0 { // eight ASCII characters
		contents = contents[8:]
	}
	return slices.ContainsFunc(contents, func(b byte) bool { return b >= utf8.RuneSelf })
}

// A markWatcher passes a file on, and notes whether it needs the mark.
type markWatcher struct {
	io.Writer
	name   string
	needed bool
}

func (w *markWatcher) Write(part []byte) (int, error) {
	w.needed = w.needed || needsMark(w.name, part)
	return w.Writer.Write(part)
}

// stageMarked stages a file, and copies it behind the mark if it turns out to need one.
func (d *Staging) stageMarked(name string, write func(io.Writer) error) (stagedFile, error) {
	watcher := &markWatcher{name: name}
	bare, err := d.stage(func(w io.Writer) error {
		watcher.Writer = w
		return write(watcher)
	})
	if err != nil || !watcher.needed {
		return bare, err
	}
	return d.stage(func(w io.Writer) error {
		if _, err := io.WriteString(w, byteOrderMark); err != nil {
			return err
		}
		return copyFile(w, bare.path)
	})
}
