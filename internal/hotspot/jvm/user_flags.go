package jvm

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/hotspot/worker"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

const complaintSize = 600

// CheckFlags returns a badinput.Error that names the flag, unless a program runs normally under the user's flags.
func (l *Launcher) CheckFlags(ctx context.Context, flags []string) error {
	_, err := l.CompilersUnder(ctx, flags)
	return err
}

// CompilersUnder returns the compilers that flags leave on. It asks the JVM, since many flags imply others, and files hold more.
func (l *Launcher) CompilersUnder(ctx context.Context, flags []string) ([]plan.Compiler, error) {
	key := strings.Join(flags, "\x00")
	if len(flags) == 0 {
		return slices.Clone(l.JDK.Compilers), nil
	} else if compilers, known := l.accepted.Load(key); known {
		return slices.Clone(compilers.([]plan.Compiler)), nil
	}
	if i := slices.IndexFunc(flags, isClassPathFlag); i >= 0 {
		return nil, badinput.Errorf("the JVM flag %q cannot be used: give the program's libraries with --classpath", flags[i])
	}
	log, complaint, err := l.tryFlags(ctx, flags)
	switch {
	case err != nil:
		return nil, err
	case complaint != "":
		return nil, l.rejection(ctx, flags, complaint)
	}
	compilers := l.JDK.CompilersLeft(log)
	if len(compilers) == 0 {
		return nil, badinput.Errorf("%w: the JVM flags %s turn every compiler off", target.ErrNoCompiler, strings.Join(flags, " "))
	}
	l.accepted.Store(key, compilers)
	return slices.Clone(compilers), nil
}

func (l *Launcher) rejection(ctx context.Context, flags []string, complaint string) error {
	// A flag may be rejected until a later one comes, so the search starts from the end.
	culprit := len(flags) - 1
	for ; culprit > 0; culprit-- {
		if _, without, err := l.tryFlags(ctx, flags[:culprit]); err != nil {
			return err
		} else if without == "" {
			break
		}
	}
	return badinput.Errorf("JDK %s rejects the flag %q: %s", l.JDK.Info.Release, flags[culprit], complaint)
}

func isClassPathFlag(flag string) bool {
	name, _, _ := strings.Cut(flag, "=")
	return slices.Contains([]string{"-cp", "-classpath", "--class-path", "-Djava.class.path"}, name)
}

// Summary puts the start of a JVM's output on one line.
func Summary(output string) string {
	output, _, _ = strings.Cut(output, "Error: Could not create the Java Virtual Machine")
	line := strings.Join(strings.Fields(output), " ")
	if line == "" {
		return "the JVM does not start"
	}
	return strings.ToValidUTF8(line[:min(len(line), complaintSize)], "")
}

// tryFlags runs worker.HelloClass under flags. It returns the JVM's final flags, or what is wrong with the run.
func (l *Launcher) tryFlags(ctx context.Context, flags []string) (finalFlags, complaint string, err error) {
	// That class has no need of compiling, and -Xcomp would take seconds.
	own := slices.Clone(flags)
	for i, flag := range own {
		if flag == "-Xcomp" {
			own[i] = "-Xmixed"
		}
	}
	how := l.Launch(slices.Concat(jdk.Unlock(), own, []string{"-XX:+PrintFlagsFinal"}), l.WorkerClasses, worker.HelloClass)
	r, err := l.RunPlain(ctx, how, Limits{Program: time.Minute, Compilation: time.Minute})
	switch outcome := r.Outcome; {
	case err != nil || outcome.End == target.Crashed:
		return r.Log, "", err // A crash is for a check to find.
	case outcome.Exit == 0 && outcome.Stdout == worker.HelloOutput:
		return r.Log, "", nil
	case outcome.Exit == 0 && strings.Contains(outcome.Stdout, worker.HelloOutput):
		return "", "it writes to standard output, which is compared with the interpreter's", nil
	case outcome.Exit == 0:
		return "", "it keeps the program from running", nil
	}
	log, _, _ := strings.Cut(r.Log, "[Global flags]")
	return "", Summary(log + r.Printed), nil
}
