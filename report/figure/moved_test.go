package figure_test

// only is the old name of [textOf].
var only = textOf
