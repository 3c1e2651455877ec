package dataset

// A Split is one of the sets that a dataset's rows are divided among.
type Split int

// The splits, and their number. Only Train is sure to have rows.
const (
	Train Split = iota
	Test
	Splits
)

var splitNames = [Splits]struct{ key, title string }{
	Train: {"train", "training"},
	Test:  {"test", "test"},
}

// String is the split's name in settings and metrics.
func (s Split) String() string { return splitNames[s].key }

// Title is its name in a sentence, as in "the training set".
func (s Split) Title() string { return splitNames[s].title }
