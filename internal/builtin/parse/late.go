package parse

import (
	"github.com/coldcall/coldcall/internal/builtin/fault"
	"github.com/coldcall/coldcall/internal/builtin/inline"
	"github.com/coldcall/coldcall/internal/builtin/ir"
	"github.com/coldcall/coldcall/internal/builtin/option"
)

// InlineLate inlines the calls that the plan left for later, and the virtual
// calls whose receiver's class the optimizer has found out since they were parsed.
func (p *Parser) InlineLate() {
	p.nullChecked, p.late = p.g.NewMark(), true
	var calls []*ir.Value
	for _, b := range p.g.Blocks {
		for _, v := range b.Values {
			if v.Node != 0 && (v.Op == ir.CallVirtual && p.g.On(option.LateDevirtualization) || p.tree.Nodes[v.Node].Late) {
				calls = append(calls, v)
			}
		}
	}
	for len(calls) > 0 {
		p.g.Spend()
		call := calls[0]
		calls = calls[1:]
		call.Refresh()
		if call.Op == ir.Call || p.devirtualize(call) {
			if p.tree.Reconsider(call.Node).Inlined {
				p.replaceCall(call)
			}
		} else if p.g.Has(fault.LateInliningRetriesForever) {
			calls = append(calls, call)
		}
	}
}

func (p *Parser) devirtualize(call *ir.Value) bool {
	callee := inline.ExactCallee(p.tree.Nodes[call.Node].Site, call.Args[0].Type)
	if callee == nil {
		return false
	}
	p.g.Did(option.LateDevirtualization)
	call.Op, call.Aux = ir.Call, int64(callee.ID)
	p.tree.Nodes[call.Node].Method = callee
	p.tree.Decide(call.Node).Late = true
	return true
}

// replaceCall parses the callee in the place of a call.
func (p *Parser) replaceCall(call *ir.Value) {
	g := p.g
	g.Did(option.LateInlining)
	rest := g.SplitAt(call)
	if g.Has(fault.LateInliningLosesFrames) && g.On(option.LateInlining) {
		call.State.Outer = nil
	}
	callee := p.inline(call.Node, call.Args, call.State, call.Handled)
	if call.Handled {
		threw := rest.Succs[1]
		g.Decide(rest, rest.Succs[0])
		if exception := p.join(callee.throws); exception != nil {
			g.Replace(threw.Values[0], exception)
			g.Jump(g.At, threw)
		}
	}
	if result := p.joinReturns(callee); g.At != nil {
		g.Jump(g.At, rest)
		g.Replace(call, result)
	}
}
