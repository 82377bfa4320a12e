package plan

import (
	"fmt"
	"testing"
)

func sites(n int) []Site {
	all := make([]Site, n)
	for i := range all {
		all[i] = Site{Caller: fmt.Sprintf("Main::m%d", i/20), Callee: fmt.Sprintf("m%d", i%5), Ordinal: i % 20 / 5}
	}
	return all
}

func TestDecisionsFollowTheRates(t *testing.T) {
	p := Plan{Seed: 1, Policy: Stress, Rates: Rates{Inline: 50, Refuse: 10, Late: 20, Deopt: 5}}
	got := map[Action]int{}
	for _, site := range sites(10_000) {
		got[p.Decide(site)]++
		if p.DeoptsAt(site) {
			got[Deopt]++
		}
	}
	for action, want := range map[Action]int{Inline: 5000, Refuse: 1000, Late: 2000, Baseline: 2000, Deopt: 500} {
		if got[action] < want*85/100 || got[action] > want*115/100 {
			t.Errorf("%q: %d sites, want about %d", action, got[action], want)
		}
	}
}

func TestOnlyStressDecidesAtRandom(t *testing.T) {
	for _, policy := range []Policy{Default, Cold} {
		p := Plan{Policy: policy, Rates: Rates{Inline: 100}}
		if got := p.Decide(sites(1)[0]); got != Baseline {
			t.Errorf("%s decided %q", policy, got)
		}
	}
}

func TestAFrozenPlanDecidesTheSame(t *testing.T) {
	p := Plan{Seed: 9, Policy: Stress, Scope: SomeMethods, Rates: Rates{Inline: 30, Refuse: 30, Late: 10, Deopt: 30}}
	var decisions []Decision
	var roots []string
	for _, site := range sites(200) {
		if p.DeoptsAt(site) {
			decisions = append(decisions, Decision{site, Deopt})
		}
		if action := p.Decide(site); action != Baseline {
			decisions = append(decisions, Decision{site, action})
		}
		if p.IsRoot(site.Caller) {
			roots = append(roots, site.Caller)
		}
	}
	frozen := p.Freeze(roots, decisions)
	frozen.Seed++
	for _, site := range sites(200) {
		if frozen.Decide(site) != p.Decide(site) || frozen.DeoptsAt(site) != p.DeoptsAt(site) || frozen.IsRoot(site.Caller) != p.IsRoot(site.Caller) {
			t.Fatalf("the plans differ at %s", site)
		}
	}
}

func TestHashNeverChanges(t *testing.T) {
	// SplitMix64's published first output for the seed 0.
	if got := Hash(0); got != 0xe220a8397b1dcdaf {
		t.Errorf("Hash(0) = %#x", got)
	}
	if got := Hash(7, "inline", "Main::f"); got != 0x1f85ce1bfe225b46 {
		t.Errorf("got %#x, and stored plans rest on the old value", got)
	}
	if Hash(0, "ab", "c") == Hash(0, "a", "bc") {
		t.Error("the words run together")
	}
}

func TestHistory(t *testing.T) {
	for _, c := range []struct {
		plan Plan
		want History
	}{
		{Plan{Trigger: Threshold, Warmup: 5}, History{}},
		{Plan{Trigger: OnDemand, Profile: NoProfile, Warmup: 5, LazyInit: true}, History{}},
		{Plan{Trigger: OnDemand, Profile: Mature, Warmup: 5}, History{InitAll: true, Warmup: 5}},
		{Plan{Trigger: OnDemand, Profile: Polluted, Warmup: 5}, History{InitAll: true, Warmup: 5, SilentMain: true}},
	} {
		if got := c.plan.History(); got != c.want {
			t.Errorf("%+v: got %+v, want %+v", c.plan, got, c.want)
		}
	}
}
