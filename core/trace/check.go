package trace

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/internal/lists"
)

// tolerances has, for each precision, how far a value may be off, as a fraction of the terms that it is the sum of.
// That of float32 is about 30 units in its last place; float64 can afford many more.
var tolerances = [...]float64{kernel.Float64: 1e-10, kernel.Float32: 4e-6}

// A Comparison says how a student's arrays compare with a step's.
type Comparison struct {
	Agreeing  []string // the arrays before the first that differs
	Absent    []string // those that the file lacks
	Unknown   []string // those of the file that the step lacks
	Precision kernel.Precision
	// Difference describes the first array that differs, in a few lines. It is empty if none does.
	Difference string
}

// Check compares the arrays of an .npz file with the step's, in the order in which they are computed.
func (s *Step) Check(file []byte) (*Comparison, error) {
	sizes := map[string]int{}
	for _, array := range s.Arrays {
		sizes[array.Name] = len(array.values())
	}
	saved, unknown, err := readArchive(file, sizes)
	if err != nil {
		return nil, err
	}
	if len(saved) == 0 {
		names := lists.Map(s.Arrays, func(a Array) string { return a.Name })
		return nil, diag.Newf("no array has a name that the trace has; the file has %s", cmp.Or(humanize.List(unknown, 8), "none")).
			Hint("name them, as in np.savez(path, Z1=Z1), from: %s", humanize.List(names, 30))
	}
	c := &Comparison{Unknown: unknown, Precision: s.precision}
	for _, array := range saved {
		if array.isFloat32 { // what is computed from it is no more exact, whatever its own type
			c.Precision = kernel.Float32
		}
	}
	for i, want := range s.Arrays {
		got, present := saved[want.Name]
		if !present {
			c.Absent = append(c.Absent, want.Name)
			continue
		}
		tolerance := tolerances[c.Precision] * want.termSize
		if !got.hasShapeOf(want) || !agree(got.values, want.values(), tolerance) {
			c.Difference = s.describeDifference(i, got, tolerance)
			break
		}
		c.Agreeing = append(c.Agreeing, want.Name)
	}
	return c, nil
}

func (a Array) values() []float64 { return a.Values.RawMatrix().Data }

func (a Array) shape() []int {
	if a.Name == costName {
		return nil
	}
	rows, columns := a.Values.Dims()
	return []int{rows, columns}
}

// hasShapeOf lets the cost be any array of one number.
func (got savedArray) hasShapeOf(want Array) bool {
	return slices.Equal(got.shape, want.shape()) || want.Name == costName && got.values != nil
}

// agree reports whether two lists have equal lengths, and numbers that differ by no more than the tolerance.
func agree(got, want []float64, tolerance float64) bool {
	return slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) <= tolerance })
}

// describeDifference says where array i is wrong, what it should follow, and which slip explains it.
func (s *Step) describeDifference(i int, got savedArray, tolerance float64) string {
	want := s.Arrays[i]
	var lines []string
	if got.hasShapeOf(want) {
		lines = append(lines, want.Name+" differs: "+describeWorstElement(got.values, want))
	} else {
		lines = append(lines, fmt.Sprintf("%s has the shape %s, where it should have %s.", want.Name, tuple(got.shape), tuple(want.shape())))
	}
	if want.formula == "" {
		lines = append(lines, "It is an input: take it from the file that `sweep trace --output` writes for this manifest and step.")
	} else {
		lines = append(lines, fmt.Sprintf("It should be %s = %s", want.Name, want.formula))
	}
	if slip := s.findSlip(i, got, tolerance); slip != "" {
		lines = append(lines, slip)
	}
	return strings.Join(lines, "\n  ")
}

func describeWorstElement(got []float64, want Array) string {
	worst, worstError := 0, 0.0
	for i, x := range want.values() {
		difference := math.Abs(got[i] - x)
		if math.IsNaN(difference) {
			worst = i
			break
		}
		if difference > worstError {
			worst, worstError = i, difference
		}
	}
	if want.Name == costName {
		return fmt.Sprintf("it is %v, where sweep has %v.", got[0], want.values()[0])
	}
	_, columns := want.Values.Dims()
	return fmt.Sprintf("its worst element, [%d, %d], is %v, where sweep has %v.",
		worst/columns, worst%columns, got[worst], want.values()[worst])
}

// tuple writes a shape as Python does.
func tuple(shape []int) string {
	if len(shape) == 1 {
		return fmt.Sprintf("(%d,)", shape[0])
	}
	return "(" + strings.Join(lists.Map(shape, strconv.Itoa), ", ") + ")"
}

// findSlip names the usual mistake that gives exactly the student's array i, or returns "".
func (s *Step) findSlip(i int, got savedArray, tolerance float64) string {
	want := s.Arrays[i]
	rows, columns := want.Values.Dims()
	m := float64(s.batchSize)
	isMultiple := func(factor float64) bool {
		scaled := lists.Map(want.values(), func(x float64) float64 { return factor * x })
		return agree(got.values, scaled, math.Abs(factor)*tolerance)
	}
	switch {
	case slices.Equal(got.shape, []int{columns, rows}) && agree(got.values, transposed(want.values(), rows, columns), tolerance):
		return "Yours is its transpose."
	case len(got.shape) == 1 && columns == 1 && isMultiple(1):
		return "Yours has the right numbers, but is flat. Keep it a column, as with keepdims=True."
	case len(got.shape) == 1 && rows == 1 && isMultiple(1):
		return "Yours has the right numbers, but is flat. Keep it a row."
	case !got.hasShapeOf(want):
		return ""
	case isMultiple(-1):
		return "Yours has the opposite sign."
	case agree(got.values, s.withoutSlope[i].values(), tolerance+tolerance*s.withoutSlope[i].termSize/want.termSize):
		return "Yours is what backpropagation gives if it leaves out g′."
	case isMultiple(m) || agree(got.values, s.withoutMean[i].values(), m*tolerance):
		return fmt.Sprintf("Yours is the sum over the %d samples: it lacks the 1/m.", s.batchSize)
	case isMultiple(1 / m):
		return "Yours has a 1/m too many. It belongs in dW and db, once, and not in dZ."
	}
	return ""
}
