// Package syntax links the attributed spans of any Java source into a tree, for those who edit its text.
package syntax

import (
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/internal/target"
)

// File is a source file that compiles. It never changes.
type File struct {
	Source string
	// Nodes is in preorder.
	Nodes []*Node
}

// Node is a span with its relations. Is, Child, All and Bare take a nil Node.
type Node struct {
	target.Span
	Parent   *Node
	Children []*Node
	// Declaration is that of what the node names, if it is in the file. Uses is the converse.
	Declaration *Node
	Uses        []*Node
	// Subtree is the node and all that is inside it, in preorder.
	Subtree []*Node
	source  string
}

// Read has javac attribute a program. One that does not compile is bad input.
func Read(ctx context.Context, javac target.Attributor, program target.Program) (*File, error) {
	spans, err := javac.Attribute(ctx, program)
	if err != nil {
		return nil, err
	}
	f := &File{Source: program.Source, Nodes: make([]*Node, len(spans))}
	for i, span := range spans {
		f.Nodes[i] = &Node{Span: span, source: f.Source}
	}
	for i, span := range spans {
		n := f.Nodes[i]
		if span.Parent >= 0 {
			n.Parent = f.Nodes[span.Parent]
			n.Parent.Children = append(n.Parent.Children, n)
		}
		if span.Declaration >= 0 {
			n.Declaration = f.Nodes[span.Declaration]
			n.Declaration.Uses = append(n.Declaration.Uses, n)
		}
	}
	for i, n := range slices.Backward(f.Nodes) {
		size := 1
		for _, child := range n.Children {
			size += len(child.Subtree)
		}
		n.Subtree = f.Nodes[i : i+size : i+size]
	}
	return f, nil
}

// Text returns the node's source.
func (n *Node) Text() string { return n.source[n.Start:n.End] }

// Is reports whether the node has one of the kinds.
func (n *Node) Is(kinds ...string) bool { return n != nil && slices.Contains(kinds, n.Kind) }

// Child returns the first child in a slot, or nil.
func (n *Node) Child(slot string) *Node {
	if all := n.All(slot); len(all) > 0 {
		return all[0]
	}
	return nil
}

// All returns the children in a slot.
func (n *Node) All(slot string) (all []*Node) {
	if n == nil {
		return nil
	}
	for _, child := range n.Children {
		if child.Slot == slot {
			all = append(all, child)
		}
	}
	return all
}

// Ancestors yields the nodes around this one, from the nearest.
func (n *Node) Ancestors() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for at := n.Parent; at != nil && yield(at); at = at.Parent {
		}
	}
}

// Enclosing returns the nearest ancestor with one of the kinds, or nil.
func (n *Node) Enclosing(kinds ...string) *Node {
	for at := range n.Ancestors() {
		if at.Is(kinds...) {
			return at
		}
	}
	return nil
}

// Holds reports whether other is the node or inside it.
func (n *Node) Holds(other *Node) bool {
	for other != nil && other != n {
		other = other.Parent
	}
	return other != nil
}

// Contains reports whether the node or one inside it passes the test.
func (n *Node) Contains(test func(*Node) bool) bool { return slices.ContainsFunc(n.Subtree, test) }

// Member returns the node itself if it is a member or an import, or else the nearest one around it, or nil.
func (n *Node) Member() *Node {
	for n != nil && n.Role != target.RoleMember {
		n = n.Parent
	}
	return n
}

// Bare returns the expression inside any parentheses.
func (n *Node) Bare() *Node {
	for n.Is("PARENTHESIZED") {
		n = n.Children[0]
	}
	return n
}

// Wrapped returns the outermost parentheses around an expression, or the expression.
func (n *Node) Wrapped() *Node {
	for n.Parent.Is("PARENTHESIZED") {
		n = n.Parent
	}
	return n
}

// NameStart returns the offset of the name that the node declares or ends in, or -1 if the source does not spell it plainly.
func (n *Node) NameStart() int {
	if n.Role == target.RoleExpression {
		if n.Name == "" || !strings.HasSuffix(n.Text(), n.Name) {
			return -1
		}
		return n.End - len(n.Name)
	}
	start, end, at := n.Start, n.End, -1
	if modifiers := n.Child("Modifiers"); modifiers != nil {
		start = modifiers.End
	}
	if value := n.Child("Initializer"); value != nil && n.Symbol != "ENUM_CONSTANT" {
		end = value.Start
	}
	if result := n.Child("ReturnType"); result != nil && result.Type != "" && !strings.Contains(result.Text(), "(") {
		start = result.End
	}
	for lexeme := range java.Lexemes(n.source[start:max(start, end)]) {
		if lexeme.Text == n.Name || n.Symbol == "CONSTRUCTOR" && lexeme.Text == n.Parent.Name {
			if at = start + lexeme.Start; n.Is("METHOD") || n.IsClass() || n.Symbol == "ENUM_CONSTANT" {
				break
			}
		}
	}
	return at
}
