package dataset

// Unit is what a difference of 1 in Y stands for.
func (d *Data) Unit() float64 { return 1 }
