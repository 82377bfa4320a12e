package minimize

import (
	"slices"

	"github.com/coldcall/coldcall/internal/java"
)

// countHazards counts the loops that plainly never end, each of which costs a
// test its whole time limit, and the uses of what Java leaves unspecified, which
// could pass for the failure. A candidate may not have more than its base.
func countHazards(f *java.File) int {
	count := 0
	java.Walk(f, java.Visitor{
		Stmt: func(slot *java.Stmt) bool {
			if neverEnds(*slot) {
				count++
			}
			return true
		},
		Expr: func(slot *java.Expr) bool {
			if isUnspecified(*slot) {
				count++
			}
			return true
		},
	})
	return count
}

func neverEnds(loop java.Stmt) bool {
	var cond java.Expr
	var repeated []java.Stmt
	switch s := loop.(type) {
	case *java.While:
		cond, repeated = s.Cond, []java.Stmt{s.Body}
	case *java.DoWhile:
		cond, repeated = s.Cond, []java.Stmt{s.Body}
	case *java.For:
		cond, repeated = s.Cond, append([]java.Stmt{s.Body}, s.Update...)
	default:
		return false
	}
	iteration := block(append(repeated, effects(cond)...)...)
	mayChange := func(x java.Expr) bool {
		if v := java.VarOf(x); v != nil {
			return java.Contains(iteration, func(x java.Expr) bool { return advances(x, v) })
		}
		_, isElement := x.(*java.Index)
		return x.Info().Const == nil && (isElement || java.FieldOf(x) != nil || calleeOf(x) != nil)
	}
	return !java.IsConstantly(cond, false) && !java.Contains(cond, mayChange) && !leaves(iteration, loop)
}

// advances reports whether x gives v a value that can differ from one iteration to the next.
func advances(x java.Expr, v *java.Var) bool {
	if java.VarOf(java.TargetOf(x)) != v {
		return false
	}
	assign, ok := x.(*java.Assign)
	if !ok || !v.Type.Kind().IsNumeric() {
		return true
	}
	constant := assign.Value.Info().Const
	return constant == nil || assign.Op != java.NoOp && magnitude(constant.Convert(java.Long)) > 0
}

// leaves reports whether a jump in the iteration can end the loop.
func leaves(iteration *java.Block, loop java.Stmt) bool {
	inside, found := map[java.Stmt]bool{}, false
	java.EachStmt(iteration, func(slot *java.Stmt) {
		inside[*slot] = true
		switch s := (*slot).(type) {
		case *java.Return, *java.Throw:
			found = true
		case *java.Jump:
			found = found || !inside[s.Target] && !(s.Continue && s.Target == loop)
		}
	})
	return found
}

func isUnspecified(expr java.Expr) bool {
	lib := java.Library()
	switch x := expr.(type) {
	case *java.Binary:
		if x.Op == java.Eq || x.Op == java.Ne {
			return isValueObject(x.X) && isValueObject(x.Y)
		}
		return x.Type == lib.String.Type() && (showsIdentity(x.X, "toString") || showsIdentity(x.Y, "toString"))
	case *java.Assign:
		return x.OpType == lib.String.Type() && showsIdentity(x.Value, "toString")
	case *java.Call:
		if x.Method.Owner == lib.Object {
			return x.Name == "hashCode" || x.Name == "toString"
		}
		return x.Method.Owner.Library && slices.ContainsFunc(x.Args, func(arg java.Expr) bool { return revealsArgument(x.Name, arg) })
	}
	return false
}

func revealsArgument(method string, arg java.Expr) bool {
	if arg.Info().As.Class != java.Library().Object {
		return false
	}
	switch method {
	case "print", "println", "append", "valueOf", "toString":
		return showsIdentity(arg, "toString")
	case "hash", "hashCode":
		return showsIdentity(arg, "hashCode")
	}
	return false
}

// isValueObject reports whether x is a box or a string, whose identity a compiler may change.
func isValueObject(x java.Expr) bool {
	t := x.Info().As
	return t.IsClass() && (t.Unboxed() != t || t.Class == java.Library().String)
}

// showsIdentity reports whether calling toString or hashCode on x may reach Object's.
func showsIdentity(x java.Expr, method string) bool {
	t, object := typeOf(x), java.Library().Object
	if !t.IsClass() {
		return t.IsArray()
	}
	i := slices.IndexFunc(object.Methods, func(m *java.Method) bool { return m.Name == method })
	return t.Class.Dispatch(object.Methods[i]).Owner == object
}
