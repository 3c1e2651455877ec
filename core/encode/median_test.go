package encode

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sweep/sweep/internal/lists"
)

func TestMediansAreThoseOfSorting(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 1))
	for n := 1; n < 300; n++ {
		values := make([]float64, n)
		for i := range values {
			values[i] = float64(random.IntN(1 + n%50))
		}
		got := Medians([]int{0}, lists.UpTo[int32](n), func(i int32) []float64 { return values[i:] })[0]
		sorted := slices.Sorted(slices.Values(values))
		if want := (sorted[n/2] + sorted[(n-1)/2]) / 2; got != want {
			t.Fatalf("got %v for %v", got, values)
		}
	}
}
