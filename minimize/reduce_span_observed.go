package minimize

import (
	"fmt"
	"slices"

	"github.com/coldcall/coldcall/internal/java"
)

// offerSpanObserved is offerObserved for a program outside the subset.
func offerSpanObserved(e *editor) {
	a := e.base.attributed
	for _, x := range a.probed() {
		kind, _ := java.PrimitiveKind(x.Type)
		for _, bits := range e.values[a.keyOf(x)] {
			literal := java.Print(&java.Literal{Value: bits.constant(kind)})
			if literal[0] == '-' && !takesAny(x) {
				literal = "(" + literal + ")"
			}
			e.offerInstead(x, say(literal))
		}
	}
}

// probed lists the numbers that a probe can wrap. It leaves out those whose type comes from their place, and
// tests, which may declare a pattern's variables and have only two values to try.
func (a *attributed) probed() (numbers []*node) {
	for _, x := range a.Nodes {
		if kind, _ := java.PrimitiveKind(x.Type); kind.IsNumeric() && x.IsOperand() && !x.IsConstant() && !a.frozen[x] && !callsHandle(x) && !x.Is("PARENTHESIZED", "SWITCH_EXPRESSION") {
			numbers = append(numbers, x)
		}
	}
	return numbers
}

// instrument returns the source with probes, and the key of each.
func (a *attributed) instrument() (source string, keys []string) {
	var cuts []cut
	wrap := func(n *node, before, after string) {
		cuts = append(cuts, cut{n.Start, n.End, slices.Concat(say(before), textOf(n), say(after))})
	}
	for id, x := range a.probed() {
		wrap(x, fmt.Sprintf("%s.see(%d, ", probeClass, id), ")")
		keys = append(keys, a.keyOf(x))
	}
	for _, n := range a.Nodes {
		if n.Is("METHOD") && n.Name == "main" && n.Child("Body") != nil {
			wrap(n.Child("Body"), "{ try ", " finally { "+probeClass+".report(); } }")
		}
	}
	return string(render(a.Source, cuts).text) + probeFor(keys), keys
}
