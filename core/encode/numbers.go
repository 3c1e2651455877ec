package encode

import (
	"math"
	"strings"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/tabular"
)

// A NumberSyntax is how a column's numbers were written in the training file.
type NumberSyntax struct {
	DecimalComma bool   `json:"decimal_comma,omitempty"` // so 1,234 is a little over 1
	Thousands    bool   `json:"thousands,omitempty"`     // so 1,234 is over a thousand; with decimal commas, 1.234 is
	Unit         string `json:"unit,omitempty"`          // % or a currency's sign
}

func syntaxOf(c *tabular.Column) NumberSyntax {
	syntax := NumberSyntax{DecimalComma: c.DecimalComma, Thousands: c.HasThousands}
	if c.Unit != 0 {
		syntax.Unit = string(c.Unit)
	}
	return syntax
}

// A numberDecoder reads a column of numbers in a new file.
type numberDecoder struct {
	NumberSyntax // as in training, unless the file shows otherwise
	parser       tabular.Parser
	gaps         int // how many it has read
}

// settleSeparators decides what the point and the comma mean in each column of numbers, by its index in
// the file: as its first rows show, or else those of the other columns, or else as in training.
func settleSeparators(file *tabular.Reader, decoders map[int]*numberDecoder) {
	hasPoint, hasComma := map[int]bool{}, map[int]bool{}
	for column := range decoders {
		for _, r := range file.Sample {
			if column >= len(r.Cells) {
				continue
			}
			switch tabular.ParseCell(r.Cells[column]).Separator {
			case tabular.DecimalPoint:
				hasPoint[column] = true
			case tabular.DecimalComma:
				hasComma[column] = true
			}
		}
	}
	for column, d := range decoders {
		switch {
		case hasPoint[column]:
			d.DecimalComma = false
		case file.PointIsDecimal: // unless training had numbers that were typed as text, like 2.246 and 1,5
			d.DecimalComma = d.DecimalComma && d.Thousands
		case len(hasComma) > 0:
			d.DecimalComma = true
		case len(hasPoint) > 0:
			d.DecimalComma = false
		}
		showsOneSeparator := hasPoint[column] != hasComma[column]
		d.Thousands = d.Thousands || d.Unit != "" || showsOneSeparator
	}
}

// decode returns a cell's number, or NaN for a gap. If there is neither, [numberDecoder.cellError] says why.
func (d *numberDecoder) decode(text string) (x float64, ok bool) {
	cell := d.parser.Parse(text)
	switch {
	case math.IsNaN(cell.Number):
		if cell.IsGapAmongNumbers() {
			d.gaps++
			return cell.Number, true
		}
		return cell.Number, false
	case d.isWrongUnit(cell.Unit):
		return math.NaN(), false
	case cell.Separator == tabular.ThousandsSeparator(d.DecimalComma):
		return cell.AsThousands(), d.Thousands
	}
	return cell.Number, true
}

// isWrongUnit reports whether a cell's unit is not the one that training had. Where that
// had none, a currency does no harm, but 20% may stand for 20 or for 0.2.
func (d *numberDecoder) isWrongUnit(unit rune) bool {
	return unit != 0 && string(unit) != d.Unit && (d.Unit != "" || unit == '%')
}

// cellError says why a cell gives no number.
func (d *numberDecoder) cellError(place, text string) error {
	text = strings.TrimSpace(text)
	cell := d.parser.Parse(text)
	switch {
	case !tabular.IsText(text):
		return tabular.EncodingError(place)
	case !cell.IsNumber():
		return diag.Newf("%s: %s", place, tabular.NotNumberMessage(text, "the model")).Hint("correct the cell, or empty it")
	case d.isWrongUnit(cell.Unit):
		return diag.Newf("%s: %s is in %c, and the training file's numbers were not", place, text, cell.Unit).
			Hint("write the column as that file did")
	}
	return tabular.AmbiguousNumberError(place, text)
}
