package java

import "slices"

func (d *definite) stmts(list []Stmt) {
	for _, s := range list {
		if decl, ok := s.(*LocalDecl); ok {
			d.localDecl(decl)
		} else {
			d.stmt(s)
		}
	}
}

func (d *definite) localDecl(s *LocalDecl) {
	s.Var.slot = d.declare(s.Pos)
	if s.Init != nil {
		d.expr(&s.Init)
		s.Var.slot = untracked
		d.slots--
	}
}

func (d *definite) stmt(stmt Stmt) {
	slots := d.slots
	switch s := stmt.(type) {
	case *Block:
		d.stmts(s.Stmts)
	case *ExprStmt:
		d.expr(&s.X)
	case *If:
		whenTrue, whenFalse := d.branch(&s.Cond)
		d.facts = d.after(whenTrue, s.Then).join(d.after(whenFalse, s.Else))
	case *While:
		d.testFirstLoop(s, &s.Cond, s.Body, nil)
	case *For:
		d.stmts(s.Init)
		d.testFirstLoop(s, &s.Cond, s.Body, s.Update)
	case *DoWhile:
		d.loop(s, func() (done facts) {
			d.stmt(s.Body)
			d.continues(s)
			d.facts, done = d.branch(&s.Cond)
			return done
		})
	case *ForEach:
		d.expr(&s.Array)
		d.loop(s, func() facts {
			done := d.facts
			d.stmt(s.Body)
			d.continues(s)
			return done
		})
	case *Switch:
		d.switchStmt(s)
	case *Labeled:
		d.stmt(s.Body)
		d.breaks(s)
	case *Jump:
		d.jump(*s)
	case *Return:
		d.expr(&s.X)
		d.jump(Jump{})
	case *Throw:
		d.expr(&s.X)
		d.facts = facts{}
	case *Try:
		d.tryStmt(s)
	case *Sync:
		d.expr(&s.Lock)
		d.stmt(s.Body)
	}
	d.slots = slots
}

func (d *definite) after(before facts, s Stmt) facts {
	d.facts = before
	d.stmt(s)
	return d.facts
}

func (d *definite) jump(s Jump) {
	d.exits = append(d.exits, exit{s, d.facts})
	d.facts = facts{}
}

func (d *definite) testFirstLoop(s Stmt, cond *Expr, body Stmt, update []Stmt) {
	d.loop(s, func() (done facts) {
		d.facts, done = d.branch(cond)
		d.stmt(body)
		d.continues(s)
		d.stmts(update)
		return done
	})
}

// loop runs an iteration, and a second one if the first assigned a variable from
// outside. iteration returns the facts where the loop ends by its condition.
func (d *definite) loop(s Stmt, iteration func() facts) {
	entry := d.facts
	done := iteration()
	for i := slot(1); i <= d.slots; i++ {
		if d.mayHave.has(i) && !entry.mayHave.has(i) {
			d.facts = facts{entry.mayLack, entry.mayHave.union(d.mayHave)}
			done = iteration()
			break
		}
	}
	d.facts = done
	d.breaks(s)
}

func (d *definite) switchStmt(s *Switch) {
	d.expr(&s.Tag)
	entry := d.facts
	d.facts = facts{}
	for _, c := range s.Cases {
		d.facts = d.join(entry)
		for _, stmt := range c.Stmts {
			decl, ok := stmt.(*LocalDecl)
			if !ok {
				d.stmt(stmt)
				continue
			}
			// A later case sees the variable, and skips its initializer.
			decl.Var.slot = d.declare(decl.Pos)
			entry.mayLack.add(decl.Var.slot)
			entry.mayHave.remove(decl.Var.slot)
			if decl.Init != nil {
				d.expr(&decl.Init)
				d.assign(decl.Var.slot)
				entry.mayHave.add(decl.Var.slot)
			}
		}
	}
	if !s.hasDefault() {
		d.facts = d.join(entry)
	}
	d.breaks(s)
}

func (d *definite) tryStmt(s *Try) {
	entry, written, outerExits := d.facts, d.written, len(d.exits)
	d.written = slotSet{}
	interrupted := func() facts { return facts{entry.mayLack, entry.mayHave.union(d.written)} }
	end := d.after(entry, s.Body)
	caught := interrupted()
	for _, c := range s.Catches {
		end = end.join(d.after(caught, c.Body))
	}
	d.facts = end
	if s.Finally != nil {
		innerExits := len(d.exits)
		final := d.after(interrupted(), s.Finally)
		through := func(f facts) facts {
			return facts{f.mayLack.intersection(final.mayLack), f.mayHave.union(final.mayHave)}
		}
		if CanComplete(s.Finally) {
			for i := outerExits; i < innerExits; i++ {
				d.exits[i].facts = through(d.exits[i].facts)
			}
			d.facts = through(end)
		} else {
			d.exits = slices.Delete(d.exits, outerExits, innerExits)
		}
	}
	d.written = d.written.union(written)
}
