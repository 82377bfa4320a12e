package hotspot

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/target"
)

func (l *loaded) plainLaunch(flags []string) launch {
	start := l.target.launch(slices.Concat(l.program.options, flags), l.program.classPath(), l.program.mainClass, l.program.source.Args...)
	start.inputs = l.program.inputs
	return start
}

// runPlain runs the program as a user would, with no worker and no WhiteBox. The tracer may be nil.
func (l *loaded) runPlain(ctx context.Context, start launch, bounds limits, tracer *tracer) (result, error) {
	j, err := l.target.start(start)
	if err != nil {
		return result{}, err
	}
	defer j.close()
	bounds.program += startAllowance
	j.watch(bounds)
	if err := j.await(ctx); !errors.Is(err, errStopped) {
		return result{}, err
	}
	log := logFileText(j.log.take(maxLog))
	outcome, err := j.ending()
	if err != nil {
		return result{}, err
	}
	if outcome.Exit == 1 && outcome.Exception == "" && failedToStart(outcome.Stdout+outcome.Stderr+log) {
		return result{}, l.startFailure(j.messages(log))
	}
	if tracer != nil {
		tracer.readRun(log)
	}
	return result{outcome, j.dog}, nil
}

// startFailure is for a JVM that took the user's flags alone, but not together with the plan's.
func (l *loaded) startFailure(output string) error {
	err := fmt.Errorf("JDK %s does not start with the plan's flags: %s", l.target.jdk.Info.Release, summary(output))
	return &badinput.Error{Cause: err}
}

// messages returns all that a plain JVM which failed has said, given its log.
func (j *jvm) messages(log string) string {
	j.stdout.taken, j.stderr.taken = 0, 0
	return log + j.stdout.take(target.MaxOutput) + j.stderr.take(target.MaxOutput)
}
