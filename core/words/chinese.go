package words

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

//go:embed zh.json
var chineseJSON []byte

// chineseTranslations parses zh.json when it is first needed.
var chineseTranslations = sync.OnceValue(func() map[English]string {
	var translations map[English]string
	if err := json.Unmarshal(chineseJSON, &translations); err != nil {
		panic(err)
	}
	return translations
})

// formatVerb matches a verb of package fmt, such as %s or %.2[1]f.
var formatVerb = regexp.MustCompile(`%[.\d]*(?:\[\d+\])?[a-z%]`)

// sprintfChinese is fmt.Sprintf with the spacing of [joinChinese] around each argument.
// A translation cannot write that space itself, since an argument may be in either script.
func sprintfChinese(format string, arguments []any) string {
	const boundary = "\x00"
	marked := formatVerb.ReplaceAllString(format, boundary+"$0"+boundary)
	return joinChinese(strings.Split(fmt.Sprintf(marked, arguments...), boundary))
}

// joinChinese joins pieces of text, with the usual space where a Chinese character meets a number or a Latin name.
func joinChinese(pieces []string) string {
	var out strings.Builder
	for _, piece := range pieces {
		before, _ := utf8.DecodeLastRuneInString(out.String())
		after, _ := utf8.DecodeRuneInString(piece)
		if isHan(before) && isHalfWidth(after) || isHalfWidth(before) && isHan(after) {
			out.WriteByte(' ')
		}
		out.WriteString(piece)
	}
	return out.String()
}

func isHan(r rune) bool { return unicode.Is(unicode.Han, r) }

// isHalfWidth reports whether r is a visible character that a Chinese font draws narrow.
func isHalfWidth(r rune) bool {
	const firstCJK = 0x2E80
	return r < firstCJK && !unicode.IsSpace(r) && !strings.ContainsRune("“”…", r)
}
