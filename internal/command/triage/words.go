// Package triage works through stored findings: it shows, replays, rechecks and exports them.
package triage

import (
	"fmt"
	"strings"

	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/oracle"
)

// TokenCommand returns the command that replays a finding with no stored file,
// or "" for a finding that has no token.
func TokenCommand(f *finding.Finding) string {
	if f.Case.Token == "" {
		return ""
	}
	args := []string{"coldcall", "repro", f.Case.Token}
	if f.Target.Build != "" {
		args = append(args, "--target", f.Target.Home)
	}
	if f.Narrowed {
		args = append(args, "--compiler", string(f.Case.Plan.Compiler))
	}
	for _, fault := range f.Target.Faults {
		args = append(args, "--fault", fault)
	}
	for _, flag := range f.Case.Plan.Flags {
		args = append(args, "--jvm-flag="+flag)
	}
	return format.ShellCommand(args)
}

// RateWords says how well a failure reproduces.
func RateWords(rate float64) string {
	switch rate {
	case 0:
		return "seen only in a long-lived worker"
	case 1:
		return "fails in every fresh run"
	}
	return "flaky: fails in " + format.Percent(rate, 1) + " of fresh runs"
}

// PlanWords sums up a plan in one line.
func PlanWords(p plan.Plan) string {
	parts := []string{string(p.Compiler), string(p.Policy) + " policy", triggerWords(p)}
	add := func(present bool, part string) {
		if present {
			parts = append(parts, part)
		}
	}
	add(p.Trigger == plan.OnDemand && p.LazyInit, "classes not initialized")
	add(p.OSR, "on-stack replacement")
	add(len(p.Roots) > 0 && len(p.Roots) <= 3, "compiling "+strings.Join(p.Roots, " and "))
	add(len(p.Roots) > 3, format.Count(len(p.Roots), "root"))
	add(len(p.Decisions) > 0, format.Count(len(p.Decisions), "decision"))
	add(p.Collector != "", p.Collector+" collector")
	for _, setting := range p.Settings {
		parts = append(parts, setting.Name+"="+setting.Value)
	}
	return strings.Join(append(parts, p.Flags...), ", ")
}

func triggerWords(p plan.Plan) string {
	switch {
	case p.Trigger == plan.FirstCall:
		return "compiled at the first call"
	case p.Trigger == plan.Threshold && p.Warmup == 0:
		return "compiled at the usual thresholds"
	case p.Trigger == plan.Threshold:
		return "compiled after " + format.Count(p.Warmup, "call")
	case p.Profile == plan.NoProfile:
		return "compiled with no profile"
	}
	return fmt.Sprintf("%s profile of %s", p.Profile, format.Count(p.Warmup, "call"))
}

// BlameLines says what a failure needs.
func BlameLines(blame *finding.Blame) []string {
	if blame == nil {
		return nil
	}
	var lines []string
	if len(blame.Switches) > 0 {
		lines = append(lines, "gone without any one of: "+strings.Join(blame.Switches, ", "))
	}
	for _, d := range blame.Decisions {
		lines = append(lines, fmt.Sprintf("needs the decision: %s %s", d.Action, d.Site))
	}
	for _, site := range blame.Calls {
		lines = append(lines, fmt.Sprintf("needs inlined: %s", site))
	}
	return lines
}

// ResultWords says what went wrong, also where that is only the time that a compilation took.
func ResultWords(f *finding.Finding) string {
	if f.Kind == finding.SlowCompile {
		return "a compilation passed the usual time limit"
	}
	return oracle.Difference(f.Expected, f.Actual)
}
