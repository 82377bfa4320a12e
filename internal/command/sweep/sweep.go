// Package sweep finds the cliffs in a method's compiled code: the warm-up
// counts and the call depths at which its inlining and its allocation change.
package sweep

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/coldcall/coldcall/internal/command/study"
	"github.com/coldcall/coldcall/internal/target"
)

// Request is what both sweeps need.
type Request struct {
	study.Request
	// Deopt throws the code away after the compilation, and warms up and compiles again.
	Deopt bool
	// Jobs bounds the experiments that run at once.
	Jobs int
	// Progress, if set, is told of each experiment that has ended, from any goroutine.
	Progress func()
}

// Sample is what both sweeps note at each point.
type Sample struct {
	BytesPerCall float64 `json:"bytes_per_call"`
	// Inlined and Refused count the calls in the compiled code.
	Inlined int            `json:"inlined"`
	Refused int            `json:"refused"`
	Deopts  []target.Event `json:"deopts"`
	Bailout string         `json:"bailout,omitempty"`
	// Sites is the inline tree.
	Sites []target.ObservedCall `json:"sites"`
	// Allocations is set at one point of each stretch that allocates alike.
	Allocations []target.Allocation `json:"allocations,omitempty"`
	Interpreter study.Agreement     `json:"interpreter"`
}

func sampleOf(result study.Result) Sample {
	s := Sample{
		BytesPerCall: result.BytesPerCall, Bailout: result.Bailout, Allocations: result.Allocations, Interpreter: result.Interpreter,
		Deopts: append([]target.Event{}, result.Deopts...), Sites: append([]target.ObservedCall{}, result.Calls...),
	}
	for _, call := range result.Calls {
		if call.Inlined {
			s.Inlined++
		} else if !call.Pruned {
			s.Refused++
		}
	}
	return s
}

// note is what a table says of a sample besides its numbers.
func (s Sample) note() string {
	var notes []string
	if s.Bailout != "" {
		notes = append(notes, "not compiled: "+s.Bailout)
	}
	if s.Interpreter == study.Differs {
		notes = append(notes, "WRONG RESULT")
	}
	return strings.Join(notes, "; ")
}

// Outcome is what decides a sweep's exit status.
type Outcome struct {
	// Allocates means that some point does.
	Allocates   bool            `json:"allocates"`
	Interpreter study.Agreement `json:"interpreter"`
}

// Summary lets the result of either sweep stand for its Outcome.
func (o Outcome) Summary() Outcome { return o }

func (o *Outcome) add(s Sample) {
	o.Allocates = o.Allocates || s.BytesPerCall > 0
	o.Interpreter = cmp.Or(o.Interpreter, study.Agrees).Worse(s.Interpreter)
}

// bench is a subject with a sweep's options.
type bench struct {
	*study.Subject
	request Request
}

func (b bench) measure(ctx context.Context, e target.Experiment) (study.Result, error) {
	if b.request.Progress != nil {
		defer b.request.Progress()
	}
	e.Deopt = b.request.Deopt
	return b.Measure(ctx, e)
}

// inParallel returns f of each input, in order.
func inParallel[In, Out any](ctx context.Context, jobs int, inputs []In, f func(context.Context, In) (Out, error)) ([]Out, error) {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(1, jobs))
	outputs := make([]Out, len(inputs))
	for i, input := range inputs {
		group.Go(func() (err error) {
			outputs[i], err = f(ctx, input)
			return err
		})
	}
	return outputs, group.Wait()
}

func writeIndented(out *strings.Builder, lines []string) {
	for _, line := range lines {
		fmt.Fprintf(out, "  %s\n", line)
	}
}
