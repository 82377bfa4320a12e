package hotspot

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/hotspot/jvm"
	"github.com/coldcall/coldcall/internal/hotspot/trace"
)

func (l *loaded) plainLaunch(flags []string) jvm.Launch {
	start := l.target.jvms.Launch(slices.Concat(l.program.options, flags), l.program.classPath(), l.program.mainClass, l.program.source.Args...)
	start.Inputs = l.program.inputs
	return start
}

// runPlain runs the program as a user would, with no worker and no WhiteBox. The tracer may be nil.
func (l *loaded) runPlain(ctx context.Context, start jvm.Launch, bounds jvm.Limits, tracer *trace.Tracer) (jvm.Result, error) {
	r, err := l.target.jvms.RunPlain(ctx, start, bounds)
	switch o := r.Outcome; {
	case err != nil:
		return jvm.Result{}, err
	case o.Exit == 1 && o.Exception == "" && failedToStart(o.Stdout+o.Stderr+r.Log):
		return jvm.Result{}, l.startFailure(r.Log + r.Printed)
	case tracer != nil:
		tracer.ReadRun(r.Log)
	}
	return r, nil
}

// startFailure is for a JVM that took the user's flags alone, but not together with the plan's.
func (l *loaded) startFailure(output string) error {
	err := fmt.Errorf("JDK %s does not start with the plan's flags: %s", l.target.jdk.Info.Release, jvm.Summary(output))
	return &badinput.Error{Cause: err}
}

// failedToStart reports whether the JVM gave up before it came to its main class.
func failedToStart(output string) bool {
	return strings.Contains(output, "Could not create the Java Virtual Machine") ||
		strings.Contains(output, "Error occurred during initialization of")
}
