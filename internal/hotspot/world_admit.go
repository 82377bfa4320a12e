package hotspot

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/classfile"
	"github.com/coldcall/coldcall/internal/classfile/classpath"
	"github.com/coldcall/coldcall/internal/hotspot/worker"
	"github.com/coldcall/coldcall/internal/target"
)

const (
	// majorOffset is the difference between a release's class version and its number.
	majorOffset = 44
	detailSize  = 200
)

// read returns a class that this JDK could load, or why it is skipped.
func (w *world) read(name string) (*classfile.Class, target.Skip) {
	class := w.lookup(name)
	if class != nil && class.Major-majorOffset > w.target.jdk.Feature {
		return nil, target.Skip{Reason: target.SkipNewerJava, Detail: fmt.Sprintf("it needs Java %d", class.Major-majorOffset)}
	}
	if class != nil {
		return class, target.Skip{}
	}
	switch _, err := w.Path.Class(name); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, target.Skip{Reason: target.SkipNotFound}
	case errors.Is(err, classpath.ErrMisplaced):
		return nil, target.Skip{Reason: target.SkipMisplaced, Detail: err.Error()}
	default:
		return nil, target.Skip{Reason: target.SkipCorrupt, Detail: fmt.Sprint(err)}
	}
}

// neighbours lists the other classes that a class names. A compiler ends each path
// at the first use of a class that is not initialized, and inlines nothing from it.
func (w *world) neighbours(class *classfile.Class) []string {
	return slices.DeleteFunc(namedClasses(class), func(name string) bool {
		return name == class.Name || w.hostile[name] != target.Skip{}
	})
}

// admit leaves a JVM running in which the class and its neighbours are initialized, or says why it cannot.
func (w *world) admit(ctx context.Context, class *classfile.Class) (target.Skip, error) {
	for w.admitted != class.Name {
		if skip, isHostile := w.hostile[class.Name]; isHostile {
			return skip, nil
		}
		if err := w.touchAll(ctx, append(w.neighbours(class), class.Name)); err != nil {
			return target.Skip{}, err
		}
		if w.jvm == nil {
			continue
		}
		switch a, err := w.jvm.ask(ctx, worker.Admit(class.Name), initializerLimit); {
		case err != nil:
			return target.Skip{}, err
		case a.death != nil:
			w.blame(class.Name, *a.death)
		case a.reply == worker.Failed:
			return skipFor(strings.TrimPrefix(a.cause, "admit: ")), nil
		default:
			w.admitted = class.Name
		}
	}
	return target.Skip{}, nil
}

// touchAll stops at the first class that spoils the JVM, mutes it, and closes the JVM.
func (w *world) touchAll(ctx context.Context, names []string) (err error) {
	if w.jvm == nil {
		if w.jvm, err = w.target.startLibrary(ctx, w.program(), w.Plan); err != nil {
			return err
		}
		w.isTouched = map[string]bool{}
	}
	for _, name := range names {
		if w.isTouched[name] {
			continue
		}
		switch a, err := w.jvm.ask(ctx, w.target.touch(name, w.lookup), initializerLimit); {
		case err != nil:
			return err
		case a.death != nil:
			w.blame(name, *a.death)
			return nil
		case a.reply == worker.Spawned && w.mute(name):
			w.Close()
			return nil
		}
		w.touched, w.isTouched[name] = append(w.touched, name), true
	}
	return nil
}

func (w *world) blame(class string, death target.Outcome) {
	skip := target.Skip{Reason: target.SkipInitBlocks}
	switch death.End {
	case target.Finished:
		skip = target.Skip{Reason: target.SkipInitExits, Detail: fmt.Sprintf("status %d", death.Exit)}
	case target.Crashed:
		skip = target.Skip{Reason: target.SkipInitExits, Detail: death.Crash.Problem}
	case target.Exhausted:
		skip.Reason = target.SkipInitExhaust
	}
	w.hostile[class] = skip
	w.mute(class)
	w.Close()
}

// mute cuts a class's initializer out from the next JVM on, so that the classes
// that use it can still be compiled. It reports whether that changes anything.
func (w *world) mute(class string) bool {
	if w.Library.NoInit || slices.Contains(w.Library.Muted, class) || w.Path.InJDK(class) {
		return false
	}
	w.Library.Muted = append(slices.Clip(w.Library.Muted), class)
	return true
}

// skipFor reads the exception that kept a class from being admitted.
func skipFor(exception string) target.Skip {
	kind, rest, _ := strings.Cut(exception, ": ")
	skip := target.Skip{Reason: target.SkipUnlinkable, Detail: exception}
	switch strings.TrimPrefix(kind, "java.lang.") {
	case "ExceptionInInitializerError":
		if skip = skipFor(rest); skip.Reason != target.SkipDependency || strings.Contains(rest, "Could not initialize") {
			skip.Reason = target.SkipInitThrows
		}
	case "NoClassDefFoundError":
		skip.Reason = target.SkipDependency
	case "ClassNotFoundException":
		skip.Reason = target.SkipNotFound
	case "UnsupportedClassVersionError":
		skip.Reason = target.SkipNewerJava
	case "ClassFormatError":
		skip.Reason = target.SkipCorrupt
	}
	skip.Detail, _, _ = strings.Cut(skip.Detail, "\n")
	skip.Detail = strings.ToValidUTF8(skip.Detail[:min(len(skip.Detail), detailSize)], "")
	return skip
}
