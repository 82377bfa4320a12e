package hotspot

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/coldcall/coldcall/internal/hotspot/calltree"
	"github.com/coldcall/coldcall/internal/hotspot/coverage"
	"github.com/coldcall/coldcall/internal/hotspot/jvm"
	"github.com/coldcall/coldcall/internal/hotspot/worker"
	"github.com/coldcall/coldcall/internal/target"
)

// Probes implements target.Instrumented.
func (t *Target) Probes(ctx context.Context) (target.Probes, error) {
	t.probing.Lock()
	defer t.probing.Unlock()
	if probes := t.probes.Load(); probes != nil {
		return probes, nil
	}
	probes, err := coverage.Open(ctx, t.jdk, t.jvms.Scratch())
	if err != nil {
		return nil, err
	}
	if err := t.tryAgent(ctx, probed(t.jvms.Launch(nil, t.jvms.WorkerClasses, worker.HelloClass), probes)); err != nil {
		return nil, errors.Join(err, probes.Close())
	}
	t.probes.Store(probes)
	return probes, nil
}

func (t *Target) tryCallTree(ctx context.Context) (option string, err error) {
	if option, err = calltree.Option(ctx, t.jdk); err != nil {
		return "", err
	}
	return option, t.tryAgent(ctx, t.jvms.Launch([]string{"-Xint", option}, t.jvms.WorkerClasses, worker.HelloClass))
}

// tryAgent runs a JVM, since a machine may forbid code that can be written to, or a JVM may not load what this C compiler makes.
func (t *Target) tryAgent(ctx context.Context, start jvm.Launch) error {
	r, err := t.jvms.RunPlain(ctx, start, jvm.InterpreterLimits(target.Long))
	if err == nil && (r.Outcome.End != target.Finished || r.Outcome.Exit != 0) {
		err = fmt.Errorf("the JVM does not take the agent: %s", jvm.Summary(r.Log+r.Printed))
	}
	return err
}

// probed returns the launch with the agent, unless probes is nil.
func probed(start jvm.Launch, probes *coverage.Probes) jvm.Launch {
	if probes != nil {
		start.Args, start.Probed = slices.Concat([]string{probes.Option()}, start.Args), true
	}
	return start
}
