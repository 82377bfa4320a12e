package minimize

import (
	"slices"
	"strings"
	"unicode"

	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// isEntry reports whether a target reaches the member by its name and signature, under the plan.
func (e *editor) isEntry(member java.Member) bool {
	main := e.tree.Main
	switch m := member.(type) {
	case *java.Class:
		return m == main.Owner
	case *java.Field:
		return m.Owner == main.Owner && m.Name == target.PauseField && forcesDeopt(e.plan)
	case *java.Method:
		return m == main || m.Owner == main.Owner &&
			(m.Name == target.DriverMethod && e.plan.History().Warmup > 0 || m.Name == target.PauseMethod && forcesDeopt(e.plan))
	}
	return false
}

func forcesDeopt(p plan.Plan) bool {
	return p.Rates.Deopt > 0 || slices.ContainsFunc(p.Decisions, func(d plan.Decision) bool {
		return d.Action == plan.Deopt && d.Callee == target.PauseMethod
	})
}

// keepsName reports whether a target, the plan or a flag knows the member by its name.
func (e *editor) keepsName(member java.Member) bool {
	name := nameOf(member)
	byScope := len(e.plan.Roots) == 0 && e.plan.Scope != plan.AllMethods && strings.HasPrefix(name, plan.TestPrefix)
	return byScope || e.isEntry(member) || e.flagsMention(name)
}

func (e *editor) flagsMention(name string) bool {
	separates := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }
	return slices.ContainsFunc(e.plan.Flags, func(flag string) bool {
		_, value, _ := strings.Cut(flag, "=")
		return slices.Contains(strings.FieldsFunc(value, separates), name)
	})
}
