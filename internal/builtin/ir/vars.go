package ir

import (
	"math"

	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
)

// varTable holds the variables of a pass, and what each has at the end and the start of each block.
type varTable struct {
	vars           []variable
	atEnd, atStart map[varInBlock]*Value
}

type variable struct {
	kind bc.Kind
	// firstSet is the index of the first block that sets the variable.
	firstSet int32
	// latest is the value last set in the block being read, which is latestIn.
	latest   *Value
	latestIn *Block
}

type varInBlock struct{ variable, block int32 }

// NewVar returns a variable for GetVar and SetVar. A pass that would have to
// place phis uses variables, and then calls PromoteVars.
func (g *Graph) NewVar(kind bc.Kind) int64 {
	table := &g.arena.vars
	table.vars = append(table.vars, variable{kind: kind, firstSet: math.MaxInt32})
	return int64(len(table.vars) - 1)
}

// PromoteVars turns the variables into SSA values. No variable may carry its
// value round a loop whose head comes before its first SetVar. Where one has
// not been set, it is zero.
func (g *Graph) PromoteVars() {
	g.Analyze()
	table := &g.arena.vars
	if table.atEnd == nil {
		table.atEnd, table.atStart = map[varInBlock]*Value{}, map[varInBlock]*Value{}
	}
	var exposed []*Value
	for _, b := range g.Blocks {
		for _, v := range b.Values {
			switch {
			case v.Op == SetVar:
				x := &table.vars[v.Aux]
				x.firstSet, x.latest, x.latestIn = min(x.firstSet, b.Index), v.Args[0], b
				table.atEnd[varInBlock{int32(v.Aux), b.Index}] = v.Args[0]
				g.Remove(v)
			case v.Op == GetVar && table.vars[v.Aux].latestIn == b:
				g.Replace(v, table.vars[v.Aux].latest)
			case v.Op == GetVar:
				exposed = append(exposed, v)
			}
		}
	}
	for _, v := range exposed {
		g.Replace(v, g.varAtStart(int32(v.Aux), v.Block))
	}
	table.reset()
	g.Settle()
}

func (t *varTable) reset() {
	t.vars = t.vars[:0]
	clear(t.atEnd)
	clear(t.atStart)
}

func (g *Graph) varAtEnd(x int32, b *Block) *Value {
	if v, ok := g.arena.vars.atEnd[varInBlock{x, b.Index}]; ok {
		return v
	}
	return g.varAtStart(x, b)
}

func (g *Graph) varAtStart(x int32, b *Block) *Value {
	table := &g.arena.vars
	kind, firstSet := table.vars[x].kind, table.vars[x].firstSet
	if b.Index <= firstSet {
		return g.Const(kind, 0)
	}
	if len(b.Preds) == 1 {
		return g.varAtEnd(x, b.Preds[0])
	}
	key := varInBlock{x, b.Index}
	if v, ok := table.atStart[key]; ok {
		return v
	}
	phi := g.NewPhi(b, kind, len(b.Preds))
	table.atStart[key] = phi
	for i, pred := range b.Preds {
		phi.Args[i] = g.varAtEnd(x, pred)
	}
	if only := phi.SoleInput(); only != nil {
		g.Replace(phi, only)
	}
	return phi
}

// SoleInput returns the one value besides itself that a phi merges, or nil if there are several.
func (v *Value) SoleInput() *Value {
	var only *Value
	for _, arg := range v.Args {
		if arg = arg.Current(); arg != v && arg != only {
			if only != nil {
				return nil
			}
			only = arg
		}
	}
	return only
}
