// Package liberation stands in for gonum/plot's twelve fonts, with which sweep draws nothing.
package liberation

import (
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font/opentype"
	"gonum.org/v1/plot/font"
)

// Collection returns a font that the engine has anyway, under the name of gonum/plot's default.
func Collection() font.Collection {
	face, _ := opentype.Parse(liberationsansregular.TTF)
	return font.Collection{{Font: font.Font{Typeface: "Liberation", Variant: "Serif"}, Face: face}}
}
