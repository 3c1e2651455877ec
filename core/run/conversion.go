package run

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/encode"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/internal/lists"
)

// A conversion rewrites the first and last layers of a saved model for data that is encoded in another way.
type conversion struct {
	inputs  []unitMapping // for each input of the run: model's input = scale · run's input + shift
	outputs []unitMapping // for each output of the run: run's output = scale · model's output + shift
}

// A unitMapping relates an input or output of the run to the model's one at modelIndex.
type unitMapping struct {
	modelIndex   int
	scale, shift float64
}

// rescaling maps a number that is standardised by from to the same raw number standardised by to.
func rescaling(modelIndex int, from, to encode.Scaling) unitMapping {
	return unitMapping{modelIndex: modelIndex, scale: from.Scale / to.Scale, shift: (from.Mean - to.Mean) / to.Scale}
}

// byPositionAdvice is the way round a model that does not match.
const byPositionAdvice = "a model's inputs and classes are matched by name; " +
	"to use its weights by position, save its `params` alone as a file"

func newConversion(model, data *encode.Encoder) (*conversion, error) {
	inputs, err := matchInputs(model, data)
	if err != nil {
		return nil, err.Hint(byPositionAdvice)
	}
	outputs, err := matchOutputs(&model.Label, &data.Label)
	if err != nil {
		return nil, err.Hint(byPositionAdvice)
	}
	for _, mapping := range slices.Concat(inputs, outputs) {
		if !kernel.Finite(mapping.scale) || !kernel.Finite(mapping.shift) {
			return nil, diag.Newf("the model's scaling is too far from this data's to convert").Hint(byPositionAdvice)
		}
	}
	return &conversion{inputs: inputs, outputs: outputs}, nil
}

// namedInputs returns the name and the scaling of each input, in order. Names are quoted, so that no two
// inputs share one: "age", "age" × "height", "city" = "Oslo".
func namedInputs(encoder *encode.Encoder) (names []string, scalings []encode.Scaling) {
	for _, term := range encoder.Terms {
		factors := lists.Map(term.Factors, quote)
		slices.Sort(factors) // a product is the same in any order
		names = append(names, strings.Join(factors, " × "))
		scalings = append(scalings, term.Scaling)
	}
	for _, column := range encoder.Columns {
		for _, category := range column.Categories {
			names = append(names, quote(column.Name)+" = "+quote(category))
			scalings = append(scalings, encode.Scaling{Scale: 1})
		}
	}
	return names, scalings
}

func quote(name string) string { return fmt.Sprintf("%q", name) }

func matchInputs(model, data *encode.Encoder) ([]unitMapping, *diag.Error) {
	modelNames, modelScalings := namedInputs(model)
	dataNames, dataScalings := namedInputs(data)
	indices, err := matchNames("inputs", modelNames, dataNames)
	if err != nil {
		return nil, err
	}
	inputs := make([]unitMapping, len(indices))
	for i, modelIndex := range indices {
		inputs[i] = rescaling(modelIndex, dataScalings[i], modelScalings[modelIndex])
	}
	return inputs, nil
}

func matchOutputs(model, data *encode.Label) ([]unitMapping, *diag.Error) {
	switch {
	case model.Classes == nil && data.Classes == nil:
		return []unitMapping{rescaling(0, *model.Scaling, *data.Scaling)}, nil
	case model.Classes == nil:
		return nil, diag.Newf("the model predicts a quantity, and this run predicts classes")
	case data.Classes == nil:
		return nil, diag.Newf("the model predicts classes, and this run predicts a quantity")
	}
	indices, err := matchNames("classes", lists.Map(model.Classes, quote), lists.Map(data.Classes, quote))
	if err != nil {
		return nil, err
	}
	if len(indices) == 2 { // one output holds the log-odds of the second class
		if indices[1] == 1 {
			return []unitMapping{{scale: 1}}, nil
		}
		return []unitMapping{{scale: -1}}, nil
	}
	return lists.Map(indices, func(modelIndex int) unitMapping { return unitMapping{modelIndex: modelIndex, scale: 1} }), nil
}

// matchNames returns the index among the model's names of each of the data's. Both must have the same names.
func matchNames(noun string, modelNames, dataNames []string) ([]int, *diag.Error) {
	unmatched := map[string][]int{} // the model's indices, by name
	for i, name := range modelNames {
		unmatched[name] = append(unmatched[name], i)
	}
	var indices []int
	var onlyInData []string
	for _, name := range dataNames {
		if len(unmatched[name]) == 0 {
			onlyInData = append(onlyInData, name)
			continue
		}
		indices = append(indices, unmatched[name][0])
		unmatched[name] = unmatched[name][1:]
	}
	onlyInModel := lists.Filter(modelNames, func(name string) bool { return len(unmatched[name]) > 0 })

	var differences []string
	if onlyInModel != nil {
		differences = append(differences, "only the model has "+humanize.List(onlyInModel, 5))
	}
	if onlyInData != nil {
		differences = append(differences, "only this run has "+humanize.List(onlyInData, 5))
	}
	if differences != nil {
		return nil, diag.Newf("the %s differ: %s", noun, strings.Join(differences, "; "))
	}
	return indices, nil
}

// isIdentity reports whether the conversion would change nothing.
func (c *conversion) isIdentity() bool {
	for _, mappings := range [][]unitMapping{c.inputs, c.outputs} {
		for i, mapping := range mappings {
			if mapping != (unitMapping{modelIndex: i, scale: 1}) {
				return false
			}
		}
	}
	return true
}

// appendTo returns a copy of prefix followed by every number of the conversion, for hashing.
func (c *conversion) appendTo(prefix []byte) []byte {
	return fmt.Append(slices.Clone(prefix), c.inputs, c.outputs)
}

// convertInputs rewrites the first layer in place, by W·(scale·x + shift) + b = (W·scale)·x + (b + W·shift).
func (c *conversion) convertInputs(weights nn.Weights) {
	W, b := weights.W(1), weights.B(1)
	for unit := range W.Rows {
		saved := slices.Clone(W.Row(unit))
		for i, input := range c.inputs {
			w := saved[input.modelIndex]
			W.Row(unit)[i] = w * input.scale
			if !weights.BatchNorm { // which subtracts the mean of W·x, and any shift with it
				b[unit] += float64(w * input.shift)
			}
		}
	}
}

// convertOutputs rewrites the last layer in place, by scale·(W·a + b) + shift = (scale·W)·a + (scale·b + shift).
func (c *conversion) convertOutputs(weights nn.Weights) {
	last := weights.Depth()
	saved := nn.Weights{Architecture: weights.Architecture, Values: slices.Clone(weights.Values)}
	savedW, savedB := saved.W(last), saved.B(last)
	W, b := weights.W(last), weights.B(last)
	for unit, output := range c.outputs {
		for i, w := range savedW.Row(output.modelIndex) {
			W.Row(unit)[i] = output.scale * w
		}
		b[unit] = float64(output.scale*savedB[output.modelIndex]) + output.shift
	}
}
