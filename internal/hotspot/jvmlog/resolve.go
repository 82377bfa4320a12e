package jvmlog

import (
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/classfile"
	"github.com/coldcall/coldcall/internal/target"
)

// Lookup returns the class with a binary name, or nil if it has none.
type Lookup func(name string) *classfile.Class

// Tree is a compilation that has been matched with class files.
type Tree struct {
	Task
	// Body is the root, or nil if its class is unknown.
	Body *classfile.Method
	// Nodes is in preorder.
	Nodes []Node
}

// Node is a call with its place in the tree and in the class files.
type Node struct {
	Call
	// Parent is an index in Nodes, or -1 for a call in the root.
	Parent int
	Caller Method
	// Instruction is the call in the caller, or nil if that class is unknown.
	Instruction *classfile.Call
	// Body is the callee, or nil if its class is unknown.
	Body *classfile.Method
}

// Resolve matches the calls with the class files that lookup knows.
func (c *Compilation) Resolve(lookup Lookup) Tree {
	r := resolver{lookup: lookup, calls: c.Calls, nodes: make([]Node, 0, len(c.Calls))}
	tops := r.children(-1)
	body := r.findBody(c.Root, c.Size, tops)
	r.addCalls(tops, -1, c.Root, body)
	return Tree{Task: c.Task, Body: body, Nodes: r.nodes}
}

// Model returns the tree with sites and source lines, and free of addresses.
func (t Tree) Model() target.Compilation {
	calls := make([]target.Call, len(t.Nodes))
	for i, n := range t.Nodes {
		calls[i] = target.Call{
			Callee: n.Callee.Stable().String(), Depth: n.Depth, Line: n.Line, Size: n.Size,
			Inlined: n.Inlined, Late: n.Late, Reason: n.Reason, Words: n.Words,
		}
		if n.Instruction != nil {
			calls[i].Site = n.Instruction.Site
		}
	}
	return target.Compilation{Root: t.Root.Stable().String(), OSR: t.OSR, Calls: calls}
}

// Stable returns m without the parts of a hidden class's name that vary from run to run.
func (m Method) Stable() Method {
	class, _, hidden := strings.Cut(m.Class, "/")
	if host, _, isLambda := strings.Cut(class, "$$Lambda"); hidden && isLambda {
		class = host + "$$Lambda"
	}
	return Method{class, m.Name}
}

type resolver struct {
	lookup Lookup
	calls  []Call
	nodes  []Node
}

// children returns the indexes of the calls that are printed under calls[i],
// or under the root if i is -1.
func (r *resolver) children(i int) []int {
	depth := 1
	if i >= 0 {
		depth = r.calls[i].Depth + 1
	}
	var found []int
	for j := i + 1; j < len(r.calls) && r.calls[j].Depth >= depth; j++ {
		if r.calls[j].Depth == depth {
			found = append(found, j)
		}
	}
	return found
}

// addCalls adds the calls of one method, site by site.
func (r *resolver) addCalls(calls []int, parent int, caller Method, body *classfile.Method) {
	for len(calls) > 0 {
		n := 1
		for n < len(calls) && calls[n] == calls[n-1]+1 && r.isSecondReceiver(calls[n]) {
			n++
		}
		r.addSite(calls[:n], Node{Parent: parent, Caller: caller, Instruction: instructionAt(body, r.calls[calls[0]].BCI)})
		calls = calls[n:]
	}
}

func (r *resolver) isSecondReceiver(i int) bool {
	call, previous := &r.calls[i], &r.calls[i-1]
	return call.sameSite(previous) && call.Receiver.Class != "" && call.Receiver.Class != previous.Receiver.Class
}

// addSite adds the callees of one site, whose own calls all follow the last of them.
func (r *resolver) addSite(callees []int, site Node) {
	shared := r.children(callees[len(callees)-1])
	nodes := make([]Node, len(callees))
	for i, index := range callees {
		nodes[i] = r.newNode(site, r.calls[index], shared)
	}
	for i, own := range r.share(shared, nodes) {
		r.nodes = append(r.nodes, nodes[i])
		r.addCalls(own, len(r.nodes)-1, nodes[i].Callee, nodes[i].Body)
	}
}

func (r *resolver) newNode(n Node, call Call, children []int) Node {
	n.Call = call
	if n.Instruction != nil {
		n.Line = n.Instruction.Line
		if class := r.lookup(call.Callee.Class); class != nil && n.Instruction.Name == call.Callee.Name {
			n.Body = class.Method(call.Callee.Name, n.Instruction.Descriptor)
		}
	}
	if n.Body == nil {
		n.Body = r.findBody(call.Callee, call.Size, children)
	}
	if n.Body != nil {
		n.Size = n.Body.CodeSize
	}
	return n
}

// share deals calls out to the callees of one site. C2 parses the callee that it
// printed last first, so a call belongs to the last one that could still make it.
func (r *resolver) share(calls []int, callees []Node) [][]int {
	if len(callees) == 1 {
		return [][]int{calls}
	}
	shares := make([][]int, len(callees))
	for _, index := range calls {
		owner := len(callees) - 1
		for i, callee := range slices.Backward(callees) {
			if callee.Inlined && r.couldMake(callee.Body, shares[i], index) {
				owner = i
				break
			}
		}
		shares[owner] = append(shares[owner], index)
	}
	return shares
}

func (r *resolver) couldMake(body *classfile.Method, made []int, index int) bool {
	call := &r.calls[index]
	if body != nil && !hasCall(body, call) {
		return false
	}
	if n := len(made); n > 0 && made[n-1] == index-1 && r.isSecondReceiver(index) {
		return true
	}
	return !slices.ContainsFunc(made, func(earlier int) bool { return r.calls[earlier].BCI == call.BCI })
}

// findBody tells overloads apart by their size, and then by their calls.
func (r *resolver) findBody(m Method, size int, calls []int) *classfile.Method {
	class := r.lookup(m.Class)
	if class == nil {
		return nil
	}
	var first *classfile.Method
	for i := range class.Methods {
		body := &class.Methods[i]
		if body.Name != m.Name || size != 0 && body.CodeSize != size {
			continue
		}
		if !slices.ContainsFunc(calls, func(call int) bool { return !hasCall(body, &r.calls[call]) }) {
			return body
		}
		if first == nil {
			first = body
		}
	}
	return first
}

// hasCall reports whether body has an instruction that can stand for the call.
func hasCall(body *classfile.Method, call *Call) bool {
	instruction := instructionAt(body, call.BCI)
	return instruction != nil && (instruction.Name == call.Callee.Name || strings.HasPrefix(call.Callee.Class, "java.lang.invoke."))
}

func instructionAt(body *classfile.Method, bci int) *classfile.Call {
	if body == nil {
		return nil
	}
	i, found := slices.BinarySearchFunc(body.Calls, bci, func(call classfile.Call, bci int) int { return call.BCI - bci })
	if !found {
		return nil
	}
	return &body.Calls[i]
}
