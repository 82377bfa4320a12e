// Package study is what explain and sweep share: it opens one method of a
// user's program on any target, and makes experiments that it checks against
// the interpreter.
package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/oracle"
)

// Request names a method and the conditions that all experiments on it share.
type Request struct {
	// Target is a value of --target.
	Target  string
	Faults  []string
	Program target.Program
	// Method and Driver are as the user wrote them. Driver may be empty.
	Method, Driver string
	// Library is the jar or the folder of classes that has the method, InJDK, or empty. Program then has only its Classpath.
	Library string
	// Call is a Java expression in the int n that reaches the method, or empty.
	Call string
	// Compiler is empty for the target's best.
	Compiler plan.Compiler
	Policy   plan.Policy
	Seed     uint64
	Flags    []string
	Untiered bool
}

// InJDK is the Library of the JDK's own methods.
const InJDK = "jdk"

// stressRates gives each Action a fair share of a small tree.
var stressRates = plan.Rates{Inline: 40, Refuse: 15, Late: 15}

// Subject is a method that is ready for experiments. It is safe for concurrent use.
type Subject struct {
	Method, Driver target.Method
	Setup          Setup

	request      Request
	target       *oracle.Target
	experimenter target.Experimenter
	experiments  target.Experiments
}

// Setup says what was studied, at the head of each result.
type Setup struct {
	Method   string        `json:"method"`
	Driver   string        `json:"driver"`
	Release  string        `json:"release"`
	Compiler plan.Compiler `json:"compiler"`
	Policy   plan.Policy   `json:"policy"`
	Seed     uint64        `json:"seed,string,omitempty"`
	Untiered bool          `json:"untiered,omitempty"`
	// described is the compiler's name for people.
	described string
}

func (s Setup) String() string {
	text := s.Method
	if s.Driver != s.Method && !strings.HasSuffix(s.Driver, harnessDriver) {
		text += " through " + s.Driver
	}
	text += " on " + s.described
	if s.Untiered {
		text += ", not tiered"
	}
	text += fmt.Sprintf(", policy %s", s.Policy)
	if s.Policy == plan.Stress {
		text += fmt.Sprintf(", seed %d", s.Seed)
	}
	return text
}

// Open compiles the program and finds the method. Close the result.
func Open(ctx context.Context, request Request) (*Subject, error) {
	tested, err := oracle.Open(ctx, oracle.Config{Target: request.Target, Compiler: string(request.Compiler), Faults: request.Faults, Flags: request.Flags})
	if err != nil {
		return nil, err
	}
	experimenter, ok := tested.Backend().(target.Experimenter)
	if !ok {
		return nil, errors.Join(badinput.Errorf("target %s cannot make experiments", tested.Info().Home), tested.Close())
	}
	s := &Subject{request: request, target: tested, experimenter: experimenter}
	if err := s.open(ctx); err != nil {
		return nil, errors.Join(err, tested.Close())
	}
	compiler := cmp.Or(request.Compiler, experimenter.TopCompiler())
	s.Setup = Setup{
		Method: s.Method.Name, Driver: s.Driver.Name, Release: tested.Info().Release,
		Compiler: compiler, Policy: request.Policy, Untiered: request.Untiered, described: experimenter.Describe(compiler),
	}
	if request.Policy == plan.Stress {
		s.Setup.Seed = request.Seed
	}
	return s, nil
}

// open compiles the program, with a harness if the method needs one.
func (s *Subject) open(ctx context.Context) (err error) {
	r := &s.request
	if r.Program = r.Program.WithOptions(r.Flags); r.Library != "" && r.Program.Library == nil {
		if *r, err = forLibrary(s.target.Backend(), *r); err != nil {
			return err
		}
	}
	if s.experiments, err = s.experimenter.OpenExperiments(ctx, r.Program); err != nil {
		if r.Driver == harnessDriver && badinput.Is(err) {
			err = badinput.Errorf("coldcall cannot call %s: say how with --call, or mend that (%w)", r.Method, err)
		}
		return err
	}
	methods := s.experiments.Methods()
	if method, err := find(methods, "--method", r.Method); err == nil && r.Driver == "" && (r.Call != "" || !method.Static) && !s.target.Space().InProcess {
		if *r, err = withHarness(*r, method); err != nil {
			return errors.Join(err, s.experiments.Close())
		}
		return cmp.Or(s.experiments.Close(), s.open(ctx))
	}
	if s.Method, s.Driver, err = choose(methods, r.Method, r.Driver); err != nil {
		return errors.Join(err, s.experiments.Close())
	}
	return nil
}

// Close ends the subject's processes.
func (s *Subject) Close() {
	_ = errors.Join(s.experiments.Close(), s.target.Close()) // The results are in, and nothing else is at stake.
}

// SourceLine returns a line of the program without its indentation, or "".
func (s *Subject) SourceLine(number int) string {
	if s.request.Library != "" {
		return ""
	}
	for line := range strings.Lines(s.request.Program.Source) {
		if number--; number == 0 {
			return strings.TrimSpace(line)
		}
	}
	return ""
}

// Experiment returns the plain experiment with so many warm-up calls.
func (s *Subject) Experiment(warmup int) target.Experiment {
	p := plan.Plan{
		Seed: s.request.Seed, Policy: s.request.Policy, Compiler: s.Setup.Compiler,
		Trigger: plan.OnDemand, Profile: plan.Mature, Warmup: warmup, Flags: s.request.Flags,
	}
	if p.Policy == plan.Stress {
		p.Rates = stressRates
	}
	return target.Experiment{Driver: s.Driver, Root: s.Method, Plan: p, Untiered: s.request.Untiered}
}

// Agreement says how the results of an experiment's calls compare with the interpreter's.
type Agreement string

const (
	Agrees Agreement = "agrees"
	// Differs is a compiler bug.
	Differs Agreement = "differs"
	// Varies means that the interpreter does not agree with itself.
	Varies Agreement = "not deterministic"
)

// Result is a Measurement that has been compared with the interpreter.
type Result struct {
	target.Measurement
	BytesPerCall float64
	Interpreter  Agreement
}

// Measure makes an experiment.
func (s *Subject) Measure(ctx context.Context, e target.Experiment) (Result, error) {
	m, err := s.experiments.Run(ctx, e)
	if err != nil {
		return Result{}, fmt.Errorf("%s after %s: %w", e.Root.Name, format.GroupedCount(e.Plan.Warmup, "warm-up call"), err)
	}
	agreement, err := s.compare(ctx, e, m.Digest)
	return Result{m, perCall(m.Bytes, len(e.Inputs())), agreement}, err
}

func (s *Subject) compare(ctx context.Context, e target.Experiment, digest string) (Agreement, error) {
	expected, err := s.experiments.Interpret(ctx, e)
	if err != nil || expected == digest {
		return Agrees, err
	}
	// The program may depend on something that differs between processes, so the
	// compiled run has to repeat too.
	e.Timed, e.Sites, e.Recheck = false, false, true
	again, err := s.experiments.Interpret(ctx, e)
	if err != nil || again != expected {
		return Varies, err
	}
	if m, err := s.experiments.Run(ctx, e); err != nil || m.Digest != digest {
		return Varies, err
	}
	return Differs, nil
}

// perCall keeps three decimals, and never rounds an allocation away.
func perCall(bytes int64, calls int) float64 {
	return math.Ceil(float64(bytes)*1000/float64(calls)) / 1000
}
