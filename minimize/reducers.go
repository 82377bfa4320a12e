package minimize

import (
	"context"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/target/syntax"
)

// reducer offers edits of one kind.
type reducer struct {
	name  string
	needs need
	offer func(*editor)
	// least leaves out the edits with a smaller gain.
	least int
	// likely says that nearly all the edits succeed, so that all are first tried at once.
	likely bool
	// sweeps says that an edit gains nothing until what it leaves unused is removed.
	sweeps bool
	// observes says that the reducer reads facts.values.
	observes bool
}

// need is the form of program that a reducer works on.
type need uint8

const (
	// anyProgram reducers change only the plan.
	anyProgram need = iota
	typedProgram
	// textProgram is any program outside the subset. It is an attributedProgram or a bareProgram.
	textProgram
	attributedProgram
	bareProgram
)

func (n need) metBy(d *draft) bool {
	switch n {
	case typedProgram:
		return d.tree != nil
	case textProgram:
		return d.tree == nil
	case attributedProgram:
		return d.attributed != nil
	case bareProgram:
		// Only types can tell what an unchecked access depends on.
		return d.tree == nil && d.attributed == nil && !strings.Contains(d.Program.Source, "misc.Unsafe")
	}
	return true
}

// large is the gain, in nodes, from which an edit is tried before the smaller ones of every kind.
const large = 24

// reducers lists the reducers by falling gain for a test.
func reducers() []reducer {
	return []reducer{
		{name: "unused", needs: typedProgram, offer: offerUnused, likely: true},
		{name: "comments", needs: textProgram, offer: offerComments, likely: true},
		{name: "unused", needs: attributedProgram, offer: offerUnusedSpans, likely: true},
		{name: "roots", offer: offerRoots, likely: true},
		// Verifiers and recompilations make each test dear, and a random order makes a failure come and go with any edit.
		{name: "settings", offer: offerSettings, likely: true},
		{name: "declarations", needs: typedProgram, offer: offerDeclarations, least: large},
		{name: "statements", needs: typedProgram, offer: offerStatements, least: large},
		{name: "statements", needs: typedProgram, offer: offerStatements},
		{name: "declarations", needs: typedProgram, offer: offerDeclarations},
		{name: "unwrap", needs: typedProgram, offer: offerUnwrapping},
		{name: "folding", needs: typedProgram, offer: offerFolding, likely: true},
		{name: "expressions", needs: typedProgram, offer: offerExpressions, least: 2},
		{name: "handles", needs: typedProgram, offer: offerHandles, sweeps: true},
		{name: "parameters", needs: typedProgram, offer: offerParameters},
		{name: "inline", needs: typedProgram, offer: offerInlining, sweeps: true},
		{name: "variables", needs: typedProgram, offer: offerVariables},
		{name: "inputs", needs: typedProgram, offer: offerElements},
		{name: "arrays", needs: typedProgram, offer: offerArrays},
		{name: "hierarchy", needs: typedProgram, offer: offerHierarchy},
		{name: "observed", needs: typedProgram, offer: offerObserved, observes: true},
		{name: "expressions", needs: typedProgram, offer: offerExpressions},
		{name: "fields", needs: typedProgram, offer: offerFields},
		{name: "results", needs: typedProgram, offer: offerResults},
		{name: "modifiers", needs: typedProgram, offer: offerModifiers, likely: true},
		{name: "types", needs: typedProgram, offer: offerTypes},
		{name: "outline", needs: typedProgram, offer: offerOutlining},

		{name: "statements", needs: attributedProgram, offer: offerSpanStatements, least: large},
		{name: "declarations", needs: attributedProgram, offer: offerSpanDeclarations, least: large},
		{name: "statements", needs: attributedProgram, offer: offerSpanStatements},
		{name: "expressions", needs: attributedProgram, offer: offerSpanExpressions, least: large},
		{name: "declarations", needs: attributedProgram, offer: offerSpanDeclarations},
		{name: "unwrap", needs: attributedProgram, offer: offerSpanUnwrapping},
		{name: "shortcuts", needs: attributedProgram, offer: offerSpanShortcuts, sweeps: true},
		{name: "inline", needs: attributedProgram, offer: offerSpanInlining, sweeps: true},
		{name: "constructors", needs: attributedProgram, offer: offerSpanConstructors, sweeps: true},
		{name: "parameters", needs: attributedProgram, offer: offerSpanParameters},
		{name: "inputs", needs: attributedProgram, offer: offerSpanElements},
		{name: "expressions", needs: attributedProgram, offer: offerSpanExpressions, least: 2},
		{name: "variables", needs: attributedProgram, offer: offerSpanVariables},
		{name: "arrays", needs: attributedProgram, offer: offerSpanArrays},
		{name: "observed", needs: attributedProgram, offer: offerSpanObserved, observes: true},
		{name: "results", needs: attributedProgram, offer: offerSpanResults},
		{name: "parentheses", needs: attributedProgram, offer: offerSpanParentheses, likely: true},
		{name: "expressions", needs: attributedProgram, offer: offerSpanExpressions},
		{name: "modifiers", needs: attributedProgram, offer: offerSpanModifiers, likely: true},

		{name: "spans", needs: bareProgram, offer: offerBareDeletions},
		{name: "subtrees", needs: bareProgram, offer: offerBareReplacements},
		{name: "lines", needs: bareProgram, offer: offerLines},

		{name: "decisions", offer: offerDecisions, likely: true},
		{name: "plan", offer: offerSimplerPlan},
		{name: "numbers", needs: typedProgram, offer: offerNumbers},
		{name: "numbers", needs: attributedProgram, offer: offerSpanNumbers},
	}
}

// cosmetics come once, at the end. They open no way for another edit, and would make each be tried again.
func cosmetics() []reducer {
	return []reducer{
		{name: "names", needs: typedProgram, offer: offerNames, likely: true},
		{name: "names", needs: attributedProgram, offer: offerSpanNames, likely: true},
		{name: "imports", needs: attributedProgram, offer: offerSpanImports, likely: true},
		{name: "blanks", needs: textProgram, offer: offerBlanks, likely: true},
	}
}

// facts is what reducers learn from outside.
type facts struct {
	// spans is the syntax of a program outside the subset, if there is a parser for it.
	spans []Span
	// attribute returns nil for a candidate that does not compile.
	attribute func(Program) *syntax.File
	// values holds what expressions were seen to give.
	values map[string][]observation
}

// gather finds the facts that r needs. Values outlast a change of the program, and spans do not.
func (s *search) gather(ctx context.Context, r *reducer, f *facts, again bool) (err error) {
	switch {
	case s.best.attributed != nil:
		f.attribute = func(program Program) *syntax.File { return s.reader.read(ctx, program) }
	case r.needs == bareProgram && s.Spans != nil:
		f.spans, err = s.Spans.Spans(ctx, s.best.Program.Source)
	}
	if r.observes && s.Observer != nil && !again {
		f.values, err = s.observe(ctx)
	}
	if badinput.Is(err) {
		return nil
	}
	return err
}

func setOf[T comparable](items []T) map[T]bool {
	set := make(map[T]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}

func without[T comparable](items []T, unwanted T) []T {
	return slices.DeleteFunc(items, func(item T) bool { return item == unwanted })
}

func appendNew[T comparable](items []T, item T) []T {
	if slices.Contains(items, item) {
		return items
	}
	return append(items, item)
}
