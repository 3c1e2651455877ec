package manifest

import (
	"regexp"
	"sort"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sweep/sweep/core/diag"
)

// This file finds the real causes behind YAML errors, which yaml.v3 reports
// without a column, and often on the wrong line.

// characterSpan is the span of the character at a byte offset in line i. Both count from 0.
func characterSpan(source *diag.Source, i, offset int) diag.Span {
	return diag.Span{Source: source, Line: i + 1, Column: 1 + utf8.RuneCountInString(source.Lines[i][:offset]), Width: 1}
}

// checkCharacters returns an error at the first character that YAML does not allow.
func checkCharacters(source *diag.Source) *diag.Error {
	for i, line := range source.Lines {
		for offset, r := range line {
			switch {
			case r == utf8.RuneError || r == 0:
				return diag.Errorf(characterSpan(source, i, offset), "these bytes are not UTF-8 text").Hint("save the file as UTF-8")
			case unicode.IsControl(r) && r != '\t' || r == '\u2028' || r == '\u2029':
				return diag.Errorf(characterSpan(source, i, offset), "YAML does not allow the control character %U", r).
					Hint("delete it")
			}
		}
	}
	return nil
}

// proseKeys matches the keys whose values are free text.
const proseKeys = `(?i:title|notes|caption|claim|text|section|[xy]label)`

const quoteAdvice = "put the whole text in single quotes"

// readAsSyntaxError is for unquoted text that starts with a sign that YAML gives a meaning.
func readAsSyntaxError(at diag.Span, sign string) *diag.Error {
	return diag.Errorf(at, "text that starts with %s is read as YAML syntax", sign).Hint(quoteAdvice)
}

// commonMistakes are tried in order on the line that does not parse. A pattern's first
// group is the place, and takes the place of … in the message.
var commonMistakes = []struct {
	pattern, message, advice string
}{
	{
		pattern: `^\s*(\x60)\x60\x60`,
		message: "this line is a fence from Markdown, not YAML",
		advice:  "delete it, and the one that closes it",
	}, {
		pattern: `"[^"\\]*(\\)[^"\\nt]`,
		message: "between double quotes a backslash starts an escape",
		advice:  "use single quotes, or / in paths",
	}, {
		pattern: `\b(?:expression|` + proseKeys + `):\s+` +
			`([{\[*&!%@?\x60-]|[|>] *[^\s#+-]|"[^"]*" *[^\s,}#]|'[^']*' *[^\s,}#'])`,
		message: "text that starts with … is read as YAML syntax",
		advice:  quoteAdvice,
	}, {
		pattern: `^\s*(?:- )?[^:#{\[]+:\s+[^"'{\[|>#][^#,]*?(:)(?:\s|$)`,
		message: "a colon and a space cannot stand in unquoted text",
		advice:  `put the text in quotes, as in title: "Lecture 3: SGD"; settings go on lines of their own`,
	}, {
		pattern: `\b` + proseKeys + `:\s+[^"',}][^,}]*?([?\[{]|: ).*[,}]`,
		message: "between { and }, unquoted text cannot hold …",
		advice:  quoteAdvice + ", and a comma after it",
	}, {
		pattern: `[{\[,]\s*[^"'{\[,#]*(\?)\s*[,}\]:]`,
		message: "between brackets, unquoted text cannot hold …",
		advice:  quoteAdvice,
	}, {
		pattern: `^\s*(?:- )?` + proseKeys + `:\s+[^"'#][^#]*?(:)(?:\s|$)`,
		message: "a colon and a space cannot stand in unquoted text",
		advice:  quoteAdvice,
	}, {
		pattern: `[:\[,]\s*(!)[^!\s]`,
		message: "text that starts with … is read as YAML syntax",
		advice:  quoteAdvice,
	}, {
		pattern: `^\s*(\w)[^:,\[\]{}]*(?::\S.*)?$`,
		message: "expected `name: value`, with a space after the colon",
	},
}

// yamlMessage splits an error of yaml.v3 into its line number, if any, and its message.
var yamlMessage = regexp.MustCompile(`^(?:yaml: )?(?:line (\d+): )?(?s:(.*))`)

// syntaxError turns an error of yaml.v3 into one with the right place and a likely cause.
func syntaxError(source *diag.Source, text string, err error) *diag.Error {
	parts := yamlMessage.FindStringSubmatch(err.Error())
	reported, _ := strconv.Atoi(parts[1]) // 0 where there is no line
	message := parts[2]
	openQuote := strings.Contains(message, "end of stream")
	if openQuote { // which is reported where the file ends
		reported = 0
	}
	i := firstFailingLine(text, reported, message)
	line := source.Lines[i]
	start := characterSpan(source, i, len(line)-len(strings.TrimLeft(line, " ")))
	if openQuote {
		return diag.Errorf(start, "a quotation mark is not closed")
	}
	if strings.Contains(message, "max depth") {
		return tooDeepError(start)
	}
	for _, mistake := range commonMistakes {
		if match := regexp.MustCompile(mistake.pattern).FindStringSubmatchIndex(line); match != nil {
			offset := match[2] // of the first group
			return &diag.Error{
				Span:    characterSpan(source, i, offset),
				Message: strings.Replace(mistake.message, "…", line[offset:offset+1], 1),
				Advice:  mistake.advice,
			}
		}
	}
	if strings.Contains(message, "anchor") {
		alias := characterSpan(source, i, max(0, strings.Index(line, "*")))
		return diag.Errorf(alias, "no anchor above has the name of this alias").
			Hint("define it with & first; if it is text, %s", quoteAdvice)
	}
	opened := strings.Count(line, "[") + strings.Count(line, "{")
	closed := strings.Count(line, "]") + strings.Count(line, "}")
	if strings.ContainsAny(message, "]}") || opened != closed {
		return diag.Errorf(start, "a bracket is not closed, or a comma is missing").Hint("YAML says: %s", message)
	}
	return diag.Errorf(start, "this line does not fit under the ones above it").
		Hint("check the indentation, and that the line above has a space after its colon; YAML says: %s", message)
}

// firstFailingLine finds, by binary search from the reported line on, the first line at which the text
// so far fails with the same message. It counts from 0.
func firstFailingLine(text string, reported int, message string) int {
	lines := strings.SplitAfter(text, "\n")
	first := min(max(reported-1, 0), len(lines)-1)
	if len(text) > 100_000 { // too long to parse again and again
		return first
	}
	return first + sort.Search(len(lines)-1-first, func(extra int) bool {
		_, err := decodeDocuments(strings.Join(lines[:first+extra+1], ""))
		return err != nil && strings.HasSuffix(err.Error(), message)
	})
}

func tooDeepError(at diag.Span) *diag.Error {
	return diag.Errorf(at, "the manifest is nested more than %d levels deep", MaxNesting)
}
