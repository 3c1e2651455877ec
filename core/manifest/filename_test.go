package manifest

import (
	"strings"
	"testing"
)

func TestNameLike(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"export 10:30":                "export 10-30",
		".hidden ":                    "hidden",
		"aux":                         "table",
		"x" + strings.Repeat("表", 50): "x" + strings.Repeat("表", 39),
	} {
		if got := NameLike(text); got != want {
			t.Errorf("%q gives %q", text, got)
		}
	}
}
