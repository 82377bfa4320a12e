package minimize

import (
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/target"
)

// offerUnusedSpans removes the members, imports and variables that nothing reaches.
func offerUnusedSpans(e *editor) {
	for _, n := range e.unusedNodes() {
		e.offerOn(n, func() { e.delete(n) })
	}
}

// unusedNodes lists the outermost declarations that the entries do not reach.
func (e *editor) unusedNodes() (unused []*node) {
	r := reach{live: map[*node]bool{}, words: map[string]bool{}}
	for size := -1; size != len(r.live)+len(r.words); {
		size = len(r.live) + len(r.words)
		for _, n := range e.nodes() {
			if n.Role == target.RoleMember && !r.live[n] && (e.isEntryNode(n) || r.isImplied(n) || n.Name != "" && e.flagsMention(n.Name)) {
				r.mark(n)
			}
		}
	}
	for _, n := range e.nodes() {
		if isRemovable(n) && !r.live[n] && (len(unused) == 0 || !unused[len(unused)-1].Holds(n)) {
			unused = append(unused, n)
		}
	}
	return unused
}

// isRemovable reports whether a node is a declaration that does nothing unless it is named.
func isRemovable(n *node) bool {
	return n.Role == target.RoleMember || isListed(n) && (n.IsClass() || n.Is("VARIABLE") && !acts(n))
}

func acts(x *node) bool {
	return x.Is("METHOD_INVOCATION") || x.Is("NEW_CLASS") && x.Declaration != nil || x.Target() != nil || !x.Is("LAMBDA_EXPRESSION") && !x.IsClass() && slices.ContainsFunc(x.Children, acts)
}

// reach is what is known to be needed.
type reach struct {
	live map[*node]bool
	// words holds the names, the string literals and the packages that live code mentions, and the types of its lambdas.
	words map[string]bool
}

func (r *reach) mark(n *node) {
	if n == nil || r.live[n] {
		return
	}
	if r.mark(n.Parent); isRemovable(n) || n.Parent == nil {
		r.live[n] = true
		r.scan(n)
	}
}

func (r *reach) scan(n *node) {
	switch {
	case n.Is("IMPORT"):
		return
	case n.Is("STRING_LITERAL"):
		r.words[n.Text()] = true
	case n.Is("LAMBDA_EXPRESSION", "MEMBER_REFERENCE"):
		class, _, _ := strings.Cut(n.Type, "<")
		r.words["->"+class] = true
	case n.Is("IDENTIFIER"):
		r.words[strings.TrimSuffix(n.Owner, n.Name)+"*"], r.words["."+n.Name] = true, true
	}
	if n.Role == target.RoleExpression {
		r.words[n.Name] = true
	}
	if n.Declaration != nil && isRemovable(n.Declaration) {
		r.mark(n.Declaration)
	}
	for _, child := range n.Children {
		if !isRemovable(child) {
			r.scan(child)
		}
	}
}

// isImplied reports whether live code needs a member without naming it.
func (r *reach) isImplied(n *node) bool {
	if n.Is("IMPORT") {
		name := n.Children[0]
		if name.Name == "*" {
			return r.words[name.Text()] || name.Children[0].Symbol != "PACKAGE"
		}
		return r.words["."+name.Name] || !name.Is("MEMBER_SELECT") || strings.HasPrefix(n.Text(), "import module")
	}
	holder := n.Parent
	for holder != nil && !isRemovable(holder) {
		holder = holder.Parent
	}
	switch {
	case r.words[`"`+n.Name+`"`]:
		return true
	case holder == nil || !r.live[holder]:
		return false
	case n.Is("BLOCK"), n.Symbol == "CONSTRUCTOR", isComponent(n), isEnumConstant(n), n.Traits.Has(target.OverridesLibrary):
		return true
	case !n.Is("METHOD") || n.Traits.Has(target.Static):
		return false
	}
	class, _, _ := strings.Cut(n.Parent.Type, "<")
	if n.Child("Body") == nil && r.words["->"+class] {
		r.words[n.Name] = true
	}
	return r.words[n.Name] && (n.Traits.Has(target.Overrides) || n.Child("Body") == nil || slices.ContainsFunc(n.Parent.Children, isComponent))
}
