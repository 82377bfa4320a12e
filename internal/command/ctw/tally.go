package ctw

import (
	"cmp"
	"maps"
	"slices"

	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

const (
	keptSlowest  = 5
	keptExamples = 3
	// maxBailouts bounds the distinct reasons, some of which name a class or a method.
	maxBailouts   = 50
	otherBailouts = "other"
)

// Tally is what some classes have given.
type Tally struct {
	// Classes, Methods and Skipped count each once, however many compilers and rounds there are.
	Classes int `json:"classes"`
	Methods int `json:"methods"`
	Skipped int `json:"skipped"`
	// Compilations counts the attempts, and Compiled those that made code.
	Compilations int `json:"compilations"`
	Compiled     int `json:"compiled"`
	InlinedSites int `json:"inlined_sites"`
	// TrivialSites counts the inlined callees of up to 6 bytes, which need no profile.
	TrivialSites int `json:"trivial_sites"`
	// Ignored counts the compilations whose inline decisions the JVM dropped, and CutOff those stopped at the time limit.
	Ignored int `json:"ignored_plans"`
	CutOff  int `json:"cut_off"`

	CompilerCPUSeconds float64 `json:"compiler_cpu_seconds"`

	Skips    map[target.SkipReason]Skips `json:"skips"`
	Refusals map[target.Reason]int       `json:"refusals"`
	Bailouts map[string]int              `json:"bailouts"`
	Slowest  []Timing                    `json:"slowest"`
}

// Skips is the classes that were skipped for one reason.
type Skips struct {
	Count    int      `json:"count"`
	Examples []string `json:"examples"`
}

// Timing is the cost of one compilation.
type Timing struct {
	Method       string        `json:"method"`
	Compiler     plan.Compiler `json:"compiler"`
	CPUSeconds   float64       `json:"cpu_seconds"`
	InlinedSites int           `json:"inlined_sites"`
}

func newTally() Tally {
	return Tally{Skips: map[target.SkipReason]Skips{}, Refusals: map[target.Reason]int{}, Bailouts: map[string]int{}, Slowest: []Timing{}}
}

func (t *Tally) count(a target.Attempt) {
	t.Compilations++
	t.InlinedSites += a.InlinedSites
	t.TrivialSites += a.TrivialSites
	t.CompilerCPUSeconds += a.CPU.Seconds()
	switch {
	case a.Outcome.End == target.CompileTimedOut:
		t.CutOff++
	case a.Bailout != "":
		t.addBailouts(a.Bailout, 1)
	case a.Outcome.End == target.Finished:
		t.Compiled++
	}
	if a.Ignored {
		t.Ignored++
	}
	for _, reason := range a.Refusals {
		t.Refusals[reason]++
	}
	t.addTimings(Timing{a.Method, a.Plan.Compiler, a.CPU.Seconds(), a.InlinedSites})
}

// endClass makes the tally of one class's attempts into that of its first pass.
func (t *Tally) endClass(name string, skip target.Skip) {
	t.Methods = t.Compilations
	if skip == (target.Skip{}) {
		t.Classes = 1
		return
	}
	if skip.Detail != "" {
		name += " (" + skip.Detail + ")"
	}
	t.Skipped, t.Skips[skip.Reason] = 1, Skips{1, []string{name}}
}

func (t *Tally) add(other Tally) {
	t.Classes += other.Classes
	t.Methods += other.Methods
	t.Skipped += other.Skipped
	t.Compilations += other.Compilations
	t.Compiled += other.Compiled
	t.InlinedSites += other.InlinedSites
	t.TrivialSites += other.TrivialSites
	t.Ignored += other.Ignored
	t.CutOff += other.CutOff
	t.CompilerCPUSeconds += other.CompilerCPUSeconds
	for reason, more := range other.Skips {
		examples := slices.Sorted(slices.Values(slices.Concat(t.Skips[reason].Examples, more.Examples)))
		t.Skips[reason] = Skips{t.Skips[reason].Count + more.Count, examples[:min(len(examples), keptExamples)]}
	}
	for reason, n := range other.Refusals {
		t.Refusals[reason] += n
	}
	for _, reason := range ByCount(other.Bailouts) {
		t.addBailouts(reason, other.Bailouts[reason])
	}
	t.addTimings(other.Slowest...)
}

func (t *Tally) addBailouts(reason string, n int) {
	if t.Bailouts[reason] == 0 && len(t.Bailouts) >= maxBailouts {
		reason = otherBailouts
	}
	t.Bailouts[reason] += n
}

func (t *Tally) addTimings(timings ...Timing) {
	t.Slowest = append(t.Slowest, timings...)
	slices.SortStableFunc(t.Slowest, func(a, b Timing) int { return cmp.Compare(b.CPUSeconds, a.CPUSeconds) })
	t.Slowest = t.Slowest[:min(len(t.Slowest), keptSlowest)]
}

// ByCount returns the keys of counts, the most frequent first.
func ByCount[K ~string](counts map[K]int) []K {
	return slices.SortedFunc(maps.Keys(counts), func(a, b K) int { return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b)) })
}
