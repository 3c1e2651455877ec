package diag_test

import (
	"testing"

	"github.com/sweep/sweep/core/diag"
)

func TestOnlyATypoOrAPrefixGetsASuggestion(t *testing.T) {
	t.Parallel()
	names := []string{
		"grad_error", "test_acc", "test_cost", "learning_rate", "hidden", "relu",
		"l2", "beta1", "iterations", "dataset", "seed", "Größe",
	}
	typedFor := map[string][]string{
		"learning_rate": {"learing_rate", "lerning_rat"},
		"hidden":        {"hiden", "hidedn"},
		"relu":          {"rleu"},
		"seed":          {"seeds"},
		"iterations":    {"iter"},
		"l2":            {"L2"},
		"test_acc":      {"tset_acc"},
		"Größe":         {"größ"},

		"": {"grösse", "test_error", "test_f1", "test", "selu", "l1", "beta3", "learning_rate_decay", "dataset_size", ""},
	}
	for want, words := range typedFor {
		for _, word := range words {
			if got, _ := diag.Nearest(word, names); got != want {
				t.Errorf("%q suggests %q, want %q", word, got, want)
			}
		}
	}
}
