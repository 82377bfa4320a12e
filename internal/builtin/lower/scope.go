package lower

import (
	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/java"
)

// scope is a statement that a jump can leave or that has handlers.
type scope struct {
	stmt       java.Stmt
	exit, next label
	// finally emits a copy of the code that runs on every way out.
	finally func()
	// covered lists the ranges of code in the scope, but for the open one that begins at start.
	covered []bc.Handler
	start   int32
}

func (c *coder) enter(s *scope) *scope {
	s.start, c.scopes = c.pc(), append(c.scopes, s)
	return s
}

func (c *coder) leave(s *scope) *scope {
	c.suspend(s)
	c.scopes = c.scopes[:len(c.scopes)-1]
	return s
}

func (c *coder) suspend(s *scope) {
	if s.start < c.pc() {
		s.covered = append(s.covered, bc.Handler{Start: s.start, End: c.pc()})
	}
}

// unwind leaves the scopes inside the one at this position, and then emits the jump.
// The copy of a finally block is covered only by the handlers around its own try.
func (c *coder) unwind(position int, jump func()) {
	scopes := c.scopes
	for i := len(scopes) - 1; i > position; i-- {
		if c.suspend(scopes[i]); scopes[i].finally != nil && !c.dead {
			c.scopes = scopes[:i:i]
			scopes[i].finally()
		}
	}
	c.scopes = scopes
	jump()
	for _, s := range scopes[position+1:] {
		s.start = c.pc()
	}
}

// catch starts a handler for the code of a scope, and returns the register of the exception.
func (c *coder) catch(s *scope, classes ...*bc.Class) bc.Reg {
	for _, class := range classes {
		for _, h := range s.covered {
			h.Target, h.Class = c.pc(), class
			c.m.Handlers, c.dead, c.joinedAt = append(c.m.Handlers, h), false, c.pc()
		}
	}
	return c.result(c.mark(), bc.Ref, bc.Instr{Op: bc.Catch})
}

// protect emits body, and finally on each way out of it.
func (c *coder) protect(body, finally func()) {
	inner := c.enter(&scope{finally: finally})
	body()
	c.leave(inner)
	if !c.dead {
		finally()
	}
	c.jump(&inner.exit)
	if exception := c.catch(inner, nil); !c.dead {
		finally()
		c.emit(bc.Instr{Op: bc.Throw, B: exception})
	}
	c.bind(&inner.exit)
}

func (c *coder) try(s *java.Try) {
	if s.Finally == nil {
		c.tryCatch(s)
	} else {
		c.protect(func() { c.tryCatch(s) }, func() { c.stmt(s.Finally) })
	}
}

func (c *coder) tryCatch(s *java.Try) {
	inner := c.enter(new(scope))
	c.stmt(s.Body)
	c.leave(inner)
	for _, clause := range s.Catches {
		c.jump(&inner.exit)
		var classes []*bc.Class
		for _, name := range clause.Types {
			classes = append(classes, c.class(name.Type))
		}
		mark := c.mark()
		c.locals[clause.Var] = c.catch(inner, classes...)
		c.stmt(clause.Body)
		c.release(mark)
	}
	c.bind(&inner.exit)
}

func (c *coder) locked(object bc.Reg, body *java.Block) {
	lock := c.result(c.mark(), bc.Ref, bc.Instr{Op: bc.Lock, B: object})
	c.protect(func() { c.stmt(body) }, func() { c.emit(bc.Instr{Op: bc.Unlock, B: lock}) })
}
