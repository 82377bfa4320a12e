package coverage

import (
	"bytes"
	"slices"

	"golang.org/x/arch/x86/x86asm"
)

// endbr64 starts functions that are built for control-flow protection. The decoder does not know it.
const endbr64 = "\xf3\x0f\x1e\xfa"

// blockStarts returns the offsets in a function's x86-64 code at which its basic blocks start: its entry,
// the targets of its jumps, and what follows a jump or a return. A breakpoint within an instruction
// would change that, so the part after one that cannot be decoded has none.
func blockStarts(code []byte) []int {
	var instructions, targets []int
	follows := true
	for at := 0; at < len(code); {
		in, err := x86asm.Decode(code[at:], 64)
		if bytes.HasPrefix(code[at:], []byte(endbr64)) {
			in, err = x86asm.Inst{Op: x86asm.MOV, Len: len(endbr64)}, nil
		}
		if err != nil || in.Op == 0 {
			break
		}
		next := at + in.Len
		if isPadding := in.Op == x86asm.NOP || in.Op == x86asm.INT; !isPadding {
			if instructions = append(instructions, at); follows {
				targets = append(targets, at)
			}
			follows = in.Op == x86asm.RET || isJump(in.Op)
		}
		if to, direct := in.Args[0].(x86asm.Rel); direct && isJump(in.Op) {
			targets = append(targets, next+int(to))
		}
		at = next
	}
	slices.Sort(targets)
	return slices.DeleteFunc(slices.Compact(targets), func(target int) bool {
		_, found := slices.BinarySearch(instructions, target)
		return !found
	})
}

func isJump(op x86asm.Op) bool { return op.String()[0] == 'J' }
