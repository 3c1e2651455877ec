package truetype_test

import (
	"bytes"
	"math"
	"testing"

	"codeberg.org/go-fonts/latin-modern/lmmath"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"github.com/go-text/typesetting/font"

	"github.com/sweep/sweep/internal/truetype"
)

func parse(t *testing.T, file []byte) *font.Face {
	face, err := font.ParseTTF(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return face
}

// measure returns a character's advance, the area inside its outline and the centre of that, in ems.
func measure(face *font.Face, r rune) [4]float64 {
	id, _ := face.NominalGlyph(r)
	outline, _ := face.GlyphDataOutline(id)
	em := float32(face.Upem())
	var area, x, y float32
	var start, last font.SegmentPoint
	for _, segment := range outline.Segments {
		controls := append([]font.SegmentPoint{start}, segment.ArgsSlice()...)
		start = controls[len(controls)-1]
		if segment.Op == 0 { // a move
			last = start
			continue
		}
		for i := range 32 {
			p := pointOnCurve(controls, float32(i+1)/32)
			cross := (last.X*p.Y - p.X*last.Y) / em / em
			area += cross / 2
			x += (last.X + p.X) / em * cross / 6
			y += (last.Y + p.Y) / em * cross / 6
			last = p
		}
	}
	return [4]float64{float64(face.HorizontalAdvance(id) / em), float64(area), float64(x / area), float64(y / area)}
}

// pointOnCurve is de Casteljau's algorithm.
func pointOnCurve(controls []font.SegmentPoint, t float32) font.SegmentPoint {
	if len(controls) == 1 {
		return controls[0]
	}
	a, b := pointOnCurve(controls[:len(controls)-1], t), pointOnCurve(controls[1:], t)
	return font.SegmentPoint{X: a.X + t*(b.X-a.X), Y: a.Y + t*(b.Y-a.Y)}
}

func TestCharactersKeepTheirShapes(t *testing.T) {
	t.Parallel()
	quadratic, cubic := parse(t, liberationsansregular.TTF), parse(t, lmmath.TTF)
	faces := map[rune]*font.Face{'g': quadratic, 'é': quadratic, '—': quadratic, 'θ': cubic, '𝑊': cubic, '&': cubic}
	subset := parse(t, truetype.Encode(faces))
	for r, original := range faces {
		got, want := measure(subset, r), measure(original, r)
		for i := range got {
			if !(math.Abs(got[i]-want[i]) < 0.004) { // points are rounded to 0.001
				t.Errorf("%c measures %v, want %v", r, got, want)
			}
		}
	}
	if _, has := subset.NominalGlyph('a'); has {
		t.Error("the font has a character that was not asked for")
	}
}
