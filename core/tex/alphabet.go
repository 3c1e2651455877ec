package tex

import (
	"strings"
	"unicode/utf8"
)

// An alphabet is a style of letters. The zero value is italic.
type alphabet int

const (
	italic alphabet = iota
	upright
	bold
	boldItalic
	script
	blackboard
)

var alphabets = map[string]alphabet{
	`\mathit`: italic, `\mathrm`: upright, `\mathsf`: upright, `\mathtt`: upright, `\mathbf`: bold,
	`\boldsymbol`: boldItalic, `\bm`: boldItalic, `\mathcal`: script, `\mathscr`: script, `\mathbb`: blackboard,
}

// characterRanges are the five ranges of which Unicode has styled copies, each in the order of those copies.
var characterRanges = [5]string{
	"ABCDEFGHIJKLMNOPQRSTUVWXYZ",
	"abcdefghijklmnopqrstuvwxyz",
	"ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡϴΣΤΥΦΧΨΩ",
	"αβγδεζηθικλμνξοπρςστυφχψω∂ϵϑϰϕϱϖ",
	"0123456789",
}

// rangeStarts gives the first character of an alphabet's copy of each range. Zero leaves that range unstyled.
var rangeStarts = [...][5]rune{
	italic:     {'𝐴', '𝑎', 0, '𝛼', 0},
	upright:    {},
	bold:       {'𝐀', '𝐚', '𝚨', '𝛂', '𝟎'},
	boldItalic: {'𝑨', '𝒂', '𝚨', '𝜶', '𝟎'},
	script:     {'𝒜', '𝑎', 0, '𝛼', 0},
	blackboard: {'𝔸', '𝕒', 0, 0, '𝟘'},
}

// letterlikeSymbols are the styled letters that Unicode keeps outside those copies.
var letterlikeSymbols = map[alphabet]map[rune]rune{
	italic:     {'h': 'ℎ'},
	script:     {'h': 'ℎ', 'B': 'ℬ', 'E': 'ℰ', 'F': 'ℱ', 'H': 'ℋ', 'I': 'ℐ', 'L': 'ℒ', 'M': 'ℳ', 'R': 'ℛ'},
	blackboard: {'C': 'ℂ', 'H': 'ℍ', 'N': 'ℕ', 'P': 'ℙ', 'Q': 'ℚ', 'R': 'ℝ', 'Z': 'ℤ'},
}

// apply replaces the letters and digits of a text by those of the alphabet: "R" by "ℝ".
func (a alphabet) apply(text string) string {
	return strings.Map(func(r rune) rune {
		if styled, found := letterlikeSymbols[a][r]; found {
			return styled
		}
		for i, characters := range characterRanges {
			before, _, found := strings.Cut(characters, string(r))
			if found && rangeStarts[a][i] != 0 {
				return rangeStarts[a][i] + rune(utf8.RuneCountInString(before))
			}
		}
		return r
	}, text)
}
