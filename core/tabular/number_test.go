package tabular

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
)

func TestNumbersAreRoundedAsStrconvRoundsThem(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	texts := []string{
		"9007199254740993", "9007199254740993.0", "9007199254740993.001",
		"0.000000000000000000000000001", "-0.0", "18446744073709551616",
	}
	for range 200_000 {
		x := random.NormFloat64() * math.Pow10(random.IntN(30)-15)
		texts = append(texts, strconv.FormatFloat(x, 'f', random.IntN(30)-1, 64))
	}
	for _, text := range texts {
		want, _ := strconv.ParseFloat(text, 64)
		if got := ParseCell(text).Number; math.Float64bits(got) != math.Float64bits(want) {
			t.Fatalf("%s was read as %v", text, got)
		}
	}
}
