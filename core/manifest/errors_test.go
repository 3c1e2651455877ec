package manifest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sweep/sweep/internal/testkit"
)

// refusal returns the errors of a manifest that must be wrong.
func refusal(t *testing.T, text string) string {
	t.Helper()
	_, err := testkit.Loader().Parse("test.yaml", []byte(text))
	if err == nil {
		t.Fatalf("accepted:\n%s", text)
	}
	return err.Error()
}

func TestErrorsPastTheListedOnesChangeNothing(t *testing.T) {
	t.Parallel()
	var many strings.Builder
	for i := range 60 {
		fmt.Fprintf(&many, "key%d: 1\n", i)
	}
	want := refusal(t, many.String())
	for _, more := range []string{
		"base: {title: x}",
		"base: {}\nfigures: [{kind: curves, caption: a, b c}]",
		"base: {}\nfigures: [{kind: curves, where: {nope: 1}}]",
		"base: {}\nexclude: [{nope: 1}]",
		"base: {}\nexpect: [{metric: cost, above: {nope: 1}}]",
	} {
		if got := refusal(t, many.String()+more); got != want {
			t.Errorf("%q changed the errors before it:\n%s", more, got)
		}
	}
}

func TestAnErrorRepeatedByAnAliasIsReportedOnce(t *testing.T) {
	t.Parallel()
	got := refusal(t, "figures:\n- {name: a, kind: graph, expression: &e [x]}\n- {name: b, kind: graph, expression: *e}")
	if !strings.Contains(got, "needs text, not a list") || strings.Count(got, "test.yaml:") != 1 {
		t.Errorf("got %s", got)
	}
}
