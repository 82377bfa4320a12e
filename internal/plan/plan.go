// Package plan holds all that is chosen for one compilation, and the seed
// tokens that regenerate a case. It knows no target.
package plan

import (
	"fmt"
	"slices"
)

// Policy is the way that inline decisions are made.
type Policy string

const (
	// Default is the compiler's own heuristics.
	Default Policy = "default"
	// Cold is Default without the refusals that rest on the profile.
	Cold Policy = "cold"
	// Stress is Cold with seeded random decisions on top.
	Stress Policy = "stress"
)

// Policies lists the policies, from the mildest.
func Policies() []Policy { return []Policy{Default, Cold, Stress} }

// ParsePolicy returns the policy with this name.
func ParsePolicy(name string) (Policy, error) {
	if !slices.Contains(Policies(), Policy(name)) {
		return "", fmt.Errorf("unknown policy %q: use default, cold or stress", name)
	}
	return Policy(name), nil
}

// AcceptsCold reports whether the cold baseline is in force.
func (p Policy) AcceptsCold() bool { return p == Cold || p == Stress }

// Compiler names one JIT compiler of a target.
type Compiler string

const (
	Builtin Compiler = "builtin"
	C1      Compiler = "c1"
	C2      Compiler = "c2"
	Graal   Compiler = "graal"
)

// Trigger is what starts the compilations.
type Trigger string

const (
	// OnDemand builds the plan's Profile, compiles the roots, and then runs main.
	OnDemand Trigger = "demand"
	// Threshold runs main alone. The target compiles a root once it has been
	// called Warmup times, or by its own thresholds if Warmup is 0.
	Threshold Trigger = "threshold"
	// FirstCall runs main alone and compiles each root at its first call, as -Xcomp does.
	FirstCall Trigger = "first-call"
)

// Profile is what the compiler knows of the program under OnDemand. A warm-up
// of N calls the program's driver with 0 to N-1, and discards what it prints.
// A program without a driver gets no warm-up calls.
type Profile string

const (
	// NoProfile compiles before anything has run.
	NoProfile Profile = "cold"
	// Immature compiles after a warm-up that the compiler does not trust yet.
	Immature Profile = "immature"
	// Mature compiles after a warm-up that the compiler trusts.
	Mature Profile = "mature"
	// Polluted is Mature and then one silent run of main, so that every other
	// caller and input has left its mark.
	Polluted Profile = "polluted"
)

// Control is the means by which a JVM is told the inline decisions.
type Control string

const (
	// Finest is the finest control that the target has for the compiler.
	Finest Control = ""
	// PerSite is replay inline data: one call site at a time.
	PerSite Control = "site"
	// Directive is a compiler directive: one callee within one root.
	Directive Control = "directive"
	// Setter is the WhiteBox setters: one callee everywhere.
	Setter Control = "setter"
	// Command is -XX:CompileCommand: one callee everywhere, with plain flags.
	Command Control = "command"
)

// Setting gives one of a target's Knobs or Switches a value. On a JVM, Name is
// a -XX flag's name, and a boolean's Value is "true" or "false".
type Setting struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Plan is all that is chosen for one check.
type Plan struct {
	// Seed decides roots, call sites and the seed of the JVM's stress flags.
	Seed     uint64   `json:"seed,string"`
	Policy   Policy   `json:"policy"`
	Compiler Compiler `json:"compiler"`
	Trigger  Trigger  `json:"trigger"`
	Profile  Profile  `json:"profile,omitempty"`
	Warmup   int      `json:"warmup,omitempty"`
	// LazyInit leaves classes uninitialized until the program needs them.
	// Otherwise OnDemand loads and initializes them all, in order of name, first.
	LazyInit bool `json:"lazy_init,omitempty"`
	// Untiered keeps the lower tiers out of a Threshold plan, so that its compiler works alone.
	Untiered bool `json:"untiered,omitempty"`
	// OSR also enters compiled code at the loops of the roots.
	OSR bool `json:"osr,omitempty"`

	// Scope chooses the roots, unless Roots lists them.
	Scope Scope    `json:"scope,omitempty"`
	Roots []string `json:"roots,omitempty"`

	// Rates chooses the decisions, unless Explicit says that Decisions lists them.
	Rates     Rates      `json:"rates,omitzero"`
	Explicit  bool       `json:"explicit,omitempty"`
	Decisions []Decision `json:"decisions,omitempty"`
	Control   Control    `json:"control,omitempty"`

	// Settings holds inline limits, trap limits, stress flags and switches.
	Settings []Setting `json:"settings,omitempty"`
	// Collector is one of the target's, or empty for its default.
	Collector string `json:"collector,omitempty"`
	// Flags are the user's own JVM flags. They win over the rest of the plan.
	Flags []string `json:"flags,omitempty"`
}

// Clone returns a plan that shares no memory with p.
func (p Plan) Clone() Plan {
	p.Roots = slices.Clone(p.Roots)
	p.Decisions = slices.Clone(p.Decisions)
	p.Settings = slices.Clone(p.Settings)
	p.Flags = slices.Clone(p.Flags)
	return p
}

// Setting returns the value that the plan gives to name. The last one wins.
func (p Plan) Setting(name string) (value string, ok bool) {
	for _, s := range slices.Backward(p.Settings) {
		if s.Name == name {
			return s.Value, true
		}
	}
	return "", false
}

// History is the part of a plan that a program can notice: the calls made
// before main. Plans with equal histories must print the same.
type History struct {
	InitAll    bool
	Warmup     int
	SilentMain bool
}

// History returns the calls that p makes before main.
func (p Plan) History() History {
	if p.Trigger != OnDemand {
		return History{}
	}
	h := History{InitAll: !p.LazyInit, SilentMain: p.Profile == Polluted}
	if p.Profile != NoProfile {
		h.Warmup = p.Warmup
	}
	return h
}

// OtherSeeds is how many a failure is tried under.
const OtherSeeds = 12

// OtherSeed returns the nth seed to try a failure under, where the 0th is the plan's own. A compiler's stress flags
// draw on one stream of random numbers, so any change in what is compiled gives a seed another meaning.
func (p Plan) OtherSeed(n int) uint64 {
	if n == 0 {
		return p.Seed
	}
	return Hash(p.Seed+uint64(n), "fresh")
}
