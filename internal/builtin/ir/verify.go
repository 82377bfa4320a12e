package ir

import (
	"errors"
	"slices"

	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
)

// Verify returns the first flaw of an analyzed graph. Its text names no value
// and nothing of the program, so that it can serve as a signature.
func (g *Graph) Verify() error {
	v := verifier{Graph: g, defined: g.NewMark()}
	for _, b := range g.Blocks {
		v.checkShape(b)
		if v.flaw != "" {
			break
		}
		for _, phi := range b.Phis {
			v.require(phi.Op == Phi && phi.Block == b, "a block lists a phi that is not its own")
			v.require(len(phi.Args) == len(b.Preds), "a phi does not have one operand for each predecessor")
			v.defined.Set(phi, 0)
		}
		for _, value := range b.Values {
			v.checkValue(value, b)
		}
	}
	for _, b := range g.Blocks {
		v.checkPhiOperands(b)
	}
	if v.flaw != "" {
		return errors.New(v.flaw)
	}
	return nil
}

type verifier struct {
	*Graph
	defined Mark
	flaw    string
}

func (v *verifier) require(holds bool, flaw string) {
	if !holds && v.flaw == "" {
		v.flaw = flaw
	}
}

func (v *verifier) checkShape(b *Block) {
	if len(b.Values) == 0 || !b.End().Op.EndsBlock() {
		v.require(false, "a block has no end")
		return
	}
	succs := 0
	switch b.End().Op {
	case Goto:
		succs = 1
	case If, IfThrown:
		succs = 2
	}
	v.require(len(b.Succs) == succs, "a block's successors do not fit its end")
	for _, succ := range b.Succs {
		v.require(slices.Contains(succ.Preds, b), "an edge is known at one end only")
		v.require(succs == 1 || len(succ.Preds) == 1, "an edge is critical")
		v.require(succ.Index > b.Index || succ.IsLoopHead() && succ.Loop.Latch() == b && succ.Dominates(b), "a loop is irreducible")
	}
	for _, pred := range b.Preds {
		v.require(slices.Contains(pred.Succs, b), "an edge is known at one end only")
	}
}

func (v *verifier) isAvailable(value *Value, in *Block) bool {
	return value.Op == Const || v.defined.Has(value) && value.Block.Dominates(in)
}

func (v *verifier) checkPhiOperands(b *Block) {
	for _, phi := range b.Phis {
		for i := 0; i < len(phi.Args) && v.flaw == ""; i++ {
			v.require(v.isAvailable(phi.Args[i], b.Preds[i]), "a definition does not dominate its use")
			v.require(phi.Args[i].Kind == phi.Kind && !phi.Args[i].Op.IsPlaceholder(), "a phi merges values of different kinds")
		}
	}
}

func (v *verifier) checkValue(value *Value, b *Block) {
	op := value.Op
	v.require(value.Block == b && op != Gone && op != Const && op != Phi && op != GetVar && op != SetVar, "a block lists a value that is not its own")
	v.require(op.EndsBlock() == (value == b.End()), "a block ends early")
	v.require(!value.Handled || b.End().Op == IfThrown, "a call has lost its exception edge")
	for _, arg := range value.Args {
		v.require(v.isAvailable(arg, b), "a definition does not dominate its use")
		v.require(arg.Kind != bc.Void, "an operand has no result")
		v.require(!arg.Op.IsPlaceholder() || op.IsPlaceholder(), "code uses a value that only deoptimization makes")
	}
	v.require(v.kindsFit(value), "an operand is of the wrong kind")
	v.require(value.State != nil || !op.IsCheck() && op != ForceDeopt && op != Trap, "a check has no state")
	// A link that another value has reached first was checked there.
	for s := value.State; s == value.State && s != nil || v.defined.Visit(s); s = s.Outer {
		v.require(s.Method == nil || len(s.Values) == s.Live(v.Program).Count(), "a state does not hold the live registers")
		for _, held := range s.Values {
			v.require(v.isAvailable(held, b), "a definition does not dominate its use")
		}
	}
	v.defined.Set(value, 0)
}

func (v *verifier) kindsFit(value *Value) bool {
	switch args := value.Args; value.Op {
	case Add, Mul, And, Or, Xor, Min, Max, Sub, Div, Rem:
		return args[0].Kind == value.Kind && args[1].Kind == value.Kind
	case Shl, Shr, Ushr, RotateLeft:
		return args[0].Kind == value.Kind && args[1].Kind == bc.Int
	case Neg, Abs:
		return args[0].Kind == value.Kind
	case Compare, Sign:
		return args[0].Kind == args[1].Kind
	case Select:
		return args[0].Kind == bc.Int && args[1].Kind == value.Kind && args[2].Kind == value.Kind
	case If, Guard, NewArray, VirtualRef:
		return args[0].Kind == bc.Int
	case BoundsCheck:
		return args[0].Kind == bc.Int && args[1].Kind == bc.Int
	case Length, InstanceOf, HasClass, LoadField, NullCheck, CastCheck, StoreCheck, Lock, Unlock, Throw:
		return args[0].Kind == bc.Ref
	case LoadElem:
		return args[0].Kind == bc.Ref && args[1].Kind == bc.Int
	case StoreElem:
		return args[0].Kind == bc.Ref && args[1].Kind == bc.Int && args[2].Kind == bc.Kind(value.Aux).Widened()
	case StoreField, StoreStatic:
		return value.Last().Kind == v.Field(value).Kind.Widened()
	case Return:
		return len(args) == 0 || args[0].Kind == v.Root.Result.Kind.Widened()
	}
	return true
}
