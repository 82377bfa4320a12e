package jvmlog

import (
	"strings"

	"github.com/coldcall/coldcall/internal/target"
)

const (
	failurePrefix   = "failed to inline: "
	failedIntrinsic = "failed to inline (intrinsic"
)

// judge sets the call's fate from the words of C1 or C2. Before 22 nothing but
// the words tells a success from a refusal, so unknown words mean a refusal.
func (c *Call) judge(words string) {
	words, failed := strings.CutPrefix(words, failurePrefix)
	c.Words = words
	if c.Reason, c.Inlined = successOf(words); failed || !c.Inlined {
		c.Reason, c.Inlined = refusalOf(words), false
	}
	c.Intrinsic = c.Reason == target.ReasonIntrinsic
	c.Late = c.Inlined && (c.Late || strings.HasPrefix(words, "force (incremental)"))
}

func successOf(words string) (target.Reason, bool) {
	switch words {
	case "inline (hot)", "many throws":
		return target.ReasonHot, true
	case "", "inline":
		return target.ReasonSmall, true
	case "accessor":
		return target.ReasonTrivial, true
	case "intrinsic", "(intrinsic)", "(intrinsic, virtual)":
		return target.ReasonIntrinsic, true
	}
	if strings.HasPrefix(words, "force ") {
		return target.ReasonForced, true
	}
	if strings.HasPrefix(words, "late inline succeeded") {
		return target.ReasonHot, true
	}
	return "", false
}

func refusalOf(words string) target.Reason {
	switch words {
	case "too big", "callee is too large":
		return target.ReasonTooBig
	case "callee uses too much stack":
		return target.ReasonFrameTooBig
	case "hot method too big":
		return target.ReasonHotTooBig
	case "already compiled into a medium method", "already compiled into a big method":
		return target.ReasonAlreadyCompiled
	case "inlining too deep", "MaxForceInlineLevel":
		return target.ReasonTooDeep
	case "recursive inlining too deep", "recursive inlining is too deep":
		return target.ReasonRecursive
	case "size > DesiredMethodLimit", "total inlining greater than DesiredMethodLimit",
		"NodeCountInliningCutoff", "live nodes > LiveNodeCountInliningCutoff":
		return target.ReasonTotalSize
	case "never executed":
		return target.ReasonNeverExecuted
	case "call site not reached":
		return target.ReasonNotReached
	case "low call site frequency", "executed < MinInliningThreshold times", "too cold to inline", "inlining prohibited by policy":
		return target.ReasonLowFrequency
	case "virtual call", "no static binding":
		return target.ReasonVirtual
	case "receiver not constant", "member_name not constant", "MemberName not constant":
		return target.ReasonNotConstant
	case "not inlineable", "failed initial checks", "unloaded signature classes", "method holder not initialized",
		"callee's klass not initialized yet", "callee's klass not linked yet":
		return target.ReasonNotLoaded
	case "native method", "abstract method":
		return target.ReasonNoBytecode
	case "exception method", "don't inline Throwable constructors":
		return target.ReasonException
	case "don't inline by annotation":
		return target.ReasonAnnotation
	case "callee's monitors do not match", "cannot be parsed":
		return target.ReasonNotCompilable
	}
	switch {
	case strings.HasPrefix(words, "disallowed by "), strings.HasPrefix(words, "excluded by "):
		return target.ReasonRefused
	case strings.HasPrefix(words, "not compilable"):
		return target.ReasonNotCompilable
	}
	return target.ReasonOther
}

// judgeGraal sets the call's fate from Graal's "yes" or "no" and its words.
func (c *Call) judgeGraal(inlined bool, words string) {
	c.Inlined, c.Words = inlined, words
	if inlined {
		c.Reason = graalSuccessOf(words)
	} else {
		c.Reason = graalRefusalOf(words)
	}
	c.Intrinsic = c.Reason == target.ReasonIntrinsic
}

func graalSuccessOf(words string) target.Reason {
	switch {
	case strings.Contains(words, "intrinsi"):
		return target.ReasonIntrinsic
	case strings.HasPrefix(words, "trivial"), strings.HasPrefix(words, "inline accessor"), strings.HasPrefix(words, "inline method"):
		return target.ReasonTrivial
	case strings.HasPrefix(words, "forced"), strings.HasPrefix(words, "inline everything"):
		return target.ReasonForced
	}
	return target.ReasonHot
}

// isWithinGraalSize reports whether a callee is under the default size limit,
// which Graal scales down by the relevance of a rare call.
func isWithinGraalSize(words string) bool {
	const maximumInliningSize = 300
	_, size, _ := strings.Cut(words, "nodes=")
	nodes, _, ok := cutNumber(size)
	return ok && nodes <= maximumInliningSize && strings.Contains(words, "relevance=0")
}

func graalRefusalOf(words string) target.Reason {
	has := func(part string) bool { return strings.Contains(words, part) }
	switch {
	case has("no type profile"), has("no types in profile"):
		return target.ReasonNoTypeProfile
	case has("no methods remaining"), has("polymorphic"), has("egamorphic"):
		return target.ReasonMegamorphic
	case has("too large previous"):
		return target.ReasonAlreadyCompiled
	case has("relevance-based") && isWithinGraalSize(words):
		return target.ReasonLowFrequency
	case has("relevance-based"):
		return target.ReasonTooBig
	case has("MaximumDesiredSize"), has("invoke probability is too high"):
		return target.ReasonTotalSize
	case has("recursive"):
		return target.ReasonRecursive
	case has("marked non-inlinable"), has("not used for inlining"):
		return target.ReasonRefused
	case has("native method"), has("abstract method"):
		return target.ReasonNoBytecode
	case has("not resolved"), has("not initialized"), has("not linked"):
		return target.ReasonNotLoaded
	case has("dead code"):
		return target.ReasonNotReached
	}
	return target.ReasonOther
}
