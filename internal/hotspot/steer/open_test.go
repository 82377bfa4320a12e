package steer

import (
	"slices"
	"strings"
	"testing"

	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/plan"
)

func TestLateInliningOfACommandIsBounded(t *testing.T) {
	const cutoff = "-XX:LiveNodeCountInliningCutoff="
	jvm := product(boolFlag("StressIncrementalInlining", "false"), jdk.Flag{Name: "LiveNodeCountInliningCutoff", Default: "40000"})
	late := []plan.Setting{{Name: "StressIncrementalInlining", Value: "true"}}
	for _, c := range []struct {
		plan plan.Plan
		want []string
	}{
		{plan.Plan{}, nil},
		{plan.Plan{Settings: late}, []string{cutoff + "5000"}},
		{plan.Plan{Settings: late, Flags: []string{cutoff + "9000"}}, []string{cutoff + "9000"}},
	} {
		c.plan.Policy, c.plan.Compiler, c.plan.Trigger = plan.Stress, plan.C2, plan.Threshold
		options, _ := NewOpen(jvm, c.plan, nil, nil).Flags()
		if got := slices.DeleteFunc(options, func(o string) bool { return !strings.HasPrefix(o, cutoff) }); !slices.Equal(got, c.want) {
			t.Errorf("%+v: got %q, want %q", c.plan, got, c.want)
		}
	}
}
