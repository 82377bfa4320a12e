package lower

import (
	"slices"

	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/java"
)

func (c *coder) stmts(list []java.Stmt) {
	for _, s := range list {
		c.stmt(s)
	}
}

func (c *coder) stmt(stmt java.Stmt) {
	if stmt == nil {
		return
	}
	c.at = stmt.Position()
	if decl, ok := stmt.(*java.LocalDecl); ok {
		c.declare(decl)
		return
	}
	defer c.release(c.mark())
	switch s := stmt.(type) {
	case *java.Block:
		c.stmts(s.Stmts)
	case *java.ExprStmt:
		c.begin(s.X)
		c.discard(s.X)
	case *java.If:
		c.ifStmt(s)
	case *java.While:
		c.loop(s, func(exit *label) { c.exitUnless(s.Cond, exit) }, s.Body, func(*label) {})
	case *java.DoWhile:
		c.loop(s, func(*label) {}, s.Body, func(exit *label) { c.exitUnless(s.Cond, exit) })
	case *java.For:
		c.stmts(s.Init)
		c.loop(s, func(exit *label) { c.exitUnless(s.Cond, exit) }, s.Body, func(*label) { c.stmts(s.Update) })
	case *java.ForEach:
		c.forEach(s)
	case *java.Switch:
		c.switchStmt(s)
	case *java.Labeled:
		inner := c.enter(&scope{stmt: s})
		c.stmt(s.Body)
		c.bind(&c.leave(inner).exit)
	case *java.Jump:
		target := slices.IndexFunc(c.scopes, func(around *scope) bool { return around.stmt == s.Target })
		to := &c.scopes[target].exit
		if s.Continue {
			to = &c.scopes[target].next
		}
		c.unwind(target, func() { c.jump(to) })
	case *java.Return:
		c.returnStmt(s)
	case *java.Throw:
		c.begin(s.X)
		c.emit(bc.Instr{Op: bc.Throw, B: c.value(s.X)})
	case *java.Try:
		c.try(s)
	case *java.Sync:
		c.begin(s.Lock)
		c.locked(c.value(s.Lock), s.Body)
	}
}

func (c *coder) declare(decl *java.LocalDecl) {
	local := c.allocate(kindOf(decl.Var.Type))
	if c.locals[decl.Var] = local; decl.Init != nil {
		mark := c.begin(decl.Init)
		c.move(c.touch(local), c.value(decl.Init), mark)
		c.release(mark)
	}
}

func (c *coder) exitUnless(cond java.Expr, exit *label) {
	if cond != nil {
		c.begin(cond)
		c.branch(cond, false, exit)
	}
}

func (c *coder) ifStmt(s *java.If) {
	var otherwise, end label
	c.exitUnless(s.Cond, &otherwise)
	if c.stmt(s.Then); s.Else != nil {
		c.jump(&end)
	}
	c.bind(&otherwise)
	c.stmt(s.Else)
	c.bind(&end)
}

// loop emits before, the body and after, again and again. A continue goes to after.
func (c *coder) loop(s java.Stmt, before func(exit *label), body java.Stmt, after func(exit *label)) {
	if c.headAt == c.pc() {
		// Two loops must not share a head.
		var next label
		c.jump(&next)
		c.bind(&next)
	}
	info := bc.LoopInfo{Head: c.pc()}
	if c.loopDepth == 0 {
		info.Kinds = append([]bc.Kind{}, c.kinds...)
	}
	c.headAt, c.joinedAt = info.Head, info.Head
	c.loopDepth++
	inner := c.enter(&scope{stmt: s})
	before(&inner.exit)
	c.stmt(body)
	c.bind(&inner.next)
	after(&inner.exit)
	if info.End = c.pc(); !c.dead {
		c.emit(bc.Instr{Op: bc.Loop, A: info.Head, C: int32(len(c.m.Loops))})
		c.m.Loops = append(c.m.Loops, info)
	}
	c.loopDepth--
	c.bind(&c.leave(inner).exit)
}

func (c *coder) forEach(s *java.ForEach) {
	array := c.allocate(bc.Ref)
	mark := c.begin(s.Array)
	c.move(array, c.value(s.Array), mark)
	length := c.result(mark, bc.Int, bc.Instr{Op: bc.Length, B: array})
	index, element := c.constant(bc.Int, 0), c.allocate(kindOf(s.Var.Type))
	c.locals[s.Var], mark = element, c.mark()
	const hiddenLoadsAndStores = 16
	c.m.Size += hiddenLoadsAndStores
	c.loop(s, func(exit *label) {
		c.jumpIf(exit, bc.Instr{Op: bc.If, Kind: bc.Int, Cond: bc.Lt, B: index, C: length})
		elem := s.Array.Info().Type.Elem()
		loaded := c.result(mark, kindOf(elem), bc.Instr{Op: bc.GetElem, Kind: kindOf(elem), B: array, C: index})
		c.move(element, c.convert(loaded, elem, s.Var.Type), mark)
		c.release(mark)
	}, s.Body, func(*label) {
		c.emit(bc.Instr{Op: bc.Add, Kind: bc.Int, A: index, B: index, C: c.constant(bc.Int, 1)})
	})
}

// switchStmt compares the tag with one case after another.
func (c *coder) switchStmt(s *java.Switch) {
	mark := c.begin(s.Tag)
	tag, isString := c.value(s.Tag), s.Tag.Info().As.IsReference()
	if isString {
		c.callLibrary(c.lib.String, "hashCode()", tag)
	}
	inner, starts := c.enter(&scope{stmt: s}), make([]label, len(s.Cases))
	otherwise := &inner.exit
	for i, clause := range s.Cases {
		switch test := c.mark(); {
		case clause.Value == nil:
			otherwise = &starts[i]
		case isString:
			equal := c.callLibrary(c.lib.String, "equals(Object)", tag, c.value(clause.Value))
			c.jumpIf(&starts[i], bc.Instr{Op: bc.IfTrue, Sense: true, B: equal})
			c.release(test)
		default:
			c.jumpIf(&starts[i], bc.Instr{Op: bc.If, Kind: bc.Int, Cond: bc.Eq, Sense: true, B: tag, C: c.constant(bc.Int, clause.Value.Info().Const.Int)})
			c.release(test)
		}
	}
	c.jump(otherwise)
	c.release(mark)
	for i, clause := range s.Cases {
		c.bind(&starts[i])
		c.stmts(clause.Stmts)
	}
	c.bind(&c.leave(inner).exit)
}

func (c *coder) returnStmt(s *java.Return) {
	result := bc.NoReg
	if s.X != nil {
		mark := c.begin(s.X)
		// A finally block may assign the local that is returned.
		if result = c.value(s.X); int(result) < mark && slices.ContainsFunc(c.scopes, func(s *scope) bool { return s.finally != nil }) {
			result = c.copied(result)
		}
	}
	c.unwind(-1, func() { c.emit(bc.Instr{Op: bc.Return, B: result}) })
}
