package investigate

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/known"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/internal/testjdk"
	"github.com/coldcall/coldcall/oracle"
)

func TestNoTwoBugsOfTheManualAreJoined(t *testing.T) {
	list, err := known.Shipped()
	if err != nil {
		t.Fatal(err)
	}
	page, err := os.ReadFile(testjdk.Sample("..", "docs", "bugs.md"))
	if err != nil {
		t.Fatal(err)
	}
	var all []Evidence
	for _, bug := range list {
		e := Evidence{bug.Forms[0], Builds{"fixed": false}}
		failsOn := regexp.MustCompile(`\(bugs/` + e.Case.Program.FileName() + `\) (?:\|[^|]*){3}\|([^|]*)`).FindSubmatch(page)[1]
		for _, release := range []string{"11", "17", "21", "23", "25"} {
			e.Builds[release] = strings.Contains(strings.Replace(string(failsOn), "all", release, 1), release)
		}
		e.Builds["fastdebug"] = e.Builds["25"] || strings.Contains(string(failsOn), "fastdebug")
		e.Builds["graal"] = strings.Contains(string(failsOn), "graal")
		all = append(all, e)
	}
	for i, e := range all {
		for j, other := range all {
			if e.Covers(other) != (i == j) {
				t.Errorf("%s (%s) and %s (%s)", list[i].Reference, e.Signature, list[j].Reference, other.Signature)
			}
		}
	}
}

func TestFailuresOfOneCallAreJoinedThoughEveryBuildHasThem(t *testing.T) {
	form := func(body string, switches ...string) Evidence {
		f := &oracle.Finding{Kind: oracle.WrongResult, Blame: &oracle.Blame{Switches: switches}, Reduction: &finding.Reduction{Complete: true}}
		f.Case.Plan.Roots = []string{"Main::f"}
		f.Case.Program.Source = "class Main { static void f() { " + body + " } public static void main(String[] a) { a.clone(); } }"
		return Evidence{f, Builds{"a": true, "b": true, "c": true}}
	}
	plain := form("s.indexOf(1);")
	for _, c := range []struct {
		other Evidence
		want  bool
	}{
		{form("if (s != null) s.indexOf(1);", "intrinsics", "inlining"), true},
		{form("s.indexOf(1);", "vectorization"), false},
		{form("s.indexOf(1); s.clone();"), false},
		{form("s.compareTo(s);"), false},
	} {
		if plain.Covers(c.other) != c.want {
			t.Errorf("%s, which needs %v, is not %t", c.other.Case.Program.Source, c.other.Blame.Switches, c.want)
		}
	}
	if empty := form("x++;"); empty.Covers(empty) {
		t.Error("two old bugs with nothing to show are joined")
	}
}

func TestCrashesAtOneCheckAreJoinedWhateverItNames(t *testing.T) {
	crash := func(problem, caller string, builds Builds) Evidence {
		f := &oracle.Finding{Kind: oracle.Crash, Reduction: &finding.Reduction{TokensAfter: 5000}}
		f.Actual.Crash = &target.Crash{Problem: problem, Thread: "c2", Frames: []string{"Phase::check", caller}}
		return Evidence{f, builds}
	}
	const problem = "assert(n->is_Add()) failed: no rule for MulI of byte (phase.cpp)"
	first := crash(problem, "Phase::run", Builds{"a": true, "b": true})
	for _, c := range []struct {
		old, new, caller string
		builds           Builds
		want             bool
	}{
		{"MulI of byte", "XOR_BITS of short", "Phase::run", Builds{"a": true}, true},
		{"MulI", "SubI", "Phase::run", Builds{"a": true, "b": false}, false},
		{"MulI", "SubI", "Phase::run", Builds{"c": true}, false},
		{"MulI", "SubI", "Other::run", first.Builds, false},
		{"no rule", "two rules", "Phase::run", first.Builds, false},
		{"is_Add()", "is(Sub)", "Phase::run", first.Builds, false},
	} {
		if other := crash(strings.Replace(problem, c.old, c.new, 1), c.caller, c.builds); first.Covers(other) != c.want {
			t.Errorf("%s below %s, on %v, is not %t", other.Actual.Crash.Problem, c.caller, c.builds, c.want)
		}
	}
}
