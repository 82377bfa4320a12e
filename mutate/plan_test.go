package mutate

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/coldcall/coldcall/internal/plan"
)

func jvmSpace() Space {
	on := []string{"true"}
	return Space{
		Dialect:    plan.Java21,
		Compilers:  []plan.Compiler{plan.C1, plan.C2},
		Collectors: []string{"Serial", "G1", "Parallel", "Z"},
		Controls:   []plan.Offer{{Compiler: plan.C2, Controls: []plan.Control{plan.PerSite, plan.Directive}}},
		Knobs: []plan.Knob{
			{Name: "Size", Kind: plan.InlineLimit, Compiler: plan.C2, Values: []string{"70", "140"}, Percent: 50},
			{Name: "Shuffle", Kind: plan.StressFlag, Compiler: plan.C2, Values: on, Percent: 50},
			{Name: "Unroll", Kind: plan.Tuning, Values: on, Percent: 25},
			{Name: "Wide", Kind: plan.Tuning, Values: on, Percent: 50, Lasting: true},
			{Name: "Narrow", Kind: plan.Tuning, Values: on, Percent: 50, Lasting: true},
		},
	}
}

func has(p plan.Plan, knob string) bool {
	_, ok := p.Setting(knob)
	return ok
}

func TestAProgramsPlansShareAJVMAndAFewHistories(t *testing.T) {
	for seed := range uint64(50) {
		token := NewToken(seed, plan.Java21, plan.Stress)
		first := Plan(token, jvmSpace())
		histories := map[plan.History]bool{}
		for token.PlanSeed = range 100 {
			p := Plan(token, jvmSpace())
			histories[p.History()] = true
			if p.Collector != first.Collector || has(p, "Wide") != has(first, "Wide") || has(p, "Wide") && has(p, "Narrow") {
				t.Fatalf("%s needs another JVM than its first plan:\n%+v\n%+v", token, p, first)
			}
			if p.Compiler == plan.C1 && (has(p, "Shuffle") || p.Control != plan.Finest) {
				t.Fatalf("%s gives C1 what only C2 has: %+v", token, p)
			}
		}
		if len(histories) < 4 || len(histories) > 7 {
			t.Errorf("seed %d has %d histories, want 4 to 7", seed, len(histories))
		}
	}
}

func TestTheFirstTwoPlansMostlyDifferInTheirProfile(t *testing.T) {
	pairs := map[[2]plan.Profile]int{}
	for seed := range uint64(200) {
		token := NewToken(seed, plan.Java21, plan.Stress)
		first := Plan(token, jvmSpace())
		token.PlanSeed++
		pairs[[2]plan.Profile{first.Profile, Plan(token, jvmSpace()).Profile}]++
	}
	if pairs[[2]plan.Profile{plan.Mature, plan.Immature}] < 30 || pairs[[2]plan.Profile{plan.Immature, plan.Mature}] < 60 {
		t.Errorf("of 200 programs: %v", pairs)
	}
}

func TestAnotherSpaceChangesLittleElse(t *testing.T) {
	smaller := jvmSpace()
	smaller.Knobs = smaller.Knobs[1:]
	for seed := range uint64(100) {
		token := NewToken(seed, plan.Java21, plan.Stress)
		want := Plan(token, jvmSpace())
		want.Settings = slices.DeleteFunc(want.Settings, func(s plan.Setting) bool { return s.Name == "Size" })
		if got := Plan(token, smaller); !slices.Equal(got.Settings, want.Settings) || got.Rates != want.Rates || got.History() != want.History() {
			t.Fatalf("seed %d: %s", seed, cmp.Diff(want, got))
		}
	}
}

func TestOnlyStressSteersInlining(t *testing.T) {
	for _, policy := range plan.Policies() {
		steered := false
		for i := range 200 {
			for _, p := range []plan.Plan{Plan(NewToken(uint64(i), plan.Java21, policy), jvmSpace()), FilePlan(i, 1, policy, jvmSpace())} {
				if slices.Index(plan.Policies(), p.Policy) > slices.Index(plan.Policies(), policy) {
					t.Fatalf("policy %s drew a plan with policy %s", policy, p.Policy)
				}
				steered = steered || has(p, "Size") || p.Rates.Inline+p.Rates.Late+p.Rates.Refuse > 0
			}
		}
		if steered != (policy == plan.Stress) {
			t.Errorf("policy %s: steered %t", policy, steered)
		}
	}
}

func TestFilePlansStartWithTheTargetsOwnBehaviourAndThenSpread(t *testing.T) {
	own := FilePlan(0, 7, plan.Stress, jvmSpace())
	if want := (plan.Plan{Seed: own.Seed, Policy: plan.Default, Compiler: plan.C2, Trigger: plan.Threshold}); !reflect.DeepEqual(own, want) {
		t.Error(cmp.Diff(want, own))
	}
	for i, want := range []plan.Plan{
		{Compiler: plan.C1, Trigger: plan.FirstCall}, {Compiler: plan.C2, Trigger: plan.FirstCall},
		{Compiler: plan.C1, Trigger: plan.Threshold}, {Compiler: plan.C2, Trigger: plan.Threshold, Untiered: true},
	} {
		got := FilePlan(i+1, 7, plan.Stress, jvmSpace())
		if want.Seed, want.Policy = got.Seed, plan.Default; !reflect.DeepEqual(got, want) {
			t.Error(cmp.Diff(want, got))
		}
	}
	seen := map[string]bool{}
	for i := range 24 {
		p := FilePlan(i, 7, plan.Stress, jvmSpace())
		for _, word := range []string{string(p.Trigger), string(p.Profile), string(p.Compiler), p.Collector, string(p.Scope)} {
			seen[word] = true
		}
	}
	for _, word := range []string{"demand", "threshold", "first-call", "cold", "immature", "mature", "polluted", "c1", "c2", "Serial", "G1", "Parallel", "Z", "tests"} {
		if !seen[word] {
			t.Errorf("none of the first 24 plans has %s", word)
		}
	}
}

func TestTheDefaultPolicyIsTheSamePlanWithoutInlining(t *testing.T) {
	space := jvmSpace()
	ofInlining := func(s plan.Setting) bool {
		return slices.ContainsFunc(space.Knobs, func(k plan.Knob) bool { return k.Name == s.Name && k.Kind == plan.InlineLimit })
	}
	for seed := range uint64(200) {
		control, want := Plan(NewToken(seed, plan.Java21, plan.Default), space), Plan(NewToken(seed, plan.Java21, plan.Stress), space)
		want.Policy, want.Rates, want.Control = plan.Default, plan.Rates{Deopt: want.Rates.Deopt}, control.Control
		if want.Settings = slices.DeleteFunc(want.Settings, ofInlining); fmt.Sprintf("%+v", control) != fmt.Sprintf("%+v", want) {
			t.Fatalf("seed %d:\n got %+v\nwant %+v", seed, control, want)
		}
	}
}
