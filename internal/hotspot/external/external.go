// Package external stresses the JVMs that another program starts: any command, or jtreg.
package external

import (
	"context"
	"encoding/json"
	"os"
	"sync"

	"github.com/coldcall/coldcall/internal/hotspot/jvm"
	"github.com/coldcall/coldcall/internal/hotspot/jvmlog"
	"github.com/coldcall/coldcall/internal/hotspot/steer"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

// Commands runs commands with one JDK.
type Commands struct {
	jvms   *jvm.Launcher
	system func() (jvmlog.Lookup, error)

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

// New takes the way to the JDK's own classes.
func New(jvms *jvm.Launcher, system func() (jvmlog.Lookup, error)) *Commands {
	return &Commands{jvms: jvms, system: system, places: map[string]*place{}}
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
	system, err := h.system()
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

// PlanOf returns the JVM options and the compile commands of a case that has a Command.
func (h *Commands) PlanOf(c target.Case) (options, commands []string) {
	return h.open(*c.Program.Command, c.Plan).Flags()
}
