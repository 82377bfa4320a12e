package minimize

import (
	"slices"

	"github.com/coldcall/coldcall/internal/java"
)

// offerHandles calls a method directly instead of through a method handle, whose lookup
// fixes the method's name and parameters. It tries each method that the program looks up.
func offerHandles(e *editor) {
	targets := lookedUp(e.tree)
	java.EachExpr(e.tree, func(slot *java.Expr) {
		call, ok := (*slot).(*java.Call)
		if !ok || !call.Method.Polymorphic || call.Name != "invoke" && call.Name != "invokeExact" {
			return
		}
		for _, m := range targets {
			receiver, args := java.Expr(nil), call.Args
			switch {
			case !m.Flags.Has(java.Static) && len(args) > 0:
				receiver, args = args[0], args[1:]
			case m.Owner != e.tree.Main.Owner:
				receiver = java.Ident(m.Owner.Name)
			}
			if len(args) == len(m.Params) {
				e.offer(call, func() { replace(slot, &java.Call{X: receiver, Name: m.Name, Invocation: java.Invocation{Args: args}}) })
			}
		}
	})
}

// lookedUp returns the methods whose names the program passes to a Lookup.
func lookedUp(f *java.File) []*java.Method {
	var names []string
	for _, call := range java.Find[*java.Call](f) {
		if (call.Name == "findStatic" || call.Name == "findVirtual") && len(call.Args) > 1 {
			if name, ok := call.Args[1].(*java.Literal); ok {
				names = append(names, name.Value.Text())
			}
		}
	}
	var methods []*java.Method
	eachMethod(f, func(m *java.Method) {
		if slices.Contains(names, m.Name) {
			methods = append(methods, m)
		}
	})
	return methods
}
