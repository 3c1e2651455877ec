package outdir

//go:fix inline
func Resolved(path string) string { return RealPath(path) }

//go:fix inline
func Chain(entries []IndexEntry) []Link { return Links(entries) }
