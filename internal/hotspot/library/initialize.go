package library

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/classfile"
	"github.com/coldcall/coldcall/internal/classfile/classpath"
	"github.com/coldcall/coldcall/internal/hotspot/steer"
	"github.com/coldcall/coldcall/internal/hotspot/worker"
	"github.com/coldcall/coldcall/internal/target"
)

const (
	// majorOffset is the difference between a release's class version and its number.
	majorOffset = 44
	detailSize  = 200
)

// read returns a class that this JDK could load, or why it is skipped.
func (cc *classCompiler) read(name string) (*classfile.Class, target.Skip) {
	class := cc.lookup(name)
	if class != nil && class.Major-majorOffset > cc.host.jvms.JDK.Feature {
		return nil, target.Skip{Reason: target.SkipNewerJava, Detail: fmt.Sprintf("it needs Java %d", class.Major-majorOffset)}
	}
	if class != nil {
		return class, target.Skip{}
	}
	switch _, err := cc.path.Class(name); {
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
func (cc *classCompiler) neighbours(class *classfile.Class) []string {
	return slices.DeleteFunc(steer.NamedClasses(class), func(name string) bool {
		return name == class.Name || cc.unusable[name] != target.Skip{}
	})
}

// admit leaves a JVM running in which the class and its neighbours are initialized, or says why it cannot.
func (cc *classCompiler) admit(ctx context.Context, class *classfile.Class) (target.Skip, error) {
	for cc.admitted != class.Name {
		if skip, isUnusable := cc.unusable[class.Name]; isUnusable {
			return skip, nil
		}
		if err := cc.touchAll(ctx, append(cc.neighbours(class), class.Name)); err != nil {
			return target.Skip{}, err
		}
		if cc.jvm == nil {
			continue
		}
		switch a, err := cc.jvm.ask(ctx, worker.Admit(class.Name, cc.library.Profiled), initializerLimit); {
		case err != nil:
			return target.Skip{}, err
		case a.death != nil:
			cc.markUnusable(class.Name, *a.death)
		case a.reply == worker.Failed:
			return skipFor(strings.TrimPrefix(a.cause, "admit: ")), nil
		default:
			cc.admitted = class.Name
		}
	}
	return target.Skip{}, nil
}

// touchAll stops at the first class that spoils the JVM, mutes it, and closes the JVM.
func (cc *classCompiler) touchAll(ctx context.Context, names []string) (err error) {
	if cc.jvm == nil {
		if cc.jvm, err = cc.host.startLibrary(ctx, cc.program(), cc.plan); err != nil {
			return err
		}
		cc.isTouched = map[string]bool{}
	}
	for _, name := range names {
		if cc.isTouched[name] {
			continue
		}
		switch a, err := cc.jvm.ask(ctx, cc.host.touch(name, cc.lookup), initializerLimit); {
		case err != nil:
			return err
		case a.death != nil:
			cc.markUnusable(name, *a.death)
			return nil
		case a.reply == worker.Spawned && cc.mute(name):
			cc.Close()
			return nil
		}
		cc.touched, cc.isTouched[name] = append(cc.touched, name), true
	}
	return nil
}

func (cc *classCompiler) markUnusable(class string, death target.Outcome) {
	skip := target.Skip{Reason: target.SkipInitBlocks}
	switch death.End {
	case target.Finished:
		skip = target.Skip{Reason: target.SkipInitExits, Detail: fmt.Sprintf("status %d", death.Exit)}
	case target.Crashed:
		skip = target.Skip{Reason: target.SkipInitExits, Detail: death.Crash.Problem}
	case target.Exhausted:
		skip.Reason = target.SkipInitExhaust
	}
	cc.unusable[class] = skip
	cc.mute(class)
	cc.Close()
}

// mute cuts a class's initializer out from the next JVM on, so that the classes
// that use it can still be compiled. It reports whether that changes anything.
func (cc *classCompiler) mute(class string) bool {
	if cc.library.NoInit || slices.Contains(cc.library.Muted, class) || cc.path.InJDK(class) {
		return false
	}
	cc.library.Muted = append(slices.Clip(cc.library.Muted), class)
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
