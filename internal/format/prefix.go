package format

// SharedStart returns how many lines, or bytes, two texts have in common before they differ.
func SharedStart[T comparable](a, b []T) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}
