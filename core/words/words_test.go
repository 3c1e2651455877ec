package words_test

import (
	"testing"

	"github.com/sweep/sweep/core/words"
)

func TestOnePhraseServesEveryLocale(t *testing.T) {
	t.Parallel()
	phrase := words.Say("Of the %s of %s, it gets %s right.", words.Count(1200, "training row"), words.Name("cat"), "3")
	for _, c := range []struct {
		locale words.Locale
		want   string
	}{
		{words.Locale{}, "Of the 1,200 training rows of cat, it gets 3 right."},
		{words.Locale{Names: map[string]string{"cat": "100%s"}}, "Of the 1,200 training rows of 100%s, it gets 3 right."},
		{words.Locale{Language: "zh"}, "cat 的 1,200 个训练样本中，它只分对了 3 个。"},
		{words.Locale{Language: "zh", Names: map[string]string{"cat": "第1类 猫"}}, "第1类 猫的 1,200 个训练样本中，它只分对了 3 个。"},
	} {
		if got := phrase.In(c.locale); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestUsersTextIsNeverTranslated(t *testing.T) {
	t.Parallel()
	if got := (words.Locale{Language: "zh"}).Say("true: %s", words.Name("cost")); got != "真实：cost" {
		t.Errorf("got %q", got)
	}
}
