package java

import (
	"fmt"
	"slices"
)

// slot numbers, from 1, the variables in scope that may be unassigned.
type slot int

const (
	untracked slot = 0
	maxSlots  slot = 255
)

type slotSet [(maxSlots + 1) / 64]uint64

func (s slotSet) has(i slot) bool { return s[i/64]&(1<<(i%64)) != 0 }
func (s *slotSet) add(i slot)     { s[i/64] |= 1 << (i % 64) }
func (s *slotSet) remove(i slot)  { s[i/64] &^= 1 << (i % 64) }

func (s slotSet) union(t slotSet) slotSet {
	return slotSet{s[0] | t[0], s[1] | t[1], s[2] | t[2], s[3] | t[3]}
}

func (s slotSet) intersection(t slotSet) slotSet {
	return slotSet{s[0] & t[0], s[1] & t[1], s[2] & t[2], s[3] & t[3]}
}

// facts says what may have happened on some path to a point. The zero value is
// that of a point which is never reached.
type facts struct{ mayLack, mayHave slotSet }

func (a facts) join(b facts) facts {
	return facts{a.mayLack.union(b.mayLack), a.mayHave.union(b.mayHave)}
}

// exit is a jump on its way to its target. A Return is one with no Target.
type exit struct {
	Jump
	facts
}

// definite follows Java's rules of definite assignment, and sets Var.Reassigned.
type definite struct {
	reporter
	facts
	slots slot
	exits []exit
	// written holds the slots assigned within the innermost try.
	written slotSet
	visitor Visitor
}

func (c *checker) checkAssignments(class *Class) {
	d := &definite{reporter: c.reporter}
	d.visitor.Expr = d.visit
	d.requireAssigned(class.Pos, d.initializers(class, true))
	blanks := d.initializers(class, false)
	initialized := d.facts
	for _, m := range class.Methods {
		if m.IsConstructor() {
			d.facts = initialized
			d.constructor(m, blanks)
		}
	}
	for _, field := range blanks {
		field.slot = untracked
	}
	for _, m := range class.Methods {
		if !m.IsConstructor() && m.Body != nil {
			d.facts, d.exits, d.slots = facts{}, d.exits[:0], 0
			d.stmt(m.Body)
		}
	}
}

// initializers runs the static or the instance initializers, and returns the final fields that they or a constructor must assign.
func (d *definite) initializers(class *Class, static bool) (blanks []*Field) {
	for _, field := range class.Fields {
		field.slot = untracked
		if field.Flags.Has(Final) && field.Init == nil && field.Flags.Has(Static) == static {
			field.slot = d.declare(field.Pos)
			blanks = append(blanks, field)
		}
	}
	for _, member := range class.Members {
		if field, ok := member.(*Field); ok && field.Flags.Has(Static) == static {
			d.expr(&field.Init)
		} else if block, ok := member.(*Initializer); ok && block.Static == static {
			d.stmt(block.Body)
		}
	}
	return blanks
}

func (d *definite) constructor(m *Method, blanks []*Field) {
	d.visitor.exprs(m.Chain.Args)
	if !m.Chain.Super {
		for _, field := range blanks {
			d.assign(field.slot)
		}
	}
	d.stmt(m.Body)
	d.arrive(func(Jump) bool { return true })
	d.requireAssigned(m.Pos, blanks)
}

func (d *definite) requireAssigned(at Pos, fields []*Field) {
	for _, field := range fields {
		d.read(at, field.slot, field.Name)
	}
}

func (d *definite) declare(at Pos) slot {
	if d.slots++; d.slots > maxSlots {
		d.unsupported(at, fmt.Sprintf("more than %d variables in scope without an initializer", maxSlots))
	}
	d.mayLack.add(d.slots)
	d.mayHave.remove(d.slots)
	d.written.remove(d.slots)
	return d.slots
}

func (d *definite) assign(s slot) {
	d.mayLack.remove(s)
	d.mayHave.add(s)
	d.written.add(s)
}

func (d *definite) read(at Pos, s slot, name string) {
	if s != untracked && d.mayLack.has(s) {
		d.fail(at, "%s might not have been initialized", name)
	}
}

// arrive joins in the exits that end here.
func (d *definite) arrive(endsHere func(Jump) bool) {
	d.exits = slices.DeleteFunc(d.exits, func(e exit) bool {
		if !endsHere(e.Jump) {
			return false
		}
		d.facts = d.join(e.facts)
		return true
	})
}

func (d *definite) breaks(target Stmt) {
	d.arrive(func(jump Jump) bool { return jump.Target == target })
}

func (d *definite) continues(target Stmt) {
	d.arrive(func(jump Jump) bool { return jump.Continue && jump.Target == target })
}

func (d *definite) expr(e *Expr) { d.visitor.expr(e) }

// visit returns true where the children are simply evaluated in order.
func (d *definite) visit(slot *Expr) bool {
	switch e := (*slot).(type) {
	case *Name, *Select:
		if v := VarOf(e); v != nil {
			d.read(e.Position(), v.slot, v.Name)
		} else if field := FieldOf(e); field != nil && namesOwnField(e) {
			d.read(e.Position(), field.slot, field.Name)
		}
		return true
	case *Assign:
		if e.Op != NoOp || !isVariableName(e.Target) {
			d.expr(&e.Target)
		}
		d.expr(&e.Value)
		d.write(e.Target)
	case *IncDec:
		d.expr(&e.Target)
		d.write(e.Target)
	case *Binary:
		if e.Op != AndAnd && e.Op != OrOr {
			return true
		}
		d.facts = facts.join(d.branch(slot))
	case *Conditional:
		d.facts = facts.join(d.conditional(e))
	case *Lambda:
		outer := *d
		d.exits = nil
		if d.expr(&e.X); e.Body != nil {
			d.stmt(e.Body)
		}
		*d = outer
	default:
		return true
	}
	return false
}

// isVariableName reports whether a target is "x" or "this.x".
func isVariableName(target Expr) bool {
	_, isElement := target.(*Index)
	return !isElement && namesOwnField(target)
}

func (d *definite) write(target Expr) {
	if v := VarOf(target); v != nil {
		if v.slot == untracked || d.mayHave.has(v.slot) {
			if v.Reassigned = true; v.Final {
				d.fail(target.Position(), "final variable %s might already have been assigned", v.Name)
			}
		}
		d.assign(v.slot)
	} else if field := FieldOf(target); field != nil && field.slot != untracked {
		if d.mayHave.has(field.slot) {
			d.fail(target.Position(), "final field %s might already have been assigned", field.Name)
		}
		d.assign(field.slot)
	}
}

// branch evaluates a condition, which may be missing.
func (d *definite) branch(cond *Expr) (whenTrue, whenFalse facts) {
	switch {
	case IsConstantly(*cond, true):
		return d.facts, facts{}
	case IsConstantly(*cond, false):
		return facts{}, d.facts
	}
	switch e := (*cond).(type) {
	case *Unary:
		whenFalse, whenTrue = d.branch(&e.X)
		return whenTrue, whenFalse
	case *Conditional:
		return d.conditional(e)
	case *Binary:
		var decided facts
		if e.Op == AndAnd {
			d.facts, decided = d.branch(&e.X)
			whenTrue, whenFalse = d.branch(&e.Y)
			return whenTrue, whenFalse.join(decided)
		} else if e.Op == OrOr {
			decided, d.facts = d.branch(&e.X)
			whenTrue, whenFalse = d.branch(&e.Y)
			return whenTrue.join(decided), whenFalse
		}
	}
	d.expr(cond)
	return d.facts, d.facts
}

func (d *definite) conditional(e *Conditional) (whenTrue, whenFalse facts) {
	var otherwise facts
	d.facts, otherwise = d.branch(&e.Cond)
	thenTrue, thenFalse := d.arm(e, &e.Then)
	d.facts = otherwise
	whenTrue, whenFalse = d.arm(e, &e.Else)
	return whenTrue.join(thenTrue), whenFalse.join(thenFalse)
}

func (d *definite) arm(of *Conditional, arm *Expr) (whenTrue, whenFalse facts) {
	if of.Then.Info().Type.Kind() == Boolean && of.Else.Info().Type.Kind() == Boolean {
		return d.branch(arm)
	}
	d.expr(arm)
	return d.facts, d.facts
}
