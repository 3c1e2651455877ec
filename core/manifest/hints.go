package manifest

import (
	"math/big"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/internal/humanize"
)

// synonyms maps what other tools call a thing to what we do. The same value must mean the same under both names.
var synonyms = map[string]string{
	"lr": "learning_rate", "steps": "iterations", "num_iterations": "iterations", "num_epochs": "epochs",
	"n_h": "hidden", "units": "hidden", "width": "hidden",
	"hidden_size": "hidden", "hidden_units": "hidden", "hidden_layer_sizes": "hidden",
	"lambda": "l2", "lambd": "l2", "glorot": "xavier", "kaiming": "he",
	"n_samples": "samples", "test_size": "test_fraction",
	"loss": "cost", "train_loss": "train_cost", "val_loss": "val_cost", "test_loss": "test_cost",
	"train_accuracy": "train_acc", "val_accuracy": "val_acc", "test_accuracy": "test_acc",
	"description": "notes", "plots": "figures", "claims": "expect",
}

const (
	dropoutAdvice = "keep_prob is the share of units that are kept, which is 1 - dropout"
	layersAdvice  = "hidden gives the units of each hidden layer: three layers of 8 are `hidden: [8, 8, 8]`"
)

// relatedNames are those that one of ours cannot simply replace. The advice is given where ours is allowed.
var relatedNames = map[string]struct{ ours, advice string }{
	"dropout":       {"keep_prob", dropoutAdvice},
	"dropout_rate":  {"keep_prob", dropoutAdvice},
	"layers":        {"hidden", layersAdvice},
	"hidden_layers": {"hidden", layersAdvice},
	"depth":         {"hidden", layersAdvice},
	"alpha":         {"learning_rate", "the size of a step is learning_rate; the penalty on the weights is l2"},
	"momentum":      {"beta1", "write `optimizer: momentum`; its coefficient is beta1"},
	"sgd":           {"gd", "write gd, with a batch_size to make it stochastic"},
	"accuracy":      {"train_acc", "say on which rows, as in train_acc or test_acc"},
	"test_error":    {"test_acc", "the share of wrong answers is 1 - test_acc"},
	"train_error":   {"train_acc", "the share of wrong answers is 1 - train_acc"},
}

// reportUnknownName reports a name that is not among the known ones, with a hint at the one that was meant.
func (r *reader) reportUnknownName(at *node, what string, known []string) *diag.Error {
	err := r.errorAt(at, "unknown %s %q", what, humanize.Truncate(at.text, 60))
	switch name := normalizeName(at.text); {
	case slices.Contains(known, synonyms[name]):
		err.Hint("did you mean %q?", synonyms[name])
	case slices.Contains(known, relatedNames[name].ours):
		err.Hint("%s", relatedNames[name].advice)
	case strings.Contains(at.text, ":"):
		err.Hint("put a space after the colon")
	case strings.ContainsAny(at.text, "“”‘’"):
		err.Hint("YAML reads curly quotes as text; leave them out")
	case slices.Contains(known, norm.NFKC.String(name)):
		err.Hint("these are full-width letters; type %s in plain ASCII", norm.NFKC.String(name))
	default:
		err.Suggest(name, known)
	}
	return err
}

// adviseKeepProb changes an error's hint to the keep_prob that equals the dropout rates, if they are valid.
func adviseKeepProb(err *diag.Error, rates *node) {
	items := []*node{rates}
	if rates.kind == listNode {
		items = rates.items
	}
	one := big.NewRat(1, 1)
	var keepProbs []string
	for _, item := range items {
		if len(item.text) > 20 || !decimalNumber.MatchString(item.text) {
			return
		}
		rate, ok := new(big.Rat).SetString(item.text)
		if !ok || rate.Sign() < 0 || rate.Cmp(one) >= 0 {
			return
		}
		keepProbs = append(keepProbs, nearestValue(new(big.Rat).Sub(one, rate)).String())
	}
	written := humanize.List(keepProbs, 12)
	if rates.kind == listNode {
		written = "[" + written + "]"
	}
	err.Hint("write `keep_prob: %s`; %s", written, dropoutAdvice)
}
