package jvm

import (
	"os"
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

// Launch returns the start of a JVM whose standard output is the program's alone.
// The flags win over coldcall's own.
func (l *Launcher) Launch(flags []string, classPath, mainClass string, args ...string) Launch {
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
	if l.JDK.Feature >= 9 {
		own, last = append(own, "-Xlog:all=warning:stderr"), append(last, "-Xlog:all=off:stdout")
	}
	return Launch{Args: slices.Concat(own, withAbsolutePaths(flags), last, []string{"-cp", classPath, mainClass}, args), memory: baseMemory + 3*heap}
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

// LogOptions make the JVM tell what it compiles and inlines.
func (l *Launcher) LogOptions(compiler plan.Compiler) []string {
	options := []string{"-XX:+PrintCompilation", "-XX:+PrintInlining"}
	if compiler == plan.Graal {
		options = append(options,
			steer.Option(l.JDK, plan.Setting{Name: "graal.TraceInlining", Value: "true"}),
			steer.Option(l.JDK, plan.Setting{Name: "graal.CompilationFailureAction", Value: "Print"}))
	}
	return options
}

// WorkerLaunch returns the start of a worker, with more classes on its class path.
func (l *Launcher) WorkerLaunch(flags []string, classPath ...string) Launch {
	path := strings.Join(slices.Concat(classPath, []string{l.WorkerClasses}), string(os.PathListSeparator))
	how := l.Launch(slices.Concat(l.workerOptions(), flags), path, worker.MainClass)
	how.serves = true
	return how
}

// workerOptions suit a JVM that runs many programs, beside many other JVMs.
func (l *Launcher) workerOptions() []string {
	options := []string{
		"-Xbootclasspath/a:" + l.support, "-XX:ParallelGCThreads=2",
		// Reflection would otherwise make a class for each load of the program's driver.
		"-Dsun.reflect.inflationThreshold=2147483647", "-Djdk.reflect.useNativeAccessorOnly=true",
	}
	// A class archive that is not moved costs no time to map, and all the JVMs share its pages.
	if l.JDK.Has("ArchiveRelocationMode") {
		options = append(options, "-XX:ArchiveRelocationMode=0")
	}
	return append(options, l.JDK.LeanOptions()...)
}

// SteeringOptions let the worker steer the compilers.
func (l *Launcher) SteeringOptions() []string {
	options := []string{"-XX:+WhiteBoxAPI", "-XX:CICompilerCount=2"}
	if l.JDK.Feature >= 9 {
		options = append(options, "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED")
	}
	if l.Resolves() {
		options = append(options, worker.ResolveOptions()...)
	}
	for _, s := range []plan.Setting{{Name: "UseDynamicNumberOfCompilerThreads", Value: "false"}, {Name: "InlineDataFile", Value: replayFile}} {
		if l.JDK.Has(s.Name) {
			options = append(options, jdk.Option(s.Name, s.Value))
		}
	}
	return options
}

// Resolves reports whether the JDK has what worker.Resolve needs. Older compilers do without it.
func (l *Launcher) Resolves() bool { return l.JDK.Feature >= 12 }

// Perturbation returns the options that vary what Java leaves open in one of target.Perturbations
// ways, or none for 0. Compiled frames may be smaller than the interpreter's or larger, and
// compiled code may drop an allocation that fails in the interpreter.
func Perturbation(n int) []string {
	if n == 0 {
		return nil
	}
	return append(jdk.Unlock(), [target.Perturbations][]string{
		{"-XX:hashCode=3", "-Xss64m", "-Djava.lang.Integer.IntegerCache.high=20000"},
		{"-XX:hashCode=0", "-Xss448k"},
		{"-XX:hashCode=2", "-XX:+ExitOnOutOfMemoryError"},
	}[n-1]...)
}
