package escape

import (
	"slices"

	"github.com/coldcall/coldcall/internal/classfile"
	"github.com/coldcall/coldcall/internal/hotspot/jvmlog"
	"github.com/coldcall/coldcall/internal/target"
)

// method is one inlined copy of a method.
type method struct {
	*analysis
	node int
	name jvmlog.Method
	body *classfile.Method
	// path holds the bci of each call that leads here.
	path []int
	// entries holds the state at the start and at each branch target, by bci.
	entries map[int]*state
	// made holds the origin of each allocation, by bci.
	made    map[int]origin
	result  value
	returns bool
}

func (a *analysis) method(node int, path []int) *method {
	if a.methods[node] == nil {
		m := &method{analysis: a, node: node, name: a.tree.Root, body: a.tree.Body, path: path, entries: map[int]*state{}, made: map[int]origin{}}
		if node >= 0 {
			m.name, m.body = a.tree.Nodes[node].Callee, a.tree.Nodes[node].Body
		}
		a.methods[node] = m
	}
	return a.methods[node]
}

// state is the slots of a frame. A long or a double takes two.
type state struct{ locals, stack []value }

func (s *state) clone() *state { return &state{slices.Clone(s.locals), slices.Clone(s.stack)} }

func (s *state) push(values ...value) { s.stack = append(s.stack, values...) }

func (s *state) pushForeign(slots int) { s.push(slices.Repeat([]value{{foreign}}, slots)...) }

// pop returns the top slots, deepest first.
func (s *state) pop(slots int) []value {
	if missing := slots - len(s.stack); missing > 0 { // No verified method does this.
		s.stack = append(make([]value, missing), s.stack...)
	}
	top := slices.Clone(s.stack[len(s.stack)-slots:])
	s.stack = s.stack[:len(s.stack)-slots]
	return top
}

func (s *state) local(index int) *value {
	s.locals = append(s.locals, make([]value, max(0, index+1-len(s.locals)))...)
	return &s.locals[index]
}

// run makes one pass over the code.
func (m *method) run(arguments []value) {
	s := &state{locals: slices.Clone(arguments)}
	for _, instruction := range m.body.Instructions {
		if entry := m.entries[instruction.BCI]; entry != nil {
			if s != nil {
				m.flowTo(instruction.BCI, s)
			}
			s = entry.clone()
		}
		if s != nil && !m.step(instruction, s) {
			s = nil
		}
	}
}

func (m *method) flowTo(bci int, s *state) {
	entry := m.entries[bci]
	if entry == nil {
		m.entries[bci], m.changed = s.clone(), true
		return
	}
	for i, v := range s.locals {
		*entry.local(i) = m.grow(*entry.local(i), v)
	}
	for i := range min(len(entry.stack), len(s.stack)) {
		entry.stack[i] = m.grow(entry.stack[i], s.stack[i])
	}
}

func (m *method) cause(kind target.EscapeKind, at classfile.Instruction, subject string) target.Escape {
	return target.Escape{Kind: kind, Method: m.name.String(), Line: at.Line, Subject: subject}
}

// use notes a reference that is dereferenced while it may be one of several objects.
func (m *method) use(v value, at classfile.Instruction) {
	if len(v) > 1 {
		m.note(v, m.cause(target.EscapeMerged, at, ""))
	}
}

func (m *method) allocate(at classfile.Instruction) value {
	made, known := m.made[at.BCI]
	if !known {
		made = origin(len(m.sites))
		m.made[at.BCI] = made
		m.sites = append(m.sites, Site{Class: at.Ref.Class, Method: m.name, Line: at.Line, Path: append(slices.Clip(m.path), at.BCI)})
	}
	return value{made}
}

func (m *method) load(holders value, name string, at classfile.Instruction) value {
	m.use(holders, at)
	var loaded value
	for _, holder := range holders {
		if holder == foreign {
			loaded = union(loaded, value{foreign})
		} else {
			loaded = union(loaded, m.fields[field{holder, name}])
		}
	}
	return loaded
}

// store takes the field's name, and what to call it in a cause.
func (m *method) store(holders value, name, subject string, v value, at classfile.Instruction) {
	m.use(holders, at)
	for _, holder := range holders {
		if holder == foreign || m.facts.Stays(m.sites[holder].Class) {
			m.note(v, m.cause(target.EscapeStored, at, subject))
		}
		if holder != foreign {
			m.fields[field{holder, name}] = m.grow(m.fields[field{holder, name}], v)
		}
	}
}

// call reports whether control goes on after it.
func (m *method) call(at classfile.Instruction, s *state) bool {
	op := classfile.Op(at.Op)
	arguments := s.pop(argumentSlots(at.Ref.Descriptor, op != classfile.InvokeStatic && op != classfile.InvokeDynamic))
	var result value
	logged, returns := false, false
	for i, n := range m.tree.Nodes {
		if n.Parent != m.node || n.BCI != at.BCI {
			continue
		}
		logged = true
		if n.Inlined && !n.Intrinsic && n.Body != nil && n.Callee.Name == at.Ref.Name {
			callee := m.method(i, append(slices.Clip(m.path), at.BCI))
			callee.run(arguments)
			result, returns = union(result, callee.result), returns || callee.returns
			continue
		}
		for i := 0; !n.Inlined && i < len(arguments); i++ {
			m.note(arguments[i], m.cause(target.EscapeArgument, at, n.Callee.Stable().String()))
		}
		result, returns = union(result, value{foreign}), true
	}
	if !logged {
		result, returns = value{foreign}, !m.facts.LogsEveryCall
	}
	_, resultType := classfile.Signature(at.Ref.Descriptor)
	s.push(slices.Repeat([]value{result}, slotsOf(resultType))...)
	return returns
}

func (m *method) leave(result value, at classfile.Instruction) {
	m.result, m.changed, m.returns = m.grow(m.result, result), m.changed || !m.returns, true
	if m.node < 0 {
		m.note(result, m.cause(target.EscapeReturned, at, ""))
	}
}
