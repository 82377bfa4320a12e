// Package parse turns bytecode into IR, inlining calls and speculating as it goes.
package parse

import (
	"slices"

	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/fault"
	"github.com/coldcall/coldcall/internal/builtin/fold"
	"github.com/coldcall/coldcall/internal/builtin/inline"
	"github.com/coldcall/coldcall/internal/builtin/ir"
	"github.com/coldcall/coldcall/internal/builtin/option"
)

// Parser builds one graph at a time. While it does, a nil Graph.At means that control does not reach this point.
type Parser struct {
	g    *ir.Graph
	tree *inline.Tree
	// nullChecked notes the block in which a value was last checked.
	nullChecked ir.Mark
	// late says that the graph has been optimized once, so no call waits any longer.
	late bool
	// frames keeps one frame for each depth, with its memory.
	frames []*frame
}

// Method parses the graph's root from its start.
func (p *Parser) Method(g *ir.Graph, tree *inline.Tree) {
	f := p.start(g, tree)
	for i, param := range g.Root.Params {
		f.regs[i] = g.Emit(ir.Param, param.Kind.Widened(), int64(i))
		f.regs[i].Type = ir.Declared(param.Class)
	}
	if !g.Root.Static {
		f.regs[0].Type.NonNull = true
	}
	f.run(0)
}

// Loop parses the graph's root from the head of an outermost loop, for on-stack replacement.
func (p *Parser) Loop(g *ir.Graph, tree *inline.Tree, loop *bc.LoopInfo) {
	f := p.start(g, tree)
	for reg := range f.flow.LiveBefore(loop.Head).All() {
		f.regs[reg] = g.Emit(ir.Param, loop.Kinds[reg], int64(reg))
	}
	g.Did(option.OnStackReplacement)
	f.run(loop.Head)
}

func (p *Parser) start(g *ir.Graph, tree *inline.Tree) *frame {
	p.g, p.tree, p.nullChecked, p.late = g, tree, g.NewMark(), false
	return p.newFrame(0, nil, false)
}

// inline parses the callee of a node into the block At, and returns its frame with the ways out of it.
func (p *Parser) inline(id int32, args []*ir.Value, caller *ir.State, callerCatches bool) *frame {
	node := p.tree.Nodes[id]
	p.g.Did(option.Inlining)
	callee := p.newFrame(id, caller, callerCatches)
	callee.leaves = p.deoptsAt(node.Site)
	copy(callee.regs, args)
	if !node.Method.Static && args[0].Op != ir.Const {
		// What the checks before the call have shown holds within the callee, and only there.
		receiver, outside := args[0], args[0].Type
		defer func() { receiver.Type = outside }()
		if node.Receiver != nil {
			receiver.Type = ir.Instance(node.Receiver)
		}
		receiver.Type.NonNull = true
	}
	callee.run(0)
	return callee
}

func (p *Parser) deoptsAt(site *bc.Site) bool {
	return p.tree.DeoptsAt(site) && p.g.Apply(option.ForcedDeoptimization)
}

// exit is an open block that leaves a frame, with the result or the exception.
type exit struct {
	block *ir.Block
	value *ir.Value
}

// join makes the exits meet in the block At, and returns their value there.
func (p *Parser) join(exits []exit) *ir.Value {
	g := p.g
	switch len(exits) {
	case 0:
		g.At = nil
		return nil
	case 1:
		g.At = exits[0].block
		return exits[0].value
	}
	merge, values := g.NewBlock(), g.Values(len(exits))
	for i, e := range exits {
		g.Jump(e.block, merge)
		values[i] = e.value
	}
	g.At = merge
	return p.phi(values)
}

// phi merges one value from each predecessor of the block At.
func (p *Parser) phi(values []*ir.Value) *ir.Value {
	if !slices.ContainsFunc(values, func(v *ir.Value) bool { return v != values[0] }) {
		return values[0]
	}
	phi := p.g.NewPhi(p.g.At, values[0].Kind, len(values))
	copy(phi.Args, values)
	phi.Type = fold.TypeOfPhi(p.g, phi)
	return phi
}

// joinReturns is join for the normal exits of an inlined callee.
func (p *Parser) joinReturns(callee *frame) *ir.Value {
	result := p.join(callee.returns)
	if p.g.Has(fault.ResultTypeFromLastReturn) && p.g.On(option.TypePropagation) && result != nil && result.Block == p.g.At && result.Op == ir.Phi {
		result.Type = result.Last().Type
	}
	return result
}
