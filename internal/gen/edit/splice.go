package edit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/gen"
	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/internal/plan"
)

// Splice nests a second generated program in this one, and calls one of its
// tests from here, so that one compilation holds parts of both.
func Splice(p *Program) bool {
	sum, input, ok := p.pickSum()
	if !ok {
		return false
	}
	name, seed := p.freshName("Guest"), p.Bits()
	donor, err := java.Parse(name, strings.ReplaceAll(gen.Program(gen.Request{Seed: seed, Mix: gen.DrawMix(seed, plan.Portable), Dialect: p.dialect}), "Main", name))
	if err != nil {
		return false
	}
	guest := donor.Classes[0]
	guest.Modifiers = java.Static
	guest.Members = slices.DeleteFunc(guest.Members, func(member java.Member) bool {
		m, ok := member.(*java.Method)
		return ok && m.Name == "main"
	})
	// The guest's driver sets up its state, and gives its tests a profile of their own.
	entry := fmt.Sprintf("static long enter(int n, int i) { return %s; }", p.pickTestCall(guest))
	if driver := p.driver(); driver != nil {
		ok = insert(&driver.Body.Stmts, 0, fmt.Sprintf("%s.run(%s);", name, driver.Params[0].Name))
	} else {
		entry += " static { run(0); }"
	}
	members, err := java.ParseMembers(entry)
	guest.Members = append(guest.Members, members...)
	p.main.Members = append(p.main.Members, guest)
	for _, needed := range donor.Imports {
		if !slices.ContainsFunc(p.file.Imports, func(i java.Import) bool { return i.Name == needed.Name }) {
			p.file.Imports = append(p.file.Imports, needed)
		}
	}
	return ok && err == nil && replace(&sum.Value, fmt.Sprintf("(%s) + %s.enter(%s, 0)", java.Print(sum.Value), name, input))
}

// pickSum returns a compound assignment to an integer, outside all loops of a
// method near the top of the call graph, and an int that is in scope there.
func (p *Program) pickSum() (sum *java.Assign, input string, ok bool) {
	methods := p.ownMethods()
	if tests := gen.Keep(methods, isTest); len(tests) > 0 {
		methods = tests
	}
	m, ok := pick(p, methods)
	if !ok {
		return nil, "", false
	}
	var sums []*java.Assign
	java.Walk(m, java.Visitor{Stmt: func(slot *java.Stmt) bool {
		if statement, ok := (*slot).(*java.ExprStmt); ok {
			if assign, ok := statement.X.(*java.Assign); ok && assign.Op != java.NoOp && assign.Type.Kind().IsIntegral() {
				sums = append(sums, assign)
			}
		}
		return !java.IsLoop(*slot)
	}})
	input = "1"
	if param, ok := pick(p, gen.Keep(m.Params, func(v *java.Var) bool { return v.Type == java.Int.Type() })); ok {
		input = param.Name
	}
	sum, ok = pick(p, sums)
	return sum, input, ok
}

// pickTestCall returns one of the calls that a generated driver makes, whose arguments need only n and i.
func (p *Program) pickTestCall(guest *java.Class) string {
	driver := guest.Members[len(guest.Members)-1]
	calls := gen.Keep(java.Find[*java.Call](driver), func(call *java.Call) bool { return strings.HasPrefix(call.Name, plan.TestPrefix) })
	return java.Print(gen.Pick(p.Random, calls...))
}
