// Package external stresses the JVMs that another program starts: any command, or jtreg.
package external

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"sync"

	"github.com/coldcall/coldcall/internal/classfile/classpath"
	"github.com/coldcall/coldcall/internal/hotspot/jvm"
	"github.com/coldcall/coldcall/internal/hotspot/jvmlog"
	"github.com/coldcall/coldcall/internal/hotspot/steer"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// Classes reads a JDK's classes and those of a class path.
type Classes interface {
	SystemClasses() (jvmlog.Lookup, error)
	OpenPath(entries []string) (*classpath.Path, error)
}

// Commands runs commands with one JDK. It implements target.Commander.
type Commands struct {
	jvms    *jvm.Launcher
	classes Classes

	mu     sync.Mutex
	places map[string]*place
}

// place is what the runs of one command share. They take turns, since they write to the same folders.
type place struct {
	turn sync.Mutex
	dir  string
	// interpreted holds the runs that compiled nothing, by their flags. They are dear, and serve each of the command's tests.
	interpreted map[string][]target.CommandRun
}

func New(jvms *jvm.Launcher, classes Classes) *Commands {
	return &Commands{jvms: jvms, classes: classes, places: map[string]*place{}}
}

func keyOf(c target.Command) string {
	key, _ := json.Marshal([][]string{c.Argv, {c.Dir}, c.JtregTests}) // Strings always encode.
	return string(key)
}

// enter waits for a command's turn. The caller unlocks it.
func (h *Commands) enter(c target.Command) (_ *place, err error) {
	h.mu.Lock()
	p := h.places[keyOf(c)]
	if p == nil {
		p = &place{interpreted: map[string][]target.CommandRun{}}
		if p.dir, err = os.MkdirTemp(h.jvms.Scratch(), "command"); err == nil {
			h.places[keyOf(c)] = p
		}
	}
	h.mu.Unlock()
	if err != nil {
		return nil, err
	}
	p.turn.Lock()
	return p, nil
}

func (h *Commands) ReleaseCommand(c target.Command) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if p := h.places[keyOf(c)]; p != nil {
		os.RemoveAll(p.dir)
		delete(h.places, keyOf(c))
	}
}

func (h *Commands) open(c target.Command, p plan.Plan) *steer.Open {
	return steer.NewOpen(h.jvms.JDK, p, c.Scope, c.Callees)
}

func (h *Commands) CommandFlags(c target.Command, p plan.Plan) []string {
	return h.open(c, p).Options()
}

func (h *Commands) RunCommand(ctx context.Context, c target.Command, p plan.Plan) (target.CommandRun, error) {
	return h.runCompiled(ctx, c, p, false)
}

func (h *Commands) runCompiled(ctx context.Context, c target.Command, p plan.Plan, withTrees bool) (target.CommandRun, error) {
	if err := h.jvms.CheckFlags(ctx, p.Flags); err != nil {
		return target.CommandRun{}, err
	}
	system, err := h.classes.SystemClasses()
	if err != nil {
		return target.CommandRun{}, err
	}
	at, err := h.enter(c)
	if err != nil {
		return target.CommandRun{}, err
	}
	defer at.turn.Unlock()
	reader := &logReader{open: h.open(c, p), system: system, withTrees: withTrees}
	s := start{command: c, reader: reader}
	s.options, s.commands = reader.open.Flags()
	// The profile's counts tell more forced calls than sizes do, but their log is too large for all of an application.
	if len(c.Scope) > 0 && p.Policy != plan.Default && p.Compiler == plan.C2 && !withTrees {
		s.options = append(s.options, "-XX:+LogCompilation")
	}
	return h.run(ctx, at, s)
}

func (h *Commands) MethodsOn(entries []string) (methods []string, err error) {
	path, err := h.classes.OpenPath(nil)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, path.Close()) }()
	classes, err := path.Survey(entries, nil)
	for _, entry := range classes {
		class, err := path.Class(entry.Name)
		if err != nil || entry.Skip != "" {
			continue
		}
		for _, m := range class.Methods {
			if m.CodeSize > trivialSize && m.CodeSize <= steer.MaxCalleeSize && m.Name != "<clinit>" {
				methods = append(methods, plan.MethodName(class.Name, m.Name))
			}
		}
	}
	slices.Sort(methods)
	return slices.Compact(methods), err
}

// PlanOf returns the JVM options and the compile commands of a case that has a Command.
func (h *Commands) PlanOf(c target.Case) (options, commands []string) {
	return h.open(*c.Program.Command, c.Plan).Flags()
}
