package hotspot

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/hotspot/worker"
	"github.com/coldcall/coldcall/internal/model"
)

const complaintSize = 600

// vet returns an InputError that names the flag, unless a program runs normally under the user's flags.
func (t *Target) vet(ctx context.Context, flags []string) error {
	key := strings.Join(flags, "\x00")
	if _, known := t.vetted.Load(key); known || len(flags) == 0 {
		return nil
	}
	if i := slices.IndexFunc(flags, isClassPathFlag); i >= 0 {
		return model.BadInput("the JVM flag %q cannot be used: give the program's libraries with --classpath", flags[i])
	}
	complaint, err := t.complaint(ctx, flags)
	if err != nil {
		return err
	}
	if complaint == "" {
		t.vetted.Store(key, true)
		return nil
	}
	// A flag may be rejected until a later one comes, so the search starts from the end.
	culprit := len(flags) - 1
	for ; culprit > 0; culprit-- {
		if without, err := t.complaint(ctx, flags[:culprit]); err != nil {
			return err
		} else if without == "" {
			break
		}
	}
	return model.BadInput("JDK %s rejects the flag %q: %s", t.jdk.Info.Release, flags[culprit], complaint)
}

func isClassPathFlag(flag string) bool {
	name, _, _ := strings.Cut(flag, "=")
	return slices.Contains([]string{"-cp", "-classpath", "--class-path", "-Djava.class.path"}, name)
}

// complaint returns what is wrong with a run of the greeter under flags, or "".
func (t *Target) complaint(ctx context.Context, flags []string) (string, error) {
	// The greeter has no need of compiling, and -Xcomp would take seconds.
	own := slices.DeleteFunc(slices.Clone(flags), func(flag string) bool { return flag == "-Xcomp" })
	j, err := t.start(t.launch(slices.Concat(jdk.Unlock(), own), t.worker, worker.GreeterClass))
	if err != nil {
		return "", err
	}
	defer j.close()
	j.watch(limits{program: time.Minute, compilation: time.Minute})
	if err := j.await(ctx); !errors.Is(err, errStopped) {
		return "", err
	}
	log := j.stderr.take(maxLog)
	outcome, err := j.ending(log)
	switch {
	case err != nil:
		return "", err
	case outcome.End == model.Crashed:
		return "", nil // That is for a check to find.
	case outcome.Exit == 0 && outcome.Stdout == worker.Greeting:
		return "", nil
	case outcome.Exit == 0 && strings.Contains(outcome.Stdout, worker.Greeting):
		return "it writes to standard output, which is compared with the interpreter's", nil
	case outcome.Exit == 0:
		return "it keeps the program from running", nil
	}
	return summary(outcome.Stdout + log), nil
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
