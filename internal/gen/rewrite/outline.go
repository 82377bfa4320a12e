package rewrite

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/internal/target/syntax"
)

// maxParameters stays well below the limits of the JVM and of method handles.
const maxParameters = 40

// outlineExpression moves an expression into a new method.
func outlineExpression(m *mutation) bool {
	n := m.pick(m.file, func(n *syntax.Node) bool {
		if !isValue(n) || n.IsLocal() && len(n.Parent.Subtree) > 3 || !canMove(n) {
			return false
		}
		_, assigned := freeLocals(n)
		return len(assigned) == 0
	})
	if n == nil {
		return false
	}
	s := signatureFor(n, n.Type)
	m.replace(n, "%s(%s)", m.route(s, "return "+n.Text()+";"), s.arguments())
	return true
}

// outlineStatement moves a statement into a new method. That returns the first variable which it assigns,
// and hands the others back in arrays, which only escape analysis after inlining can remove.
func outlineStatement(m *mutation) bool {
	n := m.pick(m.file, func(n *syntax.Node) bool {
		if !isStatement(n) || len(n.Children) == 0 || n.JumpsOut() || !completes(n) || !canMove(n) {
			return false
		}
		_, assigned := freeLocals(n)
		// A handler would miss what was assigned before the exception.
		return len(assigned) == 0 || !n.Member().Holds(n.Enclosing("TRY")) && !slices.ContainsFunc(assigned, func(v *syntax.Node) bool {
			return !isSetAtOnce(v) || len(assigned) > 1 && strings.Contains(v.Type, "<")
		})
	})
	if n == nil {
		return false
	}
	s := signatureFor(n, "void")
	var before, after, enter, leave, result, store string
	_, assigned := freeLocals(n)
	for i, v := range assigned {
		if i == 0 {
			s.result, result, store = v.Type, " return "+v.Name+";", v.Name+" = "
			continue
		}
		cell := m.method + "_" + v.Name
		s.parameters[slices.Index(s.parameters, parameter{v.Type, v.Name})] = parameter{v.Type + "[]", cell}
		before += fmt.Sprintf("%s[] %s = {%s}; ", v.Type, cell, v.Name)
		enter += fmt.Sprintf("%s %s = %s[0]; ", v.Type, v.Name, cell)
		leave += fmt.Sprintf(" %s[0] = %s;", cell, v.Name)
		after += fmt.Sprintf(" %s = %s[0];", v.Name, cell)
	}
	m.replace(n, "{ %s%s%s(%s);%s }", before, store, m.route(s, enter+n.Text()+leave+result), s.arguments(), after)
	return true
}

// canMove reports whether the node means the same in another method of its class, with its variables as parameters.
func canMove(n *syntax.Node) bool {
	free, _ := freeLocals(n)
	if len(free) > maxParameters || slices.ContainsFunc(free, func(v *syntax.Node) bool { return v.Type == "" || v.Traits.Has(target.Constant) }) {
		return false
	}
	return !n.Contains(func(use *syntax.Node) bool {
		d := use.Declaration
		switch {
		case d == nil:
			return use.Is("IDENTIFIER") && use.IsLocal()
		case d.IsClass():
			return d.Role != target.RoleMember && !n.Holds(d)
		}
		// The parameters of a compact constructor are declared as fields.
		return d.Symbol == "FIELD" && (use.IsLocal() || d.Traits.Has(target.Final) && use.IsAssigned())
	})
}

// completes reports whether the end of a statement is sure to count as reachable.
func completes(n *syntax.Node) bool {
	switch {
	case n.Is("THROW"):
		return false
	case n.Is("FOR_LOOP", "WHILE_LOOP") && (n.Child("Condition") == nil || n.Child("Condition").IsConstant()):
		return false
	case n.Is("IF") && n.Child("ElseStatement") == nil, n.Is("FOR_LOOP", "WHILE_LOOP", "ENHANCED_FOR_LOOP"), n.Role == target.RoleExpression:
		return true
	case n.Is("IF"):
		return completes(n.Child("ThenStatement")) || completes(n.Child("ElseStatement"))
	case n.Is("TRY"):
		return completes(n.Child("Block"))
	}
	return !slices.ContainsFunc(n.Children, func(child *syntax.Node) bool { return !completes(child) })
}

func signatureFor(n *syntax.Node, result string) signature {
	s := signature{host: n.Member(), result: result}
	free, _ := freeLocals(n)
	for _, v := range free {
		s.parameters = append(s.parameters, parameter{v.Type, v.Name})
	}
	for _, inner := range n.Subtree {
		for _, exception := range inner.Throws {
			if !slices.Contains(s.throws, exception) && escapes(exception, inner, n) {
				s.throws = append(s.throws, exception)
			}
		}
	}
	return s
}

// escapes reports whether an exception from a node may leave whole. It knows no hierarchy, and javac has the last word.
func escapes(exception string, from, whole *syntax.Node) bool {
	catches := func(clause *syntax.Node) bool {
		return clause.Child("Parameter").Contains(func(t *syntax.Node) bool {
			return t.Type == exception || t.Type == "java.lang.Throwable" || t.Type == "java.lang.Exception" && exception != "java.lang.Throwable"
		})
	}
	for at := from; at != whole; at = at.Parent {
		if at.Parent.Is("LAMBDA_EXPRESSION", "METHOD") || at.Slot == "Block" && slices.ContainsFunc(at.Parent.All("Catches"), catches) {
			return false
		}
	}
	return true
}
