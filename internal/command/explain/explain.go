// Package explain shows a method's inline tree, with the reason for each
// decision and what would change each refusal.
package explain

import (
	"context"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/command/study"
	"github.com/coldcall/coldcall/internal/target"
)

// DefaultWarmup is past every threshold at which a compiler starts to trust a profile.
const DefaultWarmup = 10_000

// Request says what to explain.
type Request struct {
	study.Request
	Warmup int
}

// Explanation is one compilation of a method.
type Explanation struct {
	study.Setup
	Warmup int `json:"warmup"`
	// Answer is nil if no refusal matters.
	Answer *Answer `json:"answer"`
	// Sites is in preorder.
	Sites        []Site              `json:"sites"`
	Bailout      string              `json:"bailout,omitempty"`
	BytesPerCall float64             `json:"bytes_per_call"`
	Allocations  []target.Allocation `json:"allocations,omitempty"`
	Deopts       []target.Event      `json:"deopts,omitempty"`
	Interpreter  study.Agreement     `json:"interpreter"`
}

// Site is one callee at one call site.
type Site struct {
	target.ObservedCall
	// Source is the text of the call's line.
	Source string `json:"source,omitempty"`
	// Binding says what the compiler knew of a virtual call's receiver.
	Binding string `json:"binding,omitempty"`
	// Advice says what would change a refusal.
	Advice string `json:"advice,omitempty"`
}

// Run warms the method up, compiles it and explains the result.
func Run(ctx context.Context, request Request) (*Explanation, error) {
	return run(ctx, request, true)
}

func run(ctx context.Context, request Request, withAllocations bool) (*Explanation, error) {
	if request.Warmup < 0 {
		return nil, badinput.Errorf("the warm-up cannot be negative: %d", request.Warmup)
	}
	subject, err := study.Open(ctx, request.Request)
	if err != nil {
		return nil, err
	}
	defer subject.Close()
	experiment := subject.Experiment(request.Warmup)
	experiment.Sites = withAllocations
	result, err := subject.Measure(ctx, experiment)
	if err != nil {
		return nil, err
	}
	x := &Explanation{
		Setup: subject.Setup, Warmup: request.Warmup, Sites: make([]Site, len(result.Calls)), Bailout: result.Bailout,
		BytesPerCall: result.BytesPerCall, Allocations: result.Allocations, Deopts: result.Deopts, Interpreter: result.Interpreter,
	}
	adviser := adviser{compiler: x.Compiler, limits: result.Limits}
	for i, call := range result.Calls {
		x.Sites[i] = Site{call, subject.SourceLine(call.Line), binding(call), adviser.advise(call)}
	}
	x.Answer = answerOf(x.Sites, x.Allocations, result.Limits)
	return x, nil
}

func (x *Explanation) calls() []target.ObservedCall {
	calls := make([]target.ObservedCall, len(x.Sites))
	for i, site := range x.Sites {
		calls[i] = site.ObservedCall
	}
	return calls
}
