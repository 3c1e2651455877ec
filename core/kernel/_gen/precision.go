package main

import (
	"fmt"
	"math"
)

// A precision is a floating-point type, with the constants that suit it. Every routine is generated for each.
type precision struct {
	bytes        int
	mantissaBits int
	exponentBias int

	// probabilityClip is how near to 0 and 1 a probability may come in the cross-entropy.
	probabilityClip float64
	// flushBelow is the size under which a decaying number becomes zero.
	flushBelow float64

	approximations
}

// approximations are the fits and series behind exp, ln and the normal distribution.
type approximations struct {
	ln2High float64   // ln 2 with few enough bits that its product with any exponent is exact
	expFit  []float64 // of exp r on |r| ≤ ln2/2

	// How many terms of the series of atanh s reach the precision, for s up to 0.18 and up to ⅓.
	lnTerms, lnOfOnePlusTerms int

	// Φ(−a) is exp(−a²/2) times tailNumerator(a) / tailDenominator(a), a minimax fit on 0 ≤ a ≤ tailEnd.
	tailNumerator, tailDenominator []float64
	tailEnd                        float64
}

var precisions = []*precision{double, single}

// double is float64. Its fits have relative errors of 2e-17 (exp) and 6e-17 (Φ).
var double = &precision{
	bytes: 8, mantissaBits: 52, exponentBias: 1023,
	probabilityClip: 1e-12, // the lecture's
	flushBelow:      0x1p-900,
	approximations: approximations{
		ln2High: 0x1.62e42fep-1,
		expFit: []float64{1, 1, 0.5000000000000001, 0.16666666666666669, 0.04166666666662413, 0.008333333333330062,
			0.0013888888917213717, 0.00019841269863053618, 2.4801521295954376e-05, 2.7557268459997064e-06,
			2.7620088445409746e-07, 2.510038549551032e-08},
		lnTerms:          10,
		lnOfOnePlusTerms: 16,
		tailNumerator: []float64{0.5, 0.7754921739517704, 0.5949355137810344, 0.2899634856659598, 0.09798047715821127,
			0.023707634184115315, 0.0041072466381953075, 0.0004929824153154132, 3.748392922738237e-05,
			1.3957377767061107e-06},
		tailDenominator: []float64{1, 2.348868908706399, 2.563997265169055, 1.717227869061808, 0.7838206717307586,
			0.2557080472174319, 0.06065495304217736, 0.01038929882058408, 0.0012392222570840033,
			9.395827684369068e-05, 3.4985957750713145e-06},
		tailEnd: 40,
	},
}

// single is float32. Its fits have relative errors of 1e-8 (exp) and 2e-9 (Φ).
var single = &precision{
	bytes: 4, mantissaBits: 23, exponentBias: 127,
	probabilityClip: 0x1p-23, // a float32 near 1 can hold no smaller difference from it than half of this
	flushBelow:      0x1p-100,
	approximations: approximations{
		ln2High:          0x1.62e4p-1,
		expFit:           []float64{1, 1, 0.49999997, 0.16666543, 0.0416672, 0.008366514, 0.0013882522},
		lnTerms:          4,
		lnOfOnePlusTerms: 7,
		tailNumerator:    []float64{0.5, 0.41961038, 0.16968574, 0.036137827, 0.0034659111},
		tailDenominator:  []float64{1, 1.6371055, 1.1455913, 0.43374097, 0.09059947, 0.008687378},
		tailEnd:          8.5,
	},
}

// bits is the size of a number: 64 or 32.
func (p *precision) bits() int { return 8 * p.bytes }

func (p *precision) goType() string { return fmt.Sprint("float", p.bits()) }

// sampleLanes is the padding of a row, and the number of partial sums in a dot product:
// as many numbers as fill a cache line. It is the same on every machine, because it decides the bits.
func (p *precision) sampleLanes() int { return lineBytes / p.bytes }

// groupLanes is how many partial sums of a dot product are added up at a time.
func (p *precision) groupLanes() int { return p.sampleLanes() / 2 }

// toBits rounds x to the precision, and returns its bits.
func (p *precision) toBits(x float64) uint64 {
	if p == single {
		return uint64(math.Float32bits(float32(x)))
	}
	return math.Float64bits(x)
}

// fromBits undoes [precision.toBits].
func (p *precision) fromBits(bits uint64) float64 {
	if p == single {
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

// repeatedBits returns 64 bits that hold x in each of their lanes.
func (p *precision) repeatedBits(x float64) uint64 {
	if p == single {
		return p.toBits(x)<<32 | p.toBits(x)
	}
	return p.toBits(x)
}
