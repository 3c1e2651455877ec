package testkit

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// A word with an underscore, or before a colon or an equals sign, is a name that users type. So is a file's.
	typedName = regexp.MustCompile(`\w*_\w*|\w+(: |=)[\w.]+|\w+\.(csv|md|tex|json|yaml)|“\w+”|` + "`.*?`")
	latinWord = regexp.MustCompile(`[A-Za-z]{2,}|%!`)

	// Chinese courses write these as they are.
	borrowed = strings.Fields("dw db rmse mae auc roc png svg pdf csv gif softmax dropout tanh sigmoid relu leaky elu gelu silu softplus linear adam norm")
)

// English lists the words in a Chinese text that should have been translated, and fmt's complaints.
func English(text string, allowed ...string) (found []string) {
	for _, word := range latinWord.FindAllString(typedName.ReplaceAllString(text, " "), -1) {
		if !slices.Contains(borrowed, strings.ToLower(word)) && !slices.Contains(allowed, word) {
			found = append(found, word)
		}
	}
	return found
}
