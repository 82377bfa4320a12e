package opt

import (
	"github.com/coldcall/coldcall/internal/builtin/fault"
	"github.com/coldcall/coldcall/internal/builtin/ir"
	"github.com/coldcall/coldcall/internal/builtin/option"
)

// ElideLocks removes the locking of an object that no other code can see, or that
// is locked already. A deoptimization takes such a lock after all.
func (o *Optimizer) ElideLocks(g *ir.Graph) {
	locks := o.values[:0]
	for _, b := range g.Blocks {
		for _, v := range b.Values {
			if v.Op == ir.Lock || v.Op == ir.Unlock {
				locks = append(locks, v)
			}
		}
	}
	if o.values = locks; len(locks) == 0 {
		return
	}
	e := &o.escapes
	e.analyze(g)
	merged := mergedLocks(g)
	for _, v := range locks {
		id, isAllocated := e.tracked.Note(v.Args[0])
		switch {
		case v.Op == ir.Unlock:
			if v.Args[0].Op == ir.ElidedLock && !(g.Has(fault.NestedUnlockStays) && v.Args[0].Aux == nested) {
				g.Remove(v)
			}
		case merged.Has(v):
		case isAllocated && !e.group(id).escapes && g.Apply(option.LockElision):
			v.Op = ir.ElidedLock
		case holds(v.State, v.Args[0]) && g.Apply(option.NestedLockElision):
			v.Op, v.Aux = ir.ElidedLock, nested
		}
		v.State = nil
	}
}

// nested is the Aux of an ElidedLock whose object was locked already.
const nested = 1

// mergedLocks marks the locks that the copying of a loop has sent through a phi, which hides their Unlock.
func mergedLocks(g *ir.Graph) ir.Mark {
	merged := g.NewMark()
	for _, b := range g.Blocks {
		for _, phi := range b.Phis {
			for _, arg := range phi.Args {
				if arg.Op == ir.Lock {
					merged.Set(arg, 0)
				}
			}
		}
	}
	return merged
}

func holds(state *ir.State, object *ir.Value) bool {
	for s := state; s != nil; s = s.Outer {
		for _, v := range s.Values {
			if (v.Op == ir.Lock || v.Op == ir.ElidedLock) && v.Args[0] == object {
				return true
			}
		}
	}
	return false
}
