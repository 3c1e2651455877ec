package figure

import (
	"github.com/sweep/sweep/report/figure/diagram"
	"github.com/sweep/sweep/report/figure/plane"
)

//go:fix inline
const MaxGraphNodes = diagram.MaxGraphNodes

//go:fix inline
func FrameSteps(last, frames int) []int { return plane.FrameSteps(last, frames) }
