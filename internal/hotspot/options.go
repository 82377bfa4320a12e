package hotspot

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/coldcall/coldcall/internal/hotspot/hserr"
	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/hotspot/steer"
	"github.com/coldcall/coldcall/internal/hotspot/worker"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// replayFile is in the working folder of each JVM.
const replayFile = "inline-data.txt"

// launch returns the start of a JVM whose standard output is the program's alone.
// The flags win over coldcall's own.
func (t *Target) launch(flags []string, classPath, mainClass string, args ...string) launch {
	own := []string{
		"-XX:+UnlockDiagnosticVMOptions",
		// With its own signal handlers, a JVM that is killed looks like one whose program exits.
		"-Xrs",
		"-Dfile.encoding=UTF-8", "-Dsun.stdout.encoding=UTF-8", "-Dstdout.encoding=UTF-8",
		"-Dsun.stderr.encoding=UTF-8", "-Dstderr.encoding=UTF-8",
	}
	heap := heapAskedFor(flags)
	switch {
	case heap == 0:
		// The default grows with the machine's memory, and ZGC commits all of it at the start.
		own = append(own, "-Xms64m")
	case !slices.ContainsFunc(flags, setsMaxHeap):
		own = append(own, "-Xmx"+strconv.FormatInt(heap+512<<20, 10))
	}
	// The JVM's messages and reports must be where coldcall looks for them.
	last := append(hserr.Options("."), "-XX:+DisplayVMOutputToStderr")
	if t.jdk.Feature >= 9 {
		own, last = append(own, "-Xlog:all=warning:stderr"), append(last, "-Xlog:all=off:stdout")
	}
	return launch{args: slices.Concat(own, withAbsolutePaths(flags), last, []string{"-cp", classPath, mainClass}, args), memory: baseMemory + 3*heap}
}

// withAbsolutePaths keeps the meaning of the user's paths in a JVM that runs in a folder of its own.
func withAbsolutePaths(flags []string) []string {
	prefixes := []string{"-XX:CompileCommandFile=", "-XX:CompilerDirectivesFile=", "-XX:Flags=", "-XX:VMOptionsFile=", "-Xbootclasspath/a:", "@"}
	flags = slices.Clone(flags)
	for i, flag := range flags {
		for _, prefix := range prefixes {
			if list, ok := strings.CutPrefix(flag, prefix); ok {
				flags[i] = prefix + absoluteList(list)
			}
		}
	}
	return flags
}

func absoluteList(list string) string {
	paths := filepath.SplitList(list)
	for i, path := range paths {
		if absolute, err := filepath.Abs(path); err == nil {
			paths[i] = absolute
		}
	}
	return strings.Join(paths, string(filepath.ListSeparator))
}

func setsMaxHeap(flag string) bool {
	return strings.HasPrefix(flag, "-Xmx") || steer.FlagName(flag) == "MaxHeapSize"
}

// heapAskedFor returns the largest heap size among the flags, in bytes.
func heapAskedFor(flags []string) int64 {
	var largest int64
	for _, flag := range flags {
		for _, prefix := range []string{"-Xmx", "-Xms", "-XX:MaxHeapSize=", "-XX:InitialHeapSize="} {
			if size, ok := strings.CutPrefix(flag, prefix); ok && size != "" {
				shift := 10 * (strings.IndexByte("kmgt", strings.ToLower(size)[len(size)-1]) + 1)
				n, _ := strconv.ParseUint(strings.TrimRight(size, "kmgtKMGT"), 10, 60-shift) // The JVM rejects what is no size.
				largest = max(largest, int64(n)<<shift)
			}
		}
	}
	return largest
}

// logOptions make the JVM tell what it compiles and inlines.
func (t *Target) logOptions(compiler plan.Compiler) []string {
	options := []string{"-XX:+PrintCompilation", "-XX:+PrintInlining"}
	if compiler == plan.Graal {
		options = append(options,
			steer.Option(t.jdk, plan.Setting{Name: "graal.TraceInlining", Value: "true"}),
			steer.Option(t.jdk, plan.Setting{Name: "graal.CompilationFailureAction", Value: "Print"}))
	}
	return options
}

// workerOptions suit a JVM that runs many programs, beside many other JVMs.
func (t *Target) workerOptions() []string {
	options := []string{
		"-Xbootclasspath/a:" + t.support, "-XX:ParallelGCThreads=2",
		// Reflection would otherwise make a class for each load of the program's driver.
		"-Dsun.reflect.inflationThreshold=2147483647", "-Djdk.reflect.useNativeAccessorOnly=true",
	}
	// A class archive that is not moved costs no time to map, and all the JVMs share its pages.
	if t.jdk.Has("ArchiveRelocationMode") {
		options = append(options, "-XX:ArchiveRelocationMode=0")
	}
	return options
}

// steeringOptions let the worker steer the compilers.
func (t *Target) steeringOptions() []string {
	options := []string{"-XX:+WhiteBoxAPI", "-XX:CICompilerCount=2"}
	if t.jdk.Feature >= 9 {
		options = append(options, "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED")
	}
	if t.resolves() {
		options = append(options, worker.ResolveOptions()...)
	}
	for _, s := range []plan.Setting{{Name: "UseDynamicNumberOfCompilerThreads", Value: "false"}, {Name: "InlineDataFile", Value: replayFile}} {
		if t.jdk.Has(s.Name) {
			options = append(options, jdk.Option(s.Name, s.Value))
		}
	}
	return options
}

// resolves reports whether the JDK has what worker.Resolve needs. Older compilers do without it.
func (t *Target) resolves() bool { return t.jdk.Feature >= 12 }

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
