package minimize

import (
	"cmp"
	"slices"

	"github.com/coldcall/coldcall/internal/target"
)

// offerSpanConstructors inlines the constructor of an object that is only read, with variables for its fields.
func offerSpanConstructors(e *editor) {
	for _, creation := range e.nodes() {
		if !creation.Is("NEW_CLASS") || creation.Declaration == nil || statementAround(creation) == nil || creation.Declaration.Holds(creation) {
			continue
		}
		b := body{owner: creation.Declaration, statements: slices.DeleteFunc(creation.Declaration.Child("Body").All("Statements"), (*node).CallsConstructor)}
		reads, holder := []*node{creation.Wrapped()}, statementAround(creation)
		if holder == creation.Parent && holder.Is("VARIABLE") {
			reads = holder.Uses
		} else if holder == creation.Parent && holder.Is("EXPRESSION_STATEMENT") {
			reads = nil
		} else {
			holder = nil
		}
		if !b.fits(creation) || slices.ContainsFunc(reads, func(x *node) bool { return !x.Parent.Is("MEMBER_SELECT") || x.Parent.Symbol != "FIELD" }) {
			continue
		}
		offer := func(unused ...*node) {
			e.offerOn(creation, func() {
				if e.claim(creation.Member()) {
					e.inlineConstructor(b, creation, holder, reads)
					for _, n := range unused {
						e.delete(n)
					}
				}
			})
		}
		offer()
		// No sweep takes a constructor from a class that stays, since its final fields may need it.
		if len(b.owner.Uses) == 1 {
			offer(b.owner)
		}
	}
}

// inlineConstructor takes the statement that is no more than the creation, if there is one.
func (e *editor) inlineConstructor(b body, creation, holder *node, reads []*node) {
	taken, variables := namer{}, map[*node]string{}
	for _, n := range e.nodes() {
		taken[n.Name] = true
	}
	var changes []cut
	for _, n := range b.owner.Subtree {
		field := n.Declaration
		if field == nil || n.Symbol != "FIELD" || n.Traits.Has(target.Static) || len(n.Children) > 0 && n.Children[0].Name != "this" {
			continue
		}
		text, declared := variables[field]
		if !declared {
			variables[field] = taken.fresh(field.Name)
			text = e.typeName(field.Type) + " " + variables[field]
		}
		changes = append(changes, cut{n.Start, n.End, say(text)})
	}
	for _, x := range reads {
		e.put(x.Parent, say(cmp.Or(variables[x.Parent.Declaration], constantsOf(x.Parent.Type)[0])))
	}
	before, _ := e.bound(b, creation, changes)
	if statement := statementAround(creation); holder == nil {
		e.putStatements(statement, before, textOf(statement))
	} else {
		e.putStatements(holder, before)
	}
}
