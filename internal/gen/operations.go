package gen

import "slices"

// Operations returns, in order, what a program asks of the library that a compiler has code of its own for:
// the intrinsics, and each method and operator of the Vector API with its lanes. It costs less than writing the program.
func Operations(r Request) []string {
	g := newGenerator(r)
	g.writeTests()
	return slices.Compact(slices.Sorted(slices.Values(g.operations)))
}

func (r *libraryRun) noteOperations(m *libraryMember) {
	r.operations = append(r.operations, m.Intrinsics...)
	if !m.isOperation {
		return
	}
	lanes, ok := lanesOf(typ(m.Owner))
	if !ok {
		lanes = r.lanes
	}
	r.operations = append(r.operations, m.Name+" "+string(lanes))
}
