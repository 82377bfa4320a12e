package campaign

import (
	"math"
	"testing"

	"github.com/coldcall/coldcall/mutate"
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
		"after one plan":           {Config{Plans: defaultPlans}, measured, 1, signal{}, false},
		"with few new blocks":      {Config{Plans: defaultPlans}, measured, 2, signal{lastBlocks: 9}, true},
		"with many new blocks":     {Config{Plans: defaultPlans}, measured, 2, signal{lastBlocks: 11}, false},
		"without feedback":         {Config{Plans: defaultPlans, NoFeedback: true}, measured, 2, signal{}, false},
		"with the user's number":   {Config{Plans: 6}, measured, 3, signal{}, false},
		"outside the focus":        {Config{Plans: defaultPlans}, focused, 1, signal{lastBlocks: 99}, true},
		"within the focus":         {Config{Plans: defaultPlans}, focused, 3, signal{entered: true}, false},
		"with the library's trees": {Config{Plans: defaultPlans}, library, 2, signal{cost: 2 * libraryCost}, true},
	} {
		j := &job{Campaign: &Campaign{config: c.config, feedback: newFeedback()}}
		j.feedback.state.RecentBlocks = math.Log(10)
		if got := j.hasHadEnough(c.d, c.plans, c.shown); got != c.want {
			t.Errorf("%s: stops %t", name, got)
		}
	}
}
