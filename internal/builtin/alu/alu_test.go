package alu_test

import (
	"math"
	"testing"

	"github.com/coldcall/coldcall/internal/builtin/alu"
	bc "github.com/coldcall/coldcall/internal/builtin/bytecode"
	"github.com/coldcall/coldcall/internal/builtin/ir"
)

func TestResultsAtTheEdgesAreJavas(t *testing.T) {
	double := func(f float64) bc.Word { return bc.Double.Encode(f) }
	float := func(f float64) bc.Word { return bc.Float.Encode(f) }
	for _, c := range []struct {
		alu.Operation
		x, y, want bc.Word
	}{
		{alu.Operation{Op: ir.Div, Kind: bc.Int}, math.MinInt32, -1, math.MinInt32},
		{alu.Operation{Op: ir.Div, Kind: bc.Long}, math.MinInt64, -1, math.MinInt64},
		{alu.Operation{Op: ir.Rem, Kind: bc.Int}, -7, 4, -3},
		{alu.Operation{Op: ir.Ushr, Kind: bc.Int}, -1, 33, math.MaxInt32},
		{alu.Operation{Op: ir.Ushr, Kind: bc.Int}, -1, 32, -1},
		{alu.Operation{Op: ir.RotateLeft, Kind: bc.Long}, math.MinInt64, -63, 1},
		{alu.Operation{Op: ir.Abs, Kind: bc.Int}, math.MinInt32, 0, math.MinInt32},
		{alu.Operation{Op: ir.TrailingZeros, Kind: bc.Int}, 0, 0, 32},
		{alu.Operation{Op: ir.Convert, Kind: bc.Double, To: bc.Int}, double(1e10), 0, math.MaxInt32},
		{alu.Operation{Op: ir.Convert, Kind: bc.Float, To: bc.Long}, float(math.NaN()), 0, 0},
		// Rounding to a double first would make this a tie, and round it down.
		{alu.Operation{Op: ir.Convert, Kind: bc.Long, To: bc.Float}, 1<<60 + 1<<36 + 1, 0, float(1<<60 + 1<<37)},
		{alu.Operation{Op: ir.Compare, Kind: bc.Double, Cond: bc.Ge}, double(math.NaN()), 0, 0},
		{alu.Operation{Op: ir.Compare, Kind: bc.Double, Cond: bc.Ne}, double(math.NaN()), 0, 1},
		{alu.Operation{Op: ir.Neg, Kind: bc.Float}, 0, 0, 1 << 31},
		{alu.Operation{Op: ir.Rem, Kind: bc.Float}, float(-5.5), float(2), float(-1.5)},
	} {
		if got := c.Apply(c.x, c.y); got != c.want {
			t.Errorf("%+v gives %d", c, got)
		}
	}
}
