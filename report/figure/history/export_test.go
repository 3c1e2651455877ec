package history

import (
	"fmt"
	"slices"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/figure/scene"
)

// RecordsText prints the cost's records over all of a scene's runs, holding no more than that many values at once.
func RecordsText(s *scene.Scene, heldValues int) []string {
	records := slices.Collect((&chart{s: s}).readRecords(s.Runs, run.CostColumn, heldValues))
	return lists.Map(records, func(r record) string { return fmt.Sprint(r) })
}
