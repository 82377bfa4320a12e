package opt

import (
	"slices"

	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/fault"
	"github.com/coldcall/coldcall/internal/builtin/fold"
	"github.com/coldcall/coldcall/internal/builtin/ir"
	"github.com/coldcall/coldcall/internal/builtin/option"
)

// scalars is what takes the place of one reference. Each allocation gets a number,
// and a merge of allocations becomes a merge of their numbers, with 0 for null.
type scalars struct {
	number *ir.Value

	// The rest belongs to an allocation, whose slots become the variables from firstVar on.
	class    *bc.Class
	firstVar int64
	length   int
	// record holds the slots for a state in the block recordIn, until the next store.
	record   []*ir.Value
	recordIn *ir.Block
}

func (s *scalars) kindOf(slot int) bc.Kind {
	if s.class.IsArray() {
		return s.class.Elem.Widened()
	}
	return s.class.Fields[slot].Kind.Widened()
}

// ReplaceScalars keeps the fields of the objects that do not escape in SSA values.
func (o *Optimizer) ReplaceScalars(g *ir.Graph) {
	if !g.On(option.ScalarReplacement) {
		return
	}
	e := &o.escapes
	e.analyze(g)
	if !slices.ContainsFunc(e.references, func(r reference) bool { return !e.group(r.leader).stays }) {
		return
	}
	e.scalars = cleared(e.scalars, len(e.references))
	for _, b := range g.Blocks {
		values := g.Reopen(b)
		for _, phi := range b.Phis {
			if id, ok := e.replaced(phi); ok {
				e.replacePhi(id, phi)
			}
		}
		for _, v := range values {
			g.Origin = v.Origin
			if v.State != nil {
				v.State = e.withRecords(v.State)
			}
			e.rewrite(v)
		}
	}
	g.PromoteVars()
}

// replaced returns the position of a reference that is being replaced.
func (e *escapes) replaced(v *ir.Value) (id int32, ok bool) {
	id, ok = e.tracked.Note(v)
	return id, ok && !e.group(id).stays
}

// numberOf returns an int that equals the number of a replaced reference if the two are the same.
func (e *escapes) numberOf(v *ir.Value) *ir.Value {
	if id, ok := e.replaced(v); ok {
		return e.scalars[id].number
	}
	if v = v.Current(); v.IsConst(0) {
		return e.Int(0)
	}
	return fold.Emit(e.Graph, ir.Neg, bc.Int, 0, fold.Compare(e.Graph, bc.Ne, v, e.Const(bc.Ref, 0)))
}

func (e *escapes) replacePhi(id int32, phi *ir.Value) {
	number := e.NewPhi(phi.Block, bc.Int, len(phi.Args))
	for i, arg := range phi.Args {
		number.Args[i] = e.numberOf(arg)
	}
	e.scalars[id].number = number
	e.Replace(phi, e.Emit(ir.VirtualRef, bc.Ref, 0, number))
	e.Did(option.MergedAllocations)
}

func (e *escapes) replaceAllocation(id int32, v *ir.Value) {
	s := &e.scalars[id]
	*s = scalars{number: e.Int(int64(v.ID) + 1), class: e.Class(v), length: len(e.Class(v).Fields)}
	if v.Op == ir.NewArray {
		s.length = int(v.Args[0].Aux)
		e.Did(option.ArrayReplacement)
	}
	for slot := range s.length {
		x := e.NewVar(s.kindOf(slot))
		s.firstVar = x - int64(slot)
		e.Emit(ir.SetVar, bc.Void, x, e.Const(s.kindOf(slot), 0))
	}
	e.Become(v, ir.VirtualRef, 0, s.number)
	e.Place(v)
	e.Did(option.ScalarReplacement)
}

// rewrite places v, or what takes its place.
func (e *escapes) rewrite(v *ir.Value) {
	if id, ok := e.replaced(v); ok {
		e.replaceAllocation(id, v)
		return
	}
	position := slices.IndexFunc(v.Args, func(arg *ir.Value) bool { _, ok := e.replaced(arg); return ok })
	if position < 0 || v.Op == ir.ElidedLock {
		e.Place(v)
		return
	}
	id, _ := e.replaced(v.Args[position])
	switch v.Op {
	case ir.Compare:
		e.Replace(v, fold.Compare(e.Graph, v.Cond, e.numberOf(v.Args[0]), e.numberOf(v.Args[1])))
	case ir.NullCheck:
		e.placeGuard(v, e.scalars[id].number, bc.Ne)
	case ir.CastCheck:
		e.placeGuard(v, e.choose(id, bc.Int, func(s *scalars) *ir.Value { return e.Bool(!s.class.IsSubtypeOf(e.Class(v))) }), bc.Eq)
	case ir.StoreField, ir.StoreElem:
		e.store(id, v)
		e.Remove(v)
	default:
		e.Replace(v, e.choose(id, v.Kind, func(s *scalars) *ir.Value { return e.read(s, v) }))
	}
}

func (e *escapes) placeGuard(check, test *ir.Value, passes bc.Cond) {
	e.Become(check, ir.Guard, int64(check.TrapReason()), test)
	check.Cond = passes
	e.Place(check)
}

// choose returns what of gives for the allocation that a reference stands for, and zero for null.
func (e *escapes) choose(id int32, kind bc.Kind, of func(*scalars) *ir.Value) *ir.Value {
	result := e.Const(kind, 0)
	for _, object := range e.references[id].allocations() {
		if value := of(&e.scalars[object]); object == id {
			result = value
		} else {
			result = fold.Emit(e.Graph, ir.Select, kind, 0, e.is(id, object), value, result)
		}
	}
	return result
}

func (e *escapes) is(id, object int32) *ir.Value {
	return fold.Compare(e.Graph, bc.Eq, e.scalars[id].number, e.scalars[object].number)
}

// read returns the result of a load, a length or a type test on one allocation.
func (e *escapes) read(s *scalars, v *ir.Value) *ir.Value {
	switch v.Op {
	case ir.Length:
		return e.Int(int64(s.length))
	case ir.InstanceOf:
		return e.Bool(s.class.IsSubtypeOf(e.Class(v)))
	case ir.HasClass:
		return e.Bool(s.class == e.Class(v))
	}
	if x, ok := e.varOf(s, v); ok {
		return e.Emit(ir.GetVar, v.Kind, x)
	}
	return e.Const(v.Kind, 0)
}

// varOf returns the variable that a load or a store accesses. There is none where a check before it fails.
func (e *escapes) varOf(s *scalars, access *ir.Value) (x int64, ok bool) {
	if access.Op == ir.LoadField || access.Op == ir.StoreField {
		field := e.Field(access)
		return s.firstVar + int64(field.Slot), s.class.IsSubtypeOf(field.Owner)
	}
	index := access.Args[1].Aux
	return s.firstVar + index, s.class.Elem == bc.Kind(access.Aux) && 0 <= index && index < int64(s.length)
}

func (e *escapes) store(id int32, v *ir.Value) {
	for _, object := range e.references[id].allocations() {
		s, value := &e.scalars[object], v.Last().Current()
		x, ok := e.varOf(s, v)
		if !ok {
			continue
		}
		if object != id && !e.Has(fault.MergedStoreHitsAll) {
			value = fold.Emit(e.Graph, ir.Select, value.Kind, 0, e.is(id, object), value, e.Emit(ir.GetVar, value.Kind, x))
		}
		e.Emit(ir.SetVar, bc.Void, x, value)
		if !e.Has(fault.DeoptUsesStaleRecord) {
			s.recordIn = nil
		}
	}
}

// withRecords puts in front of a state a record of each replaced object that it may refer to.
func (e *escapes) withRecords(state *ir.State) *ir.State {
	result := state
	for s := state; s != nil; s = s.Outer {
		for _, v := range s.Values {
			if v.Op == ir.ElidedLock {
				v = v.Args[0]
			}
			if id, ok := e.replaced(v); ok {
				for _, object := range e.references[id].allocations() {
					result = e.addRecord(result, &e.scalars[object])
				}
			}
		}
	}
	return result
}

func (e *escapes) addRecord(state *ir.State, s *scalars) *ir.State {
	number := int32(s.number.Aux)
	for link := state; link.Method == nil; link = link.Outer {
		if link.Object == number {
			return state
		}
	}
	if s.recordIn != e.At || !e.Apply(option.RecordSharing) {
		s.record, s.recordIn = e.Values(s.length), e.At
		for slot := range s.record {
			s.record[slot] = e.Emit(ir.GetVar, s.kindOf(slot), s.firstVar+int64(slot))
		}
	}
	record := e.NewState(ir.State{Outer: state, Object: number, Class: s.class, Catches: state.Catches}, 0)
	record.Values = s.record
	return record
}
