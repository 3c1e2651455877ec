// Package lmmath stands in for the font of formulas, which only a lesson that has some downloads.
package lmmath

import "os"

// TTF is the font, from the file that engine.MathFontName names.
var TTF, _ = os.ReadFile("/math")
