package encode

import (
	"cmp"
	"math"
	"strings"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/tabular"
)

// A columnDecoder reads one column of a new file, and counts the cells that it cannot take as they are.
type columnDecoder struct {
	name  string
	index int // in the file

	// A column has categories, or classes, or else numbers.
	categories   categoryIndex
	classes      *ClassIndex
	classOfText  map[string]int // a cache of classes, by the cell as it is written
	decimalComma bool

	gaps, unknown int
	firstUnknown  string
}

func (d *columnDecoder) isNumeric() bool { return d.categories == nil && d.classes == nil }

// settleDecimalCommas decides for each column of numbers whether it has decimal commas:
// as the first rows of the file show, or else as it had in training.
func settleDecimalCommas(decoders []*columnDecoder, sample []tabular.Record) {
	hasPoint := map[*columnDecoder]bool{}
	fileHasComma := false
	for _, d := range decoders {
		for _, r := range sample {
			if !d.isNumeric() || d.index >= len(r.Cells) {
				continue
			}
			switch tabular.ParseCell(r.Cells[d.index]).Separator {
			case tabular.DecimalPoint:
				hasPoint[d] = true
			case tabular.DecimalComma:
				fileHasComma = true
			}
		}
	}
	fileHasPoint := len(hasPoint) > 0
	for _, d := range decoders {
		d.decimalComma = !hasPoint[d] && (fileHasComma || d.decimalComma && !fileHasPoint)
	}
}

// input returns the value that [Encoder.transform] takes for a cell. If there is none, [cellError] says why.
func (d *columnDecoder) input(text string) (value float64, ok bool) {
	if d.categories == nil {
		return d.number(text)
	}
	category, found := d.categories[text] // most cells, without parsing them
	if !found {
		category = d.categories.of(tabular.ParseCell(text))
	}
	if category < 0 {
		d.countUnknown(text)
	}
	return float64(category), category >= 0 || tabular.IsText(text)
}

// number returns a cell's number, or NaN for a gap.
func (d *columnDecoder) number(text string) (x float64, ok bool) {
	cell := tabular.ParseCell(text)
	switch {
	case cell.IsNumber():
		return cell.Number, cell.Separator != tabular.ThousandsSeparator(d.decimalComma)
	case cell.IsGapAmongNumbers():
		d.gaps++
		return math.NaN(), true
	}
	return 0, false
}

// cellError says why a cell gives no input.
func cellError(place, text string) error {
	text = strings.TrimSpace(text)
	switch {
	case tabular.IsNumber(text):
		return tabular.AmbiguousNumberError(place, text)
	case !tabular.IsText(text):
		return tabular.EncodingError(place)
	}
	return diag.Newf("%s: %s", place, tabular.NotNumberMessage(text, "the model")).Hint("correct the cell, or empty it")
}

// target returns a label's class or quantity, or NaN. A label that cannot be read is no reason not to predict.
func (d *columnDecoder) target(text string) float64 {
	if d.classes == nil {
		x, ok := d.number(text)
		if !ok {
			d.countUnknown(text)
			return math.NaN()
		}
		return x
	}
	class, cached := d.classOfText[text]
	if !cached {
		class = d.classes.Of(tabular.ParseCell(text))
		if len(d.classOfText) < tabular.MaxWords {
			d.classOfText[strings.Clone(text)] = class
		}
	}
	switch {
	case class >= 0:
		return float64(class)
	case tabular.ParseCell(text).IsGap():
		d.gaps++
	default:
		d.countUnknown(text)
	}
	return math.NaN()
}

// countUnknown counts a category or label that the model does not know.
func (d *columnDecoder) countUnknown(text string) {
	if d.unknown == 0 {
		d.firstUnknown = cmp.Or(strings.Clone(strings.TrimSpace(text)), gapName)
	}
	d.unknown++
}
