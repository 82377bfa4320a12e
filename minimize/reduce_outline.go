package minimize

import "github.com/coldcall/coldcall/internal/java"

// leastOutlined is the size, in nodes, under which a method cannot be shorter than its copies.
const leastOutlined = 8

// offerOutlining moves an expression that is repeated into a method of its own.
func offerOutlining(e *editor) {
	var texts []string
	copies := map[string][]*java.Expr{}
	eachValue(e.tree, func(slot *java.Expr) {
		if countNodes(*slot) >= leastOutlined && !java.Contains(*slot, staysInPlace) {
			text := java.Print(*slot)
			if copies[text] = append(copies[text], slot); len(copies[text]) == 2 {
				texts = append(texts, text)
			}
		}
	})
	for _, text := range texts {
		first := *copies[text][0]
		e.offer(first, func() { e.outline(first, copies[text]) })
	}
}

func staysInPlace(x java.Expr) bool {
	_, isLambda := x.(*java.Lambda)
	return isLambda || needsThis(x) || java.VarOf(java.TargetOf(x)) != nil
}

func (e *editor) outline(x java.Expr, slots []*java.Expr) {
	m := &java.Method{
		Pos: x.Position(), Modifiers: java.Static, ResultName: java.NameOf(typeOf(x)), Name: newNamer(e.tree).fresh("shared"),
		Body: block(&java.Return{X: movable(x, typeOf(x))}),
	}
	call := &java.Call{Name: m.Name}
	for _, v := range java.UsedVars(x) {
		m.Params = append(m.Params, &java.Var{Pos: v.Pos, TypeName: java.NameOf(v.Type), Name: v.Name})
		call.Args = append(call.Args, java.Ident(v.Name))
	}
	for _, slot := range slots {
		replace(slot, java.Clone(call))
	}
	addMember(e.tree.Main.Owner, m)
}
