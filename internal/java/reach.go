package java

import "slices"

// reach follows Java's rules on which statements can be reached and can complete.
type reach struct {
	// unreachable is the first statement that cannot be reached.
	unreachable Stmt
	// jumps lists those whose target has not ended yet.
	jumps []*Jump
}

// CanComplete reports whether a checked statement can complete normally, by Java's rules.
func CanComplete(s Stmt) bool { return new(reach).stmt(s) }

// completes is CanComplete, and rejects an unreachable statement.
func (c *checker) completes(body *Block) bool {
	var r reach
	alive := r.stmts(body.Stmts)
	if r.unreachable != nil {
		c.fail(r.unreachable.Position(), "unreachable statement")
	}
	return alive
}

// IsConstantly reports whether a checked condition is a constant with this value. A missing one is true.
func IsConstantly(cond Expr, value bool) bool {
	if cond == nil {
		return value
	}
	constant := cond.Info().Const
	return constant != nil && (constant.Int != 0) == value
}

func (r *reach) enter(s Stmt, alive bool) bool {
	if !alive && r.unreachable == nil {
		r.unreachable = s
	}
	return r.stmt(s)
}

func (r *reach) stmts(list []Stmt) bool {
	alive := true
	for _, s := range list {
		alive = r.enter(s, alive)
	}
	return alive
}

// resolve drops the jumps to target, and reports which kinds there were.
func (r *reach) resolve(target Stmt) (broken, continued bool) {
	r.jumps = slices.DeleteFunc(r.jumps, func(jump *Jump) bool {
		if jump.Target == target {
			broken, continued = broken || !jump.Continue, continued || jump.Continue
		}
		return jump.Target == target
	})
	return broken, continued
}

func (r *reach) stmt(stmt Stmt) bool {
	switch s := stmt.(type) {
	case *Block:
		return r.stmts(s.Stmts)
	case *If:
		then := r.stmt(s.Then)
		return r.stmt(s.Else) || then
	case *While:
		return r.loop(s, s.Cond, s.Body)
	case *For:
		return r.loop(s, s.Cond, s.Body)
	case *ForEach:
		r.stmt(s.Body)
		r.resolve(s)
	case *DoWhile:
		alive := r.stmt(s.Body)
		broken, continued := r.resolve(s)
		return broken || (alive || continued) && !IsConstantly(s.Cond, true)
	case *Switch:
		return r.switchStmt(s)
	case *Labeled:
		alive := r.stmt(s.Body)
		broken, _ := r.resolve(s)
		return alive || broken
	case *Jump:
		r.jumps = append(r.jumps, s)
		return false
	case *Return, *Throw:
		return false
	case *Try:
		return r.tryStmt(s)
	case *Sync:
		return r.stmt(s.Body)
	}
	return true
}

func (r *reach) loop(loop Stmt, cond Expr, body Stmt) bool {
	r.enter(body, !IsConstantly(cond, false))
	broken, _ := r.resolve(loop)
	return broken || !IsConstantly(cond, true)
}

func (r *reach) switchStmt(s *Switch) bool {
	alive := true
	for _, c := range s.Cases {
		alive = r.stmts(c.Stmts)
	}
	broken, _ := r.resolve(s)
	return alive || broken || !s.hasDefault()
}

func (s *Switch) hasDefault() bool {
	return slices.ContainsFunc(s.Cases, func(c *Case) bool { return c.Value == nil })
}

func (r *reach) tryStmt(s *Try) bool {
	outer := len(r.jumps)
	alive := r.stmt(s.Body)
	for _, c := range s.Catches {
		alive = r.stmt(c.Body) || alive
	}
	if inner := len(r.jumps); s.Finally != nil && !r.stmt(s.Finally) {
		r.jumps = slices.Delete(r.jumps, outer, inner)
		return false
	}
	return alive
}
