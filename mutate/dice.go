package mutate

import "github.com/coldcall/coldcall/internal/plan"

// dice draws each dimension of a plan by its own hash, so that a change to
// one dimension, or to the Space, leaves the others alone.
type dice struct {
	seed uint64
	// rethrown holds the seeds that plan mutations have given to some groups.
	rethrown map[group]uint64
}

// group is a set of dimensions that a plan mutation draws again together.
type group string

const (
	compilerGroup  group = "compiler"
	historyGroup   group = "history"
	decisionsGroup group = "decisions"
	rootsGroup     group = "roots"
	settingsGroup  group = "settings"
)

// die is one hash value, good for one choice.
type die uint64

func (d dice) throw(g group, name string) die {
	return die(plan.Hash(d.seed^d.rethrown[g], string(g), name))
}

func (d die) percent(p int) bool { return int(d%100) < p }

func pick[T any](d die, choices ...T) T { return choices[uint64(d)%uint64(len(choices))] }

// pickEarly favours the first choices: each is twice as likely as the next.
func pickEarly[T any](d die, choices []T) T {
	for _, choice := range choices[:len(choices)-1] {
		if d&1 == 0 {
			return choice
		}
		d >>= 1
	}
	return choices[len(choices)-1]
}
