package opt

import (
	"slices"

	"github.com/coldcall/coldcall/internal/builtin/fault"
	"github.com/coldcall/coldcall/internal/builtin/ir"
	"github.com/coldcall/coldcall/internal/builtin/option"
)

// maxCells bounds what load elimination remembers at a time.
const maxCells = 24

// address is what a load or a store accesses. A static field has no object, and only an element has an index.
type address struct {
	object, index *ir.Value
	aux           int64
}

func addressOf(access *ir.Value) address {
	switch access.Op {
	case ir.LoadField, ir.StoreField:
		return address{access.Args[0], nil, access.Aux}
	case ir.LoadElem, ir.StoreElem:
		return address{access.Args[0], access.Args[1], access.Aux}
	}
	return address{aux: access.Aux}
}

func (a address) mayAlias(b address) bool {
	if a.aux != b.aux || (a.index == nil) != (b.index == nil) {
		return false
	}
	if a.index != b.index && a.index.Op == ir.Const && b.index.Op == ir.Const {
		return false
	}
	return a.object == b.object || mayBeSameObject(a.object, b.object)
}

// mayBeSameObject compares two different values.
func mayBeSameObject(a, b *ir.Value) bool {
	isOlder := func(v *ir.Value) bool { return v.Op == ir.Param || v.Op == ir.Const }
	return !(a.Op.IsAllocation() && (b.Op.IsAllocation() || isOlder(b)) || b.Op.IsAllocation() && isOlder(a))
}

func isVolatile(g *ir.Graph, access *ir.Value) bool {
	return access.Op != ir.LoadElem && access.Op != ir.StoreElem && g.Field(access).Volatile
}

// cell is the known value at an address, which a write to memory may change.
// With no value, it says that the object is new and still zero within memory.
type cell struct {
	address
	value  *ir.Value
	memory ir.Memory
}

// memory holds the cells at the end of each block, and those at the current point.
type memory struct {
	*ir.Graph
	known, saved []cell
	ends         []span
}

type span struct{ from, to int }

// EliminateLoads replaces a load by the value last stored or loaded there, and drops a store of that value.
func (o *Optimizer) EliminateLoads(g *ir.Graph) {
	if !g.On(option.LoadElimination) {
		return
	}
	m := &o.memory
	m.Graph, m.saved, m.ends = g, m.saved[:0], m.ends[:0]
	for _, b := range g.Blocks {
		m.enter(b)
		for _, v := range b.Values {
			if v.Op >= ir.LoadField {
				m.step(v)
			}
		}
		m.ends = append(m.ends, span{len(m.saved), len(m.saved) + len(m.known)})
		m.saved = append(m.saved, m.known...)
	}
}

func (m *memory) atEnd(b *ir.Block) []cell { return m.saved[m.ends[b.Index].from:m.ends[b.Index].to] }

func (m *memory) enter(b *ir.Block) {
	if m.known = m.known[:0]; len(b.Preds) == 0 {
		return
	}
	m.known = append(m.known, m.atEnd(b.Preds[0])...)
	if b.IsLoopHead() {
		m.forget(m.writtenIn(b.Loop))
		return
	}
	for _, pred := range b.Preds[1:] {
		others, kept := m.atEnd(pred), m.known[:0]
		for _, c := range m.known {
			if i := slices.IndexFunc(others, func(other cell) bool { return other.address == c.address && other.value == c.value }); i >= 0 {
				c.memory &= others[i].memory
				kept = append(kept, c)
			}
		}
		m.known = kept
	}
}

func (m *memory) writtenIn(loop *ir.Loop) ir.Memory {
	if len(m.known) == 0 || !m.Apply(option.LoadsAcrossLoops) {
		return ir.AllMemory
	}
	if m.Has(fault.LoopSummaryMissesBranches) {
		return (&ir.Loop{Blocks: []*ir.Block{loop.Head, loop.Latch()}}).Writes()
	}
	return loop.Writes()
}

func (m *memory) forget(written ir.Memory) {
	kept := m.known[:0]
	for _, c := range m.known {
		if c.value == nil {
			c.memory &^= written
		}
		if c.value == nil && c.memory != 0 || c.value != nil && c.memory&written == 0 {
			kept = append(kept, c)
		}
	}
	m.known = kept
}

func (m *memory) step(v *ir.Value) {
	switch {
	case v.Op.IsAllocation():
		m.add(cell{address: address{object: v, aux: -1}, memory: ir.AllMemory})
	case v.Op == ir.InitClass:
		if v.Writes() != 0 || !m.Apply(option.LoadsAcrossInitializers) {
			m.forget(ir.AllMemory)
		}
	case v.Op.IsCall():
		m.forget(v.Writes())
	case !v.Op.IsLoad() && !v.Op.IsStore():
	case isVolatile(m.Graph, v):
		m.forget(ir.AllMemory)
	default:
		v.Refresh()
		m.access(v, addressOf(v))
	}
}

func (m *memory) access(v *ir.Value, at address) {
	switch known := m.lookup(v, at); {
	case v.Op.IsLoad() && known != nil:
		m.Replace(v, known)
		m.Did(option.LoadElimination)
	case v.Op.IsLoad():
		m.remember(v, at, v)
	case known == v.Last() && m.Apply(option.StoreElimination):
		m.Remove(v)
	default:
		m.overwrite(at, v.Location())
		m.remember(v, at, v.Last())
	}
}

func (m *memory) lookup(access *ir.Value, at address) *ir.Value {
	for i := range m.known {
		c := &m.known[i]
		if c.address == at {
			return c.value
		}
		if c.value == nil && c.object == at.object && c.memory&access.Location() != 0 {
			if access.Op.IsStore() {
				return m.Const(access.Last().Kind, 0)
			}
			return m.Const(access.Kind, 0)
		}
	}
	return nil
}

func (m *memory) overwrite(at address, location ir.Memory) {
	kept := m.known[:0]
	for _, c := range m.known {
		switch {
		case c.value == nil:
			if at.object != nil && (c.object == at.object || mayBeSameObject(c.object, at.object)) {
				c.memory &^= location
			}
		case m.Has(fault.StoreSparesOtherNames) && c.object != at.object:
		case c.mayAlias(at):
			continue
		}
		kept = append(kept, c)
	}
	m.known = kept
}

func (m *memory) remember(access *ir.Value, at address, value *ir.Value) {
	location := access.Location()
	if at.index == nil && m.Field(access).Immutable {
		location = 0
	}
	m.add(cell{at, value, location})
}

func (m *memory) add(c cell) {
	if len(m.known) == maxCells {
		m.known = append(m.known[:0], m.known[maxCells/4:]...)
	}
	m.known = append(m.known, c)
}
