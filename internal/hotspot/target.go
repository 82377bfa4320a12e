// Package hotspot is the target for real JVMs. It runs a case in a long-lived
// worker that compiles on demand, or in a fresh JVM, and reads from the JVM's
// own log what the compiler did.
package hotspot

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/coldcall/coldcall/internal/hotspot/javac"
	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/hotspot/steer"
	"github.com/coldcall/coldcall/internal/hotspot/worker"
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
	scratch *scratch
	crew    crew
	image   image
	// support and worker are folders of classes.
	support, worker string
	slowness        func() float64
	// vetted maps each list of user flags that the JVM has taken to the compilers that it leaves.
	vetted sync.Map
}

// Open finds and probes a JDK.
func Open(ctx context.Context, config Config) (*Target, error) {
	kit, err := jdk.Find(ctx, config.Spec)
	if err != nil {
		return nil, err
	}
	t := &Target{jdk: kit, isolate: config.Isolate}
	t.image.target = t
	t.slowness = sync.OnceValue(t.measureSlowness)
	if t.support, err = kit.Support(ctx); err != nil {
		return nil, err
	}
	if t.worker, err = kit.Helper(ctx, worker.Sources()); err != nil {
		return nil, err
	}
	if t.scratch, err = newScratch(); err != nil {
		return nil, err
	}
	t.javac = javac.New(kit)
	if err := t.vet(ctx, config.Flags); err != nil {
		return nil, errors.Join(err, t.Close())
	}
	return t, nil
}

// JDK returns what probing found.
func (t *Target) JDK() *jdk.JDK { return t.jdk }

func (t *Target) Info() target.Info { return t.jdk.Info }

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

func (t *Target) Close() error {
	t.image.close()
	return errors.Join(t.javac.Close(), t.scratch.remove())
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
