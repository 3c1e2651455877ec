package manifest

import (
	"regexp"
	"sort"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"sweep/core/diag"
)

// This file finds the real causes behind YAML errors, which yaml.v3 reports
// without a column, and often on the wrong line.

// spanAt is the character that starts at a byte of line i, counted from 0.
func spanAt(source *diag.Source, i, offset int) diag.Span {
	return diag.Span{Source: source, Line: i + 1, Column: 1 + utf8.RuneCountInString(source.Lines[i][:offset]), Width: 1}
}

func checkCharacters(source *diag.Source) *diag.Error {
	for i, line := range source.Lines {
		for offset, r := range line {
			switch {
			case r == utf8.RuneError || r == 0:
				return diag.Errorf(spanAt(source, i, offset), "these bytes are not UTF-8 text").Hint("save the file as UTF-8")
			case unicode.IsControl(r) && r != '\t' || r == '\u2028' || r == '\u2029':
				return diag.Errorf(spanAt(source, i, offset), "YAML does not allow the control character %U", r).Hint("delete it")
			}
		}
	}
	return nil
}

var (
	yamlMessage  = regexp.MustCompile(`^(?:yaml: )?(?:line (\d+): )?(?s:(.*))`)
	colonInValue = regexp.MustCompile(`^\s*(?:- )?[^:#{\[]+:\s+[^"'{\[|>#][^#]*?(:)(?:\s|$)`)
	oddStart     = regexp.MustCompile("^\\s*(?:- )?(?:title|notes|caption|claim|expression|[xy]label):\\s+([{\\[*&!%@`\"'-])")
)

func syntaxError(source *diag.Source, text string, err error) *diag.Error {
	parts := yamlMessage.FindStringSubmatch(err.Error())
	message := parts[2]
	reported, _ := strconv.Atoi(parts[1]) // 0 where there is no line
	i := min(max(reported-1, 0), len(source.Lines)-1)
	if strings.Contains(message, "end of stream") { // which is reported where the file ends
		i = 0
	}
	if lines := strings.SplitAfter(text, "\n"); len(text) < 100_000 {
		// The fault is on the first line up to which the text fails in the same way.
		i += sort.Search(len(lines)-1-i, func(extra int) bool {
			_, err := decodeDocuments(strings.Join(lines[:i+extra+1], ""))
			return err != nil && strings.HasSuffix(err.Error(), message)
		})
	}
	line := source.Lines[i]
	start := spanAt(source, i, len(line)-len(strings.TrimLeft(line, " ")))
	colon, odd := colonInValue.FindStringSubmatchIndex(line), oddStart.FindStringSubmatchIndex(line)
	switch {
	case strings.Contains(message, "max depth"):
		return diag.Errorf(start, "the manifest is nested more than %d levels deep", MaxNesting)
	case colon != nil && strings.Contains(message, "mapping values"):
		return diag.Errorf(spanAt(source, i, colon[2]), "a colon and a space cannot stand in unquoted text").
			Hint(`put the text in quotes, as in title: "Lecture 3: SGD"; settings go on lines of their own`)
	case strings.Contains(message, "escape") || strings.Contains(message, "hexdecimal"):
		return diag.Errorf(spanAt(source, i, max(0, strings.Index(line, `\`))), "between double quotes a backslash starts an escape").
			Hint("use single quotes, or / in paths")
	case odd != nil && !strings.Contains(message, "end of stream"):
		return diag.Errorf(spanAt(source, i, odd[2]), "text that starts with %s is read as YAML syntax", line[odd[2]:odd[3]]).
			Hint("put the whole text in single quotes")
	case strings.Contains(message, "end of stream"):
		return diag.Errorf(start, "a quotation mark is not closed")
	case strings.Contains(message, "expected ',' or") || strings.Contains(message, "node content"):
		return diag.Errorf(start, "a bracket is not closed, or a comma is missing").Hint("YAML says: %s", message)
	case strings.Contains(message, "expected key") || strings.Contains(message, "mapping values") || strings.Contains(message, "'-' indicator"):
		return diag.Errorf(start, "this line does not fit under the ones above it").
			Hint("check the indentation, and that the line above has a space after its colon")
	case strings.Contains(message, "expected ':'"):
		return diag.Errorf(start, "expected `name: value`, with a space after the colon")
	}
	return diag.Errorf(start, "this is not valid YAML: %s", message)
}

var (
	proseKey      = regexp.MustCompile(`^(\s*(?:- )?)(?i:title|notes|caption|claim|[xy]label)\s*:(\s|$)`)
	quotedOrProse = regexp.MustCompile(`"[^"]*"|'[^']*'|(^|\s)#.*|\b(?i:title|caption|claim|[xy]label): [^,}]*`)
	oddSpaces     = map[rune]string{'\t': "a tab", '\u00a0': "a no-break space", '\u3000': "a full-width space"}
)

// typingSlips finds characters that look like YAML's punctuation but are not.
// Prose may hold any of them. Tabs are legal in places, so they count only in a
// file that did not parse.
func typingSlips(source *diag.Source, unparsed bool) (slips diag.List) {
	proseIndent := -1
	for i, line := range source.Lines {
		content := strings.TrimLeftFunc(line, unicode.IsSpace)
		spaces := len(line) - len(strings.TrimLeft(line, " "))
		if content == "" || content[0] == '#' || proseIndent >= 0 && spaces > proseIndent {
			continue
		}
		if first, _ := utf8.DecodeRuneInString(line[spaces:]); oddSpaces[first] != "" && (unparsed || first != '\t') {
			slips.Add(diag.Errorf(spanAt(source, i, spaces), "this line is indented with %s", oddSpaces[first]).
				Hint("indent with ordinary spaces"))
			continue
		}
		proseIndent = -1
		if key := proseKey.FindStringSubmatch(line); key != nil {
			proseIndent = len(key[1])
			continue
		}
		if slip := punctuationSlip(source, i); slip != nil {
			slips.Add(slip)
		}
	}
	return slips
}

func punctuationSlip(source *diag.Source, i int) *diag.Error {
	bare := quotedOrProse.ReplaceAllStringFunc(source.Lines[i], func(s string) string { return strings.Repeat(" ", len(s)) })
	if at := strings.Index(bare, ":\u00a0"); at >= 0 {
		return diag.Errorf(spanAt(source, i, at+1), "a no-break space follows this colon").Hint("type an ordinary space")
	}
	// A case may have any name, so what precedes the colon of a mapping is left alone.
	from := 0
	if name, rest, found := strings.Cut(bare, ":"); found && !strings.ContainsAny(name, "{[") && (strings.TrimSpace(rest) == "" || strings.HasPrefix(rest, " {")) {
		from = len(name)
	}
	at := strings.IndexAny(bare[from:], "：，")
	if at < 0 {
		return nil
	}
	if at += from; strings.HasPrefix(bare[at:], "：") {
		return diag.Errorf(spanAt(source, i, at), "： is a full-width colon, which YAML reads as text").Hint("type : and a space")
	}
	return diag.Errorf(spanAt(source, i, at), "， is a full-width comma, which YAML reads as text").Hint("type , instead")
}
