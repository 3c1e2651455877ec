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

// proseKeys matches the keys whose values are free text.
const proseKeys = `(?i:title|notes|caption|claim|text|section|[xy]label)`

const quoteIt = "put the whole text in single quotes"

func readAsSyntax(at diag.Span, sign string) *diag.Error {
	return diag.Errorf(at, "text that starts with %s is read as YAML syntax", sign).Hint(quoteIt)
}

// causes are tried in order on the line that does not parse. A pattern's first
// group is the place, and takes the place of … in the message.
var causes = []struct {
	pattern, message, advice string
}{
	{`^\s*(\x60)\x60\x60`, "this line is a fence from Markdown, not YAML", "delete it, and the one that closes it"},
	{`"[^"\\]*(\\)[^"\\nt]`, "between double quotes a backslash starts an escape", "use single quotes, or / in paths"},
	{`\b(?:expression|` + proseKeys + `):\s+([{\[*&!%@?\x60-]|[|>] *[^\s#+-]|"[^"]*" *[^\s,}#]|'[^']*' *[^\s,}#'])`,
		"text that starts with … is read as YAML syntax", quoteIt},
	{`^\s*(?:- )?[^:#{\[]+:\s+[^"'{\[|>#][^#,]*?(:)(?:\s|$)`,
		"a colon and a space cannot stand in unquoted text", `put the text in quotes, as in title: "Lecture 3: SGD"; settings go on lines of their own`},
	{`\b` + proseKeys + `:\s+[^"',}][^,}]*?([?\[{]|: ).*[,}]`, "between { and }, unquoted text cannot hold …", quoteIt + ", and a comma after it"},
	{`[{\[,]\s*[^"'{\[,#]*(\?)\s*[,}\]:]`, "between brackets, unquoted text cannot hold …", quoteIt},
	{`^\s*(?:- )?` + proseKeys + `:\s+[^"'#][^#]*?(:)(?:\s|$)`, "a colon and a space cannot stand in unquoted text", quoteIt},
	{`[:\[,]\s*(!)[^!\s]`, "text that starts with … is read as YAML syntax", quoteIt},
	{`^\s*(\w)[^:,\[\]{}]*(?::\S.*)?$`, "expected `name: value`, with a space after the colon", ""},
}

var yamlMessage = regexp.MustCompile(`^(?:yaml: )?(?:line (\d+): )?(?s:(.*))`)

func syntaxError(source *diag.Source, text string, err error) *diag.Error {
	parts := yamlMessage.FindStringSubmatch(err.Error())
	reported, _ := strconv.Atoi(parts[1]) // 0 where there is no line
	message := parts[2]
	openQuote := strings.Contains(message, "end of stream")
	if openQuote { // which is reported where the file ends
		reported = 0
	}
	i := faultyLine(text, reported, message)
	line := source.Lines[i]
	start := spanAt(source, i, len(line)-len(strings.TrimLeft(line, " ")))
	if openQuote {
		return diag.Errorf(start, "a quotation mark is not closed")
	}
	if strings.Contains(message, "max depth") {
		return tooDeep(start)
	}
	for _, cause := range causes {
		if at := regexp.MustCompile(cause.pattern).FindStringSubmatchIndex(line); at != nil {
			return &diag.Error{Span: spanAt(source, i, at[2]), Message: strings.Replace(cause.message, "…", line[at[2]:at[2]+1], 1), Advice: cause.advice}
		}
	}
	if strings.Contains(message, "anchor") {
		return diag.Errorf(spanAt(source, i, max(0, strings.Index(line, "*"))), "no anchor above has the name of this alias").
			Hint("define it with & first; if it is text, %s", quoteIt)
	}
	if strings.ContainsAny(message, "]}") || strings.Count(line, "[")+strings.Count(line, "{") != strings.Count(line, "]")+strings.Count(line, "}") {
		return diag.Errorf(start, "a bracket is not closed, or a comma is missing").Hint("YAML says: %s", message)
	}
	return diag.Errorf(start, "this line does not fit under the ones above it").
		Hint("check the indentation, and that the line above has a space after its colon; YAML says: %s", message)
}

// faultyLine is the first line, from the reported one on, up to which the text fails in the same way.
func faultyLine(text string, reported int, message string) int {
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

func tooDeep(at diag.Span) *diag.Error {
	return diag.Errorf(at, "the manifest is nested more than %d levels deep", MaxNesting)
}

var (
	proseKey      = regexp.MustCompile(`^(\s*(?:- )?)` + proseKeys + `\s*:(\s|$)`)
	quotedOrProse = regexp.MustCompile(`"[^"]*"|'[^']*'|(^|\s)#.*|\b` + proseKeys + `: [^,}]*`)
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
	at += from
	if strings.HasPrefix(bare[at:], "：") {
		return diag.Errorf(spanAt(source, i, at), "： is a full-width colon, which YAML reads as text").Hint("type : and a space")
	}
	return diag.Errorf(spanAt(source, i, at), "， is a full-width comma, which YAML reads as text").Hint("type , instead")
}
