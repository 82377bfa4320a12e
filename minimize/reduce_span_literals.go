package minimize

import (
	"math"
	"strconv"
	"strings"

	"github.com/coldcall/coldcall/internal/target"
)

// offerSpanElements shortens array literals and the arguments of variable arity: by halves, and one by one.
func offerSpanElements(e *editor) {
	for _, n := range e.nodes() {
		all := n.All("Initializers")
		if callee := n.Callee(); callee != nil && callee.Traits.Has(target.Varargs) && !callsHandle(n) {
			all = n.All("Arguments")
		}
		if e.base.attributed.frozen[n] {
			continue
		}
		drop := func(about *node, unwanted []*node) {
			e.offerOn(about, func() {
				for _, element := range unwanted {
					e.delete(element)
				}
			})
		}
		if half := len(all) / 2; half > 1 {
			drop(n, all[1:])
			drop(n, all[half:])
			drop(n, all[:half])
		}
		for i, element := range all {
			drop(element, all[i:i+1])
		}
	}
}

// offerSpanNumbers shrinks literals, and with them loop bounds, array lengths and inputs.
func offerSpanNumbers(e *editor) {
	for _, n := range e.nodes() {
		switch value, isInteger := integerOf(n); {
		case e.base.attributed.frozen[n]:
		case isInteger:
			suffix := n.Text()[len(strings.TrimRight(n.Text(), "lL")):]
			for _, smaller := range smallerNumbers(value) {
				if max(smaller, -smaller) < max(value, -value) || value == math.MinInt64 {
					e.offerInstead(n, say(strconv.FormatInt(smaller, 10)+suffix))
				}
			}
		case n.Is("FLOAT_LITERAL", "DOUBLE_LITERAL", "STRING_LITERAL") && literalMagnitude(n) > 0:
			for _, constant := range constantsOf(n.Type) {
				e.offerInstead(n, say(constant))
			}
		}
	}
}
