package java

import (
	"slices"

	"github.com/coldcall/coldcall/internal/plan"
)

// StaticInitializerName is the name of the method that initializes a class.
const StaticInitializerName = "<clinit>"

// maxFinallyCopies bounds the work on nested finally blocks. A method with more copies is too large for javac.
const maxFinallyCopies = 1 << 14

// Sites returns the site of each call in a checked file, indexed by SiteID. It
// is the zero Site for an id that is not in use, and for a call under a constant
// condition that javac drops. Where javac copies a call, as it does those of a
// finally block and of an instance initializer, the first copy stands for all.
func Sites(f *File) []plan.Site {
	n := &siteNamer{sites: make([]plan.Site, f.LastSite+1), counts: map[string]int{}}
	n.visitor = Visitor{Stmt: n.stmt, Expr: n.expr}
	for _, class := range f.AllClasses {
		n.begin(class, StaticInitializerName)
		n.initializers(class, true)
		for _, m := range class.Methods {
			n.begin(class, m.Name)
			if m.IsConstructor() {
				if n.call(&m.Chain.Invocation); m.Chain.Super {
					n.initializers(class, false)
				}
			}
			n.visitor.block(m.Body)
		}
	}
	for i := 0; i < len(n.lambdas); i++ {
		lambda := n.lambdas[i]
		n.begin(lambda.Owner, lambda.Name)
		n.visitor.expr(&lambda.X)
		n.visitor.block(lambda.Body)
	}
	return n.sites
}

// siteNamer visits code in the order in which javac emits it.
type siteNamer struct {
	visitor Visitor
	sites   []plan.Site
	lambdas []*Lambda
	caller  string
	// counts holds the caller's calls so far, by callee.
	counts map[string]int
	// around lists the statements that a jump from here may leave.
	around []Stmt
	copies int
}

func (n *siteNamer) begin(class *Class, method string) {
	n.caller, n.copies = plan.MethodName(class.BinaryName, method), 0
	clear(n.counts)
}

func (n *siteNamer) initializers(class *Class, static bool) {
	for _, member := range class.Members {
		if field, ok := member.(*Field); ok && field.Flags.Has(Static) == static {
			n.visitor.expr(&field.Init)
		} else if block, ok := member.(*Initializer); ok && block.Static == static {
			n.visitor.block(block.Body)
		}
	}
}

func (n *siteNamer) call(call *Invocation) {
	n.visitor.exprs(call.Args)
	callee := plan.CalleeName(call.Method.Owner.BinaryName, call.Method.Name)
	if n.sites[call.ID].Caller == "" {
		n.sites[call.ID] = plan.Site{Caller: n.caller, Callee: callee, Ordinal: n.counts[callee]}
	}
	n.counts[callee]++
}

// convert counts the call that boxing or unboxing makes, which moves the ordinals of written calls.
func (n *siteNamer) convert(from, to Type) {
	switch {
	case from.IsPrimitive() && to.IsReference():
		n.counts["valueOf"]++
	case from.IsReference() && to.IsPrimitive():
		if from.Unboxed().IsPrimitive() {
			to = from.Unboxed()
		}
		n.counts[to.String()+"Value"]++
	}
}

func (n *siteNamer) expr(slot *Expr) bool {
	info := (*slot).Info()
	if info.Const == nil {
		n.evaluate(*slot)
	}
	n.convert(info.Type, info.As)
	return false
}

func (n *siteNamer) evaluate(expr Expr) {
	v := &n.visitor
	switch e := expr.(type) {
	case *Call:
		v.expr(&e.X)
		n.call(&e.Invocation)
	case *New:
		n.call(&e.Invocation)
	case *Lambda:
		if !slices.Contains(n.lambdas, e) {
			n.lambdas = append(n.lambdas, e)
		}
	case *Conditional:
		if v.expr(&e.Cond); !isAlways(e.Cond, false) {
			v.expr(&e.Then)
		}
		if !isAlways(e.Cond, true) {
			v.expr(&e.Else)
		}
	case *Binary:
		if v.expr(&e.X); e.Op != AndAnd && e.Op != OrOr || !isAlways(e.X, e.Op == OrOr) {
			v.expr(&e.Y)
		}
	case *Assign:
		v.expr(&e.Target)
		n.convert(e.Type, e.OpType)
		v.expr(&e.Value)
		n.convert(e.OpType, e.Type)
	case *IncDec:
		v.expr(&e.Target)
		n.convert(e.Type, e.OpType)
		n.convert(e.OpType, e.Type)
	case *Cast:
		v.expr(&e.X)
		n.convert(e.X.Info().Type, e.Type)
	default:
		v.exprChildren(e)
	}
}

// isAlways reports whether javac sees that a condition has only this value, as "f() && false" does.
func isAlways(cond Expr, value bool) bool {
	switch e := cond.(type) {
	case *Unary:
		return isAlways(e.X, !value)
	case *Binary:
		if e.Op == AndAnd || e.Op == OrOr {
			if value == (e.Op == OrOr) {
				return isAlways(e.X, value) || isAlways(e.Y, value)
			}
			return isAlways(e.X, value) && isAlways(e.Y, value)
		}
	}
	return IsConstantly(cond, value)
}

func (n *siteNamer) stmt(slot *Stmt) bool {
	v := &n.visitor
	n.around = append(n.around, *slot)
	switch s := (*slot).(type) {
	case *If:
		if v.expr(&s.Cond); !isAlways(s.Cond, false) {
			v.stmt(&s.Then)
		}
		if !isAlways(s.Cond, true) {
			v.stmt(&s.Else)
		}
	case *For:
		v.stmts(s.Init)
		v.expr(&s.Cond)
		v.stmt(&s.Body)
		v.stmts(s.Update)
	case *Jump:
		n.leave(s.Target)
	case *Return:
		v.expr(&s.X)
		n.leave(nil)
	case *Try:
		n.tryStmt(s)
	default:
		v.stmtChildren(s)
	}
	n.around = n.around[:len(n.around)-1]
	return false
}

// leave visits the finally blocks on the way to target, or out of the method.
func (n *siteNamer) leave(target Stmt) {
	for i := len(n.around) - 1; i >= 0 && n.around[i] != target; i-- {
		if !n.finally(i) {
			return
		}
	}
}

func (n *siteNamer) tryStmt(s *Try) {
	self := len(n.around) - 1
	guarded := func(b *Block) {
		if n.visitor.block(b); s.Finally != nil && CanComplete(b) {
			n.finally(self)
		}
	}
	guarded(s.Body)
	if len(s.Body.Stmts) > 0 {
		for _, c := range s.Catches {
			guarded(c.Body)
		}
	}
	n.finally(self)
}

// finally visits a copy of the finally block of around[i], if it has one, and reports whether control goes on.
func (n *siteNamer) finally(i int) bool {
	try, ok := n.around[i].(*Try)
	if !ok || try.Finally == nil || n.copies > maxFinallyCopies {
		return true
	}
	n.copies++
	inside := n.around
	n.around = slices.Clip(inside[:i])
	n.visitor.block(try.Finally)
	n.around = inside
	return CanComplete(try.Finally)
}
