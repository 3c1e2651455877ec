package kernel

// WebAssembly has no fused multiply-add, and emulating it makes training twenty times slower. So
// there these round twice, and a run's last digits differ from those on every other platform.

func fma64(a, b, c float64) float64 { return a*b + c }

func fma32(a, b, c float32) float32 { return float32(float64(a)*float64(b) + float64(c)) }
