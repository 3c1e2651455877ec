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
	"github.com/sweep/sweep/internal/lists"
)

// A Kind is the type of a [Value].
type Kind uint8

// The kinds of value. The last four are lists.
const (
	Empty Kind = iota
	Integer
	Real
	Bool
	Text
	Layers // the units of two or more hidden layers, as in [8, 4]; one layer is an Integer
	List   // names, as in [x1, x2]
	Pair   // two numbers, as in [0, 1]
	Named  // numbers sorted by their names, as in {x: 3, y: 2.5}
)

// A Value is what a setting or a metric holds. Values can be compared with ==.
type Value struct {
	Kind Kind
	Int  int64 // of an Integer or a Bool
	Real float64
	// Text is that of a Text. A list keeps its items here too, as a manifest writes them and
	// packed as [dataset.Names], since a slice could not be compared. Names and Numbers unpack them.
	Text string
}

// Never is the number of steps to a target that was not reached.
var Never = Value{Kind: Real, Real: math.Inf(1)}

// IntValue makes a whole number.
func IntValue[T int | int64](n T) Value { return Value{Kind: Integer, Int: int64(n)} }

// RealValue makes a number; NaN gives the Empty value.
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

// TextValue makes a text; "" gives the Empty value.
func TextValue(text string) Value {
	if text == "" {
		return Value{}
	}
	return Value{Kind: Text, Text: text}
}

// ListValue makes a list of names; no names give the Empty value.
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
	return packList(Layers, lists.Map(units, strconv.Itoa))
}

// PairValue makes a list of two numbers.
func PairValue(a, b float64) Value { return packList(Pair, []string{formatReal(a), formatReal(b)}) }

// nameSeparator stands between the name and the number in an item of a Named value.
const nameSeparator = ": "

// NamedValue makes a list of numbers with names; no numbers give the Empty value.
func NamedValue(numbers map[string]float64) Value {
	var items []string
	for _, name := range slices.Sorted(maps.Keys(numbers)) {
		items = append(items, name+nameSeparator+formatReal(numbers[name]))
	}
	return packList(Named, items)
}

func packList(kind Kind, items []string) Value {
	if len(items) == 0 {
		return Value{}
	}
	return Value{Kind: kind, Text: string(dataset.JoinNames(items))}
}

// items undoes packList.
func (v Value) items() []string { return dataset.Names(v.Text).List() }

// Names returns the names in a List or a Named value, or a Text as one name. Other kinds have none.
func (v Value) Names() []string {
	switch v.Kind {
	case Text, List:
		return v.items()
	case Named:
		return lists.Map(v.items(), func(item string) string {
			name, _, _ := strings.Cut(item, nameSeparator)
			return name
		})
	}
	return nil
}

// Numbers returns the numbers in a Layers, Pair or Named value. Other kinds have none.
func (v Value) Numbers() []float64 {
	if v.Kind != Layers && v.Kind != Pair && v.Kind != Named {
		return nil
	}
	return lists.Map(v.items(), func(item string) float64 {
		if v.Kind == Named {
			_, item, _ = strings.Cut(item, nameSeparator)
		}
		x, _ := strconv.ParseFloat(item, 64) // it was written with every digit
		return x
	})
}

// Units returns the units of each hidden layer. It undoes [LayersValue].
func (v Value) Units() []int {
	switch {
	case v.Kind == Layers:
		return lists.Map(v.Numbers(), func(units float64) int { return int(units) })
	case v.Kind == Integer && v.Int > 0:
		return []int{int(v.Int)}
	}
	return nil
}

// Number returns an Integer or a Real as a float64, and NaN for any other kind.
func (v Value) Number() float64 {
	switch v.Kind {
	case Integer:
		return float64(v.Int)
	case Real:
		return v.Real
	}
	return math.NaN()
}

// IsNumber reports whether v is an Integer or a Real.
func (v Value) IsNumber() bool { return v.Kind == Integer || v.Kind == Real }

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
	case Layers, List, Pair:
		return append(out, "["+strings.Join(v.items(), ", ")+"]"...)
	case Named:
		return append(out, "{"+strings.Join(v.items(), ", ")+"}"...)
	}
	return append(out, v.Text...)
}

// AppendJSON appends the value as JSON, with null for the Empty value and for [Never].
func (v Value) AppendJSON(out []byte) []byte {
	var encoded []byte // strings and finite numbers always encode
	switch {
	case v.Kind == Empty || v == Never:
		return append(out, "null"...)
	case v.Kind == Text:
		encoded, _ = json.Marshal(v.Text)
	case v.Kind == List:
		encoded, _ = json.Marshal(v.Names())
	case v.Kind == Named:
		numbers := v.Numbers()
		object := map[string]float64{}
		for i, name := range v.Names() {
			object[name] = numbers[i]
		}
		encoded, _ = json.Marshal(object)
	default:
		return v.Append(out)
	}
	return append(out, encoded...)
}

// In is [Value.String] in a locale's language, with names renamed as the locale says.
// A number is never renamed, even if a class is called 0.
func (v Value) In(locale words.Locale) string {
	if v == Never {
		return locale.Say("never")
	}
	if locale.Names != nil && (v.Kind == Text || v.Kind == List) {
		v = packList(v.Kind, lists.Map(v.Names(), locale.DisplayName))
	}
	return v.String()
}
