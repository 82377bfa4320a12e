package edit

import (
	"fmt"
	"strings"

	"github.com/coldcall/coldcall/internal/gen"
	"github.com/coldcall/coldcall/internal/java"
)

// Outline moves an expression into a new method.
func Outline(p *Program) bool {
	slot, ok := p.pickExpr(func(e java.Expr) bool {
		info := e.Info()
		return info.Const == nil && info.Type.Base != java.Void && info.Type.Base != java.Null && java.VarOf(e) == nil
	})
	if !ok || !onlyReads(*slot) {
		return false
	}
	params, args := signature(java.UsedVars(*slot))
	name := p.freshName("outlined")
	return p.addMembers("static %s %s(%s) { return %s; }", typeText((*slot).Info().Type), name, params, java.Print(*slot)) &&
		replace(slot, name+"("+args+")")
}

// onlyReads reports whether an expression neither assigns a local nor holds a lambda.
func onlyReads(expr java.Expr) bool {
	return !java.Contains(expr, func(x java.Expr) bool {
		_, isLambda := x.(*java.Lambda)
		return isLambda || java.VarOf(java.TargetOf(x)) != nil
	})
}

// signature returns variables as a parameter list and as an argument list.
func signature(vars []*java.Var) (params, args string) {
	var declared, names []string
	for _, v := range vars {
		declared, names = append(declared, typeText(v.Type)+" "+v.Name), append(names, v.Name)
	}
	return strings.Join(declared, ", "), strings.Join(names, ", ")
}

// detour is a call of one of the main class's static methods, about to take a longer way.
type detour struct {
	call                 *java.Call
	result, params, args string
}

func (p *Program) pickDetour() (detour, bool) {
	slot, ok := p.pickExpr(func(e java.Expr) bool {
		call, ok := e.(*java.Call)
		return ok && call.X == nil && call.Method.Owner == p.main && !call.Method.Variadic && len(call.Method.Throws) == 0
	})
	if !ok {
		return detour{}, false
	}
	call := (*slot).(*java.Call)
	params, args := signature(call.Method.Params)
	return detour{call, typeText(call.Method.Result), params, args}, true
}

// forwarder returns a method that hands its arguments on to target.
func (d detour) forwarder(modifiers, name, target string) string {
	statement := fmt.Sprintf("%s(%s);", target, d.args)
	if d.result != "void" {
		statement = "return " + statement
	}
	return fmt.Sprintf("%s %s %s(%s) { %s }\n", modifiers, d.result, name, d.params, statement)
}

// via adds an interface with the callee's signature, and returns its name.
func (d detour) via(p *Program) (string, bool) {
	name := p.freshName("Via")
	return name, p.addMembers("interface %s { %s forward(%s); }", name, d.result, d.params)
}

func (d detour) redirect(receiver string) bool {
	d.call.Name = "forward"
	return replace(&d.call.X, receiver)
}

// Chain puts forwarding methods between a call and its callee.
func Chain(p *Program) bool {
	d, ok := p.pickDetour()
	if !ok {
		return false
	}
	stem := p.freshName("relay")
	var members string
	for i := range gen.Pick(p.Random, 1, 1, 2, 4, 9, 15) {
		name := fmt.Sprintf("%s_%d", stem, i)
		members += d.forwarder("static", name, d.call.Name)
		d.call.Name = name
	}
	return p.addMembers("%s", members)
}

// Virtual turns a static call into an interface call with one, two or three receivers.
func Virtual(p *Program) bool {
	d, ok := p.pickDetour()
	if !ok {
		return false
	}
	via, ok := d.via(p)
	var members, receiver string
	for i := range p.Between(1, 3) {
		class := fmt.Sprintf("%s_%d", via, i)
		members += fmt.Sprintf("static class %s implements %s { %s }\n", class, via, d.forwarder("public", "forward", d.call.Name))
		if i == 0 {
			receiver = "new " + class + "()"
		} else {
			receiver = fmt.Sprintf("turn%s++ %% %d == 0 ? (%[1]s) new %[3]s() : %[4]s", via, i+1, class, receiver)
		}
	}
	return ok && p.addMembers("static int turn%s;\n%s", via, members) && d.redirect(receiver)
}

// Lambda makes a static call go through a lambda in a field.
func Lambda(p *Program) bool {
	d, ok := p.pickDetour()
	if !ok {
		return false
	}
	via, ok := d.via(p)
	field := "lambda" + via
	return ok && p.addMembers("static %s %s %s = (%s) -> %s(%[4]s);", gen.Pick(p.Random, "final", ""), via, field, d.args, d.call.Name) &&
		d.redirect(field)
}
