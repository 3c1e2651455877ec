package kernel

import "unsafe"

// Float is the number types that there are routines for.
type Float interface{ float32 | float64 }

// A Precision names one of the [Float] types at run time.
type Precision int

// The precisions. The zero value is the default.
const (
	Float64 Precision = iota
	Float32
)

// PrecisionNames lists the precisions in the order of their values.
var PrecisionNames = []string{Float64: "float64", Float32: "float32"}

func (p Precision) String() string { return PrecisionNames[p] }

// Bytes is the size of one number.
func (p Precision) Bytes() int { return 8 >> p }

// ProbabilityClip is how near to 0 and 1 [Of.CrossEntropy] lets a probability come.
func (p Precision) ProbabilityClip() float64 { return probabilityClips[p] }

// PrecisionOf returns the precision of a number type.
func PrecisionOf[T Float]() Precision {
	if sizeOf[T]() == 4 {
		return Float32
	}
	return Float64
}

func sizeOf[T Float]() int { return int(unsafe.Sizeof(T(0))) }

// lineBytes is the size of a cache line, and of the widest vector.
const lineBytes = 64

// Lanes is how many numbers the routines take at a time: 8 float64s, or 16 float32s. Rows of samples are
// padded to a multiple of it, and the routines compute on the padding too.
func Lanes[T Float]() int { return lineBytes / int(unsafe.Sizeof(T(0))) }

// Of is a [Kernel] for numbers of one type. The routines are its methods.
type Of[T Float] Kernel

func (k Of[T]) String() string { return Kernel(k).String() }

// Round sets dst to the numbers of src, each rounded to the nearest T. They need no padding.
func (k Of[T]) Round(dst []T, src []float64) {
	dst = dst[:len(src)]
	whole := len(src) &^ (Lanes[T]() - 1)
	if whole > 0 {
		k.round(&dst[0], &src[0], whole)
	}
	for i := whole; i < len(src); i++ {
		dst[i] = T(src[i])
	}
}

// Widen returns the numbers as float64s, which is exact. If they are that already, it returns the slice itself.
// Otherwise it copies them into the buffer, which it grows as needed.
func Widen[T Float](numbers []T, buffer *[]float64) []float64 {
	if same, isFloat64 := any(numbers).([]float64); isFloat64 {
		return same
	}
	if cap(*buffer) < len(numbers) {
		*buffer = Aligned[float64](len(numbers))
	}
	wide := (*buffer)[:len(numbers)]
	for i, x := range numbers {
		wide[i] = float64(x)
	}
	return wide
}
