package diag_test

import (
	"testing"

	"github.com/sweep/sweep/core/diag"
)

func TestOnlyASlipGetsASuggestion(t *testing.T) {
	names := []string{"grad_error", "test_acc", "test_cost", "learning_rate", "hidden", "relu", "l2", "beta1", "iterations", "dataset", "seed", "Größe"}
	for word, want := range map[string]string{
		"learing_rate": "learning_rate", "lerning_rat": "learning_rate", "hiden": "hidden", "hidedn": "hidden", "rleu": "relu",
		"seeds": "seed", "iter": "iterations", "L2": "l2", "tset_acc": "test_acc", "grösse": "", "größ": "Größe",
		"test_error": "", "test_f1": "", "test": "", "selu": "", "l1": "", "beta3": "", "learning_rate_decay": "", "dataset_size": "", "": "",
	} {
		if got, _ := diag.Nearest(word, names); got != want {
			t.Errorf("%q suggests %q, want %q", word, got, want)
		}
	}
}
