package manifest

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// windowsDevice matches the names that Windows reserves. It ignores what follows a dot, and spaces before that.
var windowsDevice = regexp.MustCompile(`(?i)^(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$)`)

const (
	reservedCharacters = `:*?"<>|`
	maxNameBytes       = 120
)

// NameLike returns a name for a manifest that is as near to a text as a plain file name can be.
func NameLike(text string) string {
	name := strings.Map(func(r rune) rune {
		if strings.ContainsRune(reservedCharacters+`/\`, r) || unicode.IsControl(r) {
			return '-'
		}
		return r
	}, text)
	name = strings.ToValidUTF8(name[:min(len(name), maxNameBytes)], "")
	name = strings.Trim(name, ". ")
	if whyNotFileName(name) != "" { // it is empty, or a device
		return "table"
	}
	return name
}

// whyNotFileName says why a name is not a plain file name on every system, or returns "" if it is one.
func whyNotFileName(name string) string {
	switch {
	case strings.ContainsAny(name, `/\`):
		return "has a path in it"
	case strings.ContainsAny(name, reservedCharacters) || strings.ContainsFunc(name, unicode.IsControl):
		return `holds one of : * ? " < > | or a control character`
	case name == "" || strings.Trim(name, ". ") != name:
		return "starts or ends with a dot or a space"
	case len(name) > maxNameBytes:
		return "is longer than 120 bytes"
	case windowsDevice.MatchString(name):
		return "is a device on Windows"
	}
	return ""
}

// readFileName reads a `name`, which must be a plain file name on every system.
func (r *reader) readFileName(n *node) string {
	name, ok := r.readScalar(n, "name", "a plain file name")
	if !ok {
		return ""
	}
	if reason := whyNotFileName(name); reason != "" {
		r.errorAt(n, "the name %s %s", n.describe(), reason).Hint("a name becomes a file name; use `title` for anything else")
	}
	return name
}

// FileKey normalises the letter case and accents of a file name. It is equal for names that some
// file system takes for the same.
func FileKey(name string) string { return cases.Fold().String(norm.NFC.String(name)) }
