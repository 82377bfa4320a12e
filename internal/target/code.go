package model

import "github.com/coldcall/coldcall/internal/plan"

// Block numbers one basic block of a build's compilers.
type Block = uint32

// CodeMap lists the functions of a build's compilers. Their blocks are numbered from 0, in order.
type CodeMap []Function

// Function is one function of a compiler's own source. Overloads and clones share a name.
type Function struct {
	Name     string        `json:"name"`
	Compiler plan.Compiler `json:"compiler"`
	// Area is a part of the compiler, such as "escape-analysis".
	Area string `json:"area"`
	// File is known only from debug information.
	File string `json:"file,omitempty"`
	// Entry is its first block, and Blocks their number.
	Entry  Block `json:"entry"`
	Blocks int   `json:"blocks"`
}

// Size returns the number of blocks.
func (m CodeMap) Size() int {
	if len(m) == 0 {
		return 0
	}
	return int(m[len(m)-1].Entry) + m[len(m)-1].Blocks
}
