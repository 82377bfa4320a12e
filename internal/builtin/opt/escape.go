package opt

import (
	"slices"

	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/fault"
	"github.com/coldcall/coldcall/internal/builtin/ir"
	"github.com/coldcall/coldcall/internal/builtin/option"
	"github.com/coldcall/coldcall/internal/target"
)

// mostMerged bounds the allocations that one reference may stand for and still be replaced.
const mostMerged = 4

// reference is an allocation, or a phi that merges allocations. References that
// meet in a phi form a group, which shares one fate.
type reference struct {
	value *ir.Value
	// objects lists the allocations that the value may be, as positions among the references.
	objects  [mostMerged]int32
	nObjects int
	// leader leads, step by step, to the reference that holds the group's fate.
	leader int32
	// escapes says that other code may see the group, and stays that it must be allocated anyway.
	escapes, stays bool
}

// Obstacle is one use that keeps an allocation from being removed.
type Obstacle struct {
	Kind target.EscapeKind
	User *ir.Value
	of   int32
}

// escapes is the result of escape analysis.
type escapes struct {
	*ir.Graph
	tracked    ir.Mark
	references []reference
	obstacles  []Obstacle
	scalars    []scalars
	// followsBoxes is for explaining only: a box may be a shared one, so it is never replaced.
	followsBoxes bool
}

// analyze follows each allocation through phis to its uses. A store of it into
// another object is an escape, until a later round has replaced that object.
func (e *escapes) analyze(g *ir.Graph) {
	e.Graph, e.tracked, e.references, e.obstacles = g, g.NewMark(), e.references[:0], e.obstacles[:0]
	for _, b := range g.Blocks {
		for _, phi := range b.Phis {
			if phi.Kind == bc.Ref && !b.IsLoopHead() && slices.ContainsFunc(phi.Args, e.tracked.Has) {
				e.trackPhi(phi)
			}
		}
		for _, v := range b.Values {
			if v.Op.IsAllocation() || v.Op == ir.Box && e.followsBoxes {
				e.trackAllocation(v)
			}
			for position, arg := range v.Args {
				if id, ok := e.tracked.Note(arg); ok {
					e.use(id, v, position)
				}
			}
		}
	}
	// A phi of a loop can hold the object of one iteration while the next makes another.
	for _, loop := range g.Loops {
		for _, phi := range loop.Head.Phis {
			for _, arg := range phi.Args {
				if id, ok := e.tracked.Note(arg); ok {
					e.escape(id, target.EscapeMerged, phi)
				}
			}
		}
	}
}

func (e *escapes) track(v *ir.Value) int32 {
	id := int32(len(e.references))
	e.tracked.Set(v, id)
	e.references = append(e.references, reference{value: v, leader: id})
	return id
}

func (e *escapes) trackAllocation(v *ir.Value) {
	id := e.track(v)
	e.references[id].objects[0], e.references[id].nObjects = id, 1
	if v.Op != ir.NewArray {
		return
	}
	length := v.Args[0]
	if length.Op != ir.Const || length.Aux < 0 || length.Aux > int64(e.Limit(option.EliminateAllocationArraySizeLimit)) || !e.On(option.ArrayReplacement) {
		e.keep(id, target.EscapeArrayShape, v)
	}
}

func (e *escapes) trackPhi(phi *ir.Value) {
	id := e.track(phi)
	merged := &e.references[id]
	for _, arg := range phi.Args {
		input, ok := e.tracked.Note(arg)
		if !ok {
			if !arg.IsConst(0) {
				e.escape(id, target.EscapeMerged, phi)
			}
			continue
		}
		group, other := e.group(id), e.group(input)
		other.leader, group.escapes, group.stays = group.leader, group.escapes || other.escapes, group.stays || other.stays
		for _, object := range e.references[input].allocations() {
			switch {
			case slices.Contains(merged.allocations(), object):
			case merged.nObjects == mostMerged || !e.On(option.MergedAllocations):
				e.keep(id, target.EscapeMerged, phi)
			default:
				merged.objects[merged.nObjects] = object
				merged.nObjects++
			}
		}
	}
}

func (r *reference) allocations() []int32 { return r.objects[:r.nObjects] }

func (e *escapes) group(id int32) *reference {
	for e.references[id].leader != id {
		id = e.references[id].leader
	}
	return &e.references[id]
}

func (e *escapes) keep(id int32, kind target.EscapeKind, user *ir.Value) {
	e.group(id).stays, e.obstacles = true, append(e.obstacles, Obstacle{kind, user, id})
}

func (e *escapes) escape(id int32, kind target.EscapeKind, user *ir.Value) {
	e.keep(id, kind, user)
	e.group(id).escapes = true
}

func (e *escapes) use(id int32, user *ir.Value, position int) {
	switch op := user.Op; {
	case op.IsStore() && position == len(user.Args)-1, op == ir.StoreCheck && position == 1:
		e.escape(id, target.EscapeStored, user)
	case op == ir.LoadElem && e.Has(fault.VariableIndexReplaced):
	case (op == ir.LoadElem || op == ir.StoreElem) && user.Args[1].Op != ir.Const, op == ir.StoreCheck:
		e.keep(id, target.EscapeArrayShape, user)
	case op == ir.Lock:
		e.group(id).stays = true
	case op.IsCall():
		e.escape(id, target.EscapeArgument, user)
	case op == ir.Return:
		e.escape(id, target.EscapeReturned, user)
	case op == ir.Throw:
		e.escape(id, target.EscapeThrown, user)
	case op == ir.Select:
		e.escape(id, target.EscapeMerged, user)
	}
}

// Obstacles returns the uses that keep in a finished graph what the instruction at origin allocates.
func Obstacles(g *ir.Graph, origin bc.Place) []Obstacle {
	e := escapes{followsBoxes: true}
	e.analyze(g)
	return slices.DeleteFunc(e.obstacles, func(o Obstacle) bool {
		return !slices.ContainsFunc(e.references, func(r reference) bool {
			return r.value.Op != ir.Phi && r.value.Origin == origin && e.group(r.leader) == e.group(o.of)
		})
	})
}
