package sweep

import (
	"context"
	"slices"

	"github.com/coldcall/coldcall/internal/command/study"
	"github.com/coldcall/coldcall/internal/target"
)

// ladder is a method and the chain of callers above it. Step 0 compiles the
// method itself, and each further step the next caller: the driver if there is
// one, and then those that were added.
type ladder struct {
	bench  bench
	warmup int
	roots  []target.Method
	// hidden counts the callers between the driver and the method, which are no steps.
	hidden int
	// alone is the method's own inline tree.
	alone []target.ObservedCall
}

func newLadder(ctx context.Context, b bench, warmup int) (*ladder, error) {
	added, err := b.AddCallers(ctx, MostCallers)
	if err != nil {
		return nil, err
	}
	l := &ladder{bench: b, warmup: warmup, roots: []target.Method{b.Method}}
	if b.Driver.String() != b.Method.String() {
		l.roots = append(l.roots, b.Driver)
		result, err := b.measure(ctx, l.experiment(1))
		if err != nil {
			return nil, err
		}
		if i := l.indexOfMethod(result.Calls); i >= 0 {
			l.hidden = result.Calls[i].Depth - 1
		}
	}
	l.roots = append(l.roots, added...)[:max(2, MostCallers+1-l.hidden)]
	return l, nil
}

func (l *ladder) callersAt(step int) int {
	if step == 0 {
		return 0
	}
	return step + l.hidden
}

func (l *ladder) experiment(step int) target.Experiment {
	e := l.bench.Experiment(l.warmup)
	if step > 0 {
		e.Root, e.Driver = l.roots[step], l.roots[step]
	}
	return e
}

// measure makes a step's experiment. Step 0 must come first.
func (l *ladder) measure(ctx context.Context, step int, e target.Experiment) (DepthPoint, error) {
	result, err := l.bench.measure(ctx, e)
	if err != nil {
		return DepthPoint{}, err
	}
	point := DepthPoint{
		Callers: l.callersAt(step), Sample: sampleOf(result),
		Throughput: throughputOf(result.Times, len(e.Inputs())), limits: result.Limits,
	}
	if step == 0 {
		l.alone = result.Calls
	} else {
		point.Cut = l.firstCut(result.Calls)
	}
	return point, nil
}

func (l *ladder) indexOfMethod(calls []target.ObservedCall) int {
	return slices.IndexFunc(calls, func(call target.ObservedCall) bool { return call.Callee == l.bench.Method.Name && !call.Pruned })
}

func (l *ladder) firstCut(calls []target.ObservedCall) *target.ObservedCall {
	i := l.indexOfMethod(calls)
	if i < 0 { // The cut is above the method.
		i = slices.IndexFunc(calls, func(call target.ObservedCall) bool { return !call.Inlined && !call.Pruned })
	}
	if i < 0 {
		return nil
	}
	if !calls[i].Inlined {
		return &calls[i]
	}
	for _, change := range study.Diff(l.alone, study.Subtrees(calls[i:])[0][1:]) {
		if call, ok := change.Cut(); ok {
			return &call
		}
	}
	return nil
}
