package minimize

import (
	"strconv"

	"github.com/coldcall/coldcall/internal/java"
)

// namer makes names that a file does not use yet.
type namer map[string]bool

func newNamer(f *java.File) namer {
	taken := namer{}
	java.Walk(f, java.Visitor{
		Var:    func(v *java.Var) { taken[v.Name] = true },
		Member: func(member java.Member) bool { taken[nameOf(member)] = true; return true },
	})
	return taken
}

func (taken namer) fresh(stem string) string {
	name := stem
	for n := 1; taken[name]; n++ {
		name = stem + strconv.Itoa(n)
	}
	taken[name] = true
	return name
}

// letter takes the first free letter for a longer name, or returns "".
func (taken namer) letter(old, letters string) string {
	for _, letter := range letters {
		if name := string(letter); len(old) > 1 && !taken[name] {
			taken[name] = true
			return name
		}
	}
	return ""
}

func namesIn(member java.Member) namer {
	taken := namer{}
	java.Walk(member, java.Visitor{
		Var: func(v *java.Var) { taken[v.Name] = true },
		Stmt: func(slot *java.Stmt) bool {
			if s, ok := (*slot).(*java.Labeled); ok {
				taken[s.Label] = true
			}
			return true
		},
		Expr: func(slot *java.Expr) bool {
			if name, ok := (*slot).(*java.Name); ok {
				taken[name.Ident] = true
			}
			return true
		},
	})
	return taken
}
