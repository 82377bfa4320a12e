package study

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

func TestChoose(t *testing.T) {
	methods := []target.Method{
		{Name: "p.Main::f", Params: []string{"int"}, Static: true},
		{Name: "p.Main::f", Params: []string{"java.lang.String", "int[]"}, Static: true},
		{Name: "p.Main::go", Static: true},
		{Name: "p.Main$Inner::go", Params: []string{"int"}},
		{Name: "p.Main$Inner::<init>"},
	}
	for _, test := range []struct{ method, driver, want string }{
		{"Main::f(int)", "", "p.Main::f(int) p.Main::f(int)"},
		{"p.Main.go", "", "p.Main::go() p.Main::go()"},
		{"f(String, int[])", "f", "p.Main::f(java.lang.String,int[]) p.Main::f(int)"},
		{"Main.Inner::go", "go", "p.Main$Inner::go(int) p.Main::go()"},
		{"<init>", "go()", "p.Main$Inner::<init>() p.Main::go()"},
		{"f", "", "--method \"f\" is ambiguous; the candidates are:\n  p.Main::f(int)\n  p.Main::f(java.lang.String,int[])"},
		{"ain::GO", "", "--method \"ain::GO\" names no method of the program; the candidates are:\n  p.Main::go()\n  p.Main$Inner::go(int)"},
		{"Inner::go", "", "p.Main$Inner::go(int) cannot be called directly: name a --driver that reaches it, a static method with no parameter or one int; the candidates are:\n  p.Main::f(int)\n  p.Main::go()"},
		{"f(int)", "Inner::go", "--driver p.Main$Inner::go(int) is not a static method with no parameter or one int; the candidates are:\n  p.Main::f(int)\n  p.Main::go()"},
	} {
		method, driver, err := choose(methods, test.method, test.driver)
		got := fmt.Sprint(method, driver)
		if badinput.Is(err) {
			got = err.Error()
		}
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("%q through %q (-want +got):\n%s", test.method, test.driver, diff)
		}
	}
}

// trees draws an inline tree whose calls all have different sites.
func trees() *rapid.Generator[[]target.ObservedCall] {
	return rapid.Custom(func(t *rapid.T) []target.ObservedCall {
		calls, deepest := make([]target.ObservedCall, rapid.IntRange(1, 20).Draw(t, "size")), 1
		for i := range calls {
			call := target.Call{Site: plan.Site{Caller: "M::f", Callee: "g", Ordinal: i}, Callee: fmt.Sprint("M::g", i), Reason: target.ReasonTooBig}
			call.Depth, call.Inlined = rapid.IntRange(1, deepest).Draw(t, "depth"), rapid.Bool().Draw(t, "inlined")
			if deepest = call.Depth; call.Inlined {
				deepest++
			}
			calls[i].Call = call
		}
		return calls
	})
}

func TestDiffFindsJustTheCallThatWasCut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before := trees().Draw(t, "tree")
		i := rapid.IntRange(0, len(before)-1).Draw(t, "cut")
		refused := before[i]
		refused.Inlined = false
		after := append(append(before[:i:i], refused), before[i+len(Subtrees(before[i:])[0]):]...)
		changes := Diff(before, after)
		if !before[i].Inlined {
			if len(changes) > 0 {
				t.Fatalf("equal trees differ: %+v", changes)
			}
			return
		}
		if len(changes) != 1 || len(changes[0].Path) != refused.Depth-1 {
			t.Fatalf("changes: %+v", changes)
		}
		if cut, ok := changes[0].Cut(); !ok || cut.Callee != refused.Callee {
			t.Fatalf("the cut is %+v", cut)
		}
	})
}

// scripted gives out digests in turn.
type scripted struct {
	target.Experiments
	compiled, interpreted []string
}

func next(digests *[]string) string {
	digest := (*digests)[0]
	*digests = (*digests)[1:]
	return digest
}

func (s *scripted) Run(context.Context, target.Experiment) (target.Measurement, error) {
	return target.Measurement{Digest: next(&s.compiled)}, nil
}

func (s *scripted) Interpret(context.Context, target.Experiment) (string, error) {
	return next(&s.interpreted), nil
}

func TestAWrongResultMustRepeatOnBothSides(t *testing.T) {
	for _, test := range []struct {
		compiled, interpreted string
		want                  Agreement
	}{{"a", "a", Agrees}, {"b b", "a a", Differs}, {"b", "a c", Varies}, {"b c", "a a", Varies}} {
		s := &Subject{experiments: &scripted{compiled: strings.Fields(test.compiled), interpreted: strings.Fields(test.interpreted)}}
		if result, err := s.Measure(t.Context(), target.Experiment{}); err != nil || result.Interpreter != test.want {
			t.Errorf("compiled %s, interpreted %s: %s, %v", test.compiled, test.interpreted, result.Interpreter, err)
		}
	}
}
