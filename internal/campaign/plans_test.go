package campaign

import (
	"math"
	"testing"

	"github.com/coldcall/coldcall/mutate"
	"github.com/coldcall/coldcall/oracle"
)

func TestAProgramStopsOnceItsPlansShowLittle(t *testing.T) {
	measured, focused, library := draft{coverage: &coverage{}}, draft{coverage: &coverage{focus: &focus{}}}, draft{token: mutate.Token{Catalogue: 1}}
	for name, c := range map[string]struct {
		config Config
		d      draft
		plans  int
		shown  signal
		want   bool
	}{
		"after one plan":         {Config{anyPlans: true}, measured, 1, signal{}, false},
		"with few new blocks":    {Config{anyPlans: true}, measured, 2, signal{lastBlocks: 19}, true},
		"with many new blocks":   {Config{anyPlans: true}, measured, 2, signal{lastBlocks: 21}, false},
		"without feedback":       {Config{anyPlans: true, NoFeedback: true}, measured, 2, signal{lastBlocks: 99}, true},
		"with the user's number": {Config{Plans: defaultPlans}, measured, 3, signal{}, false},
		"outside the focus":      {Config{anyPlans: true}, focused, 1, signal{lastBlocks: 99}, true},
		"within the focus":       {Config{anyPlans: true}, focused, 3, signal{entered: true}, false},
		"after a dear plan":      {Config{anyPlans: true}, library, 1, signal{cost: 2 * firstPlanCost}, true},
	} {
		j := &job{Campaign: &Campaign{config: c.config, feedback: newFeedback()}}
		j.feedback.state.RecentBlocks = math.Log(10)
		if got := j.hasHadEnough(c.d, oracle.Space{}, c.plans, c.shown); got != c.want {
			t.Errorf("%s: stops %t", name, got)
		}
	}
}
