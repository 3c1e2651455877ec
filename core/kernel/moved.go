package kernel

// WorthPieces is [MinParallelLen].
//
//go:fix inline
const WorthPieces = MinParallelLen
