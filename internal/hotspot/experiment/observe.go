package experiment

import (
	"slices"

	"github.com/coldcall/coldcall/internal/classfile"
	"github.com/coldcall/coldcall/internal/hotspot/jvmlog"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// observer joins the root's inline tree with the compile log and the bytecode.
type observer struct {
	program  *program
	compiler plan.Compiler
	tree     jvmlog.Tree
	// logged is the tree's calls, index for index.
	logged []target.Call
	log    jvmlog.Profiles
	graal  jvmlog.GraalProfiles
	// complete means that a call which the tree lacks was left out of the code.
	complete bool
}

func (t *trial) observe(log jvmlog.Profiles) []target.ObservedCall {
	tree := t.trees[0]
	o := observer{t.program, t.Plan.Compiler, tree, tree.Model().Calls, log, t.graal, t.bailout == "" && t.Plan.Compiler != plan.C1}
	return o.callsOf(-1, tree.Root, tree.Body, 1)
}

// callsOf returns a method's calls in bytecode order, each with all below it.
func (o *observer) callsOf(parent int, caller jvmlog.Method, body *classfile.Method, depth int) []target.ObservedCall {
	type subtree struct {
		bci   int
		calls []target.ObservedCall
	}
	var subtrees []subtree
	isOwn := body != nil && o.program.class(caller.Class) != nil
	for i, n := range o.tree.Nodes {
		if n.Parent != parent {
			continue
		}
		calls := []target.ObservedCall{o.loggedCall(i, body, isOwn)}
		if n.Inlined && !n.Intrinsic {
			calls = append(calls, o.callsOf(i, n.Callee, n.Body, depth+1)...)
		}
		subtrees = append(subtrees, subtree{n.BCI, calls})
	}
	for i := 0; isOwn && o.complete && i < len(body.Calls); i++ {
		instruction := &body.Calls[i]
		if slices.ContainsFunc(subtrees, func(s subtree) bool { return s.bci == instruction.BCI }) {
			continue
		}
		if call, ok := o.unloggedCall(instruction, caller, body); ok {
			call.Depth = depth
			subtrees = append(subtrees, subtree{instruction.BCI, []target.ObservedCall{call}})
		}
	}
	slices.SortStableFunc(subtrees, func(a, b subtree) int { return a.bci - b.bci })
	var calls []target.ObservedCall
	for _, s := range subtrees {
		calls = append(calls, s.calls...)
	}
	return calls
}

func (o *observer) loggedCall(index int, caller *classfile.Method, isOwn bool) target.ObservedCall {
	n := o.tree.Nodes[index]
	call := target.ObservedCall{Call: o.logged[index], Receivers: o.graal.ReceiversOf(n)}
	if !isOwn {
		call.Site, call.Line = plan.Site{}, 0
	} else if n.Instruction != nil {
		call.Virtual = o.isVirtual(n.Instruction)
	}
	if n.Receiver.Class != "" {
		call.Receivers = []target.Receiver{n.Receiver.Model()}
	}
	if call.Reason == target.ReasonVirtual && o.compiler == plan.C2 && caller != nil {
		receivers, _ := o.log.Receivers(n.Caller, caller, n.BCI)
		call.Reason, call.Receivers = unbound(receivers)
	}
	return call
}

// unloggedCall accounts for a call that the tree lacks. Graal does not log the
// library's calls that it replaces, nor C2 on 8 a virtual call.
func (o *observer) unloggedCall(instruction *classfile.Call, caller jvmlog.Method, body *classfile.Method) (target.ObservedCall, bool) {
	if instruction.Op == classfile.InvokeDynamic || o.compiler == plan.Graal && o.program.class(instruction.Class) == nil {
		return target.ObservedCall{}, false
	}
	call := target.ObservedCall{Virtual: o.isVirtual(instruction), Call: target.Call{
		Site: instruction.Site, Callee: plan.MethodName(instruction.Class, instruction.Name), Line: instruction.Line,
	}}
	receivers, parsed := o.log.Receivers(caller, body, instruction.BCI)
	if !parsed {
		call.Reason, call.Pruned = target.ReasonNotReached, true
		return call, true
	}
	call.Reason, call.Receivers = unbound(receivers)
	return call, call.Virtual
}

// unbound tells by its profile why C2 could not bind a call.
func unbound(receivers []target.Receiver) (target.Reason, []target.Receiver) {
	if len(receivers) == 0 {
		return target.ReasonNoTypeProfile, nil
	}
	return target.ReasonMegamorphic, receivers
}

// isVirtual reports whether a call of an interface, or of one of the program's classes, has no single callee.
func (o *observer) isVirtual(call *classfile.Call) bool {
	class := o.program.class(call.Class)
	if class == nil || call.Op != classfile.InvokeVirtual {
		return call.Op == classfile.InvokeInterface
	}
	m := class.Method(call.Name, call.Descriptor)
	return !class.Access.Has(classfile.Final) && (m == nil || !m.Access.Has(classfile.Final|classfile.Private))
}
