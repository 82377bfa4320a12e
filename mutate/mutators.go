package mutate

import (
	"slices"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/gen"
	"github.com/coldcall/coldcall/internal/gen/edit"
	"github.com/coldcall/coldcall/internal/plan"
)

// mutator changes either the program or the plan.
type mutator struct {
	name string
	// edit changes the tree of a program in the built-in subset, and regenerate what any program is made from.
	edit       edit.Edit
	regenerate func(r *gen.Request, seed uint64)
	// rethrows is the group of a plan's dimensions that is drawn again.
	rethrows group
}

// mutators is indexed by tokens: a change to its order needs a new Version.
func mutators() []mutator {
	return []mutator{
		{name: "outline", edit: edit.Outline},
		{name: "chain", edit: edit.Chain},
		{name: "virtual", edit: edit.Virtual},
		{name: "lambda", edit: edit.Lambda},
		{name: "cold-path", edit: edit.ColdPath},
		{name: "lock", edit: edit.Lock},
		{name: "delay", edit: edit.Delay},
		{name: "splice", edit: edit.Splice},
		{name: "constant", edit: edit.Constant},
		{name: "operator", edit: edit.Operator},
		{name: "regrow", regenerate: func(r *gen.Request, seed uint64) { r.Regrown = append(r.Regrown, plan.Hash(seed, "regrow")) }},
		{name: "recut", regenerate: func(r *gen.Request, seed uint64) { r.Recut = plan.Hash(r.Recut+seed, "recut") }},
		{name: "plan-decisions", rethrows: decisionsGroup},
		{name: "plan-settings", rethrows: settingsGroup},
		{name: "plan-history", rethrows: historyGroup},
		{name: "plan-roots", rethrows: rootsGroup},
	}
}

// Mutators names the mutators. Those that start with "plan-" leave the program alone.
func Mutators() []string {
	var names []string
	for _, m := range mutators() {
		names = append(names, m.name)
	}
	return names
}

// Mutate returns the token of a mutant, made by the mutator with this index in
// Mutators. It returns false if the token's chain of mutations is full, or if
// the mutator finds nothing to change.
func Mutate(token Token, mutator int, seed uint64) (Token, bool) {
	return Generator{}.Mutate(token, mutator, seed)
}

// Mutate is the package's Mutate for the tokens of g's target too.
func (g Generator) Mutate(token Token, mutator int, seed uint64) (Token, bool) {
	all := mutators()
	if mutator < 0 || mutator >= len(all) || len(token.Mutations) >= plan.MaxMutations {
		return token, false
	}
	before, err := g.Program(token)
	if err != nil {
		return token, false
	}
	mutant := token
	mutant.Mutations = append(slices.Clone(token.Mutations), plan.Mutation{Mutator: uint8(mutator), Seed: uint16(plan.Hash(seed, "mutation"))})
	if all[mutator].changesProgram() {
		if after, err := g.Program(mutant); err != nil || after.Source == before.Source {
			return token, false
		}
	}
	return mutant, true
}

func (m mutator) changesProgram() bool { return m.edit != nil || m.regenerate != nil }

// MutateSource is Mutate for a user's program, whose mutants have no token. It
// returns false for a mutator that needs a token and for source outside the built-in subset.
// A mutant compiles, but may not end: only the interpreter can tell.
func MutateSource(source string, mutator int, seed uint64) (string, bool) {
	all := mutators()
	if mutator < 0 || mutator >= len(all) || all[mutator].edit == nil {
		return source, false
	}
	return edit.Apply(all[mutator].edit, source, seed, plan.Portable)
}

func applyMutations(request gen.Request, token Token) (string, error) {
	all := mutators()
	for _, step := range token.Mutations {
		if int(step.Mutator) >= len(all) {
			return "", badinput.Errorf("seed token %s: there is no mutator %d", token, step.Mutator)
		}
		if change := all[step.Mutator].regenerate; change != nil {
			change(&request, uint64(step.Seed))
		}
	}
	source := gen.Program(request)
	for _, step := range token.Mutations {
		if change := all[step.Mutator].edit; change != nil {
			// Under another Mix a step may find no place, and then changes nothing.
			source, _ = edit.Apply(change, source, uint64(step.Seed), token.Dialect)
		}
	}
	return source, nil
}

func rethrownGroups(token Token) map[group]uint64 {
	all := mutators()
	seeds := map[group]uint64{}
	for _, step := range token.Mutations {
		if int(step.Mutator) < len(all) && !all[step.Mutator].changesProgram() {
			g := all[step.Mutator].rethrows
			seeds[g] = plan.Hash(seeds[g]+uint64(step.Seed), "rethrow")
		}
	}
	return seeds
}
