package minimize

// offerSpanImports imports a package as a whole in place of several of its classes.
func offerSpanImports(e *editor) {
	byPackage := map[string][]*node{}
	var firsts []*node
	for _, n := range e.nodes() {
		if !n.Is("IMPORT") || !n.Children[0].Is("MEMBER_SELECT") || n.Children[0].Children[0].Symbol != "PACKAGE" {
			continue
		}
		name := n.Children[0].Children[0].Text()
		if byPackage[name] = append(byPackage[name], n); len(byPackage[name]) == 2 {
			firsts = append(firsts, byPackage[name][0])
		}
	}
	for _, first := range firsts {
		name := first.Children[0].Children[0].Text()
		e.offerOn(first, func() {
			e.put(first, say("import "+name+".*;"))
			for _, other := range byPackage[name][1:] {
				e.delete(other)
			}
		})
	}
}
