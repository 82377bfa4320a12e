package ir

import bc "github.com/coldcall/coldcall/internal/builtin/bytecode"

// State is a chain that says how to go on in the interpreter: first the records
// of objects that were never allocated, and then the frames, innermost first.
// Chains share their tails, so a pass must not change one for a single user.
type State struct {
	Outer *State
	// Values holds a frame's live registers in ascending order, or an object's fields or elements.
	Values []*Value

	// Method is nil in the record of an object.
	Method *bc.Method
	PC     int32
	// InCall says that the instruction at PC has run, and waits for its result or
	// its exception. Otherwise it is the next to run.
	InCall bool
	// Catches says that this frame or an outer one has a handler at its PC.
	Catches bool

	// Object is the number by which a VirtualRef names the record.
	Object int32
	Class  *bc.Class

	mark   Mark
	mapped *State
}

// Live returns the registers that a frame's Values belong to.
func (s *State) Live(program *bc.Program) bc.Bits {
	if s.InCall {
		return program.Flow(s.Method).LiveAcross(s.PC)
	}
	return program.Flow(s.Method).LiveBefore(s.PC)
}

// Visit reports whether the traversal meets s for the first time. If not, it has met the rest of the chain too.
func (m Mark) Visit(s *State) bool {
	if s == nil || s.mark == m {
		return false
	}
	s.mark = m
	return true
}

// NewState returns a copy of the link, with room for n values.
func (g *Graph) NewState(link State, n int) *State {
	s := g.arena.states.one()
	*s = link
	s.Values, s.mark, s.mapped = g.Values(n), 0, nil
	return s
}

// MapState returns the chain with each value replaced by its image. It copies
// only the links that change, and within one traversal each only once.
func (g *Graph) MapState(s *State, traversal Mark, image func(*Value) *Value) *State {
	if s == nil {
		return nil
	}
	if !traversal.Visit(s) {
		return s.mapped
	}
	mapped := s
	unshare := func() {
		if mapped == s {
			mapped = g.NewState(*s, len(s.Values))
			copy(mapped.Values, s.Values)
		}
	}
	if outer := g.MapState(s.Outer, traversal, image); outer != s.Outer {
		unshare()
		mapped.Outer = outer
	}
	for i, v := range s.Values {
		if other := image(v); other != v {
			unshare()
			mapped.Values[i] = other
		}
	}
	s.mapped = mapped
	return mapped
}
