package java_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"

	"github.com/coldcall/coldcall/internal/java"
)

func oneOf[T any](random *rand.Rand, items ...T) T { return items[random.IntN(len(items))] }

func randomLiteral(random *rand.Rand) java.Expr {
	return oneOf(random,
		java.IntLit(oneOf[int32](random, 0, 1, -1, 33, math.MinInt32, random.Int32())),
		java.LongLit(oneOf[int64](random, 0, -1, 65, math.MinInt64, random.Int64())),
		&java.Literal{Value: java.DoubleLit(oneOf(random, 0, 0.1, -1e7, 3e38, 1e-45, random.Float64())).Value.Convert(java.Float)},
		java.DoubleLit(oneOf(random, 0, 1e-3, -2.5, 1e308, 5e-324, random.NormFloat64()*1e9)),
		&java.Literal{Value: java.Constant{Kind: java.Char, Int: oneOf[int64](random, 'a', '\n', '\'', 0xffff)}},
		java.StringLit(oneOf(random, "", "a\"\\u0041\r", "é😀")),
		java.BoolLit(random.IntN(2) == 0))
}

// randomExpr heeds no types. With constant set, it uses only what a constant expression may hold.
func randomExpr(random *rand.Rand, depth int, constant bool) java.Expr {
	if depth == 0 {
		if constant || random.IntN(2) == 0 {
			return randomLiteral(random)
		}
		return java.Ident("a")
	}
	x := func() java.Expr { return randomExpr(random, random.IntN(depth), constant) }
	choices := 14
	if constant {
		choices = 6
	}
	switch random.IntN(choices) {
	case 0, 1, 2:
		return &java.Binary{Op: java.Add + java.Op(random.IntN(int(java.Ge))), X: x(), Y: x()}
	case 3:
		operand := x()
		if unicode.IsDigit(rune(java.Print(operand)[0])) && !constant {
			operand = java.Ident("a") // The parser would fold a minus into it.
		}
		return &java.Unary{Op: oneOf(random, java.Plus, java.Neg, java.Complement, java.Not), X: operand}
	case 4:
		return &java.Conditional{Cond: x(), Then: x(), Else: x()}
	case 5:
		return &java.Cast{To: java.Named(oneOf(random, "byte", "short", "char", "int", "long", "float", "double", "String")), X: x()}
	case 6:
		return &java.Assign{Op: java.Op(random.IntN(int(java.Xor) + 1)), Target: java.Ident("a"), Value: x()}
	case 7:
		return &java.IncDec{Op: oneOf(random, java.Add, java.Sub), Postfix: random.IntN(2) == 0, Target: java.Ident("a")}
	case 8:
		return &java.Index{Array: x(), Index: x()}
	case 9:
		return &java.Call{X: &java.Index{Array: x(), Index: x()}, Name: "f", Invocation: java.Invocation{Args: []java.Expr{x(), x()}}}
	case 10:
		return &java.InstanceOf{X: x(), Of: java.Named("A[]")}
	case 11:
		return &java.Lambda{Params: []*java.Var{{Name: "p"}}, X: x()}
	case 12:
		return &java.NewArray{Of: java.Named("int[][]"), Lengths: []java.Expr{x()}}
	}
	return &java.Select{X: &java.New{Class: java.Named("A"), Invocation: java.Invocation{Args: []java.Expr{x()}}}, Name: "b"}
}

func TestPrintedExpressionsParseToTheSameTree(t *testing.T) {
	options := cmp.Options{
		cmp.Exporter(func(reflect.Type) bool { return true }),
		cmp.Comparer(func(a, b java.Pos) bool { return true }),
	}
	for seed := range uint64(3000) {
		want := randomExpr(rand.New(rand.NewPCG(seed, 0)), 5, false)
		text := java.Print(want)
		got, err := java.ParseExpr(text)
		if err != nil || !cmp.Equal(got, want, options) {
			t.Fatalf("seed %d: %s: %v\n%s", seed, text, err, cmp.Diff(want, got, options))
		}
	}
}

func TestPrintKeepsOnlyWhatIsNeeded(t *testing.T) {
	for source, want := range map[string]string{
		"x = ((a * b) + (c << 1)) - (d - e);":     "x = a * b + (c << 1) - (d - e);",
		"x = (-(-y)) + ((Integer) (-1)) + (+z);":  "x = -(-y) + (Integer) (-1) + +z;",
		"x = (a ? b : (c ? d : e))[0xff];":        "x = (a ? b : c ? d : e)[0xFF];",
		"for (int i = 0, a[] = {1};;) ;":          "for (int i = 0, a[] = {1};;) {}",
		"if (a) f(); else if (b) { g(); } else ;": "if (a) f();\nelse if (b) {\n    g();\n} else {}",
	} {
		stmts, err := java.ParseStmts(source)
		if err != nil {
			t.Fatal(err)
		}
		if got := java.Print(stmts[0]); got != want {
			t.Errorf("%s printed as\n%s\nwant\n%s", source, got, want)
		}
	}
}

func TestPrintKeepsAnElseWithItsIf(t *testing.T) {
	inner := &java.While{Cond: java.Ident("w"), Body: &java.If{Cond: java.Ident("b"), Then: &java.Return{}}}
	text := java.Print(&java.If{Cond: java.Ident("a"), Then: inner, Else: &java.Jump{}})
	if !strings.Contains(text, "} else break;") {
		t.Errorf("the else went astray:\n%s", text)
	}
}
