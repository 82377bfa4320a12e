package worker

import "testing"

func TestScriptKeepsEachStepOnOneLine(t *testing.T) {
	got := Script([]Step{Open("", "p.Main", []string{"a\tb", "c\\n\n"}), WarmUp(3)})
	if want := "open\t\tp.Main\t2\ta\\tb\tc\\\\n\\n\nwarm-up\t3\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
