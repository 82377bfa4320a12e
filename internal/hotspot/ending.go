package hotspot

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"syscall"

	"github.com/coldcall/coldcall/internal/hotspot/hserr"
	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/proc"
	"github.com/coldcall/coldcall/internal/target"
)

// errDisturbed means that a JVM ended for a cause that is not the case's, so that the run is made again.
var errDisturbed = errors.New("the JVM was disturbed")

// ending returns the outcome of a run whose JVM has stopped.
func (j *jvm) ending() (target.Outcome, error) {
	exit := j.process.Wait()
	if j.examined {
		return j.stuck()
	}
	if outcome, found, err := j.crash(); found || err != nil {
		return outcome, err
	}
	switch {
	case j.overrun != "":
		return j.outcome(j.overrun), nil
	case errors.Is(exit.Cause, proc.ErrMemoryLimit) && j.dog.current > j.dog.program:
		return j.outcome(target.CompileTimedOut), nil
	case errors.Is(exit.Cause, proc.ErrMemoryLimit):
		return j.outcome(target.Exhausted), nil
	case exit.Code >= 0:
		return j.finished(exit.Code), nil
	case isFault(exit.Signal):
		// There is no report if a compiler overflows its own stack, or corrupts the C heap.
		crash := &target.Crash{Problem: exit.Signal.String() + ", with no report", Thread: "vm"}
		return target.Outcome{End: target.Crashed, Crash: crash}, nil
	}
	return target.Outcome{}, fmt.Errorf("%w: it %s", errDisturbed, jdk.Ending(exit))
}

func isFault(signal syscall.Signal) bool {
	switch signal {
	case syscall.SIGSEGV, syscall.SIGBUS, syscall.SIGILL, syscall.SIGFPE, syscall.SIGTRAP, syscall.SIGABRT:
		return true
	}
	return false
}

// crash returns the outcome that the JVM's crash report stands for, if it left one.
func (j *jvm) crash() (outcome target.Outcome, found bool, err error) {
	report, err := hserr.Collect(j.dir)
	switch {
	case errors.Is(err, hserr.ErrNoReport):
		return target.Outcome{}, false, nil
	case err != nil:
		return target.Outcome{}, false, err
	case report.OutOfMemory:
		return j.outcome(target.Exhausted), true, nil
	case slices.ContainsFunc(report.Files, showsSentSignal):
		return target.Outcome{}, true, fmt.Errorf("%w: another process sent it a signal", errDisturbed)
	}
	return target.Outcome{End: target.Crashed, Crash: &report.Crash}, true, nil
}

// stuck returns the outcome of a JVM that was examined, with what its report says of the compiler.
func (j *jvm) stuck() (target.Outcome, error) {
	outcome := target.Outcome{End: target.CompileTimedOut, Stdout: j.stdout.take(target.MaxOutput)}
	report, err := hserr.Collect(j.dir)
	if err == nil && report.InCompiler() {
		outcome.Crash = report.AsHang()
	}
	if errors.Is(err, hserr.ErrNoReport) {
		err = nil
	}
	return outcome, err
}

func showsSentSignal(report target.File) bool {
	return report.Name == hserr.ReportFile && bytes.Contains(report.Data, []byte("(SI_USER)"))
}

func (j *jvm) outcome(end target.End) target.Outcome {
	return target.Outcome{End: cmp.Or(j.flood(), end), Stdout: j.stdout.take(target.MaxOutput)}
}

// finished returns the outcome of a main that returned, threw or exited.
func (j *jvm) finished(status int) target.Outcome {
	outcome := j.outcome(target.Finished)
	outcome.Exit = status
	stderr := readStderr(j.stderr.take(maxLog))
	outcome.Stderr, outcome.Exception = stderr.text, stderr.uncaught
	switch {
	case outcome.End != target.Finished:
	case stderr.exhausted:
		outcome.End = target.Exhausted
	case len(stderr.text) > target.MaxOutput:
		outcome.End, outcome.Stderr = target.Flooded, ""
	}
	return outcome
}

// failedToStart reports whether the JVM gave up before it came to its main class.
func failedToStart(output string) bool {
	return strings.Contains(output, "Could not create the Java Virtual Machine") ||
		strings.Contains(output, "Error occurred during initialization of")
}
