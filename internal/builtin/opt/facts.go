package opt

import (
	"iter"

	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/ir"
)

// fact is what a branch or a check has shown of a value. Each pass uses the fields that it needs.
type fact struct {
	holds bool
	cond  bc.Cond
	other *ir.Value
	class *bc.Class

	// from is the block in which, and below which, the fact is known.
	from     *ir.Block
	previous int32
}

// facts collects facts in one sweep over a graph.
type facts struct {
	*ir.Graph
	latest ir.Mark
	all    []fact
	// here is the block that the sweep has come to.
	here *ir.Block
}

const noFact = -1

// sweep visits each value in order. It calls learn with the outcome of each test that a branch or a guard has fixed.
func (f *facts) sweep(g *ir.Graph, learn func(test *ir.Value, holds bool), visit func(*ir.Value)) {
	f.Graph, f.latest, f.all = g, g.NewMark(), f.all[:0]
	for _, b := range g.Blocks {
		f.here = b
		if len(b.Preds) == 1 && b.Preds[0].End().Op == ir.If {
			learn(b.Preds[0].End().Args[0].Current(), b.Preds[0].Succs[0] == b)
		}
		for _, v := range b.Values {
			if v.Op >= ir.Compare {
				visit(v)
			}
			if v.Op == ir.Guard {
				learn(v.Args[0].Current(), v.Cond == bc.Ne)
			}
		}
	}
}

func (f *facts) add(v *ir.Value, learned fact) {
	v = v.Current()
	learned.from, learned.previous = f.here, noFact
	if previous, ok := f.latest.Note(v); ok {
		learned.previous = previous
	}
	f.latest.Set(v, int32(len(f.all)))
	f.all = append(f.all, learned)
}

// about yields what is known of v here, the newest first.
func (f *facts) about(v *ir.Value) iter.Seq[*fact] {
	return func(yield func(*fact) bool) {
		// Older facts are rarely the useful ones, and looking at all would take quadratic time.
		const most = 32
		i, ok := f.latest.Note(v.Current())
		for seen := 0; ok && i != noFact && seen < most; i, seen = f.all[i].previous, seen+1 {
			if f.all[i].from.Dominates(f.here) && !yield(&f.all[i]) {
				return
			}
		}
	}
}

func (f *facts) newest(v *ir.Value) *fact {
	for known := range f.about(v) {
		return known
	}
	return nil
}
