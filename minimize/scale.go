package minimize

import "github.com/coldcall/coldcall/internal/java"

// scale estimates how many nodes go when a node is deleted: its own, and a
// share of each method that it calls.
type scale struct {
	callers map[*java.Method]int
	methods map[*java.Method]int
}

func newScale(f *java.File) *scale {
	s := &scale{callers: map[*java.Method]int{}, methods: map[*java.Method]int{}}
	java.Walk(f, java.Visitor{Invocation: func(call *java.Invocation) { s.callers[call.Method]++ }})
	return s
}

func (s *scale) weigh(node java.Node) int {
	weight := countNodes(node)
	java.Walk(node, java.Visitor{Invocation: func(call *java.Invocation) {
		if m := call.Method; !m.Owner.Library {
			weight += s.method(m) / max(s.callers[m], 1)
		}
	}})
	return weight
}

func (s *scale) method(m *java.Method) int {
	if _, known := s.methods[m]; !known {
		s.methods[m] = 0 // A recursive call adds nothing.
		s.methods[m] = s.weigh(m)
	}
	return s.methods[m]
}
