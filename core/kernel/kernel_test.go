package kernel

import (
	"slices"
	"strings"
	"testing"
)

func TestSelectGivesOnlyWhatTheCPURuns(t *testing.T) {
	t.Log("this CPU runs", Available())
	for _, name := range Names()[1:] {
		k, err := Select(strings.ToUpper(name))
		if slices.ContainsFunc(Available(), func(k Kernel) bool { return k.String() == name }) {
			if err != nil || k.String() != name {
				t.Errorf("%s gives %s, %v", name, k, err)
			}
		} else if err == nil || !strings.Contains(err.Error(), "this CPU cannot run the "+name) {
			t.Errorf("%s gives %s, %v", name, k, err)
		}
	}
	if k, err := Select("auto"); err != nil || k == Portable && len(Available()) > 1 {
		t.Errorf("auto gives %s, %v", k, err)
	}
}
