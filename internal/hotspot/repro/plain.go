package repro

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/java"
	"github.com/coldcall/coldcall/internal/java/outline"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

const (
	// slack is the calls after a threshold that it takes to get into the compiled code.
	slack = 5
	// ownThresholds is a warm-up that gets a method to the top tier with no flag.
	ownThresholds = 20_000
)

// form is one way to do without WhiteBox.
type form struct {
	// threshold is the plan's Warmup, or firstCall.
	threshold int
	// calls is the warm-up that main makes itself.
	calls int
	// runs, unless it is 0, has main call itself that often in place of doing its work.
	runs int
	// initialize has main initialize the other classes first.
	initialize bool
	// roots are called by main, unless the program calls them.
	roots []string
	// bare leaves out the catches, and has main call itself at its end.
	bare bool
}

const firstCall = -1

// PlainForms returns cases that need no WhiteBox and may fail as c does,
// likeliest first. Some change main, and with it what the program prints. It
// returns nil for a case that needs none.
func (t Target) PlainForms(c target.Case) []finding.PlainForm {
	if !t.NeedsDriver(c.Plan) {
		return nil
	}
	var cases []finding.PlainForm
	for _, f := range formsOf(c.Plan) {
		plain := finding.PlainForm{Case: c}
		plain.Program.Source, plain.Plan = f.source(c.Program.Source), f.plan(c.Plan)
		f.bare = true
		plain.BareSource = f.source(c.Program.Source)
		if !slices.ContainsFunc(cases, func(earlier finding.PlainForm) bool {
			return earlier.Program.Source == plain.Program.Source && earlier.Plan.Trigger == plain.Plan.Trigger && earlier.Plan.Warmup == plain.Plan.Warmup
		}) {
			cases = append(cases, plain)
		}
	}
	return cases
}

// formsOf first tries to compile each root on the profile that WhiteBox gave it.
func formsOf(p plan.Plan) []form {
	history := p.History()
	cold := []form{
		{threshold: firstCall, roots: p.Roots}, {threshold: 1}, {threshold: 1, calls: 1}, {threshold: 2, calls: slack},
		{threshold: firstCall, roots: p.Roots, initialize: true}, {threshold: 1, initialize: true}, {threshold: 1, calls: 1, initialize: true},
		{threshold: 1, runs: 1}, {threshold: 1, runs: 1, initialize: true},
	}
	// These suit a main that is itself a root, or that warms the program up by itself.
	own := []form{
		{}, {calls: ownThresholds}, {threshold: 3, runs: 4}, {threshold: 50}, {threshold: 1000},
		{calls: ownThresholds, initialize: true}, {runs: 2},
	}
	if history.Warmup == 0 && !history.SilentMain {
		return slices.Concat(cold, own)
	}
	return slices.Concat(warmForms(history, false), own, cold, warmForms(history, true))
}

// warmForms tries several ratios, since it is unknown how often a call of the driver calls a root.
func warmForms(history plan.History, initialize bool) []form {
	n := max(1, history.Warmup)
	forms := []form{{threshold: n, calls: n}, {threshold: n, calls: 4 * n}, {threshold: 4 * n, calls: 4 * n}, {threshold: 16 * n, calls: 16 * n}}
	for i := range forms {
		forms[i].calls += slack
		forms[i].initialize = initialize
	}
	if !history.SilentMain {
		if n <= slack {
			// Main may make so few calls by itself. If it repeats itself, it calls the driver in one place, so that the two can become one.
			return slices.Insert(forms, 0, form{threshold: n, initialize: initialize}, form{threshold: n, runs: n + slack, initialize: initialize})
		}
		return forms
	}
	// The first run of main pollutes the profile, and the threshold falls in the second's warm-up.
	polluted := slices.Clone(forms)
	for i := range polluted {
		polluted[i].threshold, polluted[i].runs = 2*polluted[i].threshold, 2
	}
	return append(polluted, forms[0], forms[2])
}

func (f form) plan(p plan.Plan) plan.Plan {
	p = p.Clone()
	trusted := p.Profile == plan.Mature || p.Profile == plan.Polluted
	p.Trigger, p.Warmup, p.Profile, p.Control, p.LazyInit = plan.Threshold, f.threshold, "", plan.Command, false
	if f.threshold == firstCall {
		p.Trigger, p.Warmup = plan.FirstCall, 0
	} else if trusted && f.threshold > 0 {
		p.Settings = append(p.Settings, plan.Setting{Name: "ProfileMaturityPercentage", Value: "0"})
	}
	p.Decisions = slices.DeleteFunc(p.Decisions, func(d plan.Decision) bool { return d.Action == plan.Deopt })
	p.Rates.Deopt = 0
	return p
}

// source puts the form's statements at the start of main. What the program has
// no main or no driver for is left out.
func (f form) source(source string) string {
	file := outline.Read(source)
	i := slices.IndexFunc(file.Classes, func(c outline.Class) bool { return c.Main() != nil })
	if i < 0 {
		return source
	}
	class := file.Classes[i]
	main := class.Main()
	args, counter, exception := main.Params[0].Name, "w", "e"
	if args == counter || args == exception {
		counter, exception = "w_", "e_"
	}
	var edits []outline.Edit
	prepend := func(statement string) {
		edits = append(edits, outline.Insert(main.Body.Start+1, "\n        "+statement))
	}
	if f.runs > 0 && !f.bare {
		prepend(fmt.Sprintf("if (mainRuns++ == 0) { while (mainRuns <= %d) main(%s); return; }", f.runs, args))
	}
	if f.initialize {
		if calls := strings.Join(initializers(source, file, class.Name), " "); calls != "" && f.bare && main.Throws == "" {
			edits = append(edits, outline.Insert(main.Body.Start, "throws Exception "))
			prepend(calls)
		} else if calls != "" {
			prepend(guarded(calls, exception))
		}
	}
	if class.Method(target.DriverMethod, "int") != nil && f.calls > 0 {
		call := f.guard(fmt.Sprintf("%s(%s);", target.DriverMethod, counter), exception)
		prepend(fmt.Sprintf("for (int %[1]s = 0; %[1]s < %[2]d; %[1]s++) %[3]s", counter, f.calls, call))
	}
	for _, call := range firstCalls(source, class, f.roots) {
		prepend(f.guard(call, exception))
	}
	if f.runs > 0 {
		if f.bare {
			edits = append(edits, outline.Insert(main.Body.End-1, fmt.Sprintf("    if (mainRuns++ < %d) main(%s);\n    ", f.runs, args)))
		}
		edits = append(edits, class.AddMembers("static int mainRuns;"))
	}
	return outline.Apply(source, edits...)
}

// firstCalls returns a call of each static root that nothing names. A crash needs none to show under WhiteBox, so minimizing takes them out.
func firstCalls(source string, class outline.Class, roots []string) (calls []string) {
	mentions := map[string]int{}
	for token := range java.Tokens(source) {
		mentions[token]++
	}
	for _, m := range class.Methods {
		if !m.Static || m.Name == "main" || mentions[m.Name] > 1 || !slices.Contains(roots, class.Name+"::"+m.Name) {
			continue
		}
		var arguments []string
		for _, p := range m.Params {
			arguments = append(arguments, zeroOf(p.Type))
		}
		calls = append(calls, m.Name+"("+strings.Join(arguments, ", ")+");")
	}
	return calls
}

func zeroOf(typeName string) string {
	switch typeName {
	case "boolean":
		return "false"
	case "int", "long", "float", "double":
		return "0"
	case "byte", "short", "char":
		return "(" + typeName + ") 0"
	}
	return "null"
}

func (f form) guard(call, exception string) string {
	if f.bare {
		return call
	}
	return guarded(call, exception)
}

func guarded(statements, exception string) string {
	return "try { " + statements + " } catch (Throwable " + exception + ") { }"
}

// initializers also loads the JDK's classes that the source names: a cold
// compilation stops at one that the program's loader has not asked for.
func initializers(source string, file outline.File, mainClass string) (calls []string) {
	tokens := slices.Collect(java.Tokens(source))
	for _, class := range []string{
		"java.lang.Math", "java.lang.Integer", "java.lang.Long", "java.lang.Short", "java.lang.Byte", "java.lang.Character", "java.lang.Boolean",
		"java.lang.Float", "java.lang.Double", "java.lang.StringBuilder", "java.lang.StringBuffer", "java.util.Arrays", "java.util.Objects",
	} {
		if slices.Contains(tokens, class[strings.LastIndex(class, ".")+1:]) {
			calls = append(calls, "Class.forName("+javaString(class)+");")
		}
	}
	for _, class := range file.Classes {
		if class.Name != mainClass {
			calls = append(calls, "Class.forName("+javaString(class.Name)+");")
		}
	}
	return calls
}
