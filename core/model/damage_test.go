package model_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/sweep/sweep/internal/testkit"
)

func TestAModelThatAnEditorHasSavedOpensOrSaysWhy(t *testing.T) {
	t.Parallel()
	saved, _ := train(t, table("x,label", "%d,%s", "a", "b"), "batch_norm: true")
	const rows = "x\n3\n"
	want := predict(t, saved, rows)
	inUTF16 := testkit.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(saved))
	for _, same := range []string{"\ufeff" + saved, inUTF16, strings.ReplaceAll(saved, ",\"", ",\r\n  \"")} {
		if got := predict(t, same, rows); got != want || !strings.HasPrefix(got, "x,prediction") {
			t.Errorf("got %s, want %s", got, want)
		}
	}

	for _, c := range []struct{ old, new, want string }{
		{`"W1":[[`, `"W1":[[NaN,`, "damaged: line 7 is not valid JSON"},
		{`"W1":[[`, `"W1":[[1e999],[`, "W1 is not a list of rows of finite numbers"},
		{`"W1":[[`, `"W1":[[[1]],[`, "W1 is not a list of rows"},
		{`"W1":[[`, `"W1":[],"w":[[`, "W1 is not a list of rows"},
		{`"variance":[`, `"variance":[null,`, "batch norm needs its moments"},
		{`"width":2`, `"width":"2"`, "width cannot be a string"},
		{"\n}\n", "\n}\n{}", "line 9 is not valid JSON"},
		{"\n}\n", "", "line 7 is not valid JSON"},
	} {
		wantMatch(t, predict(t, strings.Replace(saved, c.old, c.new, 1), rows), c.want)
	}
}
