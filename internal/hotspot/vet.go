package hotspot

import (
	"context"
	"errors"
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

// vet returns an InputError that names the flag, unless a program runs normally under the user's flags.
func (t *Target) vet(ctx context.Context, flags []string) error {
	_, err := t.CompilersUnder(ctx, flags)
	return err
}

// CompilersUnder implements target.Flagged. It asks the JVM, since many flags imply others, and files hold more.
func (t *Target) CompilersUnder(ctx context.Context, flags []string) ([]plan.Compiler, error) {
	key := strings.Join(flags, "\x00")
	if len(flags) == 0 {
		return slices.Clone(t.jdk.Compilers), nil
	} else if compilers, known := t.vetted.Load(key); known {
		return slices.Clone(compilers.([]plan.Compiler)), nil
	}
	if i := slices.IndexFunc(flags, isClassPathFlag); i >= 0 {
		return nil, badinput.Errorf("the JVM flag %q cannot be used: give the program's libraries with --classpath", flags[i])
	}
	log, complaint, err := t.greet(ctx, flags)
	switch {
	case err != nil:
		return nil, err
	case complaint != "":
		return nil, t.rejection(ctx, flags, complaint)
	}
	compilers := t.jdk.CompilersLeft(log)
	if len(compilers) == 0 {
		return nil, badinput.Errorf("%w: the JVM flags %s turn every compiler off", target.ErrNoCompiler, strings.Join(flags, " "))
	}
	t.vetted.Store(key, compilers)
	return slices.Clone(compilers), nil
}

func (t *Target) rejection(ctx context.Context, flags []string, complaint string) error {
	// A flag may be rejected until a later one comes, so the search starts from the end.
	culprit := len(flags) - 1
	for ; culprit > 0; culprit-- {
		if _, without, err := t.greet(ctx, flags[:culprit]); err != nil {
			return err
		} else if without == "" {
			break
		}
	}
	return badinput.Errorf("JDK %s rejects the flag %q: %s", t.jdk.Info.Release, flags[culprit], complaint)
}

func isClassPathFlag(flag string) bool {
	name, _, _ := strings.Cut(flag, "=")
	return slices.Contains([]string{"-cp", "-classpath", "--class-path", "-Djava.class.path"}, name)
}

// greet runs the greeter under flags. It returns the JVM's final flags, or what is wrong with the run.
func (t *Target) greet(ctx context.Context, flags []string) (finalFlags, complaint string, err error) {
	// The greeter has no need of compiling, and -Xcomp would take seconds.
	own := slices.Clone(flags)
	for i, flag := range own {
		if flag == "-Xcomp" {
			own[i] = "-Xmixed"
		}
	}
	j, err := t.start(t.launch(slices.Concat(jdk.Unlock(), own, []string{"-XX:+PrintFlagsFinal"}), t.worker, worker.GreeterClass))
	if err != nil {
		return "", "", err
	}
	defer j.close()
	j.watch(limits{program: time.Minute, compilation: time.Minute})
	if err := j.await(ctx); !errors.Is(err, errStopped) {
		return "", "", err
	}
	log := logFileText(j.log.take(maxLog))
	outcome, err := j.ending()
	switch {
	case err != nil || outcome.End == target.Crashed:
		return log, "", err // A crash is for a check to find.
	case outcome.Exit == 0 && outcome.Stdout == worker.Greeting:
		return log, "", nil
	case outcome.Exit == 0 && strings.Contains(outcome.Stdout, worker.Greeting):
		return "", "it writes to standard output, which is compared with the interpreter's", nil
	case outcome.Exit == 0:
		return "", "it keeps the program from running", nil
	}
	log, _, _ = strings.Cut(log, "[Global flags]")
	return "", summary(j.messages(log)), nil
}

// summary puts the start of a JVM's output on one line.
func summary(output string) string {
	output, _, _ = strings.Cut(output, "Error: Could not create the Java Virtual Machine")
	line := strings.Join(strings.Fields(output), " ")
	if line == "" {
		return "the JVM does not start"
	}
	return strings.ToValidUTF8(line[:min(len(line), complaintSize)], "")
}
