package target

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
	ReasonFrameTooBig     Reason = "frame too big"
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
	// ReasonVirtual is an unbound call where the log does not say which of the two above holds.
	ReasonVirtual Reason = "virtual call"
	// ReasonNotConstant is a call of a method handle that is no constant.
	ReasonNotConstant   Reason = "handle not constant"
	ReasonException     Reason = "exception code"
	ReasonNotCompilable Reason = "not compilable"
	ReasonAnnotation    Reason = "refused by annotation"
	ReasonNotLoaded     Reason = "not loaded"
	ReasonNoBytecode    Reason = "no bytecode"
	ReasonRefused       Reason = "refused by plan"
	ReasonOther         Reason = "other"
)

// RestsOnProfile reports whether r is a refusal that the cold policy lifts.
func (r Reason) RestsOnProfile() bool {
	return r == ReasonNeverExecuted || r == ReasonNotReached || r == ReasonLowFrequency
}

// Unbound reports whether r says that the compiler knew no single callee.
func (r Reason) Unbound() bool {
	return r == ReasonNoTypeProfile || r == ReasonMegamorphic || r == ReasonVirtual || r == ReasonNotConstant
}
