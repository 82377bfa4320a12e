package explain

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

const constantReceiver = "make the receiver constant (a static final field, or an object made in the compiled code)"

// limitRemedies are for the refusals that a higher limit would change too.
var limitRemedies = map[target.Reason]string{
	target.ReasonTooBig:          "shrink the callee, or make the call hot so that a larger limit applies",
	target.ReasonFrameTooBig:     "give the callee fewer locals and simpler expressions",
	target.ReasonHotTooBig:       "move the callee's rare paths into a method of their own",
	target.ReasonAlreadyCompiled: "shrink the callee's machine code, or have the caller compiled first",
	target.ReasonTooDeep:         "take a level out of the chain of calls",
	target.ReasonRecursive:       "turn the recursion into a loop",
	target.ReasonTotalSize:       "split the root, or keep an earlier large callee from being inlined",
}

var remedies = map[target.Reason]string{
	target.ReasonNeverExecuted: "run the callee in the warm-up, or use --policy cold",
	target.ReasonNotReached:    "reach this call in the warm-up, or use --policy cold",
	target.ReasonLowFrequency:  "make this call more often in the warm-up, or use --policy cold",
	target.ReasonNotLoaded:     "run the call once before the compilation, so that its classes are loaded and initialized",
	target.ReasonNoBytecode:    "nothing, short of an intrinsic: the callee has no bytecode",
	target.ReasonException:     "move the making of the exception off the hot path; compilers keep such code out of line",
	target.ReasonNotCompilable: "simplify the callee: the compiler cannot compile it even alone",
	target.ReasonAnnotation:    "nothing, short of changing the library: the callee is marked never to be inlined",
	target.ReasonRefused:       "use another --seed or --policy, or drop the flag that forbids it",
}

// binding says what the compiler knew of a virtual call's receiver.
func binding(call target.ObservedCall) string {
	if len(call.Receivers) > 0 {
		shares, others := make([]string, len(call.Receivers)), 100
		for i, r := range call.Receivers {
			shares[i], others = fmt.Sprintf("%s %d%%", r.Class, r.Percent), others-r.Percent
		}
		if call.Reason == target.ReasonMegamorphic && others > 1 { // Rounding can lose one.
			shares = append(shares, fmt.Sprintf("others %d%%", others))
		}
		return "type profile: " + strings.Join(shares, ", ")
	}
	if call.Virtual && !call.Pruned && !call.Reason.Unbound() && call.Reason != target.ReasonNotLoaded {
		return "bound without a type profile: the receiver is a constant, its class is known, or only one class has the method"
	}
	return ""
}

type adviser struct {
	compiler plan.Compiler
	limits   []target.Limit
}

// advise says what would change a refusal.
func (a adviser) advise(call target.ObservedCall) string {
	switch {
	case call.Inlined:
		return ""
	case call.Pruned:
		return "take this branch in the warm-up; until then, taking it deoptimizes the method"
	case call.Reason.Unbound():
		return a.adviseOnReceiver(call.Reason)
	case call.Reason == target.ReasonTooBig && a.compiler == plan.C1:
		return "shrink the callee or move it nearer the root, since the size limit falls with depth" + a.orRaise(call.Reason)
	case limitRemedies[call.Reason] != "":
		return limitRemedies[call.Reason] + a.orRaise(call.Reason)
	}
	return cmp.Or(remedies[call.Reason], "warm the call up, and see the compiler's own words; it gives no reason that coldcall knows")
}

func (a adviser) adviseOnReceiver(reason target.Reason) string {
	switch {
	case reason == target.ReasonNotConstant:
		return "keep the method handle in a static final field"
	case a.compiler == plan.C1:
		return constantReceiver + ", or leave the method one implementation; C1 uses no type profile"
	case reason == target.ReasonNoTypeProfile:
		return "warm the call up until it has a type profile, or " + constantReceiver
	case reason == target.ReasonMegamorphic:
		return "cut the receiver types at this site to two, or to one that makes nearly all the calls, or " + constantReceiver
	}
	return "warm the call up, cut its receiver types to two, or " + constantReceiver
}

func (a adviser) orRaise(reason target.Reason) string {
	for _, limit := range a.limits {
		if limit.Reason == reason {
			return fmt.Sprintf(", or raise %s (now %d)", limit.Name, limit.Value)
		}
	}
	if option := graalLimits[reason]; option != "" && a.compiler == plan.Graal {
		return ", or raise Graal's " + option
	}
	return ""
}

// graalLimits names the option behind a refusal. Graal does not tell their values.
var graalLimits = map[target.Reason]string{
	target.ReasonTooBig:          "MaximumInliningSize",
	target.ReasonAlreadyCompiled: "SmallCompiledLowLevelGraphSize",
	target.ReasonRecursive:       "MaximumRecursiveInlining",
	target.ReasonTotalSize:       "MaximumDesiredSize",
}
