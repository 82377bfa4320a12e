package jvm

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

// ErrDisturbed means that a JVM ended for a cause that is not the case's, so that the run is made again.
var ErrDisturbed = errors.New("the JVM was disturbed")

// Ending returns the outcome of a run whose JVM has stopped.
func (j *JVM) Ending() (target.Outcome, error) {
	exit := j.Process.Wait()
	if j.examined {
		return j.stuck(exit)
	}
	if outcome, found, err := j.crash(); found || err != nil {
		return outcome, err
	}
	switch {
	case j.overrun != "":
		return j.Outcome(j.overrun), nil
	case errors.Is(exit.Cause, proc.ErrMemoryLimit) && j.watchdog.current > j.watchdog.program:
		return j.Outcome(target.CompileTimedOut), nil
	case errors.Is(exit.Cause, proc.ErrMemoryLimit):
		return j.Outcome(target.Exhausted), nil
	case exit.Code >= 0:
		return j.Finished(exit.Code), nil
	case isFault(exit.Signal):
		// There is no report if a compiler overflows its own stack, or corrupts the C heap.
		crash := &target.Crash{Problem: exit.Signal.String() + ", with no report", Thread: "vm"}
		return target.Outcome{End: target.Crashed, Crash: crash}, nil
	}
	return target.Outcome{}, fmt.Errorf("%w: it %s", ErrDisturbed, jdk.Ending(exit))
}

func isFault(signal syscall.Signal) bool {
	switch signal {
	case syscall.SIGSEGV, syscall.SIGBUS, syscall.SIGILL, syscall.SIGFPE, syscall.SIGTRAP, syscall.SIGABRT:
		return true
	}
	return false
}

// crash returns the outcome that the JVM's crash report stands for, if it left one.
func (j *JVM) crash() (outcome target.Outcome, found bool, err error) {
	report, err := hserr.Collect(j.dir)
	switch {
	case errors.Is(err, hserr.ErrNoReport):
		return target.Outcome{}, false, nil
	case err != nil:
		return target.Outcome{}, false, err
	case report.OutOfMemory:
		return j.Outcome(target.Exhausted), true, nil
	case slices.ContainsFunc(report.Files, showsSentSignal):
		return target.Outcome{}, true, fmt.Errorf("%w: another process sent it a signal", ErrDisturbed)
	}
	return target.Outcome{End: target.Crashed, Crash: &report.Crash}, true, nil
}

// stuck returns the outcome of a JVM that was examined, with what its report says of the compiler.
func (j *JVM) stuck(exit proc.Exit) (target.Outcome, error) {
	outcome := target.Outcome{End: target.CompileTimedOut, Stdout: j.stdout.take(target.MaxOutput)}
	report, err := hserr.Collect(j.dir)
	if err == nil && report.InCompiler() {
		outcome.Crash = report.AsHang()
	} else if exit.Signal == syscall.SIGKILL && strings.Contains(outcome.Stdout, "# C  [libc") {
		// The thread was stopped within malloc, for whose lock the report then waited.
		return outcome, ErrDisturbed
	}
	if errors.Is(err, hserr.ErrNoReport) {
		err = nil
	}
	return outcome, err
}

func showsSentSignal(report target.File) bool {
	return report.Name == hserr.ReportFile && bytes.Contains(report.Data, []byte("(SI_USER)"))
}

func (j *JVM) Outcome(end target.End) target.Outcome {
	return target.Outcome{End: cmp.Or(j.flood(), end), Stdout: j.stdout.take(target.MaxOutput)}
}

// Finished returns the outcome of a main that returned, threw or exited.
func (j *JVM) Finished(status int) target.Outcome {
	outcome := j.Outcome(target.Finished)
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

// Attempts is how often a run is made whose JVM keeps being killed from outside.
const Attempts = 8

// Undisturbed repeats an attempt until its JVM is left alone.
func Undisturbed(attempt func() (Result, error)) (Result, error) {
	var err error
	for range Attempts {
		var r Result
		if r, err = attempt(); !errors.Is(err, ErrDisturbed) {
			return r, err
		}
	}
	return Result{}, fmt.Errorf("%d times in a row, %w", Attempts, err)
}
