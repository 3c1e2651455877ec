package outdir

import (
	"os"
	"testing"
)

func TestTheUsersCopyOfAReportIsNoOrphan(t *testing.T) {
	t.Parallel()
	d := Dir(t.TempDir())
	mustCommit(t, d, files{indexName: "of a manifest that does not exist"})
	if err := os.CopyFS(d.path("saved"), os.DirFS(d.path("m"))); err != nil {
		t.Fatal(err)
	}
	reports, err := d.Reports()
	if err != nil || len(reports) != 2 {
		t.Fatalf("the reports are %v: %v", reports, err)
	}
	for _, report := range reports {
		if report.Orphaned != (report.Folder == "m") {
			t.Errorf("%+v", report)
		}
	}
}
