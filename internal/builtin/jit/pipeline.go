package jit

import (
	"slices"

	"github.com/coldcall/coldcall/internal/builtin/ir"
	"github.com/coldcall/coldcall/internal/builtin/opt"
	"github.com/coldcall/coldcall/internal/builtin/parse"
)

// The steps that the compiler itself names.
const (
	parsePass   = "parse"
	foldPass    = "fold"
	codegenPass = "codegen"
)

// pass is one step of the pipeline. Where it stands more than once, it runs
// again only if some other pass has changed the graph since.
type pass struct {
	name string
	run  func(*ir.Graph)
	// feedsItself says that the pass's own changes count too.
	feedsItself bool
	// ranAt is Graph.Changes as of its last run.
	ranAt int
}

const neverRan = -1

// pipeline returns the passes in order. Loops are copied and checks are moved
// before locks and allocations go, because the placeholders that those leave in
// states must not be merged; the states of loop heads go in between.
func pipeline(p *parse.Parser, o *opt.Optimizer) []*pass {
	var (
		number  = &pass{name: "value-numbering", run: o.NumberValues}
		loads   = &pass{name: "load-elimination", run: o.EliminateLoads}
		fold    = &pass{name: foldPass, run: o.Fold}
		dead    = &pass{name: "dead-code", run: o.RemoveDeadCode}
		locks   = &pass{name: "lock-elision", run: o.ElideLocks}
		scalars = &pass{name: "scalar-replacement", run: o.ReplaceScalars, feedsItself: true}
	)
	return []*pass{
		number, loads, fold,
		{name: "late-inline", run: func(*ir.Graph) { p.InlineLate() }},
		{name: "if-conversion", run: o.ConvertIfs},
		{name: "full-unrolling", run: o.UnrollFully},
		{name: "peeling", run: o.PeelLoops},
		fold, number, loads,
		{name: "null-checks", run: o.EliminateNullChecks},
		{name: "type-checks", run: o.EliminateTypeChecks},
		{name: "branches", run: o.EliminateBranches},
		{name: "hoisting", run: o.HoistInvariants},
		{name: "range-checks", run: o.EliminateRangeChecks},
		{name: "predication", run: o.PredicateLoops},
		{name: "partial-unrolling", run: o.UnrollPartially},
		{name: "drop-loop-heads", run: o.DropLoopHeads},
		fold, dead,
		// The second round gets the objects that only the first round's objects held.
		locks, scalars, fold, locks, scalars, fold,
		{name: "store-elimination", run: o.EliminateStores},
		dead,
		{name: "box-elimination", run: o.DeferBoxes},
	}
}

// PassNames lists the steps after which there is IR to print, in order of their first run.
func PassNames() []string {
	names := []string{parsePass}
	for _, p := range pipeline(nil, nil) {
		if !slices.Contains(names, p.name) {
			names = append(names, p.name)
		}
	}
	return names
}
