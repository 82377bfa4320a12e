package check

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/oracle"
)

// stopsEarly is for a program of which nothing gets hot. It returns an InputError if the program ends
// before its work, as one does that lacks an argument or a file. Compiled and interpreted runs then agree, and that shows nothing.
func (w way) stopsEarly(ctx context.Context, checker *oracle.Checker) error {
	subject, err := checker.Load(ctx, w.program, oracle.Options{Tree: true})
	if err != nil {
		return err
	}
	defer subject.Close()
	// With nothing inlined, each method that is called is compiled at that call.
	p := oracle.Plan{Policy: plan.Default, Compiler: slices.Min(w.space.Compilers), Trigger: plan.FirstCall, Flags: w.flags}
	switches := w.space.SwitchesOf(p.Compiler)
	result, err := subject.Check(ctx, p.Without(switches[max(len(switches)-1, 0):]...))
	if err != nil {
		return err
	}
	ran := slices.DeleteFunc(slices.Clone(result.Trace.Roots), func(root string) bool {
		return !slices.ContainsFunc(result.Trace.Compilations, func(c target.Compilation) bool { return c.Root == root })
	})
	called, all, end := countWorkers(ran), countWorkers(result.Trace.Roots), result.Expected
	var how string
	switch {
	case end.Exit == 0 && called == 0 && all > 1:
		how = "ends"
	case end.Exit == 0 || end.Stdout != "" && 2*called >= all:
		return nil
	case end.Exception != "":
		how = "throws " + end.Exception
	default:
		how = fmt.Sprintf("exits with status %d", end.Exit)
	}
	return badinput.Errorf("nothing was tested: %s %s in the interpreter before any of its code is hot, having called %d of its %d methods. It may lack an argument (give those after --) or an input file",
		w.program.FileName(), how, called, all)
}

// countWorkers leaves out main and the initializers, which run whether or not there is work.
func countWorkers(methods []string) (count int) {
	for _, method := range methods {
		if !strings.HasSuffix(method, "::main") && !strings.HasSuffix(method, "init>") {
			count++
		}
	}
	return count
}
