// Package edit mutates programs of the Java subset. A mutant always compiles.
// A mutant of a generated program also ends soon and is deterministic, since no
// edit touches what bounds a loop, a recursion or an allocation.
package edit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/coldcall/coldcall/internal/gen"
	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// attempts bounds the places that an edit tries. The checker has the last word on each.
const attempts = 8

// Edit changes a program at one random place, and reports whether it found one.
type Edit func(*Program) bool

// Program is a checked tree that is being edited.
type Program struct {
	gen.Random
	dialect plan.Dialect
	file    *java.File
	// main is the class that gets the new members.
	main   *java.Class
	source string
}

// Apply returns a mutant of source, or false if source is outside the subset or offers the edit no place.
func Apply(edit Edit, source string, seed uint64, dialect plan.Dialect) (string, bool) {
	original, err := java.Parse("Main.java", source)
	if err != nil {
		return source, false
	}
	random := gen.NewRandom(plan.Hash(seed, "edit"))
	for range attempts {
		file := java.Clone(original)
		if java.Check(file) != nil || file.Main == nil {
			break
		}
		if edit(&Program{random, dialect, file, file.Main.Owner, source}) && java.Check(file) == nil {
			return java.Print(file), true
		}
	}
	return source, false
}

// methods returns the methods worth editing: where there are tests, those that
// the tests reach, which leaves the driver out.
func (p *Program) methods() []*java.Method {
	var all []*java.Method
	for _, class := range p.file.AllClasses {
		for _, m := range class.Methods {
			if m.Body != nil && !m.IsConstructor() && m.Name != target.PauseMethod {
				all = append(all, m)
			}
		}
	}
	reached := gen.Keep(all, isTest)
	if len(reached) == 0 {
		return all
	}
	for i := 0; i < len(reached); i++ {
		calls := java.Find[*java.Call](reached[i])
		reached = append(reached, gen.Keep(all, func(m *java.Method) bool { return hasCallOf(calls, m) && !slices.Contains(reached, m) })...)
	}
	return reached
}

func isTest(m *java.Method) bool { return strings.HasPrefix(m.Name, plan.TestPrefix) }

func hasCallOf(calls []*java.Call, m *java.Method) bool {
	return slices.ContainsFunc(calls, func(call *java.Call) bool { return call.Name == m.Name })
}

// ownMethods returns the static methods of the main class that are worth editing.
func (p *Program) ownMethods() []*java.Method {
	return gen.Keep(p.methods(), func(m *java.Method) bool { return m.Owner == p.main && m.Flags.Has(java.Static) })
}

// driver returns the method that warm-up calls, or nil.
func (p *Program) driver() *java.Method {
	for _, m := range p.main.Methods {
		if m.Name == target.DriverMethod && m.Flags.Has(java.Static) && len(m.Params) == 1 && m.Params[0].Type == java.Int.Type() {
			return m
		}
	}
	return nil
}

// pickExpr returns the slot of a random expression that suits.
func (p *Program) pickExpr(suits func(java.Expr) bool) (*java.Expr, bool) {
	var slots []*java.Expr
	for _, m := range p.ownMethods() {
		java.EachExpr(m, func(slot *java.Expr) {
			if suits(*slot) {
				slots = append(slots, slot)
			}
		})
	}
	return pick(p, slots)
}

// freshName returns a name that the source has nowhere, even as part of another.
func (p *Program) freshName(stem string) string {
	for n := 1; ; n++ {
		if name := stem + strconv.Itoa(n); !strings.Contains(p.source, name) {
			return name
		}
	}
}

// addMembers puts new members first, so that their fields are set before any initializer needs them.
func (p *Program) addMembers(format string, operands ...any) bool {
	members, err := java.ParseMembers(fmt.Sprintf(format, operands...))
	p.main.Members = slices.Insert(p.main.Members, 0, members...)
	return err == nil
}

// insert puts statements into a list, at an index.
func insert(list *[]java.Stmt, at int, source string) bool {
	stmts, err := java.ParseStmts(source)
	*list = slices.Insert(*list, at, stmts...)
	return err == nil
}

func replace(slot *java.Expr, source string) bool {
	expr, err := java.ParseExpr(source)
	if err == nil {
		*slot = expr
	}
	return err == nil
}

func typeText(t java.Type) string {
	name := java.NameOf(t)
	return name.Name + strings.Repeat("[]", name.Dims)
}

func pick[T any](p *Program, choices []T) (choice T, ok bool) {
	if len(choices) == 0 {
		return choice, false
	}
	return gen.Pick(p.Random, choices...), true
}
