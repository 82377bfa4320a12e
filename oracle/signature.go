package oracle

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

const (
	// signatureSwitches is as many as tell bugs in one optimization apart. The
	// further ones vary with the shape of a generated program.
	signatureSwitches = 2
	// switchGroup is how many switches a quick blame tries at once. It can
	// miss one whose effect another of its group undoes.
	switchGroup = 4
)

// Sign returns the signature of a finding. A crash or hang at a known
// place in a compiler is signed by that. Anything else is signed by its Blame and by what it throws.
func Sign(f *Finding) string {
	compiler := f.Case.Plan.Compiler
	switch {
	case f.Kind == SlowCompile:
		return fmt.Sprintf("slow-compile %s", compiler)
	case f.Actual.Crash.InCompiler():
		return fmt.Sprintf("%s %s", f.Kind, crashSignature(f.Actual.Crash))
	case f.Kind == Hang && f.Actual.End == target.CompileTimedOut:
		return fmt.Sprintf("hang %s: compiling%s", compiler, culprit(f, ", needs "))
	case f.Kind == Crash:
		return fmt.Sprintf("crash %s: %s in %s thread%s", compiler, f.Actual.Crash.Problem, f.Actual.Crash.Thread, culprit(f, ", needs "))
	}
	return fmt.Sprintf("%s %s%s%s", f.Kind, compiler, culprit(f, ": needs "), symptom(f))
}

func crashSignature(c *target.Crash) string {
	signature := c.Thread + ": " + c.Problem
	// An assert says where it is, and is often reached by many paths. One in a header serves all of the compiler, and needs its callers.
	if isPlaced := strings.HasPrefix(c.Problem, "assert(") && strings.HasSuffix(c.Problem, ".cpp)"); len(c.Frames) > 0 && !isPlaced {
		signature += " in " + strings.Join(c.Path(), " < ")
	}
	return signature
}

// culprit names all that a user's program needs. Of a generated one it names only the
// narrowest optimizations, since the broader ones mostly just lead the compiler to the fault.
func culprit(f *Finding, lead string) (text string) {
	if f.Blame == nil {
		return ""
	}
	switches := f.Blame.Switches
	if last := len(switches) - 1; last > 0 && switches[last] == plan.InliningSwitch {
		switches = switches[:last] // It comes and goes with how the code is cut into methods.
	}
	switch {
	case f.Case.Token == "":
	case f.Blame.Narrow:
		switches = switches[:min(len(switches), signatureSwitches)]
	default:
		switches = switches[:min(len(switches), 1)]
	}
	if len(switches) > 0 {
		text = lead + strings.Join(switches, " ")
	}
	if len(f.Blame.Constructs) > 0 {
		text += ", with " + strings.Join(f.Blame.Constructs, " ")
	}
	return text
}

// symptom names an exception that only the compiled program ends with. A program may name its own ones at will.
func symptom(f *Finding) string {
	name, ok := strings.CutPrefix(f.Actual.Exception, "java.lang.")
	if !ok || f.Actual.Exception == f.Expected.Exception {
		return ""
	}
	return ", throws " + name
}

// Blame finds the optimizations without any one of which the finding's failure
// is gone: all of them, or only the narrowest. It finds none if this subject
// does not show the failure.
func (s *Subject) Blame(ctx context.Context, f *Finding, all bool) (*Blame, error) {
	defer s.carefully()()
	p, blame := f.Case.Plan, &Blame{Switches: []string{}}
	if fails, err := s.Fails(ctx, p, f); err != nil || !fails {
		return blame, err
	}
	groupSize := switchGroup
	if all {
		groupSize = 1
	}
	for group := range slices.Chunk(s.target.space.SwitchesOf(p.Compiler), groupSize) {
		needed, err := s.neededAmong(ctx, f, group, all)
		if err != nil {
			return nil, err
		}
		for _, sw := range needed {
			if len(blame.Switches) == 0 {
				blame.Narrow = !sw.Broad
			}
			if blame.Switches = append(blame.Switches, sw.Name); !all {
				return blame, nil
			}
		}
	}
	return blame, nil
}

// neededAmong tries the switches one by one only if the failure is gone without them all.
func (s *Subject) neededAmong(ctx context.Context, f *Finding, group []plan.Switch, all bool) ([]plan.Switch, error) {
	fails, err := s.Fails(ctx, f.Case.Plan.Without(group...), f)
	if fails || err != nil {
		return nil, err
	}
	if len(group) == 1 {
		return group, nil
	}
	var needed []plan.Switch
	for one := range slices.Chunk(group, 1) {
		if one, err = s.neededAmong(ctx, f, one, all); err != nil {
			return nil, err
		}
		if needed = append(needed, one...); len(needed) > 0 && !all {
			break
		}
	}
	return needed, nil
}

// Fails reports whether the program fails under the plan as the finding does.
// It tries as often as the finding's rate calls for.
func (s *Subject) Fails(ctx context.Context, p plan.Plan, f *Finding) (bool, error) {
	for range f.Attempts() {
		result, err := s.checkExactly(ctx, p)
		if err != nil || result.Verdict == Invalid {
			return false, err
		}
		// Confirm would not uphold a wrong result that no compiled code had a part in.
		if result.SameFailure(f) && (f.Kind != WrongResult || result.Trace.MadeCode()) {
			return true, nil
		}
	}
	return false, nil
}
