package outdir

import (
	"io"
	"path"
	"unicode/utf8"
)

// byteOrderMark (BOM) tells Excel that a CSV file is UTF-8. Plain ASCII reads the same without it.
const byteOrderMark = "\uFEFF"

// needsBOM reports whether a file is CSV, and these bytes of it are not all ASCII.
func needsBOM(name string, contents []byte) bool {
	if path.Ext(name) != ".csv" {
		return false
	}
	for _, b := range contents {
		if b >= utf8.RuneSelf {
			return true
		}
	}
	return false
}

// A bomDetector is a writer that discards a file's bytes, and finds out whether it needs a byte-order mark.
type bomDetector struct {
	name   string
	needed bool
}

func (d *bomDetector) Write(part []byte) (int, error) {
	d.needed = d.needed || needsBOM(d.name, part)
	return len(part), nil
}

// writeTempWithBOM is [Staging.writeTemp] that adds a byte-order mark if the file
// needs one. That is known only at the end, so the file is then copied.
func (s *Staging) writeTempWithBOM(name string, write func(io.Writer) error) (tempFile, error) {
	detector := &bomDetector{name: name}
	file, err := s.writeTemp(func(w io.Writer) error { return write(io.MultiWriter(w, detector)) })
	if err != nil || !detector.needed {
		return file, err
	}
	return s.writeTemp(func(w io.Writer) error {
		if _, err := io.WriteString(w, byteOrderMark); err != nil {
			return err
		}
		return copyFile(w, file.path)
	})
}
