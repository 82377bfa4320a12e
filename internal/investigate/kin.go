package investigate

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/oracle"
)

// Builds tells, by build, whether a finding fails there. It leaves out those on which it could not be tried.
type Builds map[string]bool

// leastBuilds is how many it takes for two bugs to be unlikely to come and go together.
const leastBuilds = 3

// compare counts the builds that pass both and that fail both, and reports whether none tells them apart.
func (b Builds) compare(other Builds) (pass, fail int, agree bool) {
	for build, fails := range b {
		switch theirs, tried := other[build]; {
		case !tried:
		case theirs != fails:
			return 0, 0, false
		case fails:
			fail++
		default:
			pass++
		}
	}
	return pass, fail, true
}

// agree needs a build that passes both, since any two old bugs fail everywhere, unless more is known to be alike.
func (b Builds) agree(other Builds, isAlike bool) bool {
	pass, fail, agree := b.compare(other)
	return agree && (pass > 0 || isAlike) && fail > 0 && pass+fail >= leastBuilds
}

// Evidence is what is known of a minimized form.
type Evidence struct {
	*oracle.Finding
	Builds Builds
}

// Covers reports whether other is the same bug in a form that is no simpler. The builds
// must agree, and so must the place of a crash, or else the blame and what is left of the programs.
func (e Evidence) Covers(other Evidence) bool {
	if e.Kind != other.Kind || e.Case.Plan.Compiler != other.Case.Plan.Compiler || e.Placed() != other.Placed() {
		return false
	}
	if e.Placed() && atOneCheck(e.Actual.Crash, other.Actual.Crash) {
		_, fail, agree := e.Builds.compare(other.Builds)
		return agree && fail > 0
	}
	inOneCall := e.needsOnlyCalls() && other.needsOnlyCalls()
	if !IsSmall(e.Finding) || !IsSmall(other.Finding) || !e.Builds.agree(other.Builds, inOneCall) {
		return false
	}
	ours, theirs := e.Actual.Crash, other.Actual.Crash
	if e.Kind == oracle.Crash && ours.Problem != theirs.Problem {
		return false
	}
	if e.Placed() {
		return len(ours.Frames) > 0 && len(theirs.Frames) > 0 && ours.Frames[0] == theirs.Frames[0] && e.isPartOf(other)
	}
	return e.Blame != nil && other.Blame != nil && (inOneCall || narrowestOf(e.Finding) == narrowestOf(other.Finding)) &&
		e.Actual.Exception == other.Actual.Exception && e.isPartOf(other)
}

// subjectName matches the nodes, operations and types that a check's message is filled in with.
var subjectName = regexp.MustCompile(`\b([A-Z]\w*|boolean|byte|short|char|int|long|float|double)\b`)

// atOneCheck reports whether two crashes are one check's, reached by one path, which has named something else in each.
func atOneCheck(a, b *target.Crash) bool {
	form := func(c *target.Crash) string {
		condition, message, _ := strings.Cut(c.Problem, ": ")
		return fmt.Sprint(condition, subjectName.ReplaceAllLiteralString(message, ""), c.Path())
	}
	return a.Problem != b.Problem && len(a.Frames) > 0 && form(a) == form(b)
}

// needsOnlyCalls reports whether a failure rests on a call of the library, and on no optimization but those that put its code in place.
func (e Evidence) needsOnlyCalls() bool {
	_, calls, _ := scan(compiledSource(e.Case))
	narrowest := narrowestOf(e.Finding)
	return !e.Placed() && len(calls) > 0 && (narrowest == "" || narrowest == plan.IntrinsicsSwitch)
}

// Constructs takes in the operators only where nothing else says what the bug is about.
func (e Evidence) Constructs() []string {
	return Constructs(compiledSource(e.Case), !e.Placed() && narrowestOf(e.Finding) == "")
}

// isPartOf lets the other program have more only of what leads a value to a bug. A library method or an operator may have a bug of its own.
func (e Evidence) isPartOf(other Evidence) bool {
	ours, theirs := e.Constructs(), other.Constructs()
	extra := slices.DeleteFunc(slices.Clone(theirs), func(construct string) bool { return slices.Contains(ours, construct) })
	return len(ours)+len(extra) == len(theirs) && !slices.ContainsFunc(extra, func(construct string) bool { return !isRoute(construct) })
}

// narrowestOf returns the narrowest optimization that a failure needs, other than inlining, or "".
func narrowestOf(f *oracle.Finding) string {
	if f.Blame == nil || len(f.Blame.Switches) == 0 || f.Blame.Switches[0] == plan.InliningSwitch {
		return ""
	}
	return f.Blame.Switches[0]
}
