package edit

import (
	"fmt"

	"github.com/coldcall/coldcall/internal/gen"
	"github.com/coldcall/coldcall/internal/java"
)

// pickStatement returns a random list of statements and an index in it.
func (p *Program) pickStatement() (list *[]java.Stmt, at int, ok bool) {
	var lists []*[]java.Stmt
	for _, m := range p.ownMethods() {
		java.Walk(m, java.Visitor{List: func(list *[]java.Stmt) {
			for range *list {
				lists = append(lists, list)
			}
		}})
	}
	if list, ok = pick(p, lists); !ok {
		return nil, 0, false
	}
	return list, p.Below(len(*list)), true
}

// ColdPath adds a branch that warm-up never takes, and that changes no output.
// Without a driver to tell warm-up from the rest, a count of its tests decides.
func ColdPath(p *Program) bool {
	list, at, ok := p.pickStatement()
	if !ok {
		return false
	}
	name := p.freshName("rarely")
	driver := p.driver()
	if driver == nil {
		period := gen.Pick(p.Random, 100, 6000, 12000, 25000)
		return p.addMembers("static int %s;", name) && insert(list, at, fmt.Sprintf("if (++%s == %d) { %[1]s = 0; }", name, period))
	}
	return p.addMembers("static int %s;", name) &&
		insert(list, at, fmt.Sprintf("if (%s < 0) { %[1]s--; }", name)) &&
		insert(&driver.Body.Stmts, 0, fmt.Sprintf("%s = %s;", name, driver.Params[0].Name))
}

// Lock puts a statement under a lock that a compiler can elide or coarsen.
func Lock(p *Program) bool {
	list, at, ok := p.pickStatement()
	if !ok {
		return false
	}
	if _, declares := (*list)[at].(*java.LocalDecl); declares {
		return false
	}
	locked := &java.Sync{Body: &java.Block{Stmts: []java.Stmt{(*list)[at]}}}
	(*list)[at] = locked
	return replace(&locked.Lock, gen.Pick(p.Random, "new Object()", "new int[1]", p.main.Name+".class"))
}

// Delay passes a value through a loop or an object, so that a compiler learns of it only late.
func Delay(p *Program) bool {
	slot, ok := p.pickExpr(func(e java.Expr) bool {
		_, isLiteral := e.(*java.Literal)
		_, isNew := e.(*java.New)
		return (isLiteral || isNew || java.VarOf(e) != nil) && e.Info().Type.Base != java.Null
	})
	if !ok {
		return false
	}
	name := p.freshName("delayed")
	body := gen.Pick(p.Random,
		"%[1]s[] box = {value}; return box[0];",
		"%[1]s[] box = {value, value}; int k = 2; while (k < 4) { k *= 2; } return box[k - 4];")
	return p.addMembers("static %[1]s %[2]s(%[1]s value) { "+body+" }", typeText((*slot).Info().Type), name) &&
		replace(slot, name+"("+java.Print(*slot)+")")
}
