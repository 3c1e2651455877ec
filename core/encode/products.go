package encode

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sweep/sweep/internal/lists"
)

// CountProducts is len([Products]), without listing them. It is exact while it is small.
func CountProducts(features, degree int) float64 {
	count := 1.0 // C(features + degree, degree), which counts the empty product too
	for d := 1; d <= max(degree, 1); d++ {
		count = count * float64(features+d) / float64(d)
	}
	return count - 1
}

// Products lists the factors of each product of some features up to a degree,
// in the order of scikit-learn's PolynomialFeatures.
func Products(features, degree int) (all [][]int) {
	for i := range features {
		all = append(all, []int{i})
	}
	for next := 0; next < len(all) && len(all[next]) < degree; next++ {
		factors := all[next]
		for i := slices.Max(factors); i < features; i++ {
			all = append(all, slices.Concat(factors, []int{i}))
		}
	}
	return all
}

// productName writes a product as in x1^2*x2.
func (fs Features) productName(factors []int) string {
	if len(factors) == 1 {
		return fs[factors[0]].Name
	}
	var parts []string
	for _, i := range slices.Compact(slices.Clone(factors)) {
		name := fs[i].Name
		if fs[i].IsExpression() {
			name = "(" + name + ")"
		}
		if power := lists.Count(factors, func(k int) bool { return k == i }); power > 1 {
			name += "^" + strconv.Itoa(power)
		}
		parts = append(parts, name)
	}
	return strings.Join(parts, "*")
}
