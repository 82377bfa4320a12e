package rewrite

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/gen"
	"github.com/coldcall/coldcall/internal/java/outline"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/internal/target/syntax"
)

const (
	// Spliced code gets arrays of this length, and as many iterations in all. It runs once in as many passes.
	spliceBudget = 64
	// leastSpliced is the fewest nodes that are worth a splice.
	leastSpliced = 6
)

// splice runs a statement of the donor on the numbers that a statement of the program uses.
// It works on copies and its own arrays, and what it throws is caught, so the program cannot notice it.
func splice(m *mutation) bool {
	n := m.pick(m.file, takesBranch)
	if n == nil || m.donor() == nil {
		return false
	}
	piece := m.pick(m.donor(), isSelfContained)
	if piece == nil {
		return false
	}
	numbers, _ := freeLocals(n)
	numbers = gen.Keep(numbers, func(v *syntax.Node) bool { return isNumber(v.Type) && isSetAtOnce(v) })
	s, sum := signature{result: "long"}, "0"
	var arguments []string
	for _, use := range piece.Subtree {
		p := parameter{use.Type, use.Name}
		if !use.Is("IDENTIFIER") || use.Declaration == nil || piece.Holds(use.Declaration) || slices.Contains(s.parameters, p) {
			continue
		}
		number := m.class + ".calls"
		if len(numbers) > 0 && m.Chance(75) {
			number = gen.Pick(m.Random, numbers...).Name
		}
		switch element, isArray := strings.CutSuffix(use.Type, "[]"); {
		case isArray:
			arguments = append(arguments, fmt.Sprintf("new %s[%d]", element, spliceBudget))
		case element == "boolean":
			arguments = append(arguments, number+" > 0")
		default:
			arguments, sum = append(arguments, "("+element+") "+number), sum+" + (long) "+use.Name
		}
		s.parameters = append(s.parameters, p)
	}
	fuel := m.method + "fuel"
	m.addClass(n, rare(spliceBudget), "static long sink;", fmt.Sprintf(
		"static %s { int %s = %d; try { %s } catch (java.lang.RuntimeException %sthrown) { } return %s; }",
		s.header("spliced"), fuel, spliceBudget, metered(piece, fuel), m.method, sum))
	m.replace(n, "{ if (%s.rare()) %[1]s.sink += %[1]s.spliced(%s); %s }", m.class, strings.Join(arguments, ", "), n.Text())
	return true
}

func isNumber(typeName string) bool { return syntax.IsPrimitive(typeName) && typeName != "boolean" }

// isSelfContained reports whether a statement needs only primitives, arrays of them and pure functions of the JDK.
func isSelfContained(n *syntax.Node) bool {
	if len(n.Subtree) < leastSpliced || len(n.Subtree) > maxCopied || !isStatement(n) || n.JumpsOut() || !completes(n) {
		return false
	}
	return !n.Contains(func(inner *syntax.Node) bool {
		switch {
		case inner.Is("NEW_ARRAY", "NEW_CLASS", "LAMBDA_EXPRESSION", "MEMBER_REFERENCE", "SWITCH_EXPRESSION", "ASSERT", "STRING_LITERAL"):
			return true
		case !inner.Is("IDENTIFIER", "MEMBER_SELECT"):
			return false
		case inner.Declaration != nil:
			return inner.Is("MEMBER_SELECT") || !inner.Traits.Has(target.Value) || !syntax.IsPrimitive(strings.TrimSuffix(inner.Type, "[]"))
		case inner.Is("MEMBER_SELECT") && inner.Name == "length":
			return false
		}
		pure := []string{"java.lang.Math", "java.lang.Integer", "java.lang.Long", "java.lang.Short", "java.lang.Byte", "java.lang.Float", "java.lang.Double"}
		imported := inner.Is("IDENTIFIER") && inner.Symbol != "CLASS"
		return !slices.Contains(pure, inner.Owner) || inner.Name == "random" || imported
	})
}

// metered returns a statement's text with each iteration paid for from a variable.
func metered(n *syntax.Node, fuel string) string {
	var edits []outline.Edit
	for _, loop := range n.Subtree {
		if loop.IsLoop() {
			body := loop.Child("Statement")
			edits = append(edits, outline.Insert(body.Start-n.Start, "{ if (--"+fuel+" < 0) return 0; "), outline.Insert(body.End-n.Start, " }"))
		}
	}
	return outline.Apply(n.Text(), edits...)
}
