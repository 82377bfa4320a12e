// Package hotspot is the target for real JVMs. It runs a case in a long-lived
// worker that compiles on demand, or in a fresh JVM, and reads from the JVM's
// own log what the compiler did.
package hotspot

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/coldcall/coldcall/internal/hotspot/coverage"
	"github.com/coldcall/coldcall/internal/hotspot/external"
	"github.com/coldcall/coldcall/internal/hotspot/javac"
	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/hotspot/jvm"
	"github.com/coldcall/coldcall/internal/hotspot/library"
	"github.com/coldcall/coldcall/internal/hotspot/steer"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// Config says which JDK to test, and how.
type Config struct {
	// Spec is "jdk", a JDK's home or its java.
	Spec string
	// Isolate starts a new javac for each program, and a new JVM for each run.
	Isolate bool
	// Flags are checked at once, so that a bad one is reported before any work.
	// What a run is given is its plan's Flags.
	Flags []string
}

// Target is a JDK. It implements target.Backend and target.Experimenter.
type Target struct {
	jdk     *jdk.JDK
	isolate bool
	javac   *javac.Compiler
	jvms    *jvm.Launcher
	pool    jvm.Pool
	*library.Host
	*external.Commands
	// probes is set once they have been asked for.
	probing sync.Mutex
	probes  atomic.Pointer[coverage.Probes]
	// callTreeOption returns an error that says why this machine cannot record calls.
	callTreeOption func() (string, error)
}

// Open finds and probes a JDK.
func Open(ctx context.Context, config Config) (*Target, error) {
	kit, err := jdk.Find(ctx, config.Spec)
	if err != nil {
		return nil, err
	}
	jvms, err := jvm.NewLauncher(ctx, kit)
	if err != nil {
		return nil, err
	}
	t := &Target{jdk: kit, isolate: config.Isolate, javac: javac.New(kit), jvms: jvms}
	t.callTreeOption = sync.OnceValues(func() (string, error) { return t.tryCallTree(context.WithoutCancel(ctx)) })
	t.Host = library.NewHost(jvms, t.javac)
	t.Commands = external.New(jvms, t.Host.SystemClasses)
	if err := t.jvms.CheckFlags(ctx, config.Flags); err != nil {
		return nil, errors.Join(err, t.Close())
	}
	return t, nil
}

// JDK returns what probing found.
func (t *Target) JDK() *jdk.JDK { return t.jdk }

func (t *Target) Info() target.Info { return t.jdk.Info }

// CompilersUnder implements target.Flagged.
func (t *Target) CompilersUnder(ctx context.Context, flags []string) ([]plan.Compiler, error) {
	return t.jvms.CompilersUnder(ctx, flags)
}

func (t *Target) Space() plan.Space {
	space := plan.Space{
		Dialect:   dialectOf(t.jdk.Feature),
		Compilers: slices.Clone(t.jdk.Compilers),
		Knobs:     steer.Knobs(t.jdk),
		Switches:  steer.Switches(t.jdk),
	}
	// Serial and G1 give C2 different loops and barriers, and are what most users run.
	for _, collector := range []string{"Serial", "G1", "Parallel", "Z", "Shenandoah", "ConcMarkSweep"} {
		if slices.Contains(t.jdk.Collectors, collector) {
			space.Collectors = append(space.Collectors, collector)
		}
	}
	for _, compiler := range space.Compilers {
		space.Controls = append(space.Controls, plan.Offer{Compiler: compiler, Controls: steer.Controls(t.jdk, compiler)})
	}
	return space
}

func dialectOf(feature int) plan.Dialect {
	for _, dialect := range []plan.Dialect{plan.Java21, plan.Java17, plan.Java11} {
		if feature >= int(dialect) {
			return dialect
		}
	}
	return plan.Java8
}

// Spans returns the syntax of any Java source, as this JDK's javac parses it.
func (t *Target) Spans(ctx context.Context, source string) ([]target.Span, error) {
	return t.javac.Spans(ctx, source)
}

// Attribute implements target.Attributor.
func (t *Target) Attribute(ctx context.Context, program target.Program) ([]target.Span, error) {
	return t.javac.Attribute(ctx, program)
}

func (t *Target) Close() error {
	t.Host.Close()
	return errors.Join(t.probes.Load().Close(), t.javac.Close(), t.jvms.Close())
}

// Facts implements target.Describer.
func (t *Target) Facts() (facts []target.Fact, warnings []string) {
	build, baseline := "product", "emulated"
	if t.jdk.Debug {
		build = "debug, with assertions and develop flags"
	}
	if t.jdk.Has("InlineColdMethods") {
		baseline = "-XX:+InlineColdMethods"
	}
	for _, name := range jdk.OptionVariables() {
		warnings = append(warnings, name+" is set. coldcall hides it from the JVMs that it starts; pass its flags with --jvm-flag if you want them.")
	}
	return []target.Fact{{Name: "build", Value: build}, {Name: "cold baseline", Value: baseline}}, warnings
}
