package ir

import (
	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/fault"
	"github.com/coldcall/coldcall/internal/builtin/machine"
	"github.com/coldcall/coldcall/internal/builtin/option"
)

// Context is what a compilation is given.
type Context struct {
	Program *bc.Program
	// World is the state of the program that the compiler may look at. It does not change meanwhile.
	World   *machine.State
	Options *option.Options
	Faults  fault.Set
	// Speculates allows code that traps where the profile or an invariant turns out wrong.
	Speculates bool
	Tally      *Tally
}

// Tally counts how often each optimization was applied.
type Tally [option.NumSwitches]int

// Graph is one compilation.
type Graph struct {
	Context
	Root *bc.Method
	// Blocks starts with the entry. After Analyze, only a back edge leads to an earlier block.
	Blocks []*Block
	// Loops lists the loops as of Analyze, each before those around it.
	Loops []*Loop
	// At is the block that Place appends to, and Origin what Make gives to values.
	At     *Block
	Origin bc.Place
	// NumValues is above every value's ID.
	NumValues int32
	// Changes counts the calls of Did.
	Changes int
	// Folding is above 0 while the folder is at work, so that a failure in it is not put down to the pass that called it.
	Folding int

	arena     *Arena
	constants [256]*Value
	numBlocks int32
	lastMark  Mark
	work      int
	// unsettled says that values are Gone, and reshaped that edges have changed.
	unsettled, reshaped bool
}

// NewGraph returns a graph of one empty block.
func NewGraph(arena *Arena, context Context, root *bc.Method) *Graph {
	g := &Graph{Context: context, Root: root, arena: arena}
	g.At = g.NewBlock()
	return g
}

// On reports whether an optimization is switched on.
func (g *Graph) On(s option.Switch) bool { return !g.Options.Off[s] }

// Did counts one application of an optimization.
func (g *Graph) Did(s option.Switch) {
	g.Tally[s]++
	g.Changes++
}

// Apply reports whether an optimization that is about to be applied is on, and if so counts it.
func (g *Graph) Apply(s option.Switch) bool {
	if g.On(s) {
		g.Did(s)
	}
	return g.On(s)
}

// Limit returns the value of a numeric setting.
func (g *Graph) Limit(l option.Limit) int { return g.Options.Limits[l] }

// Has reports whether a fault is planted.
func (g *Graph) Has(f fault.ID) bool { return g.Faults.Has(f) }

// Stuck is the panic of a compilation that does not end.
type Stuck struct{}

// Spend is called in each round of a loop that runs until nothing changes. It
// panics with Stuck when there have been far more rounds than any graph needs.
func (g *Graph) Spend() {
	const roundsPerValue, mostRounds = 100, 20_000_000
	if g.work++; g.work > min(roundsPerValue*(int(g.NumValues)+100), mostRounds) {
		panic(Stuck{})
	}
}

// NewMark starts a traversal.
func (g *Graph) NewMark() Mark {
	g.lastMark++
	return g.lastMark
}

// Values returns a slice of n values with unspecified contents, which lives as long as the graph.
func (g *Graph) Values(n int) []*Value { return g.arena.pointers.many(n) }

// Make returns a value that stands in no block yet.
func (g *Graph) Make(op Op, kind bc.Kind, aux int64, args ...*Value) *Value {
	v := g.arena.values.one()
	*v = Value{Op: op, Kind: kind, Aux: aux, ID: g.NumValues, Origin: g.Origin, Args: g.Values(len(args))}
	copy(v.Args, args)
	g.NumValues++
	return v
}

// Clone returns a copy of v that stands in no block yet.
func (g *Graph) Clone(v *Value) *Value {
	clone := g.Make(v.Op, v.Kind, v.Aux, v.Args...)
	id, args := clone.ID, clone.Args
	*clone = *v
	clone.ID, clone.Args, clone.mark = id, args, 0
	return clone
}

// Place appends v to the block At.
func (g *Graph) Place(v *Value) *Value {
	v.Block = g.At
	g.At.Values = append(g.At.Values, v)
	return v
}

// Emit makes a value and places it.
func (g *Graph) Emit(op Op, kind bc.Kind, aux int64, args ...*Value) *Value {
	return g.Place(g.Make(op, kind, aux, args...))
}

// MakeCompare returns a comparison that stands in no block yet.
func (g *Graph) MakeCompare(cond bc.Cond, x, y *Value) *Value {
	v := g.Make(Compare, bc.Int, 0, x, y)
	v.Cond = cond
	return v
}

// MakeGuard returns a Guard that passes if test is as wanted, and stands in no block yet.
func (g *Graph) MakeGuard(test *Value, wanted bool, reason TrapReason) *Value {
	v := g.Make(Guard, bc.Void, int64(reason), test)
	if wanted {
		v.Cond = bc.Ne
	}
	return v
}

// Become changes what v computes, and leaves its uses as they are.
func (g *Graph) Become(v *Value, op Op, aux int64, args ...*Value) {
	v.Op, v.Aux, v.Args = op, aux, g.Values(len(args))
	copy(v.Args, args)
}

// Const returns the graph's one constant of this kind and word.
func (g *Graph) Const(kind bc.Kind, word bc.Word) *Value {
	bucket := &g.constants[(uint64(word)+uint64(kind)<<20)*0x9e3779b97f4a7c15>>56]
	for c := *bucket; c != nil; c = c.next {
		if c.Aux == word && c.Kind == kind {
			return c
		}
	}
	c := g.Make(Const, kind, word)
	c.Block, c.next, *bucket = g.Blocks[0], *bucket, c
	if kind == bc.Ref && word != 0 {
		c.Type = Instance(g.Program.Classes[g.World.Heap.Objects[word].Class])
	}
	return c
}

// Int returns an int constant.
func (g *Graph) Int(n int64) *Value { return g.Const(bc.Int, n) }

// Bool returns the int constant 1 or 0.
func (g *Graph) Bool(b bool) *Value { return g.Int(bc.Truth(b)) }

// Class returns the class that v's Aux names.
func (g *Graph) Class(v *Value) *bc.Class { return g.Program.Classes[v.Aux] }

// Field returns the field that v's Aux names.
func (g *Graph) Field(v *Value) *bc.Field { return g.Program.Fields[v.Aux] }

// Replace removes v, and makes its uses use by.
func (g *Graph) Replace(v, by *Value) { v.Op, v.next, g.unsettled = Gone, by, true }

// Remove removes a value that has no uses.
func (g *Graph) Remove(v *Value) { g.Replace(v, nil) }

// Reopen empties b and makes it the block At, so that a pass can Place its
// values again with others between them. The result is valid until the next Reopen.
func (g *Graph) Reopen(b *Block) []*Value {
	g.arena.reopened = append(g.arena.reopened[:0], b.Values...)
	g.At, b.Values = b, b.Values[:0]
	return g.arena.reopened
}

// Settle drops the values that are Gone, and points their uses at their replacements.
func (g *Graph) Settle() {
	if !g.unsettled {
		return
	}
	g.unsettled = false
	traversal := g.NewMark()
	for _, b := range g.Blocks {
		b.Phis, b.Values = settle(b.Phis, traversal), settle(b.Values, traversal)
	}
}

func settle(values []*Value, traversal Mark) []*Value {
	kept := 0
	for i, v := range values {
		if v.Op == Gone {
			continue
		}
		refresh(v.Args)
		for s := v.State; traversal.Visit(s); s = s.Outer {
			refresh(s.Values)
		}
		if kept != i {
			values[kept] = v
		}
		kept++
	}
	return values[:kept]
}
