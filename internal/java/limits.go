package java

import "fmt"

// The limits of the subset. Input past one gets an Error that is Unsupported.
const (
	// MaxSourceBytes bounds the text that Parse takes.
	MaxSourceBytes = 1 << 20
	// MaxNesting bounds the depth of a checked tree, in statements and expressions.
	MaxNesting = 500
)

// The limits of the class file format, which javac enforces too.
const (
	maxDims        = 255
	maxParamSlots  = 255
	maxStringBytes = 65535
)

// nesting bounds the depth of a recursion.
type nesting struct{ depth, limit int }

func (n *nesting) enter(r reporter, at Pos) {
	if n.depth++; n.depth > n.limit {
		r.unsupported(at, fmt.Sprintf("code nested more than %d deep", MaxNesting))
	}
}

func (n *nesting) leave() { n.depth-- }
