package investigate

import (
	"testing"

	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/oracle"
)

func TestAFormsAdditionsAreLaidOut(t *testing.T) {
	const before = "class Main { /* kept */ }"
	for source, want := range map[string]string{
		before:                              before,
		"class Main { ; static int runs; }": "class Main { static int runs; }\n",
		"class Main<T> { int runs; }":       "class Main<T> { int runs; }",
	} {
		if got := reprinted(source, before); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// stressed is a target with one stress flag, and two plain forms for any case.
type stressed struct {
	target.Backend
	finding.Reproducer
}

func (stressed) Space() plan.Space {
	return plan.Space{Knobs: []plan.Knob{{Name: "Shuffle", Kind: plan.StressFlag}, {Name: "Unroll", Kind: plan.Tuning}}}
}

func (stressed) PlainForms(c target.Case) []finding.PlainForm {
	return []finding.PlainForm{{Case: c, BareSource: "likeliest"}, {Case: c}}
}

func TestOnlyAFormWithAStressFlagGetsOtherSeeds(t *testing.T) {
	b := &bench{target: oracle.New(stressed{}), reproducer: stressed{}}
	for knob, want := range map[string]int{"Shuffle": plan.OtherSeeds, "Unroll": 0} {
		seeds := map[uint64]bool{}
		for _, form := range b.plainForms(oracle.Case{Plan: plan.Plan{Seed: 7, Settings: []plan.Setting{{Name: knob, Value: "true"}}}})[2:] {
			if form.BareSource == "likeliest" && form.Plan.Seed != 7 {
				seeds[form.Plan.Seed] = true
			}
		}
		if len(seeds) != want {
			t.Errorf("%s: %d other seeds, want %d", knob, len(seeds), want)
		}
	}
}
