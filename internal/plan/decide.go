package plan

import (
	"fmt"
	"slices"
	"strings"
)

// Site names a call site the same way in source and in bytecode, so that one
// plan fits every target. Overloads of a caller share their sites.
type Site struct {
	// Caller is a MethodName.
	Caller string `json:"caller"`
	// Callee is a CalleeName.
	Callee string `json:"callee"`
	// Ordinal counts the caller's earlier calls of Callee, in bytecode order.
	Ordinal int `json:"ordinal,omitempty"`
}

func (s Site) String() string {
	if s.IsLibrary() {
		return "any call of " + s.Callee
	}
	return fmt.Sprintf("%s > %s #%d", s.Caller, s.Callee, s.Ordinal)
}

const anyCaller = "*"

// LibrarySite stands for all calls of a method outside the program, given by its MethodName.
func LibrarySite(method string) Site { return Site{Caller: anyCaller, Callee: method} }

// IsLibrary reports whether s is a LibrarySite.
func (s Site) IsLibrary() bool { return s.Caller == anyCaller }

// MethodName joins a binary class name (p.Main$A) and a method's name.
func MethodName(class, method string) string { return class + "::" + method }

// CalleeName names what a site calls. It leaves a method's class out, because
// a virtual site has many.
func CalleeName(class, method string) string {
	if method == "<init>" {
		return "new " + class
	}
	return method
}

// Action is what a plan asks for at a call site.
type Action string

const (
	// Baseline leaves the site to the policy's heuristics.
	Baseline Action = ""
	// Inline passes the size limits and the refusals that rest on the profile.
	Inline Action = "inline"
	// Refuse keeps the call.
	Refuse Action = "refuse"
	// Late is Inline, after the caller has been optimized once.
	Late Action = "late"
	// Deopt forces a deoptimization at the site. It can stand beside one of the others.
	Deopt Action = "deopt"
)

// Decision is one departure from the baseline.
type Decision struct {
	Site
	Action Action `json:"action"`
}

// Rates gives the share of call sites, in percent, that get each Action.
// Only Deopt counts under a policy other than Stress.
type Rates struct {
	Inline int `json:"inline,omitempty"`
	Refuse int `json:"refuse,omitempty"`
	Late   int `json:"late,omitempty"`
	Deopt  int `json:"deopt,omitempty"`
	// LibraryBytes is no share. It is how much of the library's bytecode around each root gets decisions.
	LibraryBytes int `json:"library_bytes,omitempty"`
}

// Decide returns Baseline, Inline, Refuse or Late. A random decision is a hash
// of seed and site, so that deleting code leaves the other decisions alone.
func (p *Plan) Decide(site Site) Action {
	if p.Explicit {
		for _, d := range p.Decisions {
			if d.Site == site && d.Action != Deopt {
				return d.Action
			}
		}
		return Baseline
	}
	if p.Policy != Stress {
		return Baseline
	}
	switch roll := p.roll("inline", site); {
	case roll < p.Rates.Refuse:
		return Refuse
	case roll < p.Rates.Refuse+p.Rates.Late:
		return Late
	case roll < p.Rates.Refuse+p.Rates.Late+p.Rates.Inline:
		return Inline
	}
	return Baseline
}

// DeoptsAt reports whether compiled code must deoptimize at the site.
func (p *Plan) DeoptsAt(site Site) bool {
	if p.Explicit {
		return slices.Contains(p.Decisions, Decision{site, Deopt})
	}
	return p.Rates.Deopt > 0 && p.roll("deopt", site) < p.Rates.Deopt
}

func (p *Plan) roll(purpose string, site Site) int {
	return int(Hash(p.Seed+uint64(site.Ordinal)*golden, purpose, site.Caller, site.Callee) % 100)
}

// Scope chooses which of a program's methods are compiled as roots.
type Scope string

const (
	// AllMethods makes every method a root.
	AllMethods Scope = ""
	// Tests makes the methods whose names start with TestPrefix the roots.
	Tests Scope = "tests"
	// SomeMethods is Tests and a seeded third of the others.
	SomeMethods Scope = "some"
	// Driver makes the tests callees of their driver, whose constants and new objects they then see.
	Driver Scope = "driver"
)

// TestPrefix starts the name of each method at the top of a generated call graph.
const TestPrefix = "test"

// DriverMethod calls the tests.
const DriverMethod = "run"

// IsRoot reports whether the program's method, a MethodName, is compiled as a root.
func (p *Plan) IsRoot(method string) bool {
	if len(p.Roots) > 0 {
		return slices.Contains(p.Roots, method)
	}
	if p.Scope == Driver {
		return strings.HasSuffix(method, "::"+DriverMethod)
	}
	if p.Scope == AllMethods || strings.Contains(method, "::"+TestPrefix) {
		return true
	}
	return p.Scope == SomeMethods && Hash(p.Seed, "root", method)%3 == 0
}

// Freeze returns p with the roots and decisions of one of its runs written out,
// which is the form that findings store and that the minimizer shrinks.
func (p Plan) Freeze(roots []string, decisions []Decision) Plan {
	p = p.Clone()
	p.Explicit, p.Rates, p.Decisions = true, Rates{}, slices.Clone(decisions)
	if len(roots) > 0 {
		p.Scope, p.Roots = AllMethods, slices.Clone(roots)
	}
	return p
}
