package model

// Reason says why a call was inlined or not, in one vocabulary for all
// compilers and releases.
type Reason string

// Reasons to inline.
const (
	ReasonTrivial   Reason = "trivial"
	ReasonSmall     Reason = "small"
	ReasonHot       Reason = "hot"
	ReasonForced    Reason = "forced"
	ReasonIntrinsic Reason = "intrinsic"
)

// Reasons to refuse.
const (
	ReasonTooBig          Reason = "too big"
	ReasonHotTooBig       Reason = "hot but too big"
	ReasonAlreadyCompiled Reason = "already compiled"
	ReasonTooDeep         Reason = "too deep"
	ReasonRecursive       Reason = "recursion too deep"
	ReasonTotalSize       Reason = "total size limit"
	ReasonNeverExecuted   Reason = "never executed"
	ReasonNotReached      Reason = "call site not reached"
	ReasonLowFrequency    Reason = "low frequency"
	ReasonNoTypeProfile   Reason = "no type profile"
	ReasonMegamorphic     Reason = "megamorphic"
	ReasonNotLoaded       Reason = "not loaded"
	ReasonNoBytecode      Reason = "no bytecode"
	ReasonRefused         Reason = "refused by plan"
	ReasonOther           Reason = "other"
)
