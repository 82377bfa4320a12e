package opt

import (
	"slices"

	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/fault"
	"github.com/coldcall/coldcall/internal/builtin/ir"
	"github.com/coldcall/coldcall/internal/builtin/option"
)

func isNullTest(v *ir.Value) bool {
	return v.Op == ir.Compare && v.Args[1].Kind == bc.Ref && v.Args[1].IsConst(0)
}

func isTypeTest(v *ir.Value) bool { return v.Op == ir.InstanceOf || v.Op == ir.HasClass }

// EliminateNullChecks removes the null checks and null tests of references that earlier code has shown to be objects.
func (o *Optimizer) EliminateNullChecks(g *ir.Graph) {
	f := &o.facts
	learn := func(test *ir.Value, holds bool) {
		if isNullTest(test) && holds == (test.Cond == bc.Ne) || isTypeTest(test) && holds {
			f.add(test.Args[0], fact{})
		}
	}
	f.sweep(g, learn, func(v *ir.Value) {
		if v.Op != ir.NullCheck && !isNullTest(v) {
			return
		}
		switch known := f.isObject(v.Args[0]) && g.Apply(option.NullCheckElimination); {
		case known && v.Op == ir.NullCheck:
			g.Remove(v)
		case known:
			g.Replace(v, g.Bool(v.Cond == bc.Ne))
		case v.Op == ir.NullCheck:
			f.add(v.Args[0], fact{})
		}
	})
}

// isObject reports whether v is known not to be null here: by itself, or as a merge of such values.
func (f *facts) isObject(v *ir.Value) bool {
	isShown := func(v *ir.Value) bool { return v.Type.NonNull || f.newest(v) != nil }
	switch {
	case isShown(v):
		return true
	case v.Op != ir.Phi || v.Block.IsLoopHead():
		return false
	case f.Has(fault.OneInputProvesMerge):
		return slices.ContainsFunc(v.Args, isShown)
	}
	return !slices.ContainsFunc(v.Args, func(input *ir.Value) bool { return !isShown(input) })
}

// EliminateTypeChecks removes the casts and type tests that an earlier one implies.
func (o *Optimizer) EliminateTypeChecks(g *ir.Graph) {
	f := &o.facts
	// A fact's holds says that the reference is not null either.
	learn := func(test *ir.Value, holds bool) {
		if isTypeTest(test) && (holds || g.Has(fault.FailedTypeTestCounts)) {
			f.add(test.Args[0], fact{class: g.Class(test), holds: true})
		}
	}
	f.sweep(g, learn, func(v *ir.Value) {
		if v.Op != ir.CastCheck && v.Op != ir.InstanceOf {
			return
		}
		for known := range f.about(v.Args[0]) {
			if known.class.IsSubtypeOf(g.Class(v)) && (known.holds || v.Op == ir.CastCheck) && g.Apply(option.TypeCheckElimination) {
				g.Replace(v, g.Bool(true))
				return
			}
		}
		if v.Op == ir.CastCheck {
			f.add(v.Args[0], fact{class: g.Class(v)})
		}
	})
}

// EliminateBranches decides the branches and guards whose test an earlier one has fixed.
func (o *Optimizer) EliminateBranches(g *ir.Graph) {
	f := &o.facts
	learn := func(test *ir.Value, holds bool) {
		if test.Op != ir.Const {
			f.add(test, fact{holds: holds})
		}
	}
	f.sweep(g, learn, func(v *ir.Value) {
		if v.Op != ir.If && v.Op != ir.Guard {
			return
		}
		known := f.newest(v.Args[0])
		if i, ok := f.latest.Note(v.Args[0]); ok && g.Has(fault.BranchFactOutlivesMerge) {
			known = &f.all[i]
		}
		if known != nil && g.Apply(option.BranchElimination) {
			v.Args[0] = g.Bool(known.holds)
		}
	})
}
