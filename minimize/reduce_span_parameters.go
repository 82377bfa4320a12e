package minimize

import (
	"slices"

	"github.com/coldcall/coldcall/internal/target"
)

// eachSpanFamily visits each method with those that may override it, or that it may override.
func (e *editor) eachSpanFamily(visit func(family []*node)) {
	var families [][]*node
	for _, m := range e.nodes() {
		if !m.Is("METHOD") {
			continue
		}
		isVirtual := func(m *node) bool { return m.Symbol == "METHOD" && !m.Traits.Has(target.Static) }
		i := slices.IndexFunc(families, func(f []*node) bool {
			return isVirtual(m) && isVirtual(f[0]) && f[0].Name == m.Name && len(f[0].All("Parameters")) == len(m.All("Parameters"))
		})
		if i < 0 {
			families = append(families, []*node{m})
		} else {
			families[i] = append(families[i], m)
		}
	}
	for _, family := range families {
		if !slices.ContainsFunc(family, e.isPinned) {
			visit(family)
		}
	}
}

// callsOf returns the calls of a family. It returns false if a method reference names one of them.
func callsOf(family []*node) (calls []*node, ok bool) {
	for _, m := range family {
		for _, use := range m.Uses {
			calls = append(calls, callOf(use))
		}
	}
	return calls, !slices.Contains(calls, nil)
}

// offerSpanParameters drops a parameter, or a record's component, at every call and override.
func offerSpanParameters(e *editor) {
	e.eachSpanFamily(func(family []*node) {
		calls, ok := callsOf(family)
		for i, p := range family[0].All("Parameters") {
			if !ok || family[0].Traits.Has(target.Varargs) || slices.ContainsFunc(p.Uses, func(use *node) bool { return e.base.attributed.frozen[use] }) {
				continue
			}
			for _, value := range standInsFor(p, calls, i) {
				e.offerOn(p, func() {
					e.dropArguments(calls, i)
					for _, m := range family {
						e.dropSpanParameter(m.All("Parameters")[i], value)
					}
				})
			}
		}
	})
	for _, component := range e.nodes() {
		if !isComponent(component) {
			continue
		}
		e.offerOn(component, func() {
			creations := slices.DeleteFunc(slices.Clone(e.nodes()), func(n *node) bool { return !n.Is("NEW_CLASS") || n.Owner != component.Owner })
			e.dropArguments(creations, slices.Index(itemsAround(component), component))
			e.delete(component)
			for _, use := range component.Uses {
				e.eraseUse(use)
			}
		})
	}
}

// standInsFor lists the arguments that can take a parameter's place in its method. Nil stands for a constant.
func standInsFor(p *node, calls []*node, index int) []*node {
	for _, call := range calls {
		if arguments := call.All("Arguments"); len(p.Uses) > 0 && index < len(arguments) && namesNoLocal(arguments[index]) {
			return []*node{arguments[index], nil}
		}
	}
	return []*node{nil}
}

func (e *editor) dropArguments(calls []*node, index int) {
	for _, call := range calls {
		if arguments := call.All("Arguments"); index >= 0 && index < len(arguments) {
			e.delete(arguments[index])
		}
	}
}

func (e *editor) dropSpanParameter(p, argument *node) {
	e.delete(p)
	body := p.Parent.Child("Body")
	if argument != nil && len(p.Uses) > 0 && (len(p.Uses) > 1 && len(argument.Children) > 0 || slices.ContainsFunc(p.Uses, (*node).IsAssigned)) {
		first := body.Children[0]
		e.putStatements(first, say(p.Text()+" = "+argument.Text()+";\n"), textOf(first))
		return
	}
	for _, use := range p.Uses {
		if argument == nil {
			e.eraseUse(use)
		} else {
			e.put(use, e.converted(say(argument.Text()), argument, use))
		}
	}
}

// offerSpanResults makes a method void if no call uses its result.
func offerSpanResults(e *editor) {
	offer := func(family []*node) {
		calls, ok := callsOf(family)
		if !ok || family[0].Type == "void" || slices.ContainsFunc(calls, func(call *node) bool { return !call.Parent.Is("EXPRESSION_STATEMENT") }) {
			return
		}
		e.offerOn(family[0], func() {
			for _, m := range family {
				e.put(m.Child("ReturnType"), say("void"))
				for _, s := range m.Subtree {
					if s.Is("RETURN") && s.Destination() == m {
						e.dropReturnedValue(s)
					}
				}
			}
		})
	}
	e.eachSpanFamily(offer)
	for _, m := range e.nodes() {
		if m.Is("METHOD") && m.Name == target.DriverMethod && e.isEntryNode(m) {
			offer([]*node{m})
		}
	}
}

func (e *editor) dropReturnedValue(s *node) {
	var pieces []piece
	for _, call := range callsAtTop(s) {
		pieces = slices.Concat(pieces, textOf(call), say(";\n"))
	}
	if !givesResult(s) {
		pieces = append(pieces, say("return;")...)
	}
	e.putStatements(s, pieces)
}
