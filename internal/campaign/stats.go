package campaign

import (
	"reflect"

	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/oracle"
)

// Stats counts a campaign's work. Each counter is declared here once, for the
// summary, the log, the metrics and the report.
type Stats struct {
	Programs           int     `json:"programs" help:"Programs that have been through all their plans."`
	InvalidPrograms    int     `json:"invalid_programs" help:"Programs that did not compile, end or repeat in the interpreter."`
	Mutants            int     `json:"mutants" help:"Programs made by mutating an earlier one."`
	Checks             int     `json:"checks" help:"Cases run compiled and compared with the interpreter."`
	CompiledChecks     int     `json:"compiled_checks" help:"Checks in which the compiler's own log or state shows compiled code."`
	FocusChecks        int     `json:"focus_checks" help:"Checks that entered the focus."`
	Compilations       int     `json:"compilations" help:"Roots that the compiler under test made code for."`
	InlinedSites       int     `json:"inlined_sites" help:"Calls that those compilations inlined."`
	ForcedSites        int     `json:"forced_sites" help:"Inlined calls that a JVM's own heuristics refuse."`
	ForcedLibrarySites int     `json:"forced_library_sites" help:"Forced calls whose callee is outside the program."`
	ForcedSitesRun     int     `json:"forced_sites_run" help:"Forced calls whose inlined code is known to have run."`
	PlannedDecisions   int     `json:"planned_decisions" help:"Planned decisions at statically bound sites that the compiler reached."`
	ObeyedDecisions    int     `json:"obeyed_decisions" help:"Planned decisions that the compiler followed."`
	IgnoredPlans       int     `json:"ignored_plans" help:"Plans whose inline decisions the VM dropped as a whole."`
	CutOffChecks       int     `json:"cut_off_checks" help:"Checks stopped at a time limit and not pursued."`
	Failures           int     `json:"failures" help:"Failed checks, repeats of known bugs included."`
	Dismissed          int     `json:"dismissed" help:"Suspected failures that confirmation did not uphold."`
	CompilerCPUSeconds float64 `json:"compiler_cpu_seconds" help:"CPU time inside the compiler under test, without its surveys."`
}

// Counter is one field of Stats.
type Counter struct {
	Name  string
	Help  string
	Value float64
}

// Counters lists the fields of s in order.
func (s Stats) Counters() []Counter {
	var counters []Counter
	for field, value := range reflect.ValueOf(s).Fields() {
		number := value.Convert(reflect.TypeFor[float64]()).Float()
		counters = append(counters, Counter{field.Tag.Get("json"), field.Tag.Get("help"), number})
	}
	return counters
}

// Add adds each of other's counters to that of s.
func (s *Stats) Add(other Stats) {
	for field, sum := range reflect.ValueOf(s).Elem().Fields() {
		if term := reflect.ValueOf(other).FieldByIndex(field.Index); sum.CanInt() {
			sum.SetInt(sum.Int() + term.Int())
		} else {
			sum.SetFloat(sum.Float() + term.Float())
		}
	}
}

// tally is the work of one program, kept apart until the program is done.
type tally struct {
	Stats
	// blocks are those that the first target reached for the first time.
	blocks []target.Block
	// events counts the checks in which each event happened.
	events map[string]int
	// hits holds a finding's id for each failure that was put down to it.
	hits []string
}

func (t *tally) addCheck(trace oracle.Trace) {
	t.Checks++
	if trace.Compiled > 0 {
		t.CompiledChecks++
	}
	if trace.Ignored {
		t.IgnoredPlans++
	}
	t.Compilations += trace.Compiled
	t.InlinedSites += trace.InlinedSites
	t.ForcedSites += trace.Forced.Sites
	t.ForcedLibrarySites += trace.Forced.Library
	t.ForcedSitesRun += trace.Forced.Run
	t.PlannedDecisions += trace.Planned
	t.ObeyedDecisions += trace.Obeyed
	for _, event := range trace.Events {
		t.events[event.Name]++
	}
}
