package inlinelog

import (
	"strings"

	"github.com/coldcall/coldcall/internal/model"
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
	c.Intrinsic = c.Reason == model.ReasonIntrinsic
	c.Late = c.Inlined && (c.Late || strings.HasPrefix(words, "force (incremental)"))
}

func successOf(words string) (model.Reason, bool) {
	switch words {
	case "inline (hot)", "many throws":
		return model.ReasonHot, true
	case "", "inline":
		return model.ReasonSmall, true
	case "accessor":
		return model.ReasonTrivial, true
	case "intrinsic", "(intrinsic)", "(intrinsic, virtual)":
		return model.ReasonIntrinsic, true
	}
	if strings.HasPrefix(words, "force ") {
		return model.ReasonForced, true
	}
	if strings.HasPrefix(words, "late inline succeeded") {
		return model.ReasonHot, true
	}
	return "", false
}

func refusalOf(words string) model.Reason {
	switch words {
	case "too big", "callee is too large":
		return model.ReasonTooBig
	case "callee uses too much stack":
		return model.ReasonFrameTooBig
	case "hot method too big":
		return model.ReasonHotTooBig
	case "already compiled into a medium method", "already compiled into a big method":
		return model.ReasonAlreadyCompiled
	case "inlining too deep", "MaxForceInlineLevel":
		return model.ReasonTooDeep
	case "recursive inlining too deep", "recursive inlining is too deep":
		return model.ReasonRecursive
	case "size > DesiredMethodLimit", "total inlining greater than DesiredMethodLimit",
		"NodeCountInliningCutoff", "live nodes > LiveNodeCountInliningCutoff":
		return model.ReasonTotalSize
	case "never executed":
		return model.ReasonNeverExecuted
	case "call site not reached":
		return model.ReasonNotReached
	case "low call site frequency", "executed < MinInliningThreshold times", "too cold to inline", "inlining prohibited by policy":
		return model.ReasonLowFrequency
	case "virtual call", "no static binding":
		return model.ReasonVirtual
	case "receiver not constant", "member_name not constant", "MemberName not constant":
		return model.ReasonNotConstant
	case "not inlineable", "failed initial checks", "unloaded signature classes", "method holder not initialized",
		"callee's klass not initialized yet", "callee's klass not linked yet":
		return model.ReasonNotLoaded
	case "native method", "abstract method":
		return model.ReasonNoBytecode
	case "exception method", "don't inline Throwable constructors":
		return model.ReasonException
	case "don't inline by annotation":
		return model.ReasonAnnotation
	case "callee's monitors do not match", "cannot be parsed":
		return model.ReasonNotCompilable
	}
	switch {
	case strings.HasPrefix(words, "disallowed by "), strings.HasPrefix(words, "excluded by "):
		return model.ReasonRefused
	case strings.HasPrefix(words, "not compilable"):
		return model.ReasonNotCompilable
	}
	return model.ReasonOther
}

// judgeGraal sets the call's fate from Graal's "yes" or "no" and its words.
func (c *Call) judgeGraal(inlined bool, words string) {
	c.Inlined, c.Words = inlined, words
	if inlined {
		c.Reason = graalSuccessOf(words)
	} else {
		c.Reason = graalRefusalOf(words)
	}
	c.Intrinsic = c.Reason == model.ReasonIntrinsic
}

func graalSuccessOf(words string) model.Reason {
	switch {
	case strings.Contains(words, "intrinsi"):
		return model.ReasonIntrinsic
	case strings.HasPrefix(words, "trivial"), strings.HasPrefix(words, "inline accessor"), strings.HasPrefix(words, "inline method"):
		return model.ReasonTrivial
	case strings.HasPrefix(words, "forced"), strings.HasPrefix(words, "inline everything"):
		return model.ReasonForced
	}
	return model.ReasonHot
}

// isWithinGraalSize reports whether a callee is under the default size limit,
// which Graal scales down by the relevance of a rare call.
func isWithinGraalSize(words string) bool {
	const maximumInliningSize = 300
	_, size, _ := strings.Cut(words, "nodes=")
	nodes, _, ok := cutNumber(size)
	return ok && nodes <= maximumInliningSize && strings.Contains(words, "relevance=0")
}

func graalRefusalOf(words string) model.Reason {
	has := func(part string) bool { return strings.Contains(words, part) }
	switch {
	case has("no type profile"), has("no types in profile"):
		return model.ReasonNoTypeProfile
	case has("no methods remaining"), has("polymorphic"), has("egamorphic"):
		return model.ReasonMegamorphic
	case has("too large previous"):
		return model.ReasonAlreadyCompiled
	case has("relevance-based") && isWithinGraalSize(words):
		return model.ReasonLowFrequency
	case has("relevance-based"):
		return model.ReasonTooBig
	case has("MaximumDesiredSize"), has("invoke probability is too high"):
		return model.ReasonTotalSize
	case has("recursive"):
		return model.ReasonRecursive
	case has("marked non-inlinable"), has("not used for inlining"):
		return model.ReasonRefused
	case has("native method"), has("abstract method"):
		return model.ReasonNoBytecode
	case has("not resolved"), has("not initialized"), has("not linked"):
		return model.ReasonNotLoaded
	case has("dead code"):
		return model.ReasonNotReached
	}
	return model.ReasonOther
}
