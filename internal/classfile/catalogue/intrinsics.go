package catalogue

import (
	"slices"

	"github.com/coldcall/coldcall/internal/classfile"
)

// intrinsicDepth is how many calls may lie between a member and an intrinsic. String.indexOf needs two.
const intrinsicDepth = 3

type reach struct {
	method *classfile.Method
	depth  int
}

// intrinsics returns, in order, the methods with the JDK's annotation that are within depth calls of m.
func (r *reader) intrinsics(class *classfile.Class, m *classfile.Method, depth int) []string {
	if m.IsIntrinsic() {
		return []string{class.Name + "::" + m.Name + m.Descriptor}
	}
	found, known := r.reached[reach{m, depth}]
	if known || depth == 0 {
		return found
	}
	for _, call := range m.Calls {
		if call.BeforeThrow || call.Op == classfile.InvokeDynamic || call.Op == classfile.InvokeInterface || call.Class[0] == '[' {
			continue
		}
		if owner := r.lookup(call.Class); owner != nil {
			if callee := owner.Method(call.Name, call.Descriptor); callee != nil {
				found = append(found, r.intrinsics(owner, callee, depth-1)...)
			}
		}
	}
	slices.Sort(found)
	r.reached[reach{m, depth}] = slices.Compact(found)
	return r.reached[reach{m, depth}]
}
