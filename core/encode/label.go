package encode

// A Label is what is predicted: one of some classes, or else a quantity, which is output × scale + mean.
type Label struct {
	Name      string            `json:"name"`
	Position  int               `json:"position"`
	Classes   []string          `json:"classes,omitempty"`
	Spellings map[string]string `json:"spellings,omitempty"` // the class of each other spelling that was merged
	Positive  string            `json:"positive,omitempty"`  // of two classes, in a saved model
	*Scaling
	NumberSyntax
}

// ClassIndex indexes the label's classes and their spellings.
func (l *Label) ClassIndex() *NameIndex {
	index := newNameIndex(l.Classes)
	for spelling, name := range l.Spellings {
		_, isClass := index.bySpelling[spelling]
		if class, found := index.bySpelling[name]; found && !isClass {
			index.bySpelling[spelling] = class
		}
	}
	return index
}
