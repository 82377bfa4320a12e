package jdk

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"

	"github.com/coldcall/coldcall/internal/proc"
)

// Command returns a JVM's command, with a bounded heap, no core dump and no
// options from the environment. The options in args win over its own. Start it
// with package proc or with Serve.
func (j *JDK) Command(args ...string) *exec.Cmd {
	options := []string{"-Xmx512m", "-XX:-UsePerfData"}
	if j.Has("CreateCoredumpOnCrash") {
		options = append(options, "-XX:-CreateCoredumpOnCrash")
	} else {
		forbidCoreDumps()
	}
	cmd := exec.Command(j.Java, append(options, args...)...)
	cmd.Env = Environ()
	return cmd
}

// LeanOptions spare a debug build its checks of the runtime, which tell nothing of
// a compiler and cost a JVM that keeps loading classes a third of its time.
func (j *JDK) LeanOptions() (options []string) {
	if !j.Debug {
		return nil
	}
	for _, off := range [][2]string{
		{"VerifyDependencies", "false"}, {"ZapUnusedHeapArea", "false"}, {"ZapStackSegments", "false"},
		{"VerifyMetaspaceInterval", "0"}, {"NativeMemoryTracking", "off"},
	} {
		if j.Has(off[0]) {
			options = append(options, Option(off[0], off[1]))
		}
	}
	return options
}

// forbidCoreDumps lowers this process's own limit, as a child has no other way to get one.
func forbidCoreDumps() {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_CORE, &limit) == nil {
		limit.Cur = 0
		_ = syscall.Setrlimit(syscall.RLIMIT_CORE, &limit) // Lowering a soft limit cannot fail.
	}
}

// optionVariables change a JVM or javac behind the back of its command line.
func optionVariables() []string {
	return []string{"JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS", "JDK_JAVAC_OPTIONS", "JDK_AOT_VM_OPTIONS", "CLASSPATH"}
}

// OptionVariables returns the names of the variables that are set here and that Environ leaves out.
func OptionVariables() []string {
	return slices.DeleteFunc(optionVariables(), func(name string) bool { return os.Getenv(name) == "" })
}

// Environ returns this process's environment without JAVA_TOOL_OPTIONS and its kin.
func Environ() []string {
	dropped := optionVariables()
	return slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(dropped, name)
	})
}

// Ending says how a child ended, as the rest of a sentence whose subject is the child.
func Ending(exit proc.Exit) string {
	switch {
	case exit.Cause != nil:
		return fmt.Sprintf("was stopped (%v)", exit.Cause)
	case exit.Code < 0:
		return fmt.Sprintf("was ended by signal %d (%v)", int(exit.Signal), exit.Signal)
	}
	return fmt.Sprintf("exited with status %d", exit.Code)
}
