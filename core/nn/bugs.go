package nn

// A Bug is a mistake in backpropagation, made on purpose for the gradient check to find.
type Bug int

// The bugs, in the order of [BugNames].
const (
	NoBug   Bug = iota
	NoSlope     // forgets g′(Z)
	NoMean      // forgets 1/m
)

// BugNames lists the values of the backprop_bug setting.
var BugNames = []string{"none", "no_slope", "no_mean"}

// setSlopesToOne makes the bug [NoSlope]: it replaces the stored g′(Z) by 1.
func (l *layer[T]) setSlopesToOne() { fill(l.slope().Data, 1) }
