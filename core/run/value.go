package run

import (
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/words"
)

// A Kind is the type of a [Value].
type Kind uint8

// The kinds of value.
const (
	Empty Kind = iota
	Integer
	Real
	Bool
	Text
	Layers // two or more hidden layers; a single one is Whole
	List   // of names
	Pair   // of numbers
	Named  // numbers, in the order of their names
)

// A Value is what a setting or a metric holds. Values can be compared with ==.
type Value struct {
	Kind Kind
	Int  int64 // of Whole and Flag
	Real float64
	Text string
	// Numbers holds those of Layers, Pair and Named.
	Numbers Numbers
}

// Never is the number of steps to a target that was not reached.
var Never = Value{Kind: Real, Real: math.Inf(1)}

// IntValue makes a whole number.
func IntValue[T int | int64](n T) Value { return Value{Kind: Integer, Int: int64(n)} }

// RealValue makes a number; NaN stands for no value.
func RealValue(x float64) Value {
	if math.IsNaN(x) {
		return Value{}
	}
	return Value{Kind: Real, Real: x + 0} // −0 becomes 0
}

// BoolValue makes true or false.
func BoolValue(b bool) Value {
	if b {
		return Value{Kind: Bool, Int: 1}
	}
	return Value{Kind: Bool}
}

// TextValue makes a text; "" stands for no value.
func TextValue(text string) Value {
	if text == "" {
		return Value{}
	}
	return Value{Kind: Text, Text: text}
}

// ListValue makes a list of names; an empty one stands for no value.
func ListValue(names dataset.Names) Value {
	if names == "" {
		return Value{}
	}
	return Value{Kind: List, Text: string(names)}
}

// LayersValue makes the value of `hidden` from the units of each layer.
func LayersValue(units []int) Value {
	switch len(units) {
	case 0:
		return IntValue(0)
	case 1:
		return IntValue(units[0])
	}
	var list Numbers
	for _, n := range slices.Backward(units) {
		list = list.Prepend("", float64(n))
	}
	return Value{Kind: Layers, Numbers: list}
}

// PairValue makes two numbers.
func PairValue(a, b float64) Value {
	return Value{Kind: Pair, Numbers: Numbers{}.Prepend("", b).Prepend("", a)}
}

// NamedValue makes numbers with names; none stands for no value.
func NamedValue(numbers map[string]float64) Value {
	var v Value
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(numbers))) {
		v = Value{Kind: Named, Numbers: v.Numbers.Prepend(name, numbers[name])}
	}
	return v
}

// Units undoes [LayersValue].
func (v Value) Units() (units []int) {
	if v.Kind == Integer && v.Int > 0 {
		return []int{int(v.Int)}
	}
	for _, n := range v.Numbers.All() {
		units = append(units, int(n))
	}
	return units
}

// Number returns a Whole or a Real as a float64, and NaN for anything else.
func (v Value) Number() float64 {
	switch v.Kind {
	case Integer:
		return float64(v.Int)
	case Real:
		return v.Real
	}
	return math.NaN()
}

// IsNumber reports whether v is Whole or Real.
func (v Value) IsNumber() bool { return v.Kind == Integer || v.Kind == Real }

// Round keeps that many significant decimal digits.
func Round(x float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64) // too large is infinite
	return rounded
}

// String writes the value as a manifest would, with every digit.
func (v Value) String() string {
	if v.Kind == Text {
		return v.Text
	}
	return string(v.Append(nil))
}

// Append appends what String returns.
func (v Value) Append(out []byte) []byte {
	switch v.Kind {
	case Integer:
		return strconv.AppendInt(out, v.Int, 10)
	case Real:
		return appendReal(out, v.Real)
	case Bool:
		return strconv.AppendBool(out, v.Int != 0)
	case Layers, Pair:
		return append(v.Numbers.append(append(out, '[')), ']')
	case Named:
		return append(v.Numbers.append(append(out, '{')), '}')
	case List:
		return append(append(append(out, '['), strings.ReplaceAll(v.Text, "\x00", ", ")...), ']')
	}
	return append(out, v.Text...)
}

func appendReal(out []byte, x float64) []byte {
	switch size := math.Abs(x); {
	case math.IsInf(x, 1):
		return append(out, "never"...)
	case size == 0 || size >= 1e-4 && size < 1e15:
		return strconv.AppendFloat(out, x, 'f', -1, 64)
	}
	return append(out, TidyExponent(strconv.FormatFloat(x, 'e', -1, 64))...)
}

// TidyExponent turns 1e-08 into 1e-8, and 1e+20 into 1e20.
func TidyExponent(number string) string { return exponentTidier.Replace(number) }

var exponentTidier = strings.NewReplacer("e-0", "e-", "e+0", "e", "e+", "e")

// AppendJSON appends the value as JSON, with null for no value and for [Never].
func (v Value) AppendJSON(out []byte) []byte {
	var encoded []byte
	switch {
	case v.Kind == Empty || v == Never:
		return append(out, "null"...)
	case v.Kind == Text:
		encoded, _ = json.Marshal(v.Text) // strings always encode
	case v.Kind == List:
		encoded, _ = json.Marshal(dataset.Names(v.Text).List())
	case v.Kind == Named:
		encoded, _ = json.Marshal(maps.Collect(v.Numbers.All())) // they are finite
	default:
		return v.Append(out)
	}
	return append(out, encoded...)
}

// In is [Value.String] with the names in it renamed. A number is not a name, though a class may be called 0.
func (v Value) In(locale words.Locale) string {
	if locale.Names != nil && (v.Kind == Text || v.Kind == List) {
		names := strings.Split(v.Text, "\x00")
		for i, name := range names {
			names[i] = locale.DisplayName(name)
		}
		v.Text = strings.Join(names, "\x00")
	}
	if v == Never {
		return locale.Say("never")
	}
	return v.String()
}
