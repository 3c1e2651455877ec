package rng

import (
	"math"
	"sync"

	"github.com/sweep/sweep/core/kernel"
)

// Marsaglia and Tsang's ziggurat covers f(x) = exp(−x²/2) with strips of equal area.
const (
	strips    = 256
	tailStart = 3.6541528853610088
	stripArea = 0.004928673233974655 // tailStart·f(tailStart) + the integral of f beyond it
)

// A strip is one horizontal layer of the ziggurat.
type strip struct {
	inside uint64  // draws below this lie under the curve
	step   float64 // the strip's width over 2⁵²
	height float64 // f at the strip's right end
}

// gaussian is f(x) = exp(−x²/2).
func gaussian(x float64) float64 { return kernel.Exp(-0.5 * x * x) }

// ziggurat lists the base strip first, and then the others from the top down.
var ziggurat = sync.OnceValue(func() *[strips]strip {
	var z [strips]strip
	width := stripArea / gaussian(tailStart)
	z[0] = strip{inside: uint64(tailStart / width * 0x1p52), step: width * 0x1p-52, height: 1}
	width = tailStart
	for i := strips - 1; i > 0; i-- {
		widthAbove := 0.0
		if i > 1 {
			widthAbove = math.Sqrt(-2 * kernel.Log(stripArea/width+gaussian(width)))
		}
		z[i] = strip{inside: uint64(widthAbove / width * 0x1p52), step: width * 0x1p-52, height: gaussian(width)}
		width = widthAbove
	}
	return &z
})

// Normal uses the ziggurat method.
func (p *pcg) Normal() float64 {
	z := ziggurat()
	for {
		word := p.uint64()
		i := word & 0xff // the strip
		sign := 1 - 2*int(word>>8&1)
		position := word >> 9 & (1<<52 - 1)
		x := float64(sign) * float64(position) * z[i].step
		switch {
		case position < z[i].inside:
			return x
		case i == 0:
			return float64(1-2*int(position>>8&1)) * p.tail()
		case float64((z[i-1].height-z[i].height)*toUnitInterval(p.uint64()))+z[i].height < gaussian(x):
			return x
		}
	}
}

// tail draws from the normal distribution beyond tailStart.
func (p *pcg) tail() float64 {
	for {
		x := -kernel.Log(1-toUnitInterval(p.uint64())) / tailStart
		y := -kernel.Log(1 - toUnitInterval(p.uint64()))
		if y+y > x*x {
			return tailStart + x
		}
	}
}
