package ctw

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/internal/investigate"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/internal/target"
)

// batchSize is the number of classes that share a JVM. Fixed batches keep memory
// flat, a failure's history short, and the results the same for any number of jobs.
const batchSize = 128

// Run is a run that is ready to start or to resume.
type Run struct {
	config  Config
	inputs  *target.Libraries
	batches []batch
	ledger  *ledger
	pursuer *pursuer
	started time.Time
	// total counts each class once in each pass, and resumed those that earlier runs did.
	total, resumed int
}

type batch struct {
	pass
	number  int
	classes []target.LibraryClass
	// first means that the batch is in the first pass, where classes and methods are counted.
	first bool
}

// Status is a run's state. Its counts include the earlier runs that it resumes.
type Status struct {
	Seed uint64 `json:"seed"`
	Tally
	// Done and Total count each class once for each compiler and round.
	Done     int  `json:"done"`
	Total    int  `json:"total"`
	Complete bool `json:"complete"`
	// Next is the first class that has not had all its passes.
	Next string `json:"next,omitempty"`
	// Seconds is the time since this run began, and SecondsLeft an estimate, or 0 before there is one.
	Seconds     float64 `json:"seconds"`
	SecondsLeft float64 `json:"-"`
	investigate.Bugs
}

// New reads the inputs, and claims the store. The run must be closed.
func New(ctx context.Context, config Config) (r *Run, err error) {
	if err := config.Store.Lock(); err != nil {
		return nil, err
	}
	r = &Run{config: config, started: time.Now()}
	compiler, ok := config.Target.Backend().(target.LibraryCompiler)
	if !ok {
		return nil, badinput.Errorf("%s cannot compile classes without running them", config.Target.Info().Title())
	}
	r.inputs, err = compiler.OpenLibraries(ctx, target.LibraryRequest{Inputs: config.Inputs, Classpath: config.Classpath,
		Budget: config.Budget, NoInit: config.NoInit, Scope: config.Scope, Profiled: config.Policy == plan.Default, TimeLimit: config.TimeLimit, Folder: filepath.Join(config.Store.Dir(), "classes")})
	if err != nil {
		return nil, err
	}
	if err := r.prepare(); err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

func (r *Run) prepare() error {
	c := &r.config
	within := slices.DeleteFunc(slices.Clone(r.inputs.Classes), func(class target.LibraryClass) bool {
		// The built-in target's names start with their file's.
		name := class.Name[strings.LastIndexByte(class.Name, ':')+1:]
		return len(c.Scope) > 0 && !slices.ContainsFunc(c.Scope, func(p plan.Pattern) bool { return p.MatchesClass(name) })
	})
	classes, err := choose(within, c)
	if err != nil {
		return err
	}
	if len(classes) == 0 {
		return badinput.Errorf("there is nothing to compile: of the inputs' %d classes, --scope, --start, --stop and --shard leave none", len(r.inputs.Classes))
	}
	if r.ledger, err = openLedger(c.Store, r.name(classes), c.Seed); err != nil {
		return err
	}
	c.Seed, r.pursuer = r.ledger.Seed, &pursuer{config: c}
	for i, pass := range passes(&c.Settings, c.Target.Space()) {
		for some := range slices.Chunk(classes, batchSize) {
			r.batches = append(r.batches, batch{pass, len(r.batches), some, i == 0})
		}
		r.total += len(classes)
	}
	r.resumed, _, _ = r.ledger.snapshot()
	return nil
}

// name is the same for two runs if one can resume the other.
func (r *Run) name(classes []target.LibraryClass) string {
	settings, tested := r.config.Settings, r.config.Target
	if r.config.AnySeed {
		settings.Seed = 0
	}
	// Plain data always encodes.
	text, _ := json.Marshal(struct {
		Settings
		AnySeed   bool
		Target    target.Info
		Compilers []plan.Compiler
		Classes   []target.LibraryClass
	}{settings, r.config.AnySeed, tested.Info(), tested.Space().Compilers, classes})
	return plan.Digest(string(text), r.inputs.Stamp)
}

// Close closes the inputs.
func (r *Run) Close() error { return r.inputs.Close() }

// Compile does what is left of the run. If ctx ends first, it saves its place and returns no error.
func (r *Run) Compile(ctx context.Context) error {
	jobs, jobCtx := errgroup.WithContext(ctx)
	jobs.SetLimit(r.config.Jobs)
	for _, b := range r.batches {
		jobs.Go(func() error { return r.compileBatch(jobCtx, b) })
	}
	err := jobs.Wait()
	saveErr := r.ledger.close(err == nil)
	if ctx.Err() != nil {
		return saveErr
	}
	return errors.Join(err, saveErr)
}

func (r *Run) compileBatch(ctx context.Context, b batch) error {
	shared := b.planFor(b.classes[0].Name)
	compiler := r.inputs.NewCompiler(plan.Plan{Policy: plan.Default, Trigger: plan.OnDemand, Compiler: shared.Compiler, Collector: shared.Collector, Flags: shared.Flags})
	defer compiler.Close()
	planFor := func(method string) plan.Plan {
		p := b.planFor(method)
		p.Collector = shared.Collector
		return p
	}
	for _, class := range b.classes[r.ledger.doneIn(b.number):] {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if err := r.compileClass(ctx, b, compiler, class, planFor); err != nil {
			return err
		}
	}
	return nil
}

func (r *Run) compileClass(ctx context.Context, b batch, compiler target.ClassCompiler, class target.LibraryClass, planFor func(string) plan.Plan) (err error) {
	tally, skip := newTally(), target.Skip{Reason: class.Skip}
	var findings []string
	if class.Skip == "" {
		skip, err = compiler.Compile(ctx, class.Name, planFor, func(attempt target.Attempt) error {
			tally.count(attempt)
			id, err := r.pursuer.pursue(ctx, attempt)
			if id != "" {
				findings = append(findings, id)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	if b.first {
		tally.endClass(class.Name, skip)
	}
	if tally.Skipped > 0 {
		r.config.Log.Debug().Str("class", class.Name).Str("reason", string(skip.Reason)).Str("detail", skip.Detail).Msg("skipped")
	}
	return r.ledger.enter(b.number, tally, findings)
}

// Status may be called while the run compiles.
func (r *Run) Status() (Status, error) {
	done, totals, hits := r.ledger.snapshot()
	s := Status{Seed: r.config.Seed, Tally: totals, Done: done, Total: r.total, Complete: done == r.total}
	var bugs []store.Bug
	if s.Seconds = time.Since(r.started).Seconds(); done > r.resumed {
		s.SecondsLeft = s.Seconds * float64(r.total-done) / float64(done-r.resumed)
	}
	for _, b := range slices.Backward(r.batches) {
		if n := r.ledger.doneIn(b.number); n < len(b.classes) {
			s.Next = b.classes[n].Name
		}
	}
	for _, id := range slices.Sorted(maps.Keys(hits)) {
		bug, err := r.config.Store.BugOf(id)
		if badinput.Is(err) {
			continue // The user has deleted its folder.
		}
		if err != nil {
			return s, err
		}
		if at := slices.IndexFunc(bugs, func(b store.Bug) bool { return b.ID == bug.ID }); at >= 0 {
			bugs[at].Hits += hits[id]
		} else {
			bug.Hits = hits[id]
			bugs = append(bugs, bug)
		}
	}
	s.Bugs = investigate.Sort(bugs, r.config.Known)
	return s, nil
}

// Untested returns a badinput.Error that says why a run has neither code nor a finding to show, or nil.
func (s Status) Untested() error {
	if s.Compiled > 0 || len(s.Findings)+len(s.OnBase)+len(s.Known) > 0 {
		return nil
	}
	var causes []string
	for _, reason := range slices.Sorted(maps.Keys(s.Skips)) {
		causes = append(causes, fmt.Sprintf("%d skipped (%s), such as %s", s.Skips[reason].Count, reason, s.Skips[reason].Examples[0]))
	}
	switch {
	case !s.Complete:
		causes = append(causes, "the run was stopped")
	case s.Compilations > 0:
		causes = append(causes, fmt.Sprintf("%s made no code (%s)", format.Count(s.Compilations, "compilation"), cmp.Or(strings.Join(ByCount(s.Bailouts), ", "), "cut off or crashed")))
	case s.Classes > 0:
		causes = append(causes, fmt.Sprintf("%d had no method with code", s.Classes))
	}
	return badinput.Errorf("no class was compiled, so nothing was tested: %s", format.Printable(strings.Join(causes, "; ")))
}
