package rewrite

import (
	"fmt"
	"slices"

	"github.com/coldcall/coldcall/internal/gen"
	"github.com/coldcall/coldcall/internal/target/syntax"
)

// maxCopied is the most nodes of a statement that is written twice.
const maxCopied = 200

// carry passes a value through an object, so that the compiler knows it only after inlining and escape analysis.
func carry(m *mutation) bool {
	n := m.pick(m.file, func(n *syntax.Node) bool {
		return isValue(n) && !(signature{host: n.Member()}).isGeneric() && (n.Type != "boolean" || !n.Contains((*syntax.Node).IsAssigned))
	})
	if n == nil {
		return false
	}
	m.addClass(n,
		n.Type+" value;",
		fmt.Sprintf("static %s of(%s value) { %[1]s carrier = new %[1]s(); carrier.value = value; return carrier; }", m.class, n.Type),
		fmt.Sprintf("%s%s get() { return value; }", gen.Pick(m.Random, "", "", "synchronized "), n.Type))
	m.replace(n, "%s.of(%s).get()", m.class, n.Text())
	return true
}

// rare returns the member of a class that is true once in so many calls, which may be after the caller is compiled.
func rare(period int) string {
	return fmt.Sprintf("static int calls; static boolean rare() { return (++calls & %d) == 0; }", period-1)
}

func (m *mutation) drawRare() string { return rare(1 << gen.Pick(m.Random, 3, 7, 11, 13, 14, 16)) }

// takesBranch reports whether an if statement in a block can stand in the node's place.
func takesBranch(n *syntax.Node) bool { return isStatement(n) && len(n.Children) > 0 }

// rareBranch gives a statement a second copy, which is seldom run. What it computes then comes from a merge, or from a trap.
func rareBranch(m *mutation) bool {
	n := m.pick(m.file, func(n *syntax.Node) bool { return takesBranch(n) && len(n.Subtree) <= maxCopied })
	if n == nil {
		return false
	}
	m.addClass(n, m.drawRare())
	m.replace(n, "{ if (%s.rare()) { %s } else { %[2]s } }", m.class, n.Text())
	return true
}

// rareEscape lets an object escape for a moment, on a path that is seldom run.
func rareEscape(m *mutation) bool {
	objects := func(n *syntax.Node) []*syntax.Node {
		free, _ := freeLocals(n)
		return slices.DeleteFunc(free, func(v *syntax.Node) bool { return syntax.IsPrimitive(v.Type) || !isSetAtOnce(v) })
	}
	n := m.pick(m.file, func(n *syntax.Node) bool { return takesBranch(n) && len(objects(n)) > 0 })
	if n == nil {
		return false
	}
	m.addClass(n, m.drawRare(), "static volatile java.lang.Object held;", "static void escape(java.lang.Object o) { held = o; held = null; }")
	m.replace(n, "{ if (%s.rare()) %[1]s.escape(%s); %s }", m.class, gen.Pick(m.Random, objects(n)...).Name, n.Text())
	return true
}
