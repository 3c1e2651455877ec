package manifest

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sweep/sweep/core/diag"
)

var (
	// proseLine matches a line that starts free text. Its first group is the indentation.
	proseLine = regexp.MustCompile(`^(\s*(?:- )?)` + proseKeys + `\s*:(\s|$)`)
	// freeText matches the parts of a line that may hold any character: quotations, comments and prose.
	freeText = regexp.MustCompile(`"[^"]*"|'[^']*'|(^|\s)#.*|\b` + proseKeys + `: [^,}]*`)
	// lookalikeSpaces names the characters that look like indentation but are not.
	lookalikeSpaces = map[rune]string{'\t': "a tab", '\u00a0': "a no-break space", '\u3000': "a full-width space"}
)

// lookalikeErrors finds characters that look like YAML's spaces and punctuation but are not, outside free text.
// Tabs are legal in places, so they count only in a file with a syntax error.
func lookalikeErrors(source *diag.Source, hasSyntaxError bool) diag.List {
	var errs diag.List
	proseIndent := -1 // lines that are indented further continue a text
	for i, line := range source.Lines {
		content := strings.TrimLeftFunc(line, unicode.IsSpace)
		indent := len(line) - len(strings.TrimLeft(line, " "))
		if content == "" || content[0] == '#' || proseIndent >= 0 && indent > proseIndent {
			continue
		}
		first, _ := utf8.DecodeRuneInString(line[indent:])
		if name := lookalikeSpaces[first]; name != "" && (hasSyntaxError || first != '\t') {
			errs.Add(diag.Errorf(characterSpan(source, i, indent), "this line is indented with %s", name).
				Hint("indent with ordinary spaces"))
			continue
		}
		if match := proseLine.FindStringSubmatch(line); match != nil {
			proseIndent = len(match[1])
			continue
		}
		proseIndent = -1
		if err := lookalikePunctuation(source, i); err != nil {
			errs.Add(err)
		}
	}
	return errs
}

// lookalikePunctuation returns an error if line i has a full-width colon or comma, or a no-break space after a colon.
func lookalikePunctuation(source *diag.Source, i int) *diag.Error {
	blank := func(text string) string { return strings.Repeat(" ", len(text)) }
	line := freeText.ReplaceAllStringFunc(source.Lines[i], blank)
	if colon := strings.Index(line, ":\u00a0"); colon >= 0 {
		return diag.Errorf(characterSpan(source, i, colon+1), "a no-break space follows this colon").
			Hint("type an ordinary space")
	}
	// A case may have any name, so the key of a mapping is left alone.
	key, rest, hasColon := strings.Cut(line, ":")
	opensMapping := strings.TrimSpace(rest) == "" || strings.HasPrefix(rest, " {")
	if hasColon && opensMapping && !strings.ContainsAny(key, "{[") {
		line = blank(key) + ":" + rest
	}
	offset := strings.IndexAny(line, "：，")
	if offset < 0 {
		return nil
	}
	at := characterSpan(source, i, offset)
	if strings.HasPrefix(line[offset:], "：") {
		return diag.Errorf(at, "： is a full-width colon, which YAML reads as text").Hint("type : and a space")
	}
	return diag.Errorf(at, "， is a full-width comma, which YAML reads as text").Hint("type , instead")
}
