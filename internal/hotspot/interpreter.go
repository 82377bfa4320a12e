package hotspot

import (
	"slices"

	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/hotspot/steer"
	"github.com/coldcall/coldcall/internal/target"
)

// interpreterFlags keeps those of the user's flags that programs commonly notice. All plans
// share this one interpreter, so a difference from it is only a suspicion.
func interpreterFlags(user []string) []string {
	noticed := []string{
		"", "IgnoreUnrecognizedVMOptions", "WhiteBoxAPI", "ActiveProcessorCount", "AutoBoxCacheMax", "CompactStrings", "hashCode",
		"MaxHeapSize", "InitialHeapSize", "MaxDirectMemorySize", "ThreadStackSize",
		"MaxJavaStackTraceDepth", "StackTraceInThrowable", "ShowCodeDetailsInExceptionMessages", "ShowHiddenFrames",
	}
	flags := jdk.Unlock()
	for _, flag := range user {
		if slices.Contains(noticed, steer.FlagName(flag)) && flag != "-Xcomp" {
			flags = append(flags, flag)
		}
	}
	if !steer.UserFlags(flags).MayChooseCollector() {
		flags = append(flags, "-XX:+UseSerialGC")
	}
	return append(flags, "-Xint")
}

// compileNothing makes a plan's JVM its own control. -Xint would also change the JVM's
// properties and the defaults of other flags, which a program can see.
func compileNothing() []string {
	return []string{"-XX:CompileCommand=quiet", "-XX:CompileCommand=exclude,*::*"}
}

// perturbation returns the options that vary what Java leaves open in one of target.Perturbations
// ways, or none for 0. Compiled frames may be smaller than the interpreter's or larger, and
// compiled code may drop an allocation that fails in the interpreter.
func perturbation(n int) []string {
	if n == 0 {
		return nil
	}
	return append(jdk.Unlock(), [target.Perturbations][]string{
		{"-XX:hashCode=3", "-Xss64m", "-Djava.lang.Integer.IntegerCache.high=20000"},
		{"-XX:hashCode=0", "-Xss448k"},
		{"-XX:hashCode=2", "-XX:+ExitOnOutOfMemoryError"},
	}[n-1]...)
}
