package words

import (
	_ "embed"
	"encoding/json"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

//go:embed zh.json
var chineseJSON []byte

var chinese = sync.OnceValue(func() (table map[English]string) {
	if err := json.Unmarshal(chineseJSON, &table); err != nil {
		panic(err)
	}
	return table
})

var verb = regexp.MustCompile(`%[.\d]*(?:\[\d+\])?[a-z%]`)

// glue joins pieces of Chinese text, with the usual space where a character meets a number or a Latin name.
// A translation cannot write that space itself: what fills a verb may be in either script.
func glue(pieces []string) string {
	han := func(r rune) bool { return unicode.Is(unicode.Han, r) }
	narrow := func(r rune) bool { return r < 0x2E80 && !unicode.IsSpace(r) && !strings.ContainsRune("“”…", r) }
	var out strings.Builder
	for _, piece := range pieces {
		before, _ := utf8.DecodeLastRuneInString(out.String())
		after, _ := utf8.DecodeRuneInString(piece)
		if han(before) && narrow(after) || narrow(before) && han(after) {
			out.WriteByte(' ')
		}
		out.WriteString(piece)
	}
	return out.String()
}
