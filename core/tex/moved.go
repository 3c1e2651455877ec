package tex

//go:fix inline
func Gap(left, right *Node, inScript bool) float64 { return Spacing(left, right, inScript) }
