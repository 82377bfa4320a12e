// Package lab makes experiments on a JVM: each warms one method up in a fresh
// process, compiles it once on demand, and measures the compiled code.
package lab

import (
	"context"
	"embed"
	"errors"
	"os"
	"path/filepath"
	"sync"

	"github.com/coldcall/coldcall/internal/hotspot/javac"
	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/model"
)

var (
	//go:embed harness
	harnessSources embed.FS
	//go:embed recorder
	recorderSources embed.FS
)

// Lab is a model.Lab.
type Lab struct {
	jdk     *jdk.JDK
	program *program
	// folder holds the program's classes, and a folder for each JVM.
	folder           string
	support, harness string

	mu sync.Mutex
	// reference runs under -Xint. It is started when it is first needed.
	reference *jvm
}

// Open compiles a program.
func Open(ctx context.Context, j *jdk.JDK, compiler *javac.Compiler, source model.Program) (_ *Lab, err error) {
	l := &Lab{jdk: j}
	if l.support, err = j.Support(ctx); err != nil {
		return nil, err
	}
	if l.harness, err = j.Helper(ctx, harnessSources); err != nil {
		return nil, err
	}
	if l.folder, err = os.MkdirTemp("", "coldcall-lab-"); err != nil {
		return nil, err
	}
	if l.program, err = compileProgram(ctx, compiler, source, filepath.Join(l.folder, "classes")); err != nil {
		return nil, errors.Join(err, l.Close())
	}
	return l, nil
}

// Methods lists the methods that can be compiled on demand.
func (l *Lab) Methods() []model.Method { return l.program.methods() }

// Run makes the experiment in a JVM of its own.
func (l *Lab) Run(ctx context.Context, e model.Experiment) (model.Measurement, error) {
	t, err := l.newTrial(e)
	if err != nil {
		return model.Measurement{}, err
	}
	m, err := t.measure(ctx)
	if err == nil && e.Sites && m.Bytes > 0 && l.jdk.Has("FlightRecorder") {
		m.Allocations, err = t.findAllocations(ctx, m.Bytes)
	}
	return m, err
}

// Interpret makes the experiment's calls in a new class loader of a JVM that has no compiler.
func (l *Lab) Interpret(ctx context.Context, e model.Experiment) (digest string, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.reference == nil {
		// Its life is the lab's, and not this call's.
		if l.reference, err = l.startJVM(context.WithoutCancel(ctx), "", interpreterFlags(e.Plan.Flags)); err != nil {
			return "", err
		}
	}
	if digest, err = l.interpret(ctx, e); err != nil {
		l.reference.close()
		l.reference = nil
	}
	return digest, err
}

func (l *Lab) interpret(ctx context.Context, e model.Experiment) (string, error) {
	load, err := l.program.loadStep(e)
	if err != nil {
		return "", err
	}
	steps := []jdk.Message{load, warmStep(e)}
	if e.Deopt {
		steps = append(steps, warmStep(e))
	}
	if err := l.reference.perform(ctx, steps...); err != nil {
		return "", err
	}
	_, digest, err := l.reference.measure(ctx)
	return digest, err
}

// Close ends the JVM and removes the files.
func (l *Lab) Close() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.reference != nil {
		l.reference.close()
		l.reference = nil
	}
	return os.RemoveAll(l.folder)
}
