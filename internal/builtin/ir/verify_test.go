package ir_test

import (
	"strings"
	"testing"

	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/ir"
)

// diamond is "return p != 0 ? -p : p".
type diamond struct {
	*ir.Graph
	param, negated, phi *ir.Value
	yes, no, merge      *ir.Block
}

func newDiamond() diamond {
	g := ir.NewGraph(new(ir.Arena), ir.Context{}, &bc.Method{Result: bc.Type{Kind: bc.Int}})
	d := diamond{Graph: g, param: g.Emit(ir.Param, bc.Int, 0)}
	d.yes, d.no = g.Fork(g.Make(ir.If, bc.Void, 0, d.param))
	d.merge, g.At = g.NewBlock(), d.yes
	d.negated = g.Emit(ir.Neg, bc.Int, 0, d.param)
	g.Jump(d.yes, d.merge)
	g.Jump(d.no, d.merge)
	d.phi, g.At = g.NewPhi(d.merge, bc.Int, 2), d.merge
	copy(d.phi.Args, []*ir.Value{d.negated, d.param})
	g.Emit(ir.Return, bc.Void, 0, d.phi)
	g.Analyze()
	return d
}

func TestVerifierNamesEachFlaw(t *testing.T) {
	if err := newDiamond().Verify(); err != nil {
		t.Fatal(err)
	}
	for want, spoil := range map[string]func(diamond){
		"does not dominate":     func(d diamond) { d.merge.End().Args[0] = d.negated },
		"dominate its use":      func(d diamond) { d.phi.Args[1] = d.negated },
		"for each predecessor":  func(d diamond) { d.phi.Args = d.phi.Args[:1] },
		"different kinds":       func(d diamond) { d.phi.Args[0] = d.Const(bc.Long, 1) },
		"wrong kind":            func(d diamond) { d.negated.Args[0] = d.Const(bc.Long, 1) },
		"has no end":            func(d diamond) { d.yes.Values = d.yes.Values[:1] },
		"do not fit its end":    func(d diamond) { d.yes.Succs = nil },
		"has no state":          func(d diamond) { d.no.InsertBeforeEnd(d.MakeGuard(d.param, true, ir.TrapUnreached)) },
		"not its own":           func(d diamond) { d.negated.Block = d.no },
		"known at one end only": func(d diamond) { d.merge.Preds[0] = d.no },
	} {
		d := newDiamond()
		spoil(d)
		if err := d.Verify(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
