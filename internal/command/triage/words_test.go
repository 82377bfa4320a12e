package triage

import (
	"testing"

	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/target"
)

func TestTheResultSaysWhatWentWrong(t *testing.T) {
	for want, f := range map[string]*finding.Finding{
		"a compilation passed the usual time limit": {Kind: finding.SlowCompile},
		"exit status 3 instead of 0":                {Kind: finding.WrongResult, Actual: target.Outcome{Exit: 3}},
	} {
		if got := ResultWords(f); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
